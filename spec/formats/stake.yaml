title: Stake's bet archive
recognise:
  - [type, gameName, amount, payout]
  - [type, userId, amount, payoutMultiplier]  # a day of sports bets alone
under: data  # since January 2024
first_nonce: 1

fields:
  id: id
  time: createdAt
  game: [gameName, type]
  server_seed_hash: serverSeedHash
  client_seed: clientSeed
  nonce: nonce
  currency: currency
  stake: amount
  payout: payout
  multiplier: payoutMultiplier

precision:
  outcome: exact
  multiplier: 32-bit float
  payout: exact

games:
  - when: {active: true}
    skip: it was not finished
    finished: false
  - when: {gameName: limbo, type: casino}
    spec: limbo/stake-2026
    precision: {outcome: uncut}
    fields:
      outcome: stateLimbo.result
      target: stateLimbo.multiplierTarget
  - when: {gameName: dice, type: casino}
    spec: dice/stake
    fields:
      outcome: stateDice.result
      target: stateDice.target
      side: {path: stateDice.condition, labels: {above: over, below: under}}
  - when: {gameName: mines, type: casino}
    spec: mines/stake
    fields:
      mines: stateMines.minesCount
      mine_positions: stateMines._mines
      picks: stateMines.rounds.*.field
      step_multipliers: stateMines.rounds.*.payoutMultiplier
  - when: {gameName: plinko, type: casino}
    spec: plinko/stake
    fields:
      outcome: {path: statePlinko.path, count: R}
      rows: statePlinko.rows
      risk: statePlinko.risk
  - when: {gameName: keno, type: casino}
    spec: keno/stake
    note: Keno numbers are given from 1, as on the board; the archive counts them from 0.
    fields:
      outcome: {path: stateKeno.drawnNumbers, add: 1}
      picks: {path: stateKeno.selectedNumbers, add: 1}
      risk: stateKeno.risk
  - when: {gameName: wheel, type: casino}
    spec: wheel/stake
    fields:
      outcome: stateWheel.result
      segments: stateWheel.segments
      risk: stateWheel.risk
  - when: {gameName: diamonds, type: casino}
    spec: diamonds/stake
    fields:
      outcome: stateDiamonds.hand
  - when: {gameName: roulette, type: casino}
    spec: roulette/stake
    product: true
    fields:
      outcome: stateRoulette.result
    parts:
      join:
        - stateRoulette.numbers
        - stateRoulette.colors
        - stateRoulette.ranges
        - stateRoulette.rows
        - stateRoulette.parities
      fields:
        stake: amount
        numbers:  # no archive shows how a row is spelt, so the payout of such a chip goes unchecked
          path: value
          prefix: number
          labels:
            colorRed: [1, 3, 5, 7, 9, 12, 14, 16, 18, 19, 21, 23, 25, 27, 30, 32, 34, 36]
            colorBlack: [2, 4, 6, 8, 10, 11, 13, 15, 17, 20, 22, 24, 26, 28, 29, 31, 33, 35]
            parityOdd: [1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 27, 29, 31, 33, 35]
            parityEven: [2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32, 34, 36]
            range0118: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18]
            range1936: [19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36]
            range0112: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]
            range1324: [13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24]
            range2536: [25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36]
  - when: {gameName: dragon tower, type: casino}
    spec: tower/stake
    fields:
      outcome: stateDragonTower._rounds
      difficulty: stateDragonTower.difficulty
      picks: stateDragonTower.tilesSelected
  - when: {gameName: hilo, type: casino}
    spec: hilo/stake
    fields:
      start:
        path: stateHilo.startCard
        labels: &deck [
          2D, 2H, 2S, 2C, 3D, 3H, 3S, 3C, 4D, 4H, 4S, 4C, 5D, 5H, 5S, 5C,
          6D, 6H, 6S, 6C, 7D, 7H, 7S, 7C, 8D, 8H, 8S, 8C, 9D, 9H, 9S, 9C,
          10D, 10H, 10S, 10C, JD, JH, JS, JC, QD, QH, QS, QC, KD, KH, KS, KC, AD, AH, AS, AC,
        ]
      actions:
        path: stateHilo.rounds.*.guess
        labels: {equal: same, higherEqual: higher_or_same, lowerEqual: lower_or_same}
      outcome: {path: stateHilo.rounds.*.card, labels: *deck}
      step_multipliers: stateHilo.rounds.*.payoutMultiplier
  - when: {gameName: blackjack, type: casino}
    spec: blackjack/stake
    product: true
    total_stake: true
    fields:
      outcome:
        join:
          - join:  # the dealer's cards lack the hole card when every hand is bust
              - stateBlackjack.dealer.0.cards
              - {path: stateBlackjack._hole, unless: stateBlackjack.dealer.0.cards.1}
            wrap: true
          - stateBlackjack.player.*.cards
        labels: *deck
      actions:
        path:
          - when:  # split aces can show a stand that was no choice
              stateBlackjack.player.0.cards.0: &aces [48, 49, 50, 51]
              stateBlackjack.player.1.cards.0: *aces
            path: stateBlackjack.player.*.actions
            flatten: true
            drop: stand
          - {path: stateBlackjack.player.*.actions, flatten: true}
        drop: [deal, full, bust, push, blackjack]
        leading: [insurance, noInsurance, split]
        labels: {noInsurance: no_insurance}
  - when: {gameName: video poker, type: casino}
    spec: poker/stake
    fields:
      outcome: {path: stateVideoPoker.playerHand, labels: *deck}
      held: {path: stateVideoPoker.playerHand, among: stateVideoPoker.initialHand, labels: *deck}
      draws: {join: [stateVideoPoker.initialHand, stateVideoPoker._remaining], labels: *deck}
  - when: {gameName: [tome of life, scarab spin], type: casino}
    spec: slot/stake  # the stops show whether a bonus was bought
    product: true
    fields:
      outcome: [stateSlotsTomeOfLife.rounds.*.offsets, stateSlots.rounds.*.offsets]
      lines: [stateSlotsTomeOfLife.lines, stateSlots.lines]
  - when: {type: crash}
    spec: crash/stake  # the archive has no hashes, so they follow from --game-hash
    product: true
    fields:
      game_number: seedNumber
      salt: seed
      target: cashoutAt
      ending: result
  - when: {type: slide}
    skip: no spec covers it
    product: true
  - when: {type: casino}
    skip: it is not known how the archive records its draws
    product: true
