game: plinko
title: Stake Plinko
sources:
  - "Readings of Stake's calculator, https://github.com/provably-fair-betting/verifierform-stake"
  - "Published rounds, https://github.com/lotuseuy/stake-provably-fair-verifier"
  - "Paytables, https://github.com/KyranRana/stake-provably-fair-api"
  - "One player's settled bets, https://github.com/nikossoftwaredev/stake-stats"
assumptions:
  paytable:
    text: The paytable is a public copy of Stake's. 8,464 settled bets confirm 145 of its cells.
    applies_to: [plinko.multiplier, plinko.payout, plinko.rtp]
  expert:
    text: >-
      The paytable of the risk expert rests on a single public copy, and no public verifier has that
      risk.
    when: {risk: expert}
    unsure_of: payout
    may_be: {any_win: always}
  caps:
    text: No source gives a cap on payouts, so none is applied.
    applies_to: [large-amount]

seeds:
  key: text
  commitment: text
  message: "{client_seed}:{nonce}:{cursor}"

fields:
  risk: [low, medium, high, expert]
draw:
  words: stream
  index: floor(w * n / W)

pay:
  table:
    8:
      low: [5.6, 2.1, 1.1, 1, 0.5, 1, 1.1, 2.1, 5.6]
      medium: [13, 3, 1.3, 0.7, 0.4, 0.7, 1.3, 3, 13]
      high: [29, 4, 1.5, 0.3, 0.2, 0.3, 1.5, 4, 29]
      expert: [50, 4.6, 1.1, 0.1, 0.1, 0.1, 1.1, 4.6, 50]
    9:
      low: [5.6, 2, 1.6, 1, 0.7, 0.7, 1, 1.6, 2, 5.6]
      medium: [18, 4, 1.7, 0.9, 0.5, 0.5, 0.9, 1.7, 4, 18]
      high: [43, 7, 2, 0.6, 0.2, 0.2, 0.6, 2, 7, 43]
      expert: [100, 7.8, 1.5, 0.2, 0.1, 0.1, 0.2, 1.5, 7.8, 100]
    10:
      low: [8.9, 3, 1.4, 1.1, 1, 0.5, 1, 1.1, 1.4, 3, 8.9]
      medium: [22, 5, 2, 1.4, 0.6, 0.4, 0.6, 1.4, 2, 5, 22]
      high: [76, 10, 3, 0.9, 0.3, 0.2, 0.3, 0.9, 3, 10, 76]
      expert: [201, 11, 2, 0.6, 0.1, 0.1, 0.1, 0.6, 2, 11, 201]
    11:
      low: [8.4, 3, 1.9, 1.3, 1, 0.7, 0.7, 1, 1.3, 1.9, 3, 8.4]
      medium: [24, 6, 3, 1.8, 0.7, 0.5, 0.5, 0.7, 1.8, 3, 6, 24]
      high: [120, 14, 5.2, 1.4, 0.4, 0.2, 0.2, 0.4, 1.4, 5.2, 14, 120]
      expert: [324, 16, 4, 1.1, 0.2, 0.1, 0.1, 0.2, 1.1, 4, 16, 324]
    12:
      low: [10, 3, 1.6, 1.4, 1.1, 1, 0.5, 1, 1.1, 1.4, 1.6, 3, 10]
      medium: [33, 11, 4, 2, 1.1, 0.6, 0.3, 0.6, 1.1, 2, 4, 11, 33]
      high: [170, 24, 8.1, 2, 0.7, 0.2, 0.2, 0.2, 0.7, 2, 8.1, 24, 170]
      expert: [619, 30, 6, 1.5, 0.4, 0.1, 0.1, 0.1, 0.4, 1.5, 6, 30, 619]
    13:
      low: [8.1, 4, 3, 1.9, 1.2, 0.9, 0.7, 0.7, 0.9, 1.2, 1.9, 3, 4, 8.1]
      medium: [43, 13, 6, 3, 1.3, 0.7, 0.4, 0.4, 0.7, 1.3, 3, 6, 13, 43]
      high: [260, 37, 11, 4, 1, 0.2, 0.2, 0.2, 0.2, 1, 4, 11, 37, 260]
      expert: [1012, 52, 10, 3, 0.6, 0.1, 0.1, 0.1, 0.1, 0.6, 3, 10, 52, 1012]
    14:
      low: [7.1, 4, 1.9, 1.4, 1.3, 1.1, 1, 0.5, 1, 1.1, 1.3, 1.4, 1.9, 4, 7.1]
      medium: [58, 15, 7, 4, 1.9, 1, 0.5, 0.2, 0.5, 1, 1.9, 4, 7, 15, 58]
      high: [420, 56, 18, 5, 1.9, 0.3, 0.2, 0.2, 0.2, 0.3, 1.9, 5, 18, 56, 420]
      expert: [2369, 80, 16, 3, 1.2, 0.2, 0.1, 0.1, 0.1, 0.2, 1.2, 3, 16, 80, 2369]
    15:
      low: [15, 8, 3, 2, 1.5, 1.1, 1, 0.7, 0.7, 1, 1.1, 1.5, 2, 3, 8, 15]
      medium: [88, 18, 11, 5, 3, 1.3, 0.5, 0.3, 0.3, 0.5, 1.3, 3, 5, 11, 18, 88]
      high: [620, 83, 27, 8, 3, 0.5, 0.2, 0.2, 0.2, 0.2, 0.5, 3, 8, 27, 83, 620]
      expert: [5000, 125, 23, 6, 1.8, 0.2, 0.1, 0.1, 0.1, 0.1, 0.2, 1.8, 6, 23, 125, 5000]
    16:
      low: [16, 9, 2, 1.4, 1.4, 1.2, 1.1, 1, 0.5, 1, 1.1, 1.2, 1.4, 1.4, 2, 9, 16]
      medium: [110, 41, 10, 5, 3, 1.5, 1, 0.5, 0.3, 0.5, 1, 1.5, 3, 5, 10, 41, 110]
      high: [1000, 130, 26, 9, 4, 2, 0.2, 0.2, 0.2, 0.2, 0.2, 2, 4, 9, 26, 130, 1000]
      expert: [10000, 216, 26, 7, 2.5, 1.1, 0.1, 0.1, 0.1, 0.1, 0.1, 1.1, 2.5, 7, 26, 216, 10000]
