game: slot
title: Stake Tome of Life and Scarab Spin
sources:
  - "Reels and published rounds, https://github.com/lotuseuy/stake-provably-fair-verifier"
  - "Stake's rules, as transcribed in https://github.com/gingur/troyrhinehart"
assumptions:
  line-shapes:
    text: >-
      Every line has won in a real bet, but most only over two or three reels. The rest of each
      shape comes from one third party. No shape affects the return.
    applies_to: [line-win, wild-run]
  line-cells:
    text: Stake states all 40 cells of line_pays, and real bets show 22 of them.
    applies_to: [line-win, slot.rtp]
  wild-cells:
    text: Stake states what a run of wilds pays by itself; no known bet was paid so.
    applies_to: [wild-run, slot.rtp]
    unsure_of: payout
    may_be: {any_win: always}
  scatter-cells:
    text: Stake states what scatters pay; real bets show only two scatters, in free spins.
    applies_to: [scatter-win, slot.rtp]
  retrigger:
    text: Stake states that free spins can award more; one published round shows a first award.
    applies_to: [retrigger, slot.rtp]
  spin-cap:
    text: Tome of Life states the cap of 180 free spins. It is open for Scarab Spin, and is used.
    applies_to: [spin-cap, slot.rtp]
    unsure_of: outcome
  five-wilds-tripled:
    text: >-
      Five wilds are tripled in a free spin like any win. Tome of Life's page says that they are
      not, but the return that both games state needs them to be.
    applies_to: [free-wild-line, slot.rtp]
    unsure_of: payout
  bought-spins:
    text: >-
      Only Tome of Life is known to sell its free spins. That they start at the round's first word
      is inferred.
    applies_to: [bought]
    unsure_of: outcome

seeds:
  key: text
  commitment: text
  message: "{client_seed}:{nonce}:{cursor}"

# A spin takes one word for each reel, and free spins go on in the same run of words.
draw:
  words: stream
  index: floor(w * n / W)

reels:
  - [five, queen, ten, three, jack, ace, four, ten, queen, two,
     nine, ten, scatter, queen, jack, wild, queen, ace, two, king,
     one, queen, five, king, four, ten, one, nine, three, ten]
  - [queen, jack, three, queen, ace, wild, queen, jack, five, nine,
     queen, three, king, one, jack, two, ten, one, nine, scatter,
     ace, four, ten, king, two, jack, queen, five, jack, four]
  - [king, nine, five, ten, three, king, jack, wild, queen, ten,
     three, nine, jack, one, ace, ten, four, ace, king, one,
     nine, ten, two, queen, nine, four, king, five, nine, scatter]
  - [king, nine, five, ace, two, jack, one, ten, four, jack,
     three, queen, five, jack, ten, four, ace, queen, scatter, ten,
     king, three, jack, four, nine, ace, two, nine, ace, wild]
  - [three, ten, jack, two, king, ten, wild, king, nine, one,
     ten, five, ace, jack, scatter, nine, ace, four, queen, ace,
     four, ten, five, queen, three, nine, wild, jack, two, queen,
     king, five, jack, ten, three, queen, four, nine, one, ace,
     nine]
rows: 3

# The row on each reel, from 0 at the top.
lines:
  - [1, 1, 1, 1, 1]
  - [0, 0, 0, 0, 0]
  - [2, 2, 2, 2, 2]
  - [0, 1, 2, 1, 0]
  - [2, 1, 0, 1, 2]
  - [0, 0, 1, 2, 2]
  - [2, 2, 1, 0, 0]
  - [1, 0, 1, 2, 1]
  - [1, 2, 1, 0, 1]
  - [0, 1, 1, 1, 2]
  - [2, 1, 1, 1, 0]
  - [1, 0, 0, 1, 2]
  - [1, 2, 2, 1, 0]
  - [1, 1, 0, 1, 2]
  - [1, 1, 2, 1, 0]
  - [0, 0, 1, 2, 1]
  - [2, 2, 1, 0, 1]
  - [1, 0, 1, 2, 2]
  - [1, 2, 1, 0, 0]
  - [0, 0, 0, 1, 2]

# In line stakes, by the length of the run.
line_pays:
  wild: {2: 10, 3: 200, 4: 2000, 5: 10000}
  one: {2: 2, 3: 25, 4: 100, 5: 750}
  two: {2: 2, 3: 25, 4: 100, 5: 750}
  three: {3: 15, 4: 100, 5: 400}
  four: {3: 10, 4: 75, 5: 250}
  five: {3: 10, 4: 50, 5: 250}
  ace: {3: 10, 4: 50, 5: 125}
  king: {3: 5, 4: 50, 5: 100}
  queen: {3: 5, 4: 25, 5: 100}
  jack: {3: 5, 4: 25, 5: 100}
  ten: {3: 5, 4: 25, 5: 100}
  nine: {2: 2, 3: 5, 4: 25, 5: 100}
wild_multiplier: 2

# In whole stakes, by the number in the window.
scatter_pays: {2: 2, 3: 6, 4: 50, 5: 500}
free_spins: {scatters: 3, spins: 15, multiplier: 3, at_most: 180, buy: 37}
