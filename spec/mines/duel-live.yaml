extends: mines/duel
title: Duel Mines, as really paid
sources:
  - "Captured bets and the operator's examples, in ProvablyFair.org's audits, https://github.com/ProvablyFair-org"
assumptions:
  rounding-tie: none
  fair-pricing: none
  running-multiplier:
    text: >-
      The rounding at each pick is inferred from 20 captured wins, none deeper than 5 picks.
    applies_to: [mines.multiplier, mines.payout]
  large-wins:
    text: Duel states that its edge rises towards 1% for very large wins; pass that RTP.
    applies_to: [large-amount]

rtp: 99.9%
multiplier:
  # From 1, divide by each pick's rounded survival chance, and round the result.
  per_pick:
    chance: {mode: half-up, digits: 14}
    running: {mode: half-up, places: 18}
  round: {mode: half-up, places: 18}
payout:
  round: {mode: half-up, places: 18}
