title: ProvablyFair.org's capture of Duel Mines
recognise: [response.mines_positions, response.amount_won, seed.serverSeedHashed]
spec: mines/duel-live
ignore: meta
first_nonce: 0
seeds:
  seed: serverSeed
  reveals: previous
  hash: serverSeedHashed
  next_hash: nextServerSeedHash
  client_seed: clientSeed

fields:
  id: response.round_id
  time: at
  server_seed_hash: seed.serverSeedHashed
  client_seed: seed.clientSeed
  nonce: seed.nonce
  mines: response.mines_count
  mine_positions: response.mines_positions
  picks: response.revealed_positions
  edge_percent: response.effective_edge
  multiplier: response.no_house_edge_multiplier  # despite its name, this one is after the edge
  stake: response.amount_currency
  payout: response.amount_won

again: {stake: request.amount, mines: request.mines_count}

precision: {multiplier: exact, payout: exact}
