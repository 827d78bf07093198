game: hilo
title: HouseBets Hilo
sources:
  - "Captured bets and the operator's examples, in ProvablyFair.org's audits, https://github.com/ProvablyFair-org"
assumptions:
  skipped-word:
    text: HouseBets states which words are skipped; no captured round has one.
    applies_to: [skipped-word, rejection-limit]
  guesses-on-a-king:
    text: HouseBets states which guesses a king offers; no captured bet guesses the same rank.
    applies_to: [highest-card]
  limits:
    text: >-
      HouseBets states that a round has at most 52 cards with the start card, that a skip must leave
      a card to guess, and that a cash-out needs a right guess.
    applies_to: [choice-refused]
  profit-limit:
    text: >-
      HouseBets states that no round pays more than $1,000,000 above the stake. A stake here has no
      currency, so the limit is not applied.
    when: {profit: {above: 1000000}}

seeds:
  key: text
  commitment: text
  message: "{client_seed}:{nonce}:{cursor}"

# Each card is a fresh draw from the whole deck.
outcome:
  labels: [
    AS, 2S, 3S, 4S, 5S, 6S, 7S, 8S, 9S, 10S, JS, QS, KS,
    AH, 2H, 3H, 4H, 5H, 6H, 7H, 8H, 9H, 10H, JH, QH, KH,
    AD, 2D, 3D, 4D, 5D, 6D, 7D, 8D, 9D, 10D, JD, QD, KD,
    AC, 2C, 3C, 4C, 5C, 6C, 7C, 8C, 9C, 10C, JC, QC, KC,
  ]
draw:
  words: stream
  accept_below: W - W % n
  index: w % n
limits: {turned: 51}

# The multiplier is cut, and then the payout is.
rtp: 99%
multiplier:
  round: {mode: floor, places: 8}
payout:
  multiplier: rounded
  round: {mode: floor, places: 8}
