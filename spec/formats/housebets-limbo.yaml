title: ProvablyFair.org's capture of HouseBets Limbo
recognise: [echoedTarget, respHashedSeed, outcome, payout]
says: {meta.game: limbo}
spec: limbo/housebets
ignore: meta
seeds: {seed: revealedServerSeed, hash: hashedServerSeed, client_seed: clientSeed}
first_nonce: 1

fields:
  time: at
  server_seed_hash: respHashedSeed
  client_seed: respClientSeed
  nonce: nonce
  outcome: outcome
  target: echoedTarget
  multiplier: payoutMultiplier
  stake: stake
  payout: payout

again:
  stake: request.amount
  target: [request.betNumber, setting.target]

precision: {outcome: exact, multiplier: exact, payout: exact}
