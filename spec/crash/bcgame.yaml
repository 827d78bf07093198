game: crash
title: BC.Game Crash
sources:
  - "Readings of BC.Game's verifier, https://github.com/AnywhereWithyou/BC-Game-Crash-History"
assumptions:
  rounded-draw:
    text: >-
      BC.Game's verifier rounds u to 9 significant digits, as 24 of 79,992 readings show. Whether
      live rounds do is open.
    applies_to: [crash.round, crash.from_digest]
  zero-draw:
    text: Nobody says what a u that rounds to 1 shows, so such a round is rejected.
    applies_to: [zero-division]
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
    default: "0000000000000000000301e2801a9a9598bfb114e574a91a887f2132f33047e6"
  key: salt
  message: "{secret}"
  chain:
    link: text
    uncovered:
      - from: 5822149
        to: 5922170
        unless: other-salt
        salt: "000000000000000000030587dd9ded1fcc5d603652da58deb670319bd2e09445"
        reason: >-
          these, and perhaps others near them, need the earlier salt
          000000000000000000030587dd9ded1fcc5d603652da58deb670319bd2e09445

draw:
  bits: 52
  round: {mode: half-up, digits: 9}
rtp: 99%
formula: floor(rtp * 100 / (1 - u))
