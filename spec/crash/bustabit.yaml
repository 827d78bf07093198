extends: crash/bustabit-2018
title: Bustabit, games from 12,279,451
sources:
  - "Hashes of the real chain, https://github.com/sabari245/bustabit-tracker"
  - "Bustabit's verifier, https://github.com/bustabit/verifier"

seeds:
  salt:
    default: "00000000000000000001e08b7fd44f95e3e950ac65650a8031a6d5e1750e34be"
  chain:
    link: hex
    end: "567a98370fb7545137ddb53687723cf0b8a1f5e93b1f76f4a1da29416930fa59"
    first_game: 10000001
    uncovered:
      - {to: 10000000, reason: "they are on an earlier chain, that of crash/bustabit-2018"}
      - from: 10000001
        to: 12279450
        reason: each is keyed by a signature of its own, which bustabit/verifier checks
