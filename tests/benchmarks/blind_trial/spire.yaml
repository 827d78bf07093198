game: spire
seeds: {message: "{client_seed}:{nonce}:{cursor+1}"}
fields:
  level:
    one_of:
      easy: {doors: 4, traps: 1}
      medium: {doors: 3, traps: 1}
      hard: {doors: 4, traps: 2}
      brutal: {doors: 5, traps: 4}
draw: {rows: 8, below: doors, count: traps, words: per-row, selection: remove, index: floor(w * n / W)}
outcome: {kind: set}
pay: {kind: chance, backs: picks, drawn: hazards, sizes: {min: 1, max: 8}}
rtp: 97%
multiplier: {max: 100000, round: {mode: floor, places: 2}}
payout: {multiplier: rounded, round: {mode: half-even, places: 2}}
