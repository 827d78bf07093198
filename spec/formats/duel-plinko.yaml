title: ProvablyFair.org's capture of Duel Plinko
recognise: [response.final_slot, response.server_seed_hashed]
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
  outcome: response.final_slot
  rows: response.rows
  risk: response.risk_level
  edge_percent: response.effective_edge
  multiplier: response.payout_multiplier
  stake: response.amount_currency
  payout: response.win_amount

again:
  stake: request.amount
  rows: request.rows
  risk: [request.risk, {path: request.risk_level, labels: {1: low, 2: medium, 3: high}}]

precision: {multiplier: exact, payout: exact}

games:
  - when: {response.effective_edge: ["0.1", "0.10"]}
    spec: plinko/duel
  - when: {response.effective_edge: "*"}  # Duel states that higher stakes have more edge
    skip: it has another edge than that of the spec's paytable
    product: true
  - spec: plinko/duel
