# Specs that users could have written, which together use every key and spelling of the release.
# record.py stores each document under the name on its first line, beside those of the manual.

--- # limbo-no-skip
extends: limbo/liqd
draw: {skip_from: none}

--- # limbo-lower-skip
extends: limbo/liqd
draw: {skip_from: 0xB2D0_5E00, modulo: 1_000_000}
formula: rtp * 10**8 // (w + 1)
targets: {max: 5000}

--- # limbo-without-extends
Game: LIMBO
title: A Limbo whose edge is in the comparison
sources: [Its fairness page]
assumptions:
  plain: Nobody says how a payout is capped.
  scoped: {text: Ties are taken to win., applies_to: [win-boundary, limbo.payout]}
seeds:
  key: hex
  commitment: text
  message: "{nonce}|{client_seed}"
  hash: sha512
  commitment_hash: sha512
draw: {bits: 40, skip_from: 1000000000000, modulo: 1000000000, round: {mode: half-even, places: 7}}
arithmetic: Exact
RTP: 97/100
edge: comparison
formula: floor(1000 / (1 - u))
decimals: 3
min: none
max: 2000
targets: {min: 1.005, max: 1000, step: 0.005}
payout: {min: 0.05, max: 9000, round: {mode: ceiling, places: 2, digits: 5}}
publish:
  server_seed: 0a0b
  client_seed: no
  targets: [1.005, 2, 50]
  buckets: [1.5, 2, 10]
  stakes: [1, 0.07]
  chase: {targets: [2, 50], rounds: [1, 40]}
  martingale: {target: 2, losses: 6}

--- # limbo-other-decimals
extends: limbo/stake
decimals: 1
formula: floor(rtp * 10 / u)
arithmetic: either
targets: {min: 1.1, step: 0.1}
publish: {targets: [1.1, 2, 10], buckets: [1, 2, 10]}

--- # crash-other-targets
extends: crash/bcgame
draw: {round: none}
outcome: {instant: 25}
seeds: {chain: {link: hex}}
targets: {min: 1.05, max: 500, step: 0.05}
max: 500
payout: {round: {mode: half-down, places: 2}}

--- # crash-skipping
extends: crash/stake
draw: {skip_from: 4000000000, modulo: 1000000}
formula: floor(rtp * 100 / (1 - u))

--- # crash-without-extends
game: crash
seeds:
  secret: {field: round_secret, as: hex}
  salt: {field: beacon, as: hex-then-utf8}
  key: salt
  message: "{secret}"
  hash: sha512
draw: {bits: 32}
rtp: 0.97
edge: comparison
formula: floor(100 * W / (w + 1))
publish: {targets: [1.5, 2], buckets: [1.5, 2], stakes: [3]}

--- # curve-per-player
game: balloon
seeds: {message: "{client_seed}:{nonce}:{cursor}"}
outcome: {kind: curve}
pay: {kind: target}
draw: {bits: 24}
arithmetic: binary64
rtp: 96%
formula: max(ceil(rtp * 100 / (1 - u)) - 1, 0)
decimals: 2
min: 1.00
max: 1000
targets: {min: 1.01, max: 1000, step: 0.01}

--- # mines-other-layout
extends: mines/stake
layout: {index: w % n}
first_tile: 1

--- # mines-no-skip
extends: mines/liqd
layout: {accept_below: none, words: stream, bits: 16}
first_tile: 0
multiplier: {round: none}

--- # mines-without-extends
game: mines
seeds: {key: hex, message: "{client_seed}/{nonce}/{cursor}", hash: sha512}
boards: [9, 16]
first_tile: 1
layout: {words: per-step, bits: 8, accept_below: W - W % n, index: w % n, selection: redraw}
rtp: 96.5%
multiplier: {min: 1.1, max: 500, round: {mode: half-even, digits: 3}}
payout: {multiplier: rounded, min: 0.02, max: 2000, round: {mode: half-down, places: 2}}
publish: {rtps: [96.5%, 90%], stakes: [1, 0.35]}

--- # mines-formulas
extends: mines/duel
boards: [16]
rtp: 98%
multiplier:
  per_pick:
    start: rtp
    formula: running / chance
    chance: {mode: half-up, places: 4}
    running: {mode: floor, places: 3}
  formula: 1 + (fair - 1) * (1 - mines / tiles / 10)
  max: 40 * picks
payout: {formula: stake + stake * (multiplier - 1) * 0.95, max: 300 * stake}

--- # mines-doubles-scaled
extends: mines/stake
boards: [12, 25]
arithmetic: binary64
multiplier:
  per_pick: {formula: running * (left / safe)}
  formula: fair * rtp
  round: {mode: floor, places: 2}
  scaling: exact
payout: {multiplier: rounded, round: {mode: half-up, places: 2}, scaling: exact}

--- # mines-child
extends: mines-other-layout.yaml
boards: [10]
layout: {selection: swap-from-end}

--- # dice-other-targets
extends: dice/stake
pay:
  rtp: 97.5%
  out_of: none
  ties: win
  sides: [under]
  targets: {min: 1, max: 95, step: 0.5}

--- # dice-child
extends: dice-other-targets.yaml
pay: {targets: {max: 90}, sides: [over, under]}

--- # dice-without-extends
game: dice
seeds: {key: hex, commitment: hex, message: "{client_seed}:{nonce}"}
draw: {below: 10000, bits: 20, accept_below: 1000000, index: w % n}
pay: {rtp: 99%}
multiplier: {min: 1.02, max: 990, round: {mode: floor, places: 4}}
payout: {multiplier: rounded, min: 0.01, max: 5000, round: {mode: half-even, places: 2}}
publish: {server_seed: abcd, client_seed: "010", stakes: [1.15]}

--- # dice-band
extends: dice/liqd
draw: {accept_below: none}
pay: {rtp: 98%, targets: {min: 5, max: 95, step: 1}}

--- # dice-declared
game: dice
seeds: {message: "{client_seed}:{nonce}:{cursor}"}
draw: {below: 6, count: 2, index: w % n}
outcome: {kind: sum, first: 1}
pay: {kind: chance, backs: one, rtp: 95%, field: total}

--- # dice-other-backing
extends: dice/stake
draw: {below: 100}
outcome: {decimals: 0, first: 1}
pay: {backs: numbers, out_of: none, sizes: [1, 2, 5]}

--- # keno-without-extends
id: keno/bcgame
game: keno
seeds: {message: "{client_seed}:{nonce}:{cursor}"}
fields: {risk: [classic]}
draw: {index: floor(w * n / W), selection: swap-from-start}
pay:
  sizes: {min: 1, max: 3}
  table:
    classic: {1: [0, 3.96], 2: [0, 1.9, 4.5], 3: {2: 3.1, 3: 10.4, else: 0}}

--- # keno-other-row
extends: keno/stake
draw: {selection: redraw, words: per-step}
pay: {table: {low: {1: [0.5, 2.4]}, high: {10: none}}}

--- # lotto
game: lotto
seeds: {message: "{client_seed}:{nonce}:{cursor}"}
draw: {below: 12, count: 4, index: w % n, selection: swap-from-end}
outcome: {kind: set, first: 1}
pay:
  kind: table
  of: hits
  sizes: [2, 4]
  field: ticket
  table: {2: [0, 1, 5], 4: {0-1: 0, 2: 1, 3: 6, 4: 100}}

--- # slot
id: slot/stake
game: slot
seeds: {message: "{client_seed}:{nonce}:{cursor}"}
draw: {count: 3, index: floor(w * n / W)}
outcome: {kind: list, labels: [cherry, bell, seven], weights: [5, 3, 1]}
pay:
  kind: table
  table: {seven seven seven: 100, pattern 3: 2, "cherry * *": 0.5, else: 0}

--- # sic-bo
game: sic-bo
seeds: {message: "{client_seed}:{nonce}:{cursor}"}
fields:
  spot: {one_of: [small, high, pairs], default: small}
draw: {below: 6, count: 3, selection: repeat, index: w % n, accept_below: W - W % n}
outcome: {kind: list, first: 1}
pay:
  kind: table
  table:
    small: {pattern 3: 0, sum 4-10: 2, else: 0}
    high: {least 4-6: 7.5, 1 2 3: 5, else: 0}
    pairs: {pattern 21: 2.3, else: 0}

--- # blackjack
id: blackjack/stake
game: blackjack
seeds: {message: "{client_seed}:{nonce}:{cursor}"}
fields:
  cards: {min: 2, max: 6, default: 4}
draw: {count: cards, index: floor(w * n / W), selection: remove}
outcome:
  kind: list
  labels: [A, 2, 3, 4, 5, 6, 7, 8, 9, T, T, T, T]

--- # poker
id: poker/duel
game: poker
seeds: {message: "{client_seed}:{nonce}:{cursor}"}
draw: {count: 4, index: w % n, selection: remove}
outcome: {kind: list, labels: [J, Q, K, A], weights: [4, 4, 4, 4]}
pay: {kind: table, of: pattern, table: {4: 100, 31: 3, 22: 2, else: 0}}

--- # baccarat
game: baccarat
seeds: {message: "{client_seed}:{nonce}:{cursor}"}
draw: {index: floor(w * n / W)}
outcome: {kind: one, labels: [player, banker, tie], weights: [446, 459, 95]}
pay: {kind: fixed, backs: one, field: spot, table: [2, 1.95, 9]}

--- # hilo
game: hilo
seeds: {message: "{client_seed}:{nonce}:{cursor}"}
draw: {below: 13, index: floor(w * n / W), bits: 64}
outcome: {kind: one, first: 1}
pay: {kind: chance, backs: side, rtp: 99%, ties: lose}

--- # least-by-table
game: lowball
seeds: {message: "{client_seed}:{nonce}:{cursor}"}
fields:
  dice: [2, 3]
  risk: [low, high]
draw: {below: 4, count: dice, index: w % n, words: per-step}
outcome: {kind: list, first: 1}
pay:
  kind: table
  of: least
  by: [risk, dice]
  table:
    low: {2: &mild [0.5, 1, 1.5, 2], 3: *mild}
    high: {2: &wild {4: 15, else: 0}, 3: {<<: *wild, 3: 6}}

--- # wheel-of-labels
game: colours
seeds: {message: "{client_seed}:{nonce}:{cursor}"}
draw: {index: floor(w * n / W)}
outcome: {kind: one, labels: [green, red, black], weights: [1, 7, 7]}
pay: {kind: chance, backs: one, rtp: 14/15}

--- # wheel-of-numbers
game: big-six
seeds: {message: "{client_seed}:{nonce}:{cursor}"}
draw: {index: w % n, bits: 16}
outcome: {kind: one, labels: [1, 2, 1, 5, 1, 2, 10]}
pay: {kind: table, of: outcome, table: {1: 0, 2: 1, 5: 1.5, 10: 3}}

--- # roulette-fixed
extends: roulette/stake
draw: {below: 38}
pay: {kind: fixed, sizes: {min: 1, max: 4}, table: [36, 18, none, 9]}

--- # road-fixed
game: road
seeds: {message: "{client_seed}:{nonce}:{cursor}"}
fields:
  level: {one_of: {easy: {cars: 1}, hard: {cars: 2}}, default: easy}
draw: {below: 5, count: cars, index: floor(w * n / W), selection: remove}
outcome: {kind: least}
pay:
  kind: fixed
  backs: steps
  field: lanes
  by: [level]
  table: {easy: [1.2, 1.6, 2.4, 4.8], hard: [1.6, 3.2, 9.6]}

--- # chicken-other-rtp
extends: chicken/stake
fields: {hazards: [2, 4]}
pay: {rtp: 96%}
multiplier: {max: 50}

--- # hazards
game: minefield
seeds: {message: "{client_seed}:{nonce}:{cursor}"}
fields:
  bombs: {min: 1, max: 3}
draw: {below: 9, count: bombs, index: w % n, selection: redraw}
outcome: {kind: set}
pay: {kind: chance, backs: picks, drawn: hazards, field: opened, rtp: 97%}

--- # rows-fixed
game: ladder
seeds: {message: "{client_seed}:{nonce}:{cursor}"}
fields:
  floors: [3]
draw: {rows: floors, below: 3, count: 2, index: w % n, selection: swap-from-start, words: per-step}
outcome: {kind: set, first: 1}
pay: {kind: fixed, backs: picks, drawn: safe, table: {3: [1.4, 2.1, 3.2]}}

--- # rows-of-lists
game: grid
seeds: {message: "{client_seed}:{nonce}", hash: sha512}
draw: {rows: 2, below: 20, count: 1 + 2, bits: 8, index: floor(w * n / W)}
outcome: {kind: list, first: 5, decimals: 1}

--- # shared-chain
game: double
seeds:
  secret: {field: hash, as: text}
  salt: {field: block, as: hex, default: 00ff}
  key: secret
  message: "{salt}"
  chain: {link: text, end: 78a9757d3be42b74a3f70239078ad9317125fe9ee630d5bdada46de963e56752}
draw: {bits: 52, index: w % n}
outcome: {kind: one, labels: [white, red, black], weights: [1, 7, 7]}
pay: {kind: fixed, backs: one, table: {white: 14, red: 2, black: 2}}

--- # shared-with-cursor
game: bingo
seeds:
  secret: {as: hex}
  salt: {as: text}
  key: salt
  message: "{secret}:{cursor}"
  commitment_hash: sha512
draw: {below: 30, count: 12, index: w % n, selection: remove}
outcome: {kind: set, first: 1}

--- # pity-without-extends
game: gacha
model: pity
seeds: {key: hex, message: "{client_seed}:{nonce}:{cursor}", hash: sha512}
currency: {name: gems, per_pull: 5}
base: 5%
first_raised: 8
step: 10%
certain: 14
wanted: 2/3
guarantee: false
publish:
  trials: 50
  quantiles: [50%, 99%]
  banners: [{copies: 1}, {copies: 2, pity: 7}]
  simulate: [{banner: {copies: 1}, trials: 2000}]

--- # pity-variant
extends: gacha/genshin-character
first_raised: 70
wanted: 55%

--- # exchange-without-extends
game: gacha
model: exchange
seeds: {message: "{client_seed}:{nonce}:{cursor}"}
items:
  heroes: {rate: 10%, featured: 50%, duplicates: true}
  pets: {rate: 8%, featured: 25%, duplicates: false}
players:
  new: {}
  veteran:
    items: {pets: {featured: 100%}}
    once_complete: {pets: {heroes: {rate: 12%}, pets: {rate: 0}}}
exchange: 20

--- # exchange-variant
extends: gacha/limbus
items: {egos: {rate: 2.6%}}
exchange: 150
publish:
  banners: [{identities: 1, egos: 1, player: endgame}]
  simulate: [{banner: {egos: 1}, trials: 2000}]

--- # rules-every-key
game: gacha
model: rules
seeds: {message: "{client_seed}:{nonce}:{cursor}"}
counters: {since: 0, lost: 0}
each_pull: {since: "min(since + 1, 12)"}
rare: {base: 10%, raise: {4: 5%, 6: 15%}, certain: 9, certain_if: since == 12}
rules:
  - {if: since == 12 or lost, get: hero, set: {since: 0, lost: 0}}
  - {if: missing.sword > 0 and not lost, chance: 1 / (2 + wanted.sword), get: sword}
  - {chance: 40%, get: hero, set: {since: 0}}
  - {set: {lost: 1, pity: 1}}
bonus:
  - {at: 5, tries: 2, chance: 5%, get: hero}
  - {at: 20, every: 30, get: [sword]}
  - {every: 40, get: hero}
batch: 5

--- # rules-moved-ramp
extends: gacha/genshin-radiance
rare: {raise: {74: none, 70: 6%}}

--- # ignored-step
game: gacha
model: pity
seeds: {message: "{client_seed}:{nonce}:{cursor}"}
base: 10%
step: 5%
certain: 12
wanted: 50%
guarantee: true

--- # ignored-cell
game: two-dice
seeds: {message: "{client_seed}:{nonce}:{cursor}"}
draw: {below: 6, count: 2, index: w % n}
outcome: {kind: sum, first: 1}
pay: {kind: table, table: {2-12: 1, 7: 5}}

--- # ignored-condition
game: coins
seeds: {message: "{client_seed}:{nonce}:{cursor}"}
draw: {count: 2, index: w % n}
outcome: {kind: list, labels: [H, T]}
pay: {kind: table, table: {"H *": 1.9, H H: 3, "T *": 0, else: 7}}

--- # ignored-money
extends: flip/stake
multiplier: {max: 10}
payout: {multiplier: rounded, round: {mode: floor, places: 2}}
publish: {stakes: [5]}

--- # ignored-scaling
extends: mines/stake
boards: [9]
multiplier: {scaling: exact}
payout: {multiplier: rounded, scaling: exact}

--- # ignored-commitment
extends: crash/stake
seeds: {commitment: hex, commitment_hash: sha512}

--- # ignored-inherited-pay
extends: dice-other-targets.yaml
draw: {below: 4}
outcome: {decimals: 0}
pay: {kind: table, table: [0, 0.5, 1, 2.4]}

--- # ignored-assumption
extends: dice/duel
assumptions:
  unused: {text: No case rests on this., applies_to: []}
draw: {selection: remove, below: 101}
outcome: {decimals: 0}
pay: {targets: {min: 1, max: 99}}

--- # box
game: gacha
model: rules
seeds: {message: "{client_seed}-{nonce}-{cursor}"}
counters: {left: 10, k: 2}
rules:
  - {if: k > 0, chance: k / left, get: a, set: {left: left - 1, k: k - 1}}
  - {if: left > 0, set: {left: left - 1}}

--- # cents
extends: mines/stake
arithmetic: binary64
multiplier: {round: {mode: half-up, places: 2}}

--- # die64
game: die
seeds: {message: "{client_seed}-{nonce}-{cursor}"}
draw: {below: 6, bits: 64, index: floor(w * n / W)}
outcome: {kind: one, first: 1}

--- # nocursor
extends: dice/stake
seeds: {message: "{client_seed}:{nonce}"}

--- # ten
game: gacha
model: rules
seeds: {message: "{client_seed}-{nonce}-{cursor}"}
counters: {n: 0, dry: 1}
each_pull: {n: n % 10 + 1, dry: "max(dry, n == 1)"}
rules:
  - {chance: 3%, set: {dry: 0}}
  - {if: n == 10 and dry, get: two}
  - {chance: 18.5%, get: two, set: {dry: 0}}

--- # twowords
# The first word decides an instant crash (3%); the second is the curve's draw.
extends: crash/stake
draw: {bits: 64}
formula: 100 + min(1, floor(floor(w / 2**32) / 2**32 / 0.03)) * (floor(100 * 2**32 / (2**32 - w % 2**32)) - 100)
