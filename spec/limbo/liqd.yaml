extends: limbo/housebets
title: LIQD Limbo
sources:
  - "Captured bets and the operator's examples, in ProvablyFair.org's audits, https://github.com/ProvablyFair-org"
assumptions:
  all-words-skipped:
    text: Nobody says what follows eight skipped words, so such a digest is rejected.
    applies_to: [all-words-skipped]
  payout-rounding:
    text: No source says how a payout is rounded, so it is left unrounded.
    applies_to: [limbo.payout]

seeds:
  key: hex
  commitment: text  # the hex digits are hashed as typed, not decoded

draw: {bits: 32, accept_below: 4200000000, modulo: 100000000}
arithmetic: exact
formula: rtp * 10**10 // (w + 1)
payout:
  round: none
