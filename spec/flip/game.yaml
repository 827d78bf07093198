# A run of coin flips.
fields:
  count: {min: 1, max: 20}
draw: {count: count}
outcome:
  kind: list
  labels: [tails, heads]
