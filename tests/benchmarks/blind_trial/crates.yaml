game: crates
seeds: {hash: sha512, message: "{client_seed}:{nonce}"}
fields:
  crate: [starter, neon, royal]
draw: {bits: 32, accept_below: W - W % n, index: w % n}
outcome:
  kind: one
  labels: [sticker, spray, pistol, rifle, gloves, knife]
  weights:
    starter: [55000, 30000, 12000, 2900, 100, 0]
    neon: [61250, 22400, 11800, 4100, 430, 20]
    royal: [70000, 15000, 9000, 5200, 797, 3]
pay:
  kind: table
  table:
    starter: {sticker: 0.35, spray: 0.9, pistol: 2.15, rifle: 6.4, gloves: 45, else: 0}
    neon: {sticker: 0.21, spray: 0.75, pistol: 1.85, rifle: 5.5, gloves: 36.25, knife: 310}
    royal: {sticker: 0.07, spray: 0.55, pistol: 2.3, rifle: 6.15, gloves: 31.7, knife: 1999.99}
payout: {round: {mode: half-up, places: 2}}
