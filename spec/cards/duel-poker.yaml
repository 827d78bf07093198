game: cards
title: Duel Video Poker cards
sources:
  - "Captured bets and the operator's examples, in ProvablyFair.org's audits, https://github.com/ProvablyFair-org"
assumptions:
  skipped-word:
    text: Duel states which words are skipped; no published round has one.
    applies_to: [skipped-word, rejection-limit]

seeds:
  key: hex
  commitment: hex
  message: "{client_seed}:{nonce}:{cursor}"

# A whole shuffle from the end; the cards are dealt from its start.
draw:
  selection: swap-from-end
  words: per-step
  accept_below: (W - 1) - (W - 1) % n
  index: w % n
