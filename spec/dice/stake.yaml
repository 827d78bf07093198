game: dice
title: Stake Dice
sources:
  - "Readings of Stake's calculator, https://github.com/provably-fair-betting/verifierform-stake"
  - "Published rounds, https://github.com/lotuseuy/stake-provably-fair-verifier"
  - "One player's settled bets, https://github.com/nikossoftwaredev/stake-stats"
assumptions:
  tie:
    text: Stake states that a roll equal to the target loses; no settled bet shows it.
    applies_to: [win-boundary, dice.rtp]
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

# There are 10,001 rolls, but they are priced as 10,000: under pays 99 ÷ target.
rtp: 99%
pay: {out_of: 10000}
