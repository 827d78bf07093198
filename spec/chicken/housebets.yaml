extends: chicken/stake-pump
title: HouseBets Chicken
sources:
  - "Captured bets and the operator's examples, in ProvablyFair.org's audits, https://github.com/ProvablyFair-org"
assumptions:
  paid-multiplier: none
  caps: none

rtp: 99%
payout:
  round: {mode: floor, places: 8}
