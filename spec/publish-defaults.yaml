# What a spec publishes where its own `publish` section is silent. Entries that do not fit a
# spec, such as a target above its cap, are left out.
every_game:
  server_seed: 36a06a36d5385d2594a02b326f89a82b034ff8e1746701f6cd248ec62d001ecc
  client_seed: oracle
  stakes: [1, 10, 0.01000311]
  targets: [1.01, 1.10, 1.50, 2, 3, 5, 10, 100, 1000, 10000, 100000, 1000000]
  buckets: [1.01, 1.50, 2, 5, 10, 100, 1000, 10000]
limbo:
  chase:
    targets: [2, 10, 100, 1000]
    rounds: [1, 10, 100, 300, 1000, 3000]
  martingale: {target: 2, losses: 20}
mines:
  stakes: [10, 1, 0.01000311, 1000000]
gacha:
  server_seed: 5e4ed5
  client_seed: client
  trials: 1000
  quantiles: [25%, 50%, 75%, 90%, 99%, 99.99%, 100%]
