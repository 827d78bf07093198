game: cards
title: Duel Blackjack cards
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

# Each card is a fresh draw from the whole deck, so a round can have more than 52.
fields:
  count: {max: 500}
draw:
  words: per-step
  accept_below: (W - 1) - (W - 1) % n
  index: w % n
