game: mines
title: Stake Mines
sources:
  - "Published rounds, https://github.com/KyranRana/stake-provably-fair-api"
  - "Published rounds, https://github.com/lucasholder/fair"
  - "One player's settled bets, https://github.com/nikossoftwaredev/stake-stats"
assumptions:
  caps:
    text: No source gives a cap on payouts, so none is applied.
    applies_to: [large-amount]

seeds:
  key: text
  commitment: text
  message: "{client_seed}:{nonce}:{cursor}"

boards: [25]
outcome: {first: 0}

# The digests of cursors 0, 1, ... are one run of words.
# Each word removes an entry from the ascending list of the n tiles left.
draw:
  words: stream
  index: floor(w * n / W)
  selection: remove

# 1,817 settled bets show 0.99 × the fair multiplier, and payouts that are not rounded.
rtp: 99%

publish:
  server_seed: 36a06a36d5385d2594a02b326f89a82b034ff8e1746701f6cd248ec62d001ecc
  client_seed: oracle
  stakes: [10, 1, 0.01000311, 1000000]
