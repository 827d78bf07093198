# A two-card 8 or 9 on either side ends the round. Otherwise each side draws on these totals.
third_card:
  player: [0, 1, 2, 3, 4, 5]
  banker: [0, 1, 2, 3, 4, 5]  # if Player stood
  # If Player drew: for Banker's total, what that card must be worth for Banker to draw.
  banker_against:
    0: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]
    1: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]
    2: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]
    3: [0, 1, 2, 3, 4, 5, 6, 7,    9]
    4: [      2, 3, 4, 5, 6, 7      ]
    5: [            4, 5, 6, 7      ]
    6: [                  6, 7      ]
    7: []

outcome:
  labels: [
    2D, 2H, 2S, 2C, 3D, 3H, 3S, 3C, 4D, 4H, 4S, 4C, 5D, 5H, 5S, 5C,
    6D, 6H, 6S, 6C, 7D, 7H, 7S, 7C, 8D, 8H, 8S, 8C, 9D, 9H, 9S, 9C,
    10D, 10H, 10S, 10C, JD, JH, JS, JC, QD, QH, QS, QC, KD, KH, KS, KC, AD, AH, AS, AC,
  ]
