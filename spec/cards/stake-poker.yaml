game: cards
title: Stake Video Poker cards
sources:
  - "Readings of Stake's calculator, https://github.com/provably-fair-betting/verifierform-stake"
  - "Published rounds, https://github.com/lotuseuy/stake-provably-fair-verifier"

seeds:
  key: text
  commitment: text
  message: "{client_seed}:{nonce}:{cursor}"

# Five cards are dealt, and the next five are their replacements.
draw:
  selection: remove
  words: stream
  index: floor(w * n / W)
