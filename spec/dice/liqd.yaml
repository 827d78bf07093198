game: dice
title: LIQD Dice
sources:
  - "Captured bets and the operator's examples, in ProvablyFair.org's audits, https://github.com/ProvablyFair-org"
assumptions:
  multiplier-tie:
    text: A multiplier is rounded to nearest; one halfway between two is taken to go up.
    applies_to: [rounding-tie]
  band-range:
    text: >-
      LIQD's limits on a bet may not be enforced, so any band that can both win and lose is
      accepted. Captured bands end at 0 and at 100.
    applies_to: [bet-range]
  target-limit:
    text: >-
      Targets are stated to run from 0.02 to 99.98. A band that ends at 0.01 or 99.99 may not be
      offered, and is priced by the same rule.
    when: [{lower: [0.01, 99.99]}, {upper: [0.01, 99.99]}]
  least-multiplier:
    text: >-
      LIQD's settings have a least multiplier of 1.0102, which may not be enforced. A bet that pays
      less is priced by the same rule.
    when: {multiplier: {below: 1.0102}}
  skipped-word:
    text: LIQD states which words are skipped; no published round has one.
    applies_to: [skipped-word, rejection-limit]

seeds:
  key: hex
  commitment: text  # the hex digits are hashed as typed, not decoded
  message: "{client_seed}:{nonce}:{cursor}"

draw:
  below: 10000
  words: stream
  accept_below: W - W % n
  index: w % n

# A band holds its lower end but not its upper.
pay: {backs: band}
targets: {min: 0, max: 100}
rtp: 99%
multiplier:
  round: {mode: half-up, places: 8}
payout:
  multiplier: rounded
  round: {mode: half-even, places: 8}
