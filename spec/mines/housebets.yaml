extends: mines/stake
title: HouseBets Mines
sources:
  - "Captured bets and the operator's examples, in ProvablyFair.org's audits, https://github.com/ProvablyFair-org"
assumptions:
  caps: none
  profit-limit:
    text: >-
      HouseBets states that no round pays more than $1,000,000 above the stake. A stake here has no
      currency, so the limit is not applied.
    when: {profit: {above: 1000000}}

boards: [25, 36, 49, 64]
payout:
  round: {mode: floor, places: 8}
