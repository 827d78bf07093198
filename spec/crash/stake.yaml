game: crash
title: Stake Crash
sources:
  - "Readings of Stake's calculator, https://github.com/provably-fair-betting/verifierform-stake"
  - "Published rounds, https://github.com/lotuseuy/stake-provably-fair-verifier"
  - "One player's settled bets, https://github.com/nikossoftwaredev/stake-stats"
assumptions:
  target-range:
    text: No source lists the targets allowed; 1.01 to 1,000,000 in hundredths is used.
    applies_to: [target-range]
  tie:
    text: A point equal to the target is taken to win; only Duel's bets show that.
    applies_to: [win-boundary]
    unsure_of: payout
  caps:
    text: No source gives a cap on payouts, so none is applied.
    applies_to: [large-amount]

seeds:
  secret: {field: game_hash, as: text}
  salt:
    field: salt
    as: text
    default: "0000000000000000001b34dc6a1e86083f95500b096231436e9b25cbdd0075c4"
  key: secret
  message: "{salt}"
  chain:
    link: text
    end: "78a9757d3be42b74a3f70239078ad9317125fe9ee630d5bdada46de963e56752"

draw: {bits: 32}
rtp: 99%
formula: floor(W / (w + 1) * rtp * 100)
