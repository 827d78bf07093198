game: flip
title: Stake Flip
sources:
  - "Readings of Stake's calculator, https://github.com/provably-fair-betting/verifierform-stake"
assumptions:
  middle-word:
    text: >-
      A word of exactly 2^31 is heads by this rule, and tails in one third-party verifier. No
      published round has one, and no case does.
    applies_to: [flip.round]

seeds:
  key: text
  commitment: text
  message: "{client_seed}:{nonce}:{cursor}"

draw:
  words: stream
  index: floor(w * n / W)
