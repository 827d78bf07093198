# Each bug replaces `old` by `new` in house.py, and changes the answer to the input `shows`.
# A model wrote them, the specs and the house's code, and ran none before all were written.
- bug: A ticket on an edge goes to the item before it
  spec: crates
  op: crates.round
  old: 'if ticket < tickets:'
  new: 'if ticket <= tickets:'
  shows: {server_seed: secret, client_seed: lucky, nonce: '117706', crate: neon}
- bug: Words past the last multiple are not skipped
  spec: crates
  op: crates.round
  old: if word < 4_294_900_000)
  new: if word < 2**32)
  shows: {server_seed: secret, client_seed: lucky, nonce: '297323', crate: royal}
- bug: One ticket of one crate is moved from the knife to the gloves
  spec: crates
  op: crates.round
  old: 5200, 797, 3]
  new: 5200, 798, 2]
  shows: {server_seed: secret, client_seed: lucky, nonce: '289986', crate: royal}
- bug: The payout is rounded by toFixed, in doubles
  spec: crates
  op: crates.payout
  old: return half_up(stake * value, 2)
  new: return f"{float(stake) * float(value):.2f}"
  shows: {crate: starter, outcome: sticker, stake: '0.1'}
- bug: Values are kept in single precision
  spec: crates
  op: crates.payout
  old: value = Fraction(VALUES[crate].split()[ITEMS.index(outcome)])
  new: import struct; value = Fraction(struct.unpack("f", struct.pack("f", float(VALUES[crate].split()[ITEMS.index(outcome)])))[0])
  shows: {crate: starter, outcome: sticker, stake: '45.90'}
- bug: A word of exactly a million is accepted
  spec: roll
  op: roll.round
  old: 'if lucky < 1_000_000:'
  new: 'if lucky <= 1_000_000:'
  shows: {server_seed: secret, client_seed: lucky, nonce: '299380'}
- bug: The search gives up after three words
  spec: roll
  op: roll.round
  old: range(0, 125, 5)
  new: range(0, 15, 5)
  shows: {server_seed: secret, client_seed: lucky, nonce: '25714'}
- bug: The target becomes hundredths by truncating a double
  spec: roll
  op: roll.payout
  old: mark, rolled = int(Fraction(target) * 100)
  new: mark, rolled = int(float(target) * 100)
  shows: {side: over, target: '9.29', outcome: '9.29', stake: '41.32'}
- bug: The roll alone becomes hundredths by truncating a double
  spec: roll
  op: roll.payout
  old: int(Fraction(outcome) * 100)
  new: int(float(outcome) * 100)
  shows: {side: over, target: '33.05', outcome: '33.05', stake: '2.5'}
- bug: The limit on the profit is applied to the whole payout
  spec: roll
  op: roll.payout
  old: stake + 25_000
  new: '25_000'
  shows: {side: over, target: '97.68', outcome: '97.68', stake: '1359'}
- bug: The multiplier's ties go to the even digit
  spec: roll
  op: roll.payout
  old: half_up(price, 4)
  new: round(Fraction(price), 4)
  shows: {side: over, target: '84.00', outcome: '84.00', stake: '2.5'}
- bug: The instant crash is tested on the 52 bits only
  spec: comet
  op: comet.round
  old: int(digits, 16) % 25
  new: int(digits[:13], 16) % 25
  shows: {game_hash: 0000000000000000000000000000000000000000000000000000000000000009}
- bug: The cap is forgotten
  spec: comet
  op: comet.round
  old: min((100 * e - h) // (e - h), 2_500_000)
  new: (100 * e - h) // (e - h)
  shows: {game_hash: 00000000000000000000000000000000000000000000000000000000000006b2}
- bug: Only 32 bits are read
  spec: comet
  op: comet.round
  old: int(digits[:13], 16), 2**52
  new: int(digits[:8], 16), 2**32
  shows: {game_hash: 000000000000000000000000000000000000000000000000000000000000092d}
- bug: The fee is floored to cents by itself, and then taken off
  spec: comet
  op: comet.payout
  old: profit * Fraction("0.99")
  new: profit - floor_to(profit / 100, 2)
  shows: {target: '688.36', outcome: '3000.00', stake: '29.25'}
- bug: The cap is applied before the fee is taken
  spec: comet
  op: comet.payout
  old: profit = stake * (Fraction(target) - 1)
  new: profit = min(stake * Fraction(target), 500_000) - stake
  shows: {target: '1582.32', outcome: '3000.00', stake: '7122'}
- bug: A trap is taken out by swapping in the last door
  spec: spire
  op: spire.round
  old: floors.append([closed.pop(word * len(closed) >> 32) for word in words[:traps]])
  new: |-
    floors.append([])
            for word in words[:traps]:
                at = word * len(closed) >> 32
                closed[at], closed[-1] = closed[-1], closed[at]
                floors[-1].append(closed.pop())
  shows: {server_seed: secret, client_seed: lucky, nonce: '1', level: hard}
- bug: Only the first two traps of a row are looked at
  spec: spire
  op: spire.payout
  old: pick in row for
  new: pick in row[:2] for
  shows:
    level: brutal
    picks: [3, 4, 4, 3, 3]
    outcome:
    - [0, 2, 3, 4]
    - [0, 1, 3, 4]
    - [0, 1, 2, 3]
    - [0, 1, 2, 3]
    - [0, 1, 2, 4]
    - [1, 2, 3, 4]
    - [0, 1, 2, 4]
    - [0, 1, 3, 4]
    stake: '1332'
- bug: The multiplier is floored at each row, and carried on
  spec: spire
  op: spire.payout
  old: price = Fraction("0.97") * Fraction(doors, doors - traps) ** len(picks)
  new: |-
    price = Fraction("0.97")
        for _ in picks:
            price = floor_to(price * Fraction(doors, doors - traps), 4)
  shows:
    level: easy
    picks: [2, 2, 0, 3, 1, 0]
    outcome:
    - [1]
    - [3]
    - [2]
    - [1]
    - [0]
    - [2]
    - [0]
    - [0]
    stake: '10'
- bug: The third reel has one stop of bar too few, and one of seven too many
  spec: fruits
  op: fruits.round
  old: '"bell": 10, "bar": 5, "seven": 1}'
  new: '"bell": 10, "bar": 4, "seven": 2}'
  shows: {server_seed: secret, client_seed: lucky, nonce: '82'}
- bug: A seven on the last reel is tested before the single cherry
  spec: fruits
  op: fruits.payout
  old: 'if left == "cherry":'
  new: 'if left == "cherry" and (middle == "cherry" or right != "seven"):'
  shows:
    outcome: [cherry, lemon, seven]
    stake: '10'
- bug: Two bells and a bar pay in any order
  spec: fruits
  op: fruits.payout
  old: (left, middle, right) == ("bell", "bell", "bar")
  new: sorted((left, middle, right)) == ["bar", "bell", "bell"]
  shows:
    outcome: [bell, bar, bell]
    stake: '2.5'
- bug: When the first digest runs out, it is read again from its second byte
  spec: balls
  op: balls.round
  old: words = stream(server_seed, f"{client_seed}:{nonce}:", 2)
  new: |-
    first = sign(server_seed, f"{client_seed}:{nonce}:0")
        words = iter(cut(first, 2) + cut(first[1:-1], 2))
  shows: {server_seed: secret, client_seed: lucky, nonce: '5857'}
- bug: The limit of accepted words is itself accepted
  spec: balls
  op: balls.round
  old: 'if word < 65_520:'
  new: 'if word <= 65_520:'
  shows: {server_seed: secret, client_seed: lucky, nonce: '3581'}
- bug: The loop that counts hits stops before the last ball
  spec: balls
  op: balls.payout
  old: hits = len(set(picks) & set(outcome))
  new: hits = sum(ball in picks and ball in outcome for ball in range(1, 36))
  shows:
    risk: calm
    picks: [9, 15, 23, 29, 30, 33, 36]
    outcome: [3, 5, 6, 13, 22, 27, 32, 33, 36]
    stake: '36.18'
- bug: Picks are matched in a 32-bit mask, whose shifts wrap
  spec: balls
  op: balls.payout
  old: hits = len(set(picks) & set(outcome))
  new: hits = sum(pick % 32 in {ball % 32 for ball in outcome} for pick in picks)
  shows:
    risk: calm
    picks: [1, 7, 11, 24, 27, 29]
    outcome: [6, 7, 8, 9, 13, 19, 20, 31, 33]
    stake: '1'
- bug: The shuffle stops one step early
  spec: quarry
  op: mines.layout
  old: range(tiles - 1, 0, -1)
  new: range(tiles - 1, 1, -1)
  shows: {server_seed: secret, client_seed: lucky, nonce: '25', mines: 1}
- bug: The stake is cut to cents before it is multiplied
  spec: quarry
  op: mines.payout
  old: return floor_to(stake * shown, 2)
  new: return floor_to(floor_to(stake, 2) * shown, 2)
  shows: {mines: 3, picks: 1, stake: '0.63226398'}
- bug: The nonce is written as 32 bits and padded
  spec: bones
  op: bones.round
  old: nonce.to_bytes(8, "little")
  new: (nonce % 2**32).to_bytes(8, "little")
  shows: {server_seed: secret, client_seed: lucky, nonce: '4294967301'}
- bug: Small amounts keep six digits, past the eighth place
  spec: bones
  op: bones.payout
  old: amount, places = stake * prices[bet], 8
  new: amount, places = stake * prices[bet], 18
  shows:
    bet: eleven
    outcome: [4, 1, 6]
    stake: '0.00000735'
