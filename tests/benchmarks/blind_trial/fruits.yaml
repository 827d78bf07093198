game: fruits
seeds: {message: "{client_seed}:{nonce}:{cursor}"}
draw: {words: per-step, index: floor(w * n / W)}
outcome:
  kind: list
  labels:
    - [cherry, lemon, plum, bell, bar, seven]
    - [cherry, lemon, plum, bell, bar, seven]
    - [lemon, cherry, plum, bell, bar, seven]
  weights:
    - [14, 20, 14, 9, 5, 2]
    - [12, 22, 15, 9, 4, 2]
    - [30, 10, 16, 10, 5, 1]
pay:
  kind: table
  table:
    seven seven seven: 2500
    bar bar bar: 200
    bell bell bell: 45
    bell bell bar: 18
    cherry cherry cherry: 20
    pattern 3: 5
    "seven seven *": 25
    "cherry cherry *": 3.5
    "cherry * *": 1.1
    "* * seven": 2
    else: 0
payout: {round: {mode: floor, places: 2}}
