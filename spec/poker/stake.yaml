game: poker
title: Stake Video Poker
sources:
  - "Readings of Stake's calculator, https://github.com/provably-fair-betting/verifierform-stake"
  - "Settled bets, https://github.com/nikossoftwaredev/stake-stats"
  - "Published rounds, https://github.com/lotuseuy/stake-provably-fair-verifier"
  - "Stake's rules, as transcribed in https://github.com/gingur/troyrhinehart"
assumptions:
  top-prices:
    text: Stake states what a full house and the better hands pay; no settled bet shows one.
    applies_to: [royal-flush, straight-flush, four-of-a-kind, full-house, poker.rtp]
    unsure_of: payout
    may_be: {any_win: always}

seeds:
  key: text
  commitment: text
  message: "{client_seed}:{nonce}:{cursor}"

draw:
  selection: remove
  words: stream
  index: floor(w * n / W)

# With the best holds this returns 98.94%, where Stake says 99%.
pay:
  table:
    royal_flush: 800
    straight_flush: 60
    four_of_a_kind: 22
    full_house: 9
    flush: 6
    straight: 4
    three_of_a_kind: 3
    two_pair: 2
    jacks_or_better: 1
