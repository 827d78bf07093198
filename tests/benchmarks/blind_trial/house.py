"""A made-up house's code for the specs beside it. It offers only rounds and payouts."""

import hashlib
import hmac
import json
import math
import sys
from fractions import Fraction


def sign(key, message, name="sha256"):
    return hmac.digest(key.encode(), message.encode(), name)


def cut(digest, size):
    return [int.from_bytes(digest[at : at + size], "big") for at in range(0, len(digest), size)]


def stream(server_seed, template, size):
    cursor = 0
    while True:
        yield from cut(sign(server_seed, template + str(cursor)), size)
        cursor += 1


def floor_to(amount, places):
    return Fraction(math.floor(amount * 10**places), 10**places)


def half_up(amount, places):
    return floor_to(amount + Fraction(1, 2 * 10**places), places)


ITEMS = ["sticker", "spray", "pistol", "rifle", "gloves", "knife"]
TICKETS = {
    "starter": [55000, 30000, 12000, 2900, 100, 0],
    "neon": [61250, 22400, 11800, 4100, 430, 20],
    "royal": [70000, 15000, 9000, 5200, 797, 3],
}
VALUES = {
    "starter": "0.35 0.9 2.15 6.4 45 0",
    "neon": "0.21 0.75 1.85 5.5 36.25 310",
    "royal": "0.07 0.55 2.3 6.15 31.7 1999.99",
}


def crates_round(server_seed, client_seed, nonce, crate):
    words = cut(sign(server_seed, f"{client_seed}:{nonce}", "sha512"), 4)
    ticket = next(word for word in words if word < 4_294_900_000) % 100_000
    for item, tickets in zip(ITEMS, TICKETS[crate], strict=True):
        if ticket < tickets:
            return item
        ticket -= tickets
    return ITEMS[0]


def crates_payout(crate, outcome, stake):
    value = Fraction(VALUES[crate].split()[ITEMS.index(outcome)])
    return half_up(stake * value, 2)


def roll_round(server_seed, client_seed, nonce):
    digits = sign(server_seed, f"{client_seed}-{nonce}", "sha512").hex()
    for at in range(0, 125, 5):
        lucky = int(digits[at : at + 5], 16)
        if lucky < 1_000_000:
            return Fraction(lucky % 10_000, 100)
    return Fraction(int(digits[-3:], 16), 100)


def roll_payout(side, target, outcome, stake):
    mark, rolled = int(Fraction(target) * 100), int(Fraction(outcome) * 100)
    if not (rolled >= mark if side == "over" else rolled < mark):
        return 0
    winning = 10_000 - mark if side == "over" else mark
    price = min(max(Fraction(9850, winning), Fraction("1.0102")), 4950)
    return floor_to(min(stake * half_up(price, 4), stake + 25_000), 8)


SALT = "0000000000000000000415ebb64b0d51ccee0bb55826e43846e5bea777d91966"


def comet_round(game_hash, salt=SALT):
    digits = sign(game_hash, salt).hex()
    if int(digits, 16) % 25 == 0:
        return 1
    h, e = int(digits[:13], 16), 2**52
    return Fraction(min((100 * e - h) // (e - h), 2_500_000), 100)


def comet_payout(target, outcome, stake):
    if Fraction(outcome) < Fraction(target):
        return 0
    profit = stake * (Fraction(target) - 1)
    return floor_to(min(stake + profit * Fraction("0.99"), 500_000), 2)


LEVELS = {"easy": (4, 1), "medium": (3, 1), "hard": (4, 2), "brutal": (5, 4)}


def spire_round(server_seed, client_seed, nonce, level):
    doors, traps = LEVELS[level]
    floors = []
    for row in range(1, 9):
        closed = list(range(doors))
        words = cut(sign(server_seed, f"{client_seed}:{nonce}:{row}"), 4)
        floors.append([closed.pop(word * len(closed) >> 32) for word in words[:traps]])
    return floors


def spire_payout(level, picks, outcome, stake):
    doors, traps = LEVELS[level]
    if any(pick in row for pick, row in zip(picks, outcome, strict=False)):
        return 0
    price = Fraction("0.97") * Fraction(doors, doors - traps) ** len(picks)
    return round(stake * floor_to(min(price, 100_000), 2), 2)


REELS = [
    {"cherry": 14, "lemon": 20, "plum": 14, "bell": 9, "bar": 5, "seven": 2},
    {"cherry": 12, "lemon": 22, "plum": 15, "bell": 9, "bar": 4, "seven": 2},
    {"lemon": 30, "cherry": 10, "plum": 16, "bell": 10, "bar": 5, "seven": 1},
]
TRIPLES = {"seven": 2500, "bar": 200, "bell": 45, "cherry": 20}


def fruits_round(server_seed, client_seed, nonce):
    line = []
    for place, reel in enumerate(REELS):
        strip = [symbol for symbol, stops in reel.items() for _ in range(stops)]
        word = cut(sign(server_seed, f"{client_seed}:{nonce}:{place}"), 4)[0]
        line.append(strip[word * len(strip) >> 32])
    return line


def line_price(left, middle, right):
    if left == middle == right:
        return TRIPLES.get(left, 5)
    if (left, middle, right) == ("bell", "bell", "bar"):
        return 18
    if left == middle == "seven":
        return 25
    if left == "cherry":
        return Fraction("3.5" if middle == "cherry" else "1.1")
    return 2 if right == "seven" else 0


def fruits_payout(outcome, stake):
    return floor_to(stake * line_price(*outcome), 2)


HITS = {
    "calm": [
        "0.4 2.7",
        "0 1.7 5.3",
        "0 1 2.4 10.5",
        "0 0.5 2.1 6.2 40",
        "0 0.25 1.5 4.1 16 120",
        "0 0 1.2 3.3 9.5 55 400",
        "0.5 0 0.8 2.2 6.6 25 160 900",
    ],
    "wild": [
        "0 3.9",
        "0 0 17.1",
        "0 0 2.8 50",
        "0 0 1.4 10 165",
        "0 0 0 5.5 45 450",
        "0 0 0 2.5 20 210 1000",
        "0 0 0 1.3 9 85 650 3000",
    ],
}


def balls_round(server_seed, client_seed, nonce):
    drawn = set()
    words = stream(server_seed, f"{client_seed}:{nonce}:", 2)
    while len(drawn) < 9:
        word = next(words)
        if word < 65_520:
            drawn.add(word % 36 + 1)
    return sorted(drawn)


def balls_payout(risk, picks, outcome, stake):
    hits = len(set(picks) & set(outcome))
    cell = Fraction(HITS[risk][len(picks) - 1].split()[hits])
    return floor_to(min(stake * cell, 250_000), 2)


def mines_layout(server_seed, client_seed, nonce, mines, tiles=25):
    board = list(range(1, tiles + 1))
    words = stream(server_seed, f"{client_seed}|{nonce}|", 4)
    for slot in range(tiles - 1, 0, -1):
        limit = 2**32 - 2**32 % (slot + 1)
        other = next(word for word in words if word < limit) % (slot + 1)
        board[slot], board[other] = board[other], board[slot]
    return board[:mines]


def mines_payout(mines, picks, stake, tiles=25, rtp="0.975"):
    fair = Fraction(math.comb(tiles, picks), math.comb(tiles - mines, picks))
    shown = floor_to(min(max(Fraction(rtp) * fair, Fraction("1.01")), 1_000_000), 4)
    return floor_to(stake * shown, 2)


def bones_round(server_seed, client_seed, nonce):
    key = hashlib.sha256(server_seed.encode()).digest()
    digest = hmac.digest(key, client_seed.encode() + nonce.to_bytes(8, "little"), "sha256")
    dice = []
    while len(dice) < 3:
        dice += [byte % 6 + 1 for byte in digest if byte < 252]
        digest = hashlib.sha256(digest.hex().encode()).digest()
    return dice[:3]


def bones_payout(bet, outcome, stake):
    total, triple = sum(outcome), len(set(outcome)) == 1
    prices = {
        "small": 2 * (total <= 10 and not triple),
        "big": 2 * (total >= 11 and not triple),
        "triple": (50 if total == 18 else 31) * triple,
        "eleven": Fraction("7.5") * (total == 11),
    }
    amount, places = stake * prices[bet], 8
    while amount * Fraction(10) ** places >= 10**6:
        places -= 1
    unit = Fraction(10) ** -places
    return amount // unit * unit


OPERATIONS = {
    name.replace("_", "."): function
    for name, function in dict(globals()).items()
    if name.endswith(("_round", "_layout", "_payout"))
}


def answer(op, given):
    readers = {"nonce": int, "stake": Fraction}
    read = {name: readers[name](value) for name, value in given.items() if name in readers}
    output = OPERATIONS[op](**given | read)
    return f"{int(output * 10**20)}e-20" if isinstance(output, int | Fraction) else output


if __name__ == "__main__":
    for request in map(json.loads, sys.stdin):
        op = request["op"]
        output = {"ops": list(OPERATIONS)} if op == "hello" else answer(op, request["input"])
        print(json.dumps({"seq": request["seq"], "output": output}), flush=True)
