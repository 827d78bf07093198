game: crash
title: Duel Crash
sources:
  - "Captured bets and the operator's examples, in ProvablyFair.org's audits, https://github.com/ProvablyFair-org"
assumptions:
  recorded-win:
    text: >-
      The payout is stake × target, as three wallet entries show. A bet's own record shows 99.9%
      of that.
    applies_to: [crash.payout]
  target-range:
    text: >-
      Duel states where it cashes a bet out, and not which targets it takes; 1.01 to 1,000,000 in
      hundredths is used.
    applies_to: [target-range]
  forced-cash-out:
    text: >-
      Duel states that it cashes out every bet at ×9,999.999 at most, so a higher target wins and
      pays as that one. No captured bet shows it.
    when: {target: {above: 9999.999}}
  byte-order-mark:
    text: >-
      Duel's verifier drops a byte-order mark at the start of a beacon, and so does this spec. No
      real beacon has one.
    when: {beacon: {starts_with: efbbbf}}
    tested: never
  stake-tier:
    text: >-
      The captured bets are all in Duel's lowest stake tier; it states that higher ones have more
      edge.
    applies_to: [crash.payout, crash.rtp]
    unsure_of: payout
    may_be: {percent_lower: 1}

# The beacon is a drand signature. Its bytes are read as UTF-8, with U+FFFD for each bad sequence,
# and encoded again. There is no chain: the commitment is SHA-256 of the decoded seed.
seeds:
  secret: {field: server_seed, as: hex}
  salt: {field: beacon, as: hex-then-utf8, byte_order_mark: dropped}
  key: secret
  message: "{salt}:0"

draw: {bits: 32}
rtp: 99.9%
formula: floor(W / (w + 1) * rtp * 100)
targets: {cash_out: 9999.999}
