game: hilo
title: Stake Hilo
sources:
  - "One player's settled bets, https://github.com/nikossoftwaredev/stake-stats"
  - "Stake's rules, as transcribed in https://github.com/gingur/troyrhinehart"
assumptions:
  first-card:
    text: >-
      No known bet has both seeds and money. That the first card turned is the first of the run is
      inferred.
    applies_to: [hilo.round]
    unsure_of: outcome
  guesses-on-a-king:
    text: No known bet guesses the same rank on a king; that follows HouseBets' stated rule.
    applies_to: [highest-card]
  long-round:
    text: >-
      Stake states that 52 cards are generated. What follows them is open, and so is the number of
      skips. The same run of words is taken to go on, and skips have no limit.
    applies_to: [skipped-card]
    unsure_of: outcome
    may_be: {after_draw: 52}
  other-choices:
    text: Other guesses, and a cash-out before any guess, are open, and are rejected.
    applies_to: [choice-refused]

seeds:
  key: text
  commitment: text
  message: "{client_seed}:{nonce}:{cursor}"

# Each card is a fresh draw from the whole deck.
draw:
  words: stream
  index: floor(w * n / W)

rtp: 99%
