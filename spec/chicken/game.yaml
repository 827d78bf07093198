# Hazards are drawn among slots numbered from 0, so the least of them is the number of safe steps.
fields:
  hazards: [1, 3, 5, 10]
draw: {count: hazards, selection: remove}
outcome: {kind: least}
pay: {kind: chance, backs: steps}
