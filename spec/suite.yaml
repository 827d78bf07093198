# The suite's version, as the manifest and every report give it.
version: 3.0.0

# The spec that `verify` and `table` use without --spec. For another game, it is the first.
defaults:
  limbo: limbo/betkyo
  mines: mines/duel
  gacha: gacha/limbus
  baccarat: baccarat/stake
  blackjack: blackjack/stake
  poker: poker/stake
  cards: cards/stake
  chicken: chicken/stake
  crash: crash/stake
  diamonds: diamonds/stake
  dice: dice/stake
  hilo: hilo/stake
  keno: keno/stake
  plinko: plinko/stake
  roulette: roulette/stake
  slot: slot/stake
  tower: tower/stake

# For the cases of gacha.plan_cdf: the banner that players of one game pull on after another.
next_banners:
  gacha/genshin-character: gacha/genshin-weapon
  gacha/genshin-weapon: gacha/genshin-character
  gacha/genshin-radiance: gacha/genshin-path
  gacha/genshin-path: gacha/genshin-radiance
  gacha/star-rail-character: gacha/star-rail-light-cone
  gacha/star-rail-light-cone: gacha/star-rail-character
  gacha/arknights-spark: gacha/arknights-single
  gacha/arknights-single: gacha/arknights-spark

# The casinos, as `specs` lists them, by the word with which the names of their specs begin.
operators:
  stake: Stake
  duel: Duel
  liqd: LIQD
  housebets: HouseBets
  betkyo: Betkyo
  bustabit: Bustabit
  bcgame: BC.Game
  roobet: Roobet
  pasino: Pasino
  bustadice: Bustadice
  daintree: Daintree

# The specs whose seed.commit and seed.digest have the whole battery of odd seeds. Another built-in
# spec with the same `seeds` as one of these has a short form of it.
full_batteries:
  - gacha/arknights-limited
  - gacha/genshin-character
  - gacha/genshin-weapon
  - gacha/limbus
  - gacha/star-rail-character
  - gacha/star-rail-light-cone
  - limbo/betkyo-exact
  - limbo/betkyo
  - limbo/duel
  - limbo/housebets
  - limbo/liqd
  - limbo/stake-2020
  - limbo/stake-2026
  - limbo/stake
  - mines/duel-live
  - mines/duel
  - mines/housebets
  - mines/liqd
  - mines/stake

# Case ids that were withdrawn, by reason and then by spec and operation. An id's input and answer
# never change. An input that is still asked gets its old id with "-corrected" at the end.
retired:
  - reason: Duel's verifier drops a beacon's leading byte-order mark, and no real beacon has one.
    cases:
      crash/duel/crash.round: [beacon-byte-order-mark]
  - reason: Duel cashes out every bet at ×9,999.999 at most.
    cases:
      crash/duel/crash.payout: [
        shown-30000.07-target-10000.00-stake-1, shown-30000.07-target-10000.00-stake-10,
        shown-30000.07-target-10000.00-stake-0.01000311, shown-300000.07-target-100000.00-stake-1,
        shown-300000.07-target-100000.00-stake-10,
        shown-300000.07-target-100000.00-stake-0.01000311,
        shown-3000000.07-target-1000000.00-stake-1, shown-3000000.07-target-1000000.00-stake-10,
        shown-3000000.07-target-1000000.00-stake-0.01000311, shown-10000.00-target-10000.00-stake-1,
        shown-10000.01-target-10000.00-stake-1, shown-99999.99-target-100000.00-stake-1,
        shown-100000.00-target-100000.00-stake-1, shown-100000.01-target-100000.00-stake-1,
        shown-999999.99-target-1000000.00-stake-1, shown-1000000.00-target-1000000.00-stake-1,
        shown-1000000.01-target-1000000.00-stake-1, shown-3000000.07-target-1000000.00-stake-0,
        shown-3000000.07-target-1000000.00-stake-0.00000001,
        shown-3000000.07-target-1000000.00-stake-1234567890.12
      ]
      crash/duel/crash.win_chance: [target-100000.00, target-1000000.00]
      crash/duel/crash.rtp: [target-10000.00, target-100000.00, target-1000000.00]
  - reason: Duel's targets run from 0.02 to 99.98.
    cases:
      dice/duel/dice.multiplier: [
        side-over-target-0.01, side-over-target-99.99, side-under-target-0.01,
        side-under-target-99.99
      ]
      dice/duel/dice.payout: [
        side-over-target-0.01-outcome-0.00-stake-0.01000311,
        side-over-target-0.01-outcome-100.00-stake-0.01000311,
        side-over-target-99.99-outcome-0.00-stake-1, side-under-target-0.01-outcome-100.00-stake-10,
        side-under-target-99.99-outcome-0.00-stake-0.01000311,
        side-under-target-99.99-outcome-100.00-stake-1, side-over-target-0.01-outcome-0.02-stake-1,
        side-over-target-0.01-outcome-0.02-stake-0.01000311,
        side-over-target-99.99-outcome-100.00-stake-1,
        side-over-target-99.99-outcome-100.00-stake-0.01000311,
        side-over-target-0.01-outcome-0.01-stake-10, side-over-target-0.01-outcome-0.02-stake-10,
        side-over-target-99.99-outcome-99.99-stake-0.01000311,
        side-over-target-99.99-outcome-100.00-stake-10, side-under-target-0.01-outcome-0.00-stake-1,
        side-under-target-0.01-outcome-0.01-stake-1,
        side-under-target-99.99-outcome-99.98-stake-0.01000311,
        side-under-target-99.99-outcome-99.99-stake-10, side-over-target-0.01-outcome-0.02-stake-0,
        side-over-target-0.01-outcome-0.02-stake-0.00000001,
        side-over-target-0.01-outcome-0.02-stake-1234567890.12,
        side-over-target-0.01-outcome-0.02-stake-0.0000000000005555,
        side-over-target-0.01-outcome-0.02-stake-0.0000000000016665,
        side-over-target-0.01-outcome-0.02-stake-0.99999999999999999967976,
        side-over-target-0.01-outcome-0.02-stake-0.99999999999999999967977,
        side-over-target-0.01-outcome-0.02-stake-0.99999999999999999967976175355,
        side-over-target-0.01-outcome-0.02-stake-0.99999999999999999967976175356,
        side-over-target-99.99-outcome-100.00-stake-0,
        side-over-target-99.99-outcome-100.00-stake-0.00000001,
        side-over-target-99.99-outcome-100.00-stake-1234567890.12,
        side-over-target-99.99-outcome-100.00-stake-0.0000000000000005,
        side-over-target-99.99-outcome-100.00-stake-0.0000000000000015,
        side-over-target-99.99-outcome-100.00-stake-1.00000000000000000000005004,
        side-over-target-99.99-outcome-100.00-stake-1.00000000000000000000005005,
        side-over-target-99.99-outcome-100.00-stake-1.00000000000000000000005004504554,
        side-over-target-99.99-outcome-100.00-stake-1.00000000000000000000005004504555
      ]
      dice/duel/dice.win_chance: [
        side-over-target-0.01, side-over-target-99.99, side-under-target-0.01,
        side-under-target-99.99
      ]
      dice/duel/dice.rtp: [
        side-over-target-0.01, side-over-target-99.99, side-under-target-0.01,
        side-under-target-99.99
      ]
