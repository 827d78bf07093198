game: diamonds
title: Stake Diamonds
sources:
  - "Readings of Stake's calculator, https://github.com/provably-fair-betting/verifierform-stake"
  - "Published rounds, https://github.com/lotuseuy/stake-provably-fair-verifier"
  - "One player's settled bets, https://github.com/nikossoftwaredev/stake-stats"
assumptions:
  pink:
    text: >-
      Stake's bet archives and three verifiers have orange in the sixth place, and never pink. That
      they are one colour is inferred, and either name is accepted.
    applies_to: [diamonds.round, diamonds.from_digest]
  paytable:
    text: >-
      The paytable is from Stake's game page. 304 settled bets confirm every cell but five of a
      kind.
    applies_to: [diamonds.multiplier, diamonds.payout, diamonds.rtp]
  five-of-a-kind:
    text: Stake states what five of a kind pays; no settled bet shows one.
    when: {multiplier: 50}
    unsure_of: payout
    may_be: {any_win: always}
  caps:
    text: No source gives a cap on payouts, so none is applied.
    applies_to: [large-amount]

seeds:
  key: text
  commitment: text
  message: "{client_seed}:{nonce}:{cursor}"

draw:
  words: stream
  index: floor(w * n / W)
outcome:
  spellings: {pink: orange}

# 221 is two pairs and a single.
pay:
  table: {11111: 0, 2111: 0.1, 221: 2, 311: 3, 32: 4, 41: 5, 5: 50}
