game: dice
title: LIQD Dice
sources:
  - "Captured bets and the operator's examples, in ProvablyFair.org's audits, https://github.com/ProvablyFair-org"
assumptions:
  multiplier-tie:
    text: A multiplier is rounded to nearest; one halfway between two is taken to go up.
    applies_to: [rounding-tie]
  band-range:
    text: No source limits a band, so any that can both win and lose is accepted.
    applies_to: [bet-range]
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
