game: crash
title: Roobet Crash, as in May 2020
sources:
  - "Results from the live site, https://github.com/tchopra17/roobetScraper"
  - "Results from the live site, https://github.com/chen-bill/roobet_datacollection"
  - "Results and rules, https://github.com/AdamSierakowski/Math-Behind-Roobet-s-Crash-Game"
assumptions:
  modulus:
    text: >-
      The instant crash changed along one chain: 1 in 33 in May 2020, 1 in 25 that September and,
      it is stated, 1 in 20 by 2021. No source says at which games, so an outcome assumes a game
      of the time that the title names.
    applies_to: [crash.round, crash.from_digest, crash.win_chance, crash.rtp]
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
  secret: {field: game_hash, as: text}
  salt:
    field: salt
    as: text
    default: "0000000000000000000fa3b65e43e4240d71762a5bf397d5304b2596d116859c"
  key: secret
  message: "{salt}"
  chain:
    link: text

# A digest that 33 divides crashes at once, on top of the edge in the formula.
outcome: {instant: 33}
draw: {bits: 52}
rtp: 99%
formula: floor(100 * (W - (1 - rtp) * w) / (W - w))
