game: baccarat
title: Stake Baccarat
sources:
  - "Published rounds, https://github.com/lotuseuy/stake-provably-fair-verifier"
  - "Stake's rules, as transcribed in https://github.com/gingur/troyrhinehart"
assumptions:
  deal-order:
    text: >-
      The order of the deal is inferred: it alone gives the number of cards used in all 11 published
      rounds, and two verifiers agree.
    applies_to: [baccarat.round, baccarat.payout]
  drawing-rule:
    text: Stake states when each side draws; the published rounds show only a few of the cells.
    applies_to: [third-card, baccarat.rtp]
  prices:
    text: >-
      Stake states the multipliers. No settled bet is known, so rounding is open, and none is used.
    applies_to: [baccarat.payout, baccarat.rtp]
    unsure_of: payout
    may_be: {any_win: always}

seeds:
  key: text
  commitment: text
  message: "{client_seed}:{nonce}:{cursor}"

# Each card is a fresh draw from the whole deck.
draw:
  words: stream
  index: floor(w * n / W)
deal: [player, player, banker, banker]

pay:
  table: {player: 2, banker: 1.95, tie: 9}
