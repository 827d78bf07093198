game: roulette
title: BC.Game Roulette
sources:
  - "BC.Game's verifier, roulettesingle_new.html at 7eeaa82, https://github.com/bcgame-project/verify"
assumptions:
  verifier:
    text: >-
      The rules are those of the operator's verifier, run on made-up seeds. No settled bet confirms
      them, and payouts are not covered.
    applies_to: [roulette.round, roulette.from_digest]

seeds:
  key: text
  commitment: text
  message: "{client_seed}:{nonce}"

# The first 15 digits place a window of 14, whose top 53 bits are scaled in doubles.
arithmetic: binary64
draw:
  at: digits(0, 15) % 47
  digits: 14
  bits: 53
  index: floor(u * n)

pay: none
