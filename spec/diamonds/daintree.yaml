game: diamonds
title: Daintree Diamonds
sources:
  - "Daintree's verifier at 40fe9cf, https://github.com/dev-daintreegaming/daintree-games-provably-fair"
assumptions:
  verifier:
    text: >-
      The rules are those of the operator's verifier, run on made-up seeds. No settled bet confirms
      them, and payouts are not covered.
    applies_to: [diamonds.round, diamonds.from_digest]

seeds:
  key: text
  commitment: text
  message: "{client_seed}:{nonce}"
  hash: sha512

draw:
  at: [0, 25, 50, 75, 100]
  digits: 8
  index: w % n
outcome:
  labels: [GEM_1, GEM_2, GEM_3, GEM_4, GEM_5, GEM_6, GEM_7]

pay: none
