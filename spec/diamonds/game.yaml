# Five gems, each of seven colours. A bet pays by the pattern of equal colours.
draw: {count: 5}
outcome:
  kind: list
  labels: [green, purple, yellow, red, cyan, pink, blue]
pay: {kind: table, of: pattern}
