game: roulette
title: Stake Roulette
sources:
  - "Readings of Stake's calculator, https://github.com/provably-fair-betting/verifierform-stake"
  - "Published rounds, https://github.com/lotuseuy/stake-provably-fair-verifier"
  - "One player's settled bets, https://github.com/nikossoftwaredev/stake-stats"
assumptions:
  pockets-backed:
    text: >-
      Settled bets show chips on 1 and on 18 pockets. Which other sets are offered is open, so any
      set is priced by the same rule.
    applies_to: [roulette.multiplier, roulette.payout, roulette.win_chance, roulette.rtp]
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
