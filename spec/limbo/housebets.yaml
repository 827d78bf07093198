extends: limbo/stake
title: HouseBets Limbo
sources:
  - "Captured bets and the operator's examples, in ProvablyFair.org's audits, https://github.com/ProvablyFair-org"
assumptions:
  settling-formula: none
  zero-draw: none
  caps: none
  target-range:
    text: No source lists the targets allowed; 1.01 to 1,000,000 in hundredths is used.
    applies_to: [target-range]

max: 1000000.00  # a draw of 0 divides by zero, and shows the cap
payout:
  round: {mode: floor, places: 8}
