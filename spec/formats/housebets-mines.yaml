title: ProvablyFair.org's capture of HouseBets Mines
recognise: [grid, mines, opened, fairness.hashedServerSeed]
under: detail.response.game
ignore: meta
seeds: {seed: revealedServerSeed, hash: hashedServerSeed, client_seed: clientSeed}
first_nonce: 1

fields:
  server_seed_hash: fairness.hashedServerSeed
  client_seed: fairness.clientSeed
  nonce: fairness.nonce
  tiles: grid
  mines: mines
  mine_positions: field
  picks: {join: [opened, hit]}
  multiplier: {path: multiplier, unless: hit}  # after a loss, it keeps its last safe value
  stake: stake
  payout: payout

precision: {multiplier: exact, payout: exact}

games:
  - when: {active: true}
    skip: it was not finished
    finished: false
  - spec: mines/housebets
