title: a casino's export
recognise: [[kind, money.bet]]
says: {meta.site: casino*}
under: bet
ignore: [meta]
seeds: {seed: revealed, hash: committed}
fields:
  id: id
  game: kind
  server_seed_hash: fair.hash
  client_seed: fair.client
  nonce: [fair.nonce, fair.counter]
  currency: {value: EUR}
  stake: money.bet
  payout: money.won
precision: {payout: 8 places rounded}
games:
  - when: {open: true}
    skip: it was not finished
  - when: {kind: dice}
    spec: own/house/dice.yaml
    fields:
      outcome: roll
      target: line
      side: {path: way, labels: {high: over, low: under}}
  - when: {kind: [mines, bombs]}
    spec: own/mines-other-layout.yaml
    note: Tiles are given from 1.
    fields:
      mines: count
      mine_positions: {path: board, add: 1}
      picks: {path: moves.*.tile, add: 1}
  - when: {kind: roulette}
    spec: roulette/stake
    fields: {outcome: pocket}
    parts:
      join: [chips]
      fields:
        stake: amount
        numbers: {path: on, prefix: n, labels: {first: [0, 1, 2, 3]}}
