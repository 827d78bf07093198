game: blackjack
title: LIQD Blackjack
sources:
  - "Captured bets and the operator's examples, in ProvablyFair.org's audits, https://github.com/ProvablyFair-org"
assumptions:
  skipped-word:
    text: Which words are skipped is open; this is the bound that the audit assumes.
    applies_to: [skipped-word, rejection-limit]
  test-site:
    text: The audit captured LIQD's test site, qa.liqd.com, and the live one is taken to be the same.
    applies_to: [blackjack.round, blackjack.payout, blackjack.rtp]

seeds:
  key: hex
  commitment: text  # the hex digits are hashed as typed, not decoded
  message: "{client_seed}:{nonce}:{cursor}"

# Eight decks, shuffled each round. For i from 415 down to 1, the digest of cursor i exchanges slots
# i and (w mod (i + 1)). The cards are dealt from slot 0.
outcome:
  copies: 8
  labels: [
    AC, 2C, 3C, 4C, 5C, 6C, 7C, 8C, 9C, 10C, JC, QC, KC,
    AH, 2H, 3H, 4H, 5H, 6H, 7H, 8H, 9H, 10H, JH, QH, KH,
    AS, 2S, 3S, 4S, 5S, 6S, 7S, 8S, 9S, 10S, JS, QS, KS,
    AD, 2D, 3D, 4D, 5D, 6D, 7D, 8D, 9D, 10D, JD, QD, KD,
  ]
draw:
  selection: swap-from-end
  words: per-slot
  accept_below: W - W % n
  index: w % n

dealer: {after_busts: draw}
insurance: not-to-a-natural
split: {by: value, played_first: second, twenty_one: played}

pay:
  perfect_pairs: {perfect_pair: 26, coloured_pair: 14, mixed_pair: 7}
  21+3: {suited_trips: 101, straight_flush: 41, three_of_a_kind: 31, straight: 11, flush: 6}
