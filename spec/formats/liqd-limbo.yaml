title: ProvablyFair.org's capture of LIQD Limbo
recognise: [params.target, hashedServerSeed, betAmount, winningAmount]
says: {meta.schema: liqd-limbo*}
spec: limbo/liqd
ignore: meta
seeds: {seed: serverSeed, hash: hashedServerSeed, client_seed: clientSeed}
first_nonce: 0

fields:
  time: at
  id: id
  server_seed_hash: hashedServerSeed
  client_seed: clientSeed
  nonce: nonce
  outcome: result
  target: params.target
  multiplier: multiplier
  stake: betAmount
  payout: [winningAmountWallet, winningAmount]
  booked: winningAmount

again: {stake: stakeWallet}

precision: {outcome: exact, multiplier: exact, payout: 8 places cut}
