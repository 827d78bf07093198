title: ProvablyFair.org's capture of HouseBets Keno
recognise: [setting.spots, respHashedSeed, outcome, payout]
says: {meta.game: keno*}
spec: keno/housebets
ignore: meta
seeds: {seed: revealedServerSeed, hash: hashedServerSeed, client_seed: clientSeed}
first_nonce: 1

fields:
  id: _raw.game.id
  time: at
  server_seed_hash: respHashedSeed
  client_seed: respClientSeed
  nonce: nonce
  outcome: outcome
  risk: setting.risk
  picks: setting.spots
  multiplier: payoutMultiplier
  stake: stake
  payout: payout

again:
  outcome: _raw.game.balls
  risk: [request.risk, _raw.game.risk]
  picks: [request.spots, _raw.game.spots]
  multiplier: _raw.game.multiplier
  stake: [request.amount, _raw.game.stake]
  payout: _raw.game.payout
  server_seed_hash: _raw.game.fairness.hashedServerSeed
  client_seed: _raw.game.fairness.clientSeed

precision: {multiplier: exact, payout: exact}
