game: dice
title: Pasino Hash Dice
sources:
  - "Pasino's verifier at f3a8d66, https://github.com/PasinoCom/pasino-verify"
assumptions:
  verifier:
    text: >-
      The rules are those of the operator's verifier, run on made-up seeds. No settled bet confirms
      them, and payouts are not covered. The verifier does not hash characters beyond ASCII as
      UTF-8, so seeds with those are left open, and no case has one.
    applies_to: [dice.round, dice.from_digest, seed.commit, seed.digest]

seeds:
  steps:
    - {hash: sha512, message: "{server_seed}:{client_seed}:{nonce}"}
  commitment: text
  open: non-ascii

draw:
  below: 10000
  words: stream
  digits: 5
  accept_below: 1000000
  index: w % n
  last_word: {at: -3, digits: 3}  # it serves if all 25 words are skipped
outcome: {decimals: 0}

pay: none
targets: none
