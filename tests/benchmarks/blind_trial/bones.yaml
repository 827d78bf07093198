game: bones
seeds:
  steps:
    - {message: "{server_seed}"}
    - {key: "{digest:bytes}", message: "{client_seed}{nonce:uint64le}"}
    - {message: "{digest}", times: cursor}
fields:
  bet: [small, big, triple, eleven]
draw: {below: 6, count: 3, bits: 8, accept_below: 252, index: w % n}
outcome: {kind: list, first: 1}
pay:
  kind: table
  table:
    small: {pattern 3: 0, sum 4-10: 2, else: 0}
    big: {pattern 3: 0, sum 11-17: 2, else: 0}
    triple: {6 6 6: 50, pattern 3: 31, else: 0}
    eleven: {sum 11: 7.5, else: 0}
payout: {round: {mode: floor, digits: 6, places: 8}}
