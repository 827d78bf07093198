game: tower
title: BC.Game Tower
sources:
  - "BC.Game's verifier, tower.html at 7eeaa82, https://github.com/bcgame-project/verify"
assumptions:
  verifier:
    text: >-
      The rules are those of the operator's verifier, run on made-up seeds. No settled bet confirms
      them, and payouts are not covered.
    applies_to: [tower.round]

seeds:
  key: text
  commitment: text
  message: "{client_seed}:{nonce}:{cursor}"

fields:
  difficulty:
    one_of:
      easy: {safe: 3, columns: 4, rows: 9}
      medium: {safe: 2, columns: 3, rows: 9}
      hard: {safe: 1, columns: 2, rows: 9}
      extreme: {safe: 1, columns: 3, rows: 6}
      nightmare: {safe: 1, columns: 4, rows: 6}
      expert: none
      master: none

# The verifier scales in doubles, which are exact for these numbers.
draw:
  rows: rows
  words: per-row
  index: floor(w * n / W)
outcome: {first: 1}

pay: none
