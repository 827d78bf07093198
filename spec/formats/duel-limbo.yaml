title: ProvablyFair.org's capture of Duel Limbo
recognise: [response.result, response.target, response.server_seed_hashed, response.amount_won]
says: {meta.game: limbo}
spec: limbo/duel
ignore: meta
seeds: {seed: serverSeed}  # it belongs to the entry before, so the hash beside it is not its own

fields:
  id: response.id
  server_seed_hash: response.server_seed_hashed
  client_seed: response.client_seed
  nonce: response.nonce
  outcome: response.result
  target: response.target
  multiplier: response.multiplier
  stake: response.amount_currency
  payout: response.amount_won

precision: {outcome: exact, multiplier: exact, payout: exact}
