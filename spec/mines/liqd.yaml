game: mines
title: LIQD Mines
sources:
  - "Captured bets and the operator's examples, in ProvablyFair.org's audits, https://github.com/ProvablyFair-org"
assumptions:
  skipped-word:
    text: LIQD states which words are skipped; no captured round has one.
    applies_to: [skipped-word, rejection-limit]

seeds:
  key: hex
  commitment: text  # the hex digits are hashed as typed, not decoded
  message: "{client_seed}:{nonce}:{cursor}"

boards: [25]
outcome: {first: 1}

# Step i hashes cursor i, and exchanges slots i and i + (first acceptable word mod n).
draw:
  words: per-step
  accept_below: W - W % n
  index: w % n
  selection: swap-from-start

rtp: 99%
multiplier:
  round: {mode: floor, places: 2}
payout:
  multiplier: unrounded
  round: {mode: floor, places: 2}

publish:
  server_seed: 36a06a36d5385d2594a02b326f89a82b034ff8e1746701f6cd248ec62d001ecc
  client_seed: oracle
  stakes: [10, 1, 0.1, 2.35, 1000000]
