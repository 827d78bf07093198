extends: limbo/stake
title: HouseBets Limbo
sources:
  - "Captured bets and the operator's examples, in ProvablyFair.org's audits, https://github.com/ProvablyFair-org"
assumptions:
  commitment: none
  settling-formula: none
  lower-clamp: none
  zero-draw: none
  payout-rounding: none

max: 1000000.00  # a draw of 0 divides by zero, and shows the cap
payout:
  round: {mode: floor, places: 8}
