game: crash
title: Bustabit, games up to 10,000,000
sources:
  - "Hashes of the real chain, https://github.com/vladignatyev/bustabit-rust"
  - "Hashes of the real chain, https://github.com/sabari245/bustabit-tracker"
assumptions:
  target-range:
    text: No source lists the targets allowed; 1.01 to 1,000,000 in hundredths is used.
    applies_to: [target-range]
  tie:
    text: A point equal to the target is taken to win; only Duel's bets show that.
    applies_to: [win-boundary]
  payout-rounding:
    text: No source says how a payout is rounded or capped, so it is neither.
    applies_to: [crash.payout]

seeds:
  secret: {field: game_hash, as: hex}
  salt:
    field: salt
    as: text
    default: "0000000000000000004d6ec16dafe9d8370958664c1dc422f452892264c59526"
  key: salt
  message: "{secret}"
  chain:
    link: text
    end: "86728f5fc3bd99db94d3cdaf105d67788194e9701bf95d049ad0e1ee3d004277"
    uncovered:
      - {from: 10000001, reason: "they are on a later chain, that of crash/bustabit"}

draw: {bits: 52}
rtp: 99%
formula: floor(rtp * 100 / (1 - u))
