game: balls
seeds: {message: "{client_seed}:{nonce}:{cursor}"}
fields:
  risk: [calm, wild]
draw: {below: 36, count: 9, bits: 16, accept_below: W - W % n, selection: redraw, index: w % n}
outcome: {kind: set, first: 1}
pay:
  kind: table
  of: hits
  sizes: {min: 1, max: 7}
  table:
    calm:
      1: [0.4, 2.7]
      2: [0, 1.7, 5.3]
      3: [0, 1, 2.4, 10.5]
      4: [0, 0.5, 2.1, 6.2, 40]
      5: [0, 0.25, 1.5, 4.1, 16, 120]
      6: [0, 0, 1.2, 3.3, 9.5, 55, 400]
      7: [0.5, 0, 0.8, 2.2, 6.6, 25, 160, 900]
    wild:
      1: [0, 3.9]
      2: [0, 0, 17.1]
      3: [0, 0, 2.8, 50]
      4: [0, 0, 1.4, 10, 165]
      5: [0, 0, 0, 5.5, 45, 450]
      6: [0, 0, 0, 2.5, 20, 210, 1000]
      7: [0, 0, 0, 1.3, 9, 85, 650, 3000]
payout: {max: 250000, round: {mode: floor, places: 2}}
