game: blackjack
title: Stake Blackjack
sources:
  - "One player's settled bets, https://github.com/nikossoftwaredev/stake-stats"
  - "Published rounds, https://github.com/lotuseuy/stake-provably-fair-verifier"
assumptions:
  deal-order:
    text: >-
      The order of the deal is inferred: under it alone, all 21 published rounds have a legal play.
    applies_to: [blackjack.round, blackjack.payout]
  after-a-split:
    text: The order in which split hands get their cards and are played is open; Duel's is used.
    applies_to: [split-hands]
    unsure_of: outcome
  split-21:
    text: Whether a two-card 21 after a split is played on is open; as at Duel, it ends the hand.
    applies_to: [split-21]
  split-of-two-ranks:
    text: Whether a king and a queen may be split is open; it is refused, as a second split is.
    applies_to: [choice-refused]
    when: {actions: split}
  double-after-split:
    text: That a split hand may be doubled is inferred from the stated return of 99.43%.
    applies_to: [split-doubled, blackjack.rtp]
  low-double:
    text: Known bets double soft totals and hard ones from 8 to 20; any two cards are allowed here.
    applies_to: [low-double]

seeds:
  key: text
  commitment: text
  message: "{client_seed}:{nonce}:{cursor}"

# Each card is a fresh draw from the whole deck.
draw:
  words: stream
  index: floor(w * n / W)
deal: [player, player, up, hole]
