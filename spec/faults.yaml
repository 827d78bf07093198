# What `odds-oracle faults` tests beside the built-in specs as they are.

# A fault that needs a rule which no built-in spec has is tested under these.
specs:
  payout-bounds:
    extends: chicken/housebets
    payout: {min: 0.01, max: 100}
  sha512:
    extends: diamonds/stake
    seeds: {hash: sha512}
  little-endian:
    extends: roulette/stake
    draw:
      byte_order: little-endian
      modulo: 1000000
      round: {mode: floor, places: 3}
      index: floor(u * n)
  cursor-by-slot:
    extends: keno/stake
    draw: {selection: swap-from-end, words: per-slot}
  nested-forms:
    extends: diamonds/stake
    seeds:
      steps:
        - {key: "{server_seed}", message: "{client_seed}:{nonce}:{cursor+1}"}
        - {message: "{digest:bytes}"}
        - {message: "{digest:upper}"}
  modes:
    extends: limbo/stake
    fields: {mode: {one_of: {classic: {edge: 1}, turbo: {edge: 4}}}}
    arithmetic: exact
    formula: floor((100 - edge) / (1 - u))
  catalogue:
    extends: flip/stake
    fields: {coin: [fair, bent]}
    outcome: {weights: {fair: [1, 1], bent: [2, 1]}}
  calls:
    extends: flip/stake
    fields: {count: {min: 3, max: 4}}
    pay: {kind: chance, backs: calls, at_least: 2}
    rtp: 98%
  stacked-scatters:
    extends: slot/stake
    reels:
      - [scatter, scatter, wild, one, two, three, four, five, nine, ten, jack, queen, king, ace]
      - &reel [scatter, wild, one, two, three, four, five, nine, ten, jack, queen, king, ace]
      - *reel
      - *reel
      - [wild, one, two, three, four, five, nine, ten, jack, queen, king, ace]
  batches:
    extends: gacha/blue-archive
    counters: {a: 0, b: 0}
    rules:
      - {if: b, chance: 20%, get: student, set: {a: 0, b: 0}}
      - {chance: 10%, get: guest}
      - {chance: 30%, set: {a: 1, b: a}}
    bonus: [{every: 20, get: [student]}]
    batch: 10
    publish:
      banners: [{want: {student: 1}}, {want: {student: 1, guest: 1}}]
      simulate: [{banner: {want: {student: 1}}, trials: 10000}]

# Faults that a search could find real seeds for, but none has yet. `faults` names them, and a
# digest must catch them where the game takes one. Each is mended by `witness --save` for its goal.
without_witness:
  crash/bcgame: [draw-minus-one]  # --goal first-of-outcome
  blackjack/liqd: [limit-accepted]  # --goal at-limit

# Keys that no operation's answer depends on, so they are not mutated.
not_rules: [id, extends, game, model, title, sources, assumptions, meanings, publish, currency, end, field,
  first_game, uncovered, spellings, byte_order_mark]

# Keys that say only what a bet pays. A mutant of any other key may change how a round is drawn.
# A curve's formula may use its rtp.
money:
  every_family: [pay, payout, multiplier, targets, edge]
  draws: [rtp]
  mines: [rtp]
  hands: [rtp, line_pays, scatter_pays, wild_multiplier]

# Steps that are added, one at a time, to each spec that lacks them and can have them.
added:
  - seeds: {hash: sha512}
  - seeds: {commitment_hash: sha512}
  - draw: {accept_below: W - W % n}
  - draw: {accept_below: (W - 1) - (W - 1) % n}
  - draw: {bits: 24}
  - draw: {byte_order: little-endian}
  - draw: {selection: remove}
  - draw: {accept_below: 4200000000}
  - draw: {round: {mode: half-up, digits: 9}}
  - outcome: {instant: 101}
  - outcome: {first: 1}
  - max: 1000000
  - edge: comparison
  - pay: {ties: win}
  - pay: {drawn: hazards}
  - pay: {out_of: 10000}
  - multiplier: {max: 1000}
  - multiplier: {min: 1.01}
  - multiplier: {round: {mode: floor, places: 2}}
    payout: {multiplier: rounded}
  - multiplier: {round: {mode: half-up, places: 4}}
    payout: {multiplier: unrounded}
  - multiplier: {per_pick: {running: {mode: half-up, places: 8}}}
  - payout: {max: 1000000}
  - payout: {min: 0.01}
  - payout: {round: {mode: floor, places: 8}}
  - payout: {round: {mode: half-up, places: 2}}
  - batch: 10
  - bonus: [{every: 200, get: any}]
