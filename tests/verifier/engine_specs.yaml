# Specs with keys and spellings that the generated ones lack, or that the manual leaves open.
# Each document is saved under the name on its first line, after `game: g` and a usual `seeds`
# unless it has its own.

--- # spelt-numbers
fields:
  Size: {one_of: [08, 10], default: 0xA}
  risk: {one_of: [Low, __proto__, constructor], default: LOW}
draw: {below: size, Index: w % n, bits: 0x10, accept_below: 0xFF_00}
outcome: {kind: One, first: 1}
pay:
  kind: TABLE
  by: [Risk, size]
  table:
    low: {8: {8: 250%, 2-4: 1/3, ELSE: 0}, 10: {else: 1e-1, 10: 5}}
    __proto__: {8: none, 10: [1, 2, 3, 4, 5, 6, 7, 8, 9, 1_0]}
    constructor: none
--- # numbered-choices
fields:
  level: {one_of: {2: {more: 1}, 1: {more: 3}}}
  tier: [1, two]
  gain: {min: 1, max: 3, default: 2}
draw: {below: level + more, index: w % n}
outcome: {kind: one}
pay: {kind: table, by: [tier], table: {1: {0: 2, else: 0}, two: {1-2: 3, else: 0.5}}}
multiplier: {formula: cell * gain + more}
--- # american-wheel
draw: {index: w % n}
outcome: {kind: one, labels: [0, 00, 1, 2, Red-3], spellings: {00: [double, DZ]}}
pay: {kind: table, table: {00: 9, red-3: 2, 0: 3, else: 0}}
--- # set-of-names
draw: {count: 3, selection: remove, index: w % n}
outcome: {kind: set, labels: [pear, fig, sum, apple, fig]}
pay: {kind: table, table: {"fig * fig": 7, sum pear apple: 5, "* pear *": 2, pattern 21: 1, else: 0}}
--- # set-of-numbers
draw: {rows: 2, count: 2, selection: swap-from-end, words: per-step, index: w % n}
outcome: {kind: set, labels: [9, 2, 30, 4]}
pay: {kind: chance, backs: calls, at_least: 1}
rtp: 1
--- # decimal-conditions
draw: {below: 4, count: 2, index: w % n}
outcome: {kind: list, first: 0.5, decimals: 1}
pay: {kind: table, table: {0.5 0.6: 9, greatest 0.8: 3, sum 1.1-1.2: 2, run 2: 1.5, else: 0}}
--- # decimal-steps
draw: {below: 40, index: w % n}
outcome: {kind: one, decimals: 1}
pay: {kind: chance, backs: one, field: Guess}
rtp: 1
--- # sums-with-gaps
draw: {count: 2, index: w % n}
outcome: {kind: sum, labels: [1, 5, 8, 3], weights: [1, 1, 1, 0]}
pay: {kind: fixed, backs: one, table: [1, 2, 3, 4, none, 6]}
--- # numbers-with-gaps
draw: {count: 2, index: w % n}
outcome: {kind: sum, labels: [1, 3]}
pay: {kind: chance, backs: numbers}
rtp: 1
--- # least-of-reels
draw: {index: w % n}
outcome: {kind: least, labels: [[7, 2, 4], [3, 9, 5]], weights: [[1, 1, 0], [1, 2, 1]]}
pay: {kind: table, table: [1, 2, 3, 4]}
--- # catalogue
fields: {box: [1, 2], lid: [tin, oak]}
draw: {index: w % n}
outcome:
  kind: one
  by: lid
  labels: {tin: [b, a], oak: [c, a, d]}
  weights: {tin: [1, 2], oak: [3, 0, 1]}
pay: {kind: fixed, backs: one, by: [lid], table: {tin: [2, 3], oak: [4, 5, 6]}}
multiplier: {formula: cell * box}
--- # patterns-of-reels
draw: {index: w % n}
outcome: {kind: list, labels: [[a, b], [a, c], [c, d], [a, b], [e, b]]}
pay: {kind: table, of: pattern, table: [1, 2, 3, 4, 5]}
--- # runs-of-reels
draw: {index: w % n}
outcome: {kind: list, labels: [[a], [a], [a, b], [b]]}
pay: {kind: table, of: run, table: [2, 3]}
--- # hits-that-repeat
draw: {below: 3, count: 4, index: w % n}
outcome: {kind: list}
pay: {kind: table, of: hits, sizes: [1, 2], table: {1: [0, 2], 2: [0, 1, 2, 3, 4]}}
--- # sizes-out-of-order
draw: {below: 9, count: 4, selection: redraw, words: per-step, index: w % n}
outcome: {kind: set}
pay: {kind: fixed, backs: picks, field: spots, sizes: [5, 2, 3], at_least: ceil(spots / 2), table: [2, 3, 4]}
multiplier: {formula: cell + spots}
--- # steps-pick-by-pick
arithmetic: binary64
draw: {below: 12, count: 2, selection: remove, index: floor(u * n)}
outcome: {kind: least, first: 1}
pay: {kind: chance, backs: steps}
rtp: 97%
multiplier:
  per_pick: {start: 0.99, formula: running * left / safe + steps / 1000, running: {mode: floor, digits: 5}}
--- # rows-pick-by-pick
draw: {rows: 4, below: 5, count: 2, selection: swap-from-start, words: per-row, index: w % n}
outcome: {kind: set}
pay: {kind: chance, backs: picks, drawn: hazards}
rtp: 97%
multiplier:
  per_pick: {formula: running / chance + safe / left / 9 + safe / 99, chance: {mode: ceiling, places: 1}}
--- # out-of
draw: {below: 12, index: w % n}
outcome: {kind: one}
pay: {kind: chance, backs: side, out_of: 10, ties: win}
targets: {min: 0, max: 11}
rtp: 97%
--- # half-steps
draw: {below: 4, count: 2, index: w % n}
outcome: {kind: sum}
pay: {kind: chance, backs: band}
targets: {min: 0, max: 7, step: 0.5}
rtp: 97%
--- # last-words
draw:
  {below: 7, count: 5, digits: 2, at: [4, -6], accept_below: 128, modulo: 64, index: floor(u * n),
   last_word: {at: -1, digits: 1}}
outcome: {kind: list}
--- # short-last-word
draw:
  {below: 7, count: 3, digits: 2, at: [0], accept_below: 128, index: floor(w * n / W), words: per-step,
   last_word: {at: -1, digits: 1}}
outcome: {kind: list}
--- # windows
draw: {below: 9, count: 4, bits: 10, at: "digits(-1, 1) + 20", stride: 7, index: w % n}
outcome: {kind: list}
--- # rotations
seeds: {hash: md5, message: "{client_seed}{nonce}{cursor}"}
draw: {rows: 2, below: 30, count: 4, selection: sort, sort: {keys: rotations, order: descending, passes: 2}}
outcome: {kind: list}
--- # sorted-rows
draw:
  {rows: 2, below: 6, count: 6, selection: sort, words: per-row, bits: 8, accept_below: W - 20 * n,
   round: {mode: half-up, places: 1}}
outcome: {kind: list}
--- # rounded-doubles
arithmetic: binary64
draw: {below: 1000, count: 4, bits: 64, modulo: 10000000000000000007, index: "min(floor(u * 3 // 0.003), n - 1)"}
outcome: {kind: list}
--- # remainders-of-doubles
arithmetic: binary64
draw: {bits: 9, round: {mode: half-down, places: 2}}
formula: "floor(-2**2 + (u - 0.7) % 0.1 * 1e4 + 3 // (u + 0.1) + u // 0.01 + 10**-1 * ceil(u * 100))"
outcome: {kind: curve, decimals: 0}
min: 1
--- # templates
seeds:
  secrets: [pepper]
  first_nonce: 2
  commitment_hash: sha3-256
  commitment: [{message: "{pepper:bytes}"}, {key: "", message: "{digest:upper}{server_seed}", times: 3}]
  steps:
    - {hash: sha224, key: "{{{server_seed}}}", message: "{nonce-3}{nonce-3:uint64}{nonce+cursor:uint32}é", name: first}
    - {hash: sha384, key: "{first:bytes}", message: "{digest:upper}{client_seed}{pepper}", times: 2}
    - {message: "{first}{digest:bytes}{cursor:uint64}{nonce:uint32le}", times: cursor + 1}
draw: {below: 100, count: 9, index: w % n}
outcome: {kind: list}
--- # shared-bytes
seeds:
  secret: {field: seed, as: hex}
  salt: {field: beacon, as: hex-then-utf8}
  steps: [{key: "{salt}", message: "{secret}{cursor}"}]
  commitment: text
draw: {below: 100, count: 9, index: w % n}
outcome: {kind: list}
--- # shared-hex-salt
seeds: {secret: {as: text}, salt: {as: hex, default: 0A0b}, key: salt, message: "{secret}"}
draw: {below: 100, index: w % n}
outcome: {kind: one}
--- # shared-without-salt
seeds: {secret: {as: text}, chain: {link: hex}, steps: [{message: "{secret}"}]}
draw: {below: 100, index: w % n}
outcome: {kind: one}
--- # declared-limbo
game: limbo
draw: {bits: 8, at: [3, 9], accept_below: W - W % n, modulo: 100}
formula: floor(100 / u)
outcome: {kind: curve, decimals: 2, instant: 3}
min: 1.5
targets: {min: 1.6, max: 9, step: 0.1, cash_out: 4.25}
edge: comparison
rtp: 90%
--- # coarse-doubles
extends: mines/stake
arithmetic: binary64
multiplier: {formula: rtp / chance, round: {mode: half-even, digits: 2}}
payout: {multiplier: rounded, max: stake * 50.3, min: 0.07, round: {mode: ceiling, digits: 2}}
--- # every-list
draw: {count: 2, selection: remove, index: w % n}
outcome: {kind: list, labels: [c, a, B, a]}
pay: {kind: table, table: [1, 2, 3, 4, 5, 6, 7]}
--- # every-set
draw: {selection: repeat, index: w % n}
outcome: {kind: set, labels: [[c, a], [Z, a, c]]}
pay: {kind: table, table: [1, 2, 3, 4, 5]}
--- # every-set-of-numbers
draw: {below: 3, count: 2, selection: redraw, index: w % n}
outcome: {kind: set, first: 9}
pay: {kind: table, table: [1, 2, 3]}
--- # ranges-of-names
draw: {index: w % n}
outcome: {kind: one, labels: [0, 00, 1.5, 1-2, 2, 4, 7, Straße, toto]}
pay: {kind: table, table: {1-2: 9, 0..1.75: 2, 2 to 5: 3, straße: 4, TOTO: 5, else: 0}}
--- # names-with-spaces
draw: {count: 2, index: w % n}
outcome: {kind: list, labels: [red hot, run, 2]}
pay: {kind: table, table: {else: 0, run 2: 7, run red hot: 3, "red hot, *": 2, pattern 2: 5}}
--- # ranges-of-patterns
draw: {below: 4, count: 4, index: w % n}
outcome: {kind: list}
pay: {kind: table, of: pattern, table: {22-211: 2, 4: 9, else: 0}}
--- # amounts-below-zero
draw: {below: 9, index: w % n}
outcome: {kind: one}
pay: {kind: chance, backs: steps}
rtp: 1
multiplier: {formula: rtp * fair - 1.5, min: 0.5}
payout: {formula: stake * multiplier - 1, max: 5 - steps}
--- # curve-below-zero
draw: {bits: 16}
formula: floor(u * 0b1100100) - 50
outcome: {kind: curve, decimals: 1}
min: none
targets: {min: 1.1, max: 4, step: 0.1}
--- # sums-pick-by-pick
draw: {below: 4, count: 3, selection: remove, index: w % n}
outcome: {kind: sum}
pay: {kind: chance, backs: steps}
rtp: 1
multiplier: {per_pick: {formula: running * 3 + left + safe}}
--- # sets-of-reels
draw: {below: [2, 4, 3], selection: repeat, index: w % n}
outcome: {kind: set}
pay: {kind: table, table: {"3 * *": 5, sum 0-3: 1, else: 0.5}}
--- # sums-of-sets-of-reels
draw: {selection: repeat, index: w % n}
outcome: {kind: set, labels: [[1, 2], [2, 9]]}
pay: {kind: table, of: sum, table: {3: 2, else: 0.5}}
--- # hits-of-sets-of-reels
draw: {selection: repeat, index: w % n}
outcome: {kind: set, labels: [[1, 2], [2, 9]]}
pay: {kind: table, of: hits, sizes: [1], table: {1: [0, 1, 2]}}
--- # growing-without-bound
draw: {below: 16, index: w % n}
outcome: {kind: one}
pay: {kind: chance, backs: steps}
rtp: 1
multiplier: {per_pick: {start: 3, formula: running * running}, max: 1000}
--- # powers-in-doubles
draw: {below: 4, index: w % n}
outcome: {kind: one}
pay: {kind: table, table: {else: 2}}
arithmetic: binary64
multiplier: {formula: floor(cell * 0.7**2 * 100)}
payout: {formula: stake * multiplier * (-0.1)**2 * 10**-1}
--- # quotient-in-doubles
draw: {below: 4, index: w % n}
outcome: {kind: one}
pay: {kind: table, table: {else: 2}}
arithmetic: binary64
multiplier: {formula: 0.3/0.1}
--- # quotient-as-a-start
draw: {below: 4, index: w % n}
outcome: {kind: one}
pay: {kind: chance, backs: steps}
rtp: 1
arithmetic: binary64
multiplier: {per_pick: {start: 0.3/0.1}}
--- # loosely-typed
seeds: {message: '{client_seed}{nonce: uint32le }'}
draw: {below: 4, at: 800%, index: ｗ % n}
outcome: {kind: one}
pay: {kind: table, table: {else: 2}}
multiplier: {formula: cell * 1e0_1}
--- # mines-with-a-hex-rtp
extends: mines/stake
rtp: 0x1
--- # a-bet-withheld-before-else
draw: {below: 3, index: w % n}
outcome: {kind: one}
pay: {kind: fixed, backs: one, table: {0: none, 1: 0, else: 2}}
--- # copies-by-a-field
fields: {decks: [1, 2]}
draw: {count: 2, selection: remove, index: w % n}
outcome: {kind: list, labels: [a, b, c], copies: decks + 1}
pay: {kind: chance, backs: calls}
rtp: 1
--- # the-first-labels-of-each-step
draw: {below: [2, 5, 7], index: w % n}
outcome: {kind: sum, labels: [5, 1, 9], weights: [1, 2, 1], copies: 2}
pay: {kind: chance, backs: side, sides: []}
rtp: 1
--- # fewer-labels-step-by-step
draw: {below: 4 - step, count: 3, index: w % n}
outcome: {kind: list, labels: [a, b, c, d]}
pay: {kind: chance, backs: calls}
rtp: 1
--- # one-reel-for-all-steps
draw: {index: w % n}
outcome: {kind: list, labels: [[a, b]], weights: [[1, 2], [3, 1]]}
--- # one-reel-drawn-thrice
draw: {count: 3, selection: remove, index: w % n}
outcome: {kind: list, labels: [[a, b, c, d]]}
--- # labels-too-long-for-numbers
draw: {index: w % n}
outcome: {kind: one, labels: [1000000000000, 2]}
--- # a-number-named-step
fields: {level: {one_of: {easy: {step: 1}, hard: {step: 3}}}}
draw: {below: 3 + step, count: 2, index: w % n}
outcome: {kind: list}
--- # none-as-a-spelling
draw: {index: w % n}
outcome: {kind: one, labels: [blank, star], spellings: {blank: 'none'}}
pay: {kind: chance, backs: one}
rtp: 1
--- # hits-of-one-value
draw: {below: 4, index: w % n}
outcome: {kind: one}
pay: {kind: table, of: hits, sizes: [1, 2], table: {1: [0, 3], 2: [0.5, 1]}}
--- # hits-of-a-sum
draw: {below: 3, count: 2, index: w % n}
outcome: {kind: sum, first: 1}
pay: {kind: table, of: hits, sizes: [1, 4], table: {1: [0, 3], 4: [0.5, 1]}}
--- # bands-on-the-usual-targets
fields: {dice: [1, 3]}
draw: {below: 3, count: dice, index: w % n}
outcome: {kind: sum, first: 1}
pay: {kind: chance, backs: band}
rtp: 1
--- # a-field-that-only-the-parent-needs
extends: wheel/stake
pay: {kind: chance, backs: one, table: none, by: none}
rtp: 1
--- # fields-of-seeds-in-capitals
seeds: {secret: {field: Round_Hash}, salt: {field: Block}, message: '{sa lt}'}
draw: {below: 9, index: w % n}
outcome: {kind: one}
--- # further-secrets-of-a-shared-round
seeds:
  secret: {as: hex}
  secrets: [pepper]
  steps: [{key: '{secret}', message: '{pepper}{salt}'}, {message: '{digest}', times: 1 0}]
  commitment: [{message: '{secret}{pepper}'}]
draw: {below: 9, index: w % n}
outcome: {kind: one}
--- # a-shared-secret-decoded-by-its-step
seeds: {secret: {as: text}, salt: {as: hex-then-utf8}, steps: [{key: '{secret:bytes}', message: '{salt:bytes}'}]}
draw: {below: 9, index: w % n}
outcome: {kind: one}
--- # a-hex-secret-committed-as-text
seeds: {secret: {as: hex}, steps: [{key: '{secret}', message: '{salt:bytes}'}], commitment: text}
draw: {below: 9, index: w % n}
outcome: {kind: one}
--- # a-seed-as-text-and-as-bytes
seeds: {steps: [{key: '{server_seed}', message: '{server_seed:bytes}{client_seed}{nonce}'}]}
draw: {below: 9, index: w % n}
outcome: {kind: one}
--- # an-instant-crash-without-min
draw: {bits: 16}
formula: floor(100 / (1 - u))
outcome: {kind: curve, decimals: 2, instant: 2}
min: none
--- # targets-above-max
draw: {bits: 16}
formula: floor(100 / (1 - u))
outcome: {kind: curve, decimals: 2}
min: 1
max: 3
edge: comparison
rtp: 0.9
targets: {min: 2, max: 10, step: 1}
--- # prices-of-sizes-out-of-order
draw: {below: 4, index: w % n}
outcome: {kind: one}
pay: {kind: fixed, backs: numbers, sizes: [4, 2, 1], table: [9, 2, 3]}
--- # a-size-withheld-before-a-range
draw: {below: 5, index: w % n}
outcome: {kind: one}
pay: {kind: fixed, backs: numbers, table: {2: none, 3-4: none, 1-4: 2}}
--- # out-of-pick-by-pick
draw: {below: 6, index: w % n}
outcome: {kind: one}
pay: {kind: chance, backs: steps, out_of: 7}
rtp: 1
multiplier: {per_pick: {chance: {mode: floor, places: 2}}}
--- # fields-named-as-prices
fields: {cell: [2, 3], level: {one_of: {a: {rtp: 2}}}}
draw: {below: 4, index: w % n}
outcome: {kind: one}
pay: {kind: table, by: [], table: {else: 5}}
multiplier: {formula: cell * rtp}
--- # a-label-named-as-a-measure
draw: {count: 2, index: w % n}
outcome: {kind: list, labels: [run, '1', '2', sum]}
pay: {kind: table, table: {run 2: 5, run *: 3, pattern 2: 2, else: 1}}
--- # patterns-of-shortened-labels
draw: {below: [1, 2, 4], index: w % n}
outcome: {kind: list, labels: [a, b, a, c]}
pay: {kind: table, of: pattern, table: [1, 2, 3]}
--- # a-chain-with-a-further-secret
seeds: {secret: {as: hex}, chain: {link: hex}, secrets: [pepper], key: salt, message: '{secret}{pepper}'}
draw: {below: 9, index: w % n}
outcome: {kind: one}
