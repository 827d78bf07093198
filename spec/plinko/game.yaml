# The ball goes left (0) or right (1) at each row. Its slot is the number of right turns.
fields:
  rows: {min: 8, max: 16}
  risk: [low, medium, high]
draw: {below: 2, count: rows}
outcome: {kind: sum}
pay: {kind: table, by: [rows, risk]}
