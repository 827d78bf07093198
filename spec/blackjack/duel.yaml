game: blackjack
title: Duel Blackjack
sources:
  - "Captured bets and the operator's examples, in ProvablyFair.org's audits, https://github.com/ProvablyFair-org"
assumptions:
  skipped-word:
    text: Duel states which words are skipped; no published round has one.
    applies_to: [skipped-word, rejection-limit]
  insurance:
    text: Duel states what insurance pays; no captured bet takes it.
    applies_to: [insured]
    unsure_of: payout
    may_be: {any_win: always}
  split-21:
    text: That a two-card 21 after a split ends the hand is inferred from the audit's rules.
    applies_to: [split-21]
    unsure_of: outcome
  stake-tier:
    text: These are the side bets of the lowest stakes. Duel states that it lowers them for higher ones.
    when: {spot: [perfect_pairs, 21+3]}
    unsure_of: payout
    may_be: {any_win: always}

seeds:
  key: hex
  commitment: hex
  message: "{client_seed}:{nonce}:{cursor}"

# Each card is a fresh draw from the whole deck.
draw:
  words: per-step
  accept_below: (W - 1) - (W - 1) % n
  index: w % n

pay:
  perfect_pairs: {perfect_pair: 27, coloured_pair: 11, mixed_pair: 7}
  21+3: {suited_trips: 121.2307692, straight_flush: 53, three_of_a_kind: 32, straight: 12, flush: 5}
