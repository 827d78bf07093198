extends: mines/stake
title: HouseBets Mines
sources:
  - "Captured bets and the operator's examples, in ProvablyFair.org's audits, https://github.com/ProvablyFair-org"
assumptions: none

boards: [25, 36, 49, 64]
payout:
  round: {mode: floor, places: 8}
