game: comet
seeds:
  secret: {field: game_hash, as: text}
  salt: {field: salt, as: text, default: 0000000000000000000415ebb64b0d51ccee0bb55826e43846e5bea777d91966}
  message: "{salt}"
  chain: {link: text}
draw: {bits: 52}
arithmetic: exact
formula: floor((100 * W - w) / (W - w))
outcome: {kind: curve, decimals: 2, instant: 25}
min: 1.00
max: 25000
targets: {min: 1.01, max: 25000, step: 0.01}
multiplier: {formula: 1 + (target - 1) * 0.99}
payout: {max: 500000, round: {mode: floor, places: 2}}
