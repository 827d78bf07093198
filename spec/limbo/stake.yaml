game: limbo
title: Stake Limbo, by its written formula (real bets settle by limbo/stake-2026)
sources:
  - "Readings of Stake's calculator, https://github.com/GuidoHam/fairplay-verifier"
  - "Published rounds, https://github.com/KyranRana/stake-provably-fair-api"
  - "Published rounds, https://github.com/lucasholder/fair"
  - "One player's settled bets, https://github.com/nikossoftwaredev/stake-stats"
assumptions:
  settling-formula:
    text: >-
      Stake has shown three formulas, and real bets settle by that of limbo/stake-2026. Use this
      spec only for code that follows an older one.
    applies_to: [limbo.round, limbo.from_digest]
  zero-draw:
    text: Nobody says what a draw of 0 shows, so such a round is rejected and no case has one.
    applies_to: [zero-division]
  target-range:
    text: >-
      Settled bets show targets in hundredths. No source gives their range, so 1.01 to 1,000,000
      is used.
    applies_to: [target-range]
  caps:
    text: No source gives a cap on payouts, so none is applied.
    applies_to: [large-amount]

seeds:
  key: text
  commitment: text
  message: "{client_seed}:{nonce}:{cursor}"

draw: {bits: 32}
arithmetic: binary64
rtp: 99%
formula: floor(10**8 / (u * 10**8) * rtp * 100)
outcome: {decimals: 2}
min: 1.00

targets: {min: 1.01, max: 1000000, step: 0.01}

publish:
  server_seed: 36a06a36d5385d2594a02b326f89a82b034ff8e1746701f6cd248ec62d001ecc
  client_seed: oracle
  targets: [1.01, 1.10, 1.50, 1.98, 2, 3, 5, 10, 100, 1000, 10000, 100000, 1000000]
  buckets: [1.00, 1.01, 1.50, 2, 5, 10, 100, 1000, 10000, 100000, 1000000]
  chase:
    targets: [2, 100, 10000, 1000000]
    rounds: [1, 10, 100, 300, 10000, 30000, 1000000, 3000000]
  martingale: {target: 2, losses: 20}
  stakes: [1, 10, 0.01000311]
