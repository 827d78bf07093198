title: ProvablyFair.org's capture of Duel Mines
recognise: [response.mines_positions, response.amount_won, seed.serverSeedHashed]
spec: mines/duel-live
ignore: meta
seeds: {seed: serverSeed}  # it belongs to the entry before, so the hash beside it is not its own

fields:
  id: response.round_id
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

precision: {multiplier: exact, payout: exact}
