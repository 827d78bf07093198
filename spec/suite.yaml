# The suite's version, as the manifest and every report give it.
version: 2.0.0

# The spec that `verify` and `table` use without --spec. For another game, it is the first.
defaults:
  limbo: limbo/betkyo
  mines: mines/duel
  gacha: gacha/limbus
  cards: cards/stake
  chicken: chicken/stake
  crash: crash/stake
  diamonds: diamonds/stake
  dice: dice/stake
  keno: keno/stake
  plinko: plinko/stake
  roulette: roulette/stake
  tower: tower/stake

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

# Case ids that were withdrawn, each with its reason: `- {id: ..., reason: ...}`.
# An id's input and answer never change; a correction retires the id and issues a new one.
retired: []
