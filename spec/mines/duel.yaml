game: mines
title: Duel Mines, at fair-math prices
sources:
  - '"Duel Mines Calculator", an independent calculator page'
  - "Captured bets and the operator's examples, in ProvablyFair.org's audits, https://github.com/ProvablyFair-org"
assumptions:
  rounding-tie:
    text: The calculator's table has no tie; a payout halfway between two cents is rounded up.
    applies_to: [rounding-tie]
  fair-pricing:
    text: >-
      The calculator states that an RTP of 100% holds only within Duel's allowance, and that live
      rounding and caps on a win can apply. None is applied; mines/duel-live is what captured bets
      were paid.
    applies_to: [mines.multiplier, mines.payout]
  skipped-word:
    text: Duel's verifier states which words are skipped; no captured round has one.
    applies_to: [skipped-word, rejection-limit]

seeds:
  key: hex
  commitment: hex
  message: "{client_seed}:{nonce}:{cursor}"

boards: [25]
outcome: {first: 0}

# Step s hashes cursor s, and exchanges slot n - 1 with slot (first acceptable word mod n).
# After a whole shuffle, the mines are the first slots.
draw:
  words: per-step
  accept_below: (W - 1) - (W - 1) % n
  index: w % n
  selection: swap-from-end

# The multiplier is RTP × C(tiles, picks) ÷ C(tiles - mines, picks), unrounded.
rtp: 100%
payout:
  round: {mode: half-up, places: 2}

publish:
  server_seed: 36a06a36d5385d2594a02b326f89a82b034ff8e1746701f6cd248ec62d001ecc
  client_seed: oracle
  rtps: [100%, 99.9%, 99%, 98%, 97%, 96%, 95%]  # not inherited
  stakes: [10, 1, 0.01, 2.35, 1000000]  # tables use the first
