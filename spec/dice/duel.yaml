game: dice
title: Duel Dice
sources:
  - "Captured bets and the operator's examples, in ProvablyFair.org's audits, https://github.com/ProvablyFair-org"
assumptions:
  under:
    text: Every captured bet is on over; Duel states that under wins on a roll below the target.
    when: {side: under}
  target-range:
    text: >-
      Duel states that targets run from 0.02 to 99.98. Only those outside 0.01 to 99.99 must be
      rejected.
    applies_to: [bet-range]
  unoffered-target:
    text: Duel states that targets run from 0.02 to 99.98. This one is priced by the same rule.
    when: {target: [0.01, 99.99]}
    tested: never
  rounding-tie:
    text: A payout is rounded to nearest; one halfway between two is taken to go up.
    applies_to: [rounding-tie]
  skipped-word:
    text: Duel states which words are skipped; no published round has one.
    applies_to: [skipped-word, rejection-limit]
  stake-tier:
    text: >-
      The captured bets are all in Duel's lowest stake tier; it states that higher ones have more
      edge.
    applies_to: [dice.payout, dice.rtp, dice.multiplier]
    unsure_of: payout
    may_be: {percent_lower: 1}

seeds:
  key: hex
  commitment: hex
  message: "{client_seed}:{nonce}"

draw:
  words: stream
  accept_below: (W - 1) - (W - 1) % n
  index: w % n

rtp: 99.9%
payout:
  round: {mode: half-up, places: 18}
