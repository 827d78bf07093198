game: limbo
title: Betkyo Limbo
sources:
  - "Betkyo Journal, https://betkyo.com/en/blog/limbo-odds-priced-the-win-chance-behind-every-target-multiplier/"
  - "Betkyo's example round, https://github.com/betkyo-open-labs/provably-fair-verifier"
assumptions:
  payout-rounding:
    text: No source says how a payout is rounded, so it is left unrounded.
    applies_to: [limbo.payout]

seeds:
  key: text
  commitment: text
  message: "{client_seed}-{nonce}-{cursor}"  # Limbo uses cursor 0

# u is the digest's first 8 bytes, big-endian, divided by 2**64 and rounded once to binary64.
# The top 1,024 draws round to u = 1, divide by zero, and show the cap.
draw: {bits: 64}
arithmetic: binary64
rtp: 99%
formula: floor(rtp / (1 - u) * 100)
outcome: {decimals: 2}
min: 1.00
max: 10000.00

# A tie wins, and a win pays stake × target.
targets: {min: 1.01, max: 10000.00, step: 0.01}

publish:
  server_seed: 36a06a36d5385d2594a02b326f89a82b034ff8e1746701f6cd248ec62d001ecc
  client_seed: oracle
  targets: [1.01, 1.10, 1.25, 1.50, 1.98, 2, 3, 5, 10, 20, 50, 100, 500, 1000, 5000, 10000]
  buckets: [1.00, 1.01, 1.50, 2, 5, 10, 100, 1000, 10000]  # each bucket's lower bound
  chase:
    targets: [2, 10, 100, 1000, 10000]
    rounds: [1, 10, 30, 100, 300, 1000, 3000, 10000, 30000]
  martingale: {target: 2, losses: 20}
  stakes: [1, 10, 0.01000311]
