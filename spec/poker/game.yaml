# One deck. Five cards are dealt, and those that are not held are replaced.
outcome:
  labels: [
    2D, 2H, 2S, 2C, 3D, 3H, 3S, 3C, 4D, 4H, 4S, 4C, 5D, 5H, 5S, 5C,
    6D, 6H, 6S, 6C, 7D, 7H, 7S, 7C, 8D, 8H, 8S, 8C, 9D, 9H, 9S, 9C,
    10D, 10H, 10S, 10C, JD, JH, JS, JC, QD, QH, QS, QC, KD, KH, KS, KC, AD, AH, AS, AC,
  ]
