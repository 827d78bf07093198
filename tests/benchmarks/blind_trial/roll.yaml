game: roll
seeds: {hash: sha512, message: "{client_seed}-{nonce}"}
draw:
  below: 10000
  digits: 5
  accept_below: 1000000
  last_word: {at: -3, digits: 3}
  index: w % n
outcome: {kind: one, decimals: 2}
pay: {kind: chance, backs: side, ties: over}
rtp: 98.5%
targets: {min: 0.01, max: 99.99, step: 0.01}
multiplier: {min: 1.0102, max: 4950, round: {mode: half-up, places: 4}}
payout: {multiplier: rounded, max: stake + 25000, round: {mode: floor, places: 8}}
