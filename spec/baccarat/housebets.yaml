game: baccarat
title: HouseBets Baccarat
sources:
  - "Captured bets and the operator's examples, in ProvablyFair.org's audits, https://github.com/ProvablyFair-org"
assumptions:
  skipped-word:
    text: HouseBets states which words are skipped; no captured round has one.
    applies_to: [skipped-word, rejection-limit]
  perfect-pair:
    text: HouseBets states what a perfect pair pays, and that two pay once; no captured bet won one.
    when: {spot: perfect_pair}
    unsure_of: payout
    may_be: {any_win: always}

seeds:
  key: text
  commitment: text
  message: "{client_seed}:{nonce}:{cursor}"

# A new shoe of eight decks each round. Step s exchanges slots s and s + (w mod n).
outcome:
  copies: 8
  labels: [
    AS, 2S, 3S, 4S, 5S, 6S, 7S, 8S, 9S, 10S, JS, QS, KS,
    AH, 2H, 3H, 4H, 5H, 6H, 7H, 8H, 9H, 10H, JH, QH, KH,
    AD, 2D, 3D, 4D, 5D, 6D, 7D, 8D, 9D, 10D, JD, QD, KD,
    AC, 2C, 3C, 4C, 5C, 6C, 7C, 8C, 9C, 10C, JC, QC, KC,
  ]
draw:
  selection: swap-from-start
  words: stream
  accept_below: W - W % n
  index: w % n
deal: [player, banker, player, banker]

# Each spot is priced to return exactly 99%.
pay:
  table:
    player: 349436473927743/174259240827520
    banker: 349436473927743/179082231752960
    tie: 128864955540321/12386130897740
    player_pair: 8217/620
    banker_pair: 8217/620
    either_pair: 234159849/34016300
    perfect_pair: 33451407/1130260
  # A win pays 1 + scale × odds, by its margin unless it is a natural's.
  bonus:
    odds: {natural: 1, 4: 1, 5: 2, 6: 4, 7: 6, 8: 10, 9: 30}
    scale:
      player: 266415435632443/259965648810080
      banker: 269184974484283/236488131746080
# Each spot is cut by itself.
payout:
  round: {mode: floor, places: 8}
