game: cards
title: Stake cards for Hilo, Blackjack and Baccarat
sources:
  - "Readings of Stake's calculator, https://github.com/provably-fair-betting/verifierform-stake"
  - "Published rounds, https://github.com/lotuseuy/stake-provably-fair-verifier"
assumptions:
  long-round:
    text: >-
      Stake states that Hilo generates 52 cards. What follows them is open, and the same run of
      words is taken to go on.
    when: {count: {above: 52}}
    unsure_of: outcome
    may_be: {after_draw: 52}

seeds:
  key: text
  commitment: text
  message: "{client_seed}:{nonce}:{cursor}"

# Each card is a fresh draw from the whole deck, so a round can have more than 52.
fields:
  count: {max: 500}
draw:
  words: stream
  index: floor(w * n / W)
