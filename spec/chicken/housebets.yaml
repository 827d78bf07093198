extends: chicken/stake-pump
title: HouseBets Chicken
sources:
  - "Captured bets and the operator's examples, in ProvablyFair.org's audits, https://github.com/ProvablyFair-org"
assumptions:
  paid-multiplier: none
  caps: none
  profit-limit:
    text: >-
      HouseBets states that no round pays more than $1,000,000 above the stake. A stake here has no
      currency, so the limit is not applied.
    when: {profit: {above: 1000000}}

rtp: 99%
payout:
  round: {mode: floor, places: 8}
