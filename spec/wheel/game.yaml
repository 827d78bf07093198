# The wheel stops on one segment, and each segment has its multiplier.
fields:
  segments: [10, 20, 30, 40, 50]
  risk: [low, medium, high]
draw: {below: segments}
outcome: {kind: one}
pay: {kind: table, by: [segments, risk]}
