game: keno
title: BC.Game Keno
sources:
  - "BC.Game's verifier, keno_single.html at 7eeaa82, https://github.com/bcgame-project/verify"
assumptions:
  verifier:
    text: >-
      The rules are those of the operator's verifier, run on made-up seeds. No settled bet confirms
      them, and payouts are not covered.
    applies_to: [keno.round]

# The first pass has the HMAC hashed once more, as text, and the second has it hashed twice.
seeds:
  commitment: text
  steps:
    - {key: "{server_seed}", message: "{client_seed}:{nonce}"}
    - {message: "{digest}", times: cursor + 1}

draw:
  count: 10
  selection: sort
  sort: {keys: rotations, passes: 2}

# The labels are the list before it is sorted. The verifier shows the ten in their order.
outcome:
  kind: list
  labels: [
    1, 30, 11, 40, 2, 29, 12, 39, 3, 28, 13, 38, 4, 27, 14, 37, 5, 26, 15, 36,
    6, 25, 16, 35, 7, 24, 17, 34, 8, 23, 18, 33, 9, 22, 19, 32, 10, 21, 20, 31,
  ]

pay: none
