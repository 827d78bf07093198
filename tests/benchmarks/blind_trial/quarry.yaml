game: mines
seeds: {message: "{client_seed}|{nonce}|{cursor}"}
boards: [25, 36, 49]
outcome: {first: 1}
draw: {selection: swap-from-end, accept_below: W - W % n, index: w % n}
rtp: 97.5%
multiplier: {min: 1.01, max: 1000000, round: {mode: floor, places: 4}}
payout: {multiplier: rounded, round: {mode: floor, places: 2}}
