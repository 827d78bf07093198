title: ProvablyFair.org's capture of Duel Dice
recognise: [response.result, response.target, response.bet_type, response.server_seed_hashed]
says: {meta.schema: duel-dice*}
spec: dice/duel
note: Rolls and targets are given from 0 to 100; the capture has them in hundredths.
ignore: meta
first_nonce: 0
seeds:
  seed: serverSeed
  reveals: previous
  hash: serverSeedHashed
  next_hash: nextServerSeedHash
  client_seed: clientSeed

fields:
  id: response.id
  time: at
  server_seed_hash: response.server_seed_hashed
  client_seed: response.client_seed
  nonce: response.nonce
  outcome: {path: response.result, scale: 0.01}
  target: {path: response.target, scale: 0.01}
  side: response.bet_type
  edge_percent: response.effective_edge
  multiplier: response.multiplier
  stake: response.amount_currency
  payout: response.amount_won

again: {stake: request.amount, side: request.bet_type}

precision: {outcome: exact, multiplier: exact, payout: exact}
