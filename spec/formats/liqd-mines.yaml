title: ProvablyFair.org's journal of LIQD Mines
recognise: [mineTiles, openTiles, winningAmount]
only: {t: bet}
under: rec
first_nonce: 0
seeds: {seed: revealedServerSeed, reveals: closed, hash: hashedServerSeed, client_seed: clientSeed}

fields:
  server_seed_hash:
    path: epoch
    lookup: {when: {t: epoch}, key: epoch, value: hashedServerSeed}
  client_seed: clientSeed
  nonce: nonce
  mines: mineCount
  mine_positions: mineTiles
  picks: openTiles
  multiplier: multiplier
  stake: stake

precision: {multiplier: exact, payout: exact, booked: exact}

games:
  # The balance moves by an amount cut to 8 places, and the books show it cut to cents.
  - when: {settleRaw.winningAmountWallet: "*"}
    spec: mines/liqd-wallet
    booked_under: mines/liqd
    fields:
      payout: settleRaw.winningAmountWallet
      booked: winningAmount
  - spec: mines/liqd
    fields:
      payout: winningAmount
