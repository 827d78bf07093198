# The names by which the columns of a plain file are known, whatever their case and punctuation.

# Every field, and other names that can mean nothing else.
names:
  server_seed: [unhashed_server_seed, server_seed_unhashed, revealed_server_seed]
  server_seed_hash: [hashed_server_seed, server_seed_hashed, commitment]
  audit_seed: []
  client_seed: []
  nonce: []
  game_hash: [hash_content]
  salt: []
  beacon: []
  outcome: []
  mine_positions: []
  multiplier: []
  best_multiplier: []
  step_multipliers: []
  ending: []
  stake: [bet_amount]
  payout: []
  booked: []
  parts: []
  rtp: []
  edge_percent: []
  target: [target_multiplier]
  tiles: []
  mines: [mine_count, mines_count]
  picks: []
  pick_count: [picks_count]
  side: []
  lower: []
  upper: []
  outside: []
  rows: []
  risk: []
  segments: []
  numbers: []
  difficulty: []
  hazards: []
  steps: []
  count: []
  spot: []
  start: []
  actions: []
  held: []
  lines: []
  bought: []
  draws: []
  game: [game_name]
  game_number: [game_id, game_no, seed_number]
  currency: []
  id: [bet_id]
  time: [created_at]

# These are read only if the field has no other column and their cells look right, and the report
# says so.
likely:
  outcome: [result, roll, drawn, crash_point, crash, bust, bang_content]
  nonce: [round]
  game_hash: [hash]
  stake: [amount, wager]
  mine_positions: [mines_positions]

# These are never read unasked. They are offered for --map.
possible:
  server_seed: [seed, secret, server]
  server_seed_hash: [hash, seed_hash, hashed_seed, server_hash]
  client_seed: [client, player_seed, user_seed]
  nonce: [n, counter, index, bet_number, round_number, seq]
  outcome: [rolled, point, crash, number, slot, multiplier]
  mine_positions: [mine_tiles, bombs, board]
  picks: [opened, open_tiles, revealed, revealed_positions, selected]
  target: [multiplier_target, cashout, cashout_at]
  stake: [bet, wagered]
  payout: [paid, won, win, winnings, amount_won, winning_amount, win_amount, return]

# What a `game` column may call a game, beside its own name.
games:
  tower: [dragon tower]
  chicken: [pump]

# Why a bet that claims a win has lost.
losses:
  mines: a pick is a mine

# The endings of a bet on a shared round that the player cashed out before its target.
by_hand: [stopped, manual, manual cashout, by hand]
# Those of a bet that was left to run. Any other, such as `won`, does not say.
not_by_hand: [autocashout, auto, automatic, busted, bust, crashed, lost, loss, lose]

# A row that starts with one of these adds up the others.
sums: [total, totals, sum, subtotal, grand total]
