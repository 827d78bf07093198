game: tower
title: Stake Dragon Tower
sources:
  - "Readings of Stake's calculator, https://github.com/provably-fair-betting/verifierform-stake"
  - "Published rounds, https://github.com/lotuseuy/stake-provably-fair-verifier"
  - "One player's settled bets, https://github.com/nikossoftwaredev/stake-stats"
assumptions:
  multipliers:
    text: >-
      Settled wins show the rule on easy, five rows of medium and one of master.
    applies_to: [tower.multiplier, tower.payout, tower.rtp]
  eighth-row:
    text: By the rule, the eighth row of medium pays 25.12, where clones of the game show 25.11.
    when: {difficulty: medium, multiplier: 25.12}
    unsure_of: payout
    may_be: {multiplier: 25.11}
  caps:
    text: No source gives a cap on payouts, so none is applied.
    applies_to: [large-amount]

seeds:
  key: text
  commitment: text
  message: "{client_seed}:{nonce}:{cursor}"

draw:
  words: stream
  index: floor(w * n / W)

rtp: 98%
multiplier:
  round: {mode: half-up, places: 2}
payout: {multiplier: rounded}
