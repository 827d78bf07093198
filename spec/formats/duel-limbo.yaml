title: ProvablyFair.org's capture of Duel Limbo
recognise: [response.result, response.target, response.server_seed_hashed, response.amount_won]
says: {meta.game: limbo}
spec: limbo/duel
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
  outcome: response.result
  target: response.target
  multiplier: response.multiplier
  stake: response.amount_currency
  payout: response.amount_won

again: {stake: request.amount, target: request.target}

precision: {outcome: exact, multiplier: exact, payout: exact}
