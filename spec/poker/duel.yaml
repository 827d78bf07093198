game: poker
title: Duel Video Poker
sources:
  - "Captured bets and the operator's examples, in ProvablyFair.org's audits, https://github.com/ProvablyFair-org"
assumptions:
  skipped-word:
    text: Duel states which words are skipped; no published round has one.
    applies_to: [skipped-word, rejection-limit]
  royal-price:
    text: >-
      Duel states 812.97194379 for a royal flush, and its settings also have 812.9719437907615. No
      captured bet won one, so which is paid is open.
    applies_to: [royal-flush, poker.rtp]
    unsure_of: payout
  stake-tier:
    text: The paytable is that of Duel's lowest tier of stakes, and it is used for every stake.
    applies_to: [poker.payout, poker.rtp]
    unsure_of: payout
    may_be: {percent_lower: 1}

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

pay:
  table:
    royal_flush: 812.97194379
    straight_flush: 58
    four_of_a_kind: 26
    full_house: 9
    flush: 6
    straight: 4
    three_of_a_kind: 3
    two_pair: 2
    jacks_or_better: 1
