game: limbo
title: Duel Limbo
sources:
  - "Captured bets and the operator's examples, in ProvablyFair.org's audits, https://github.com/ProvablyFair-org"
assumptions:
  target-range:
    text: Duel states that targets go up to 100,000; from 1.01, in hundredths, is assumed.
    applies_to: [target-range]
  payout-rounding:
    text: No source says how a payout is rounded, so it is left unrounded.
    applies_to: [limbo.payout]

seeds:
  key: hex
  commitment: hex
  message: "{client_seed}:{nonce}"

draw: {bits: 32}
arithmetic: exact
formula: floor(W * 10**6 / (w + 1))
outcome: {decimals: 6}
min: 1

# The number shown has no edge. A bet wins when shown × RTP ≥ target, so 1.010017 loses at 1.01.
edge: comparison
rtp: 99.9%
targets: {min: 1.01, max: 100000, step: 0.01}

publish:
  server_seed: 36a06a36d5385d2594a02b326f89a82b034ff8e1746701f6cd248ec62d001ecc
  client_seed: oracle
  targets: [1.01, 1.10, 1.50, 2, 3, 5, 9.99, 10, 100, 1000, 10000, 100000]
  buckets: [1, 1.01, 1.50, 2, 5, 10, 100, 1000, 10000, 100000]
  chase:
    targets: [2, 100, 10000, 100000]
    rounds: [1, 10, 100, 300, 10000, 30000, 100000, 300000]
  martingale: {target: 2, losses: 20}
  stakes: [1, 10, 0.0125]
