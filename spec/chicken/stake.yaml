game: chicken
title: Stake Chicken
sources:
  - "Readings of Stake's calculator, https://github.com/provably-fair-betting/verifierform-stake"
assumptions:
  paid-multiplier:
    text: >-
      Stake's calculator shows the multiplier to 2 places. No settled bet shows whether the paid
      one is rounded, so it is not.
    applies_to: [chicken.multiplier, chicken.payout, chicken.rtp]
    unsure_of: payout
    may_be: {places: 2}
  caps:
    text: No source gives a cap on payouts, so none is applied.
    applies_to: [large-amount]

seeds:
  key: text
  commitment: text
  message: "{client_seed}:{nonce}:{cursor}"

draw:
  below: 20
  words: stream
  index: floor(w * n / W)

rtp: 98%
