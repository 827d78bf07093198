title: ProvablyFair.org's capture of Duel Crash
recognise: [result.crashPoint, result.drandRandomness]
spec: crash/duel
note: The capture's amountWon shows 0.999 of what was paid, so it is divided by that.
ignore: meta

fields:
  id: [result.betId, roundId]
  time: at
  server_seed: result.serverSeed
  server_seed_hash: result.serverSeedHash
  beacon: result.drandRandomness
  outcome: result.crashPoint
  target: request.auto_cashout
  stake: request.amount
  payout: {path: result.amountWon, scale: 1000/999}

precision: {outcome: exact, payout: exact}
