game: limbo
title: Bustadice
sources:
  - "Bustadice's verifier at bdfa632, https://github.com/bustadice/verifier"
assumptions:
  verifier:
    text: >-
      The rules are those of the operator's verifier, run on made-up seeds. No settled bet confirms
      them, and payouts are not covered.
    applies_to: [limbo.round, limbo.from_digest, seed.commit, seed.digest]

# The house has two secrets, which its verifier takes joined as audit_server. Each digest that goes
# into a later step is used as its 64 hex digits.
seeds:
  secrets: [audit_seed]
  first_nonce: 1
  steps:
    - {key: "{audit_seed}", message: "{nonce}"}
    - {key: "{server_seed}|{client_seed}|{nonce}", message: "{digest}"}
  commitment:
    - {message: "{audit_seed}"}
    - {key: "{server_seed}", message: "{digest}"}

# u is the digest's top 52 bits over 2**52, which a double holds exactly.
draw: {bits: 52}
arithmetic: binary64
formula: floor(99 / (1 - u))
outcome: {decimals: 2}
min: 1.00
max: 1000000.00

pay: none

publish:
  buckets: [1.00, 1.01, 1.50, 2, 5, 10, 100, 1000, 10000, 100000, 1000000]
