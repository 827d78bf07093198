# Ten of forty numbers are drawn. A bet pays by how many of its picks are among them.
fields:
  risk: [classic, low, medium, high]
draw: {below: 40, count: 10, selection: remove}
outcome: {kind: set, first: 1}
pay:
  kind: table
  of: hits
  sizes: {min: 1, max: 10}
  by: [risk, picks]
