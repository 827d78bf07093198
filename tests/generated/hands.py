"""Seeded variants of the card games and slots, which together use every key of their pages."""

from itertools import product
from random import Random

from generated.specs import as_yaml

RANKS = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
MODES = ["floor", "ceiling", "half-up", "half-down", "half-even"]
HASHES = ["sha256", "sha512", "sha224", "sha384", "sha1", "md5", "sha3-256", "sha3-512"]
WITHOUT_REPLACEMENT = ["remove", "redraw", "swap-from-start", "swap-from-end", "sort"]
GUESSES = ["higher", "higher_or_same", "same", "lower_or_same", "lower"]
BACCARAT_SPOTS = ["tie", "player_pair", "banker_pair", "either_pair", "perfect_pair"]
PAIRS = ["perfect_pair", "coloured_pair", "mixed_pair"]
THREES = ["suited_trips", "straight_flush", "three_of_a_kind", "straight", "flush"]
POKER_HANDS = [*THREES[1:], "royal_flush", "four_of_a_kind", "full_house", "two_pair"]
FURTHER_POKER_HANDS = [
    *("four_aces_with_kicker", "four_twos_to_fours_with_kicker", "four_aces"),
    *("four_twos_to_fours", "four_jacks_to_kings", "pair_of_aces", "kings_or_better"),
    *("queens_or_better", "jacks_or_better", "tens_or_better", "sixes_or_better", "twos_or_better"),
]


def variant_from_seed(seed):
    """One spec as YAML. The games take turns."""
    random, build = Random(seed), GAMES[seed % len(GAMES)]
    return _completed(random, build.__name__.strip("_"), build)


def unusual_from_seed(seed):
    """One spec whose odds have corners that the variants lack. Slots have every other turn."""
    random, (game, build) = Random(f"unusual {seed}"), UNUSUAL[seed % len(UNUSUAL)]
    return _completed(random, game, build)


def _completed(random, game, build):
    spec = {"game": game, "seeds": _seeds(random)} | build(random)
    spec["payout"] = _bounds(random) | _some(random, formula="stake * multiplier * 0.97")
    if "round" in spec.get("multiplier", {}):
        spec["payout"]["multiplier"] = random.choice(["rounded", "unrounded"])
    if random.random() < 0.4:
        spec["arithmetic"] = "binary64"
        if "round" in spec["payout"]:
            spec["payout"] |= _some(random, scaling="exact")
    return as_yaml(spec)


def _some(random, **keys):
    return {key: value for key, value in keys.items() if random.random() < 0.5}


def _subset(random, items, least=0):
    return random.sample(list(items), random.randint(least, len(items)))


def _price(random):
    return random.choice([random.randint(2, 60), f"{random.randint(101, 999) / 100}", "22/7"])


def _prices(random, names):
    return {name: _price(random) for name in names}


def _bounds(random):
    rounding = {"mode": random.choice(MODES), random.choice(["places", "digits"]): 3}
    return _some(random, min="1.1", max=random.choice([7, 300]), round=rounding)


def _seeds(random):
    return {"hash": random.choice(HASHES), "message": "{client_seed}:{nonce}:{cursor}"}


def _draw(random, selection="repeat"):
    draw = {"selection": selection, "words": random.choice(["stream", "per-step"])}
    if selection == "sort":
        return draw | {"sort": _some(random, order="descending", passes=2)}
    index = random.choice(["w % n", "floor(u * n)"])
    return draw | {"index": index} | _some(random, bits=16, accept_below="W - W % n")


def _shoe(random, may_repeat=True):
    selection = random.choice(WITHOUT_REPLACEMENT + ["repeat"] * (3 if may_repeat else 0))
    deck = random.sample([rank + suit for rank in RANKS for suit in "SHDC"], 52)
    outcome = _some(random, labels=deck)
    if may_repeat:
        outcome |= _some(random, copies=random.randint(2, 3), spellings={"10H": "TH"})
    return {"draw": _draw(random, selection), "outcome": outcome}


def _baccarat(random):
    against = {total: _subset(random, range(10)) for total in _subset(random, range(8))}
    totals = {side: _subset(random, range(8)) for side in ("player", "banker")}
    bonus = {
        "odds": _prices(random, _subset(random, ["natural", *range(1, 10)], 1)),
        "scale": _prices(random, _subset(random, ["player", "banker"], 1)),
    }
    table = _prices(random, ["player", "banker", *_subset(random, BACCARAT_SPOTS)])
    return _shoe(random) | {
        "deal": random.sample(["player", "banker"] * 2, 4),
        "third_card": _some(random, **totals, banker_against=against),
        "pay": {"table": table} | _some(random, banker_six="1.5", bonus=bonus),
        "multiplier": _bounds(random),
    }


def _hilo(random):
    guesses = _some(
        random,
        lowest=_subset(random, ["higher", "same", "lower_or_same"], 1),
        others=_subset(random, GUESSES, 1),
        highest=_subset(random, ["lower", "same", "higher_or_same"], 1),
    )
    return _shoe(random) | {
        "ace": random.choice(["low", "High"]),
        "guesses": guesses,
        "rtp": random.choice(["99%", "36/37"]),
        "pay": _some(random, edge="every-guess"),
        "limits": _some(random, turned=random.randint(2, 9), skips=random.randint(0, 3)),
        "multiplier": _bounds(random),
    }


def _blackjack(random):
    split = {"by": random.choice(["rank", "value", "value", "never"])}
    double = _some(random, totals=_subset(random, range(4, 22), 1))
    if split["by"] != "never":
        split |= _some(random, second_cards="in-turn", played_first="second")
        split |= _some(random, aces="played", twenty_one="played")
        double |= _some(random, after_split="refused")
    insurance = random.choice(["always", "not-to-a-natural", "never"])
    sides = {"perfect_pairs": PAIRS, "21+3": THREES}
    sides = {spot: _prices(random, _subset(random, hands, 1)) for spot, hands in sides.items()}
    pay = _some(random, natural="2.2", **sides)
    if insurance != "never":
        pay |= _some(random, insurance="3.5")
    return _shoe(random) | {
        "deal": random.sample(["player", "player", "up", "hole"], 4),
        "dealer": _some(random, soft_17="hit", after_busts="draw"),
        "insurance": insurance,
        "double": double,
        "split": split,
        "pay": pay,
    }


def _poker(random):
    table = _prices(random, POKER_HANDS + _subset(random, FURTHER_POKER_HANDS))
    return _shoe(random, may_repeat=False) | {
        "replacement": random.choice(["in-order", "by-place"]),
        "pay": {"table": table | _some(random, flush=0)},
        "multiplier": _bounds(random),
    }


def _slot(random):
    reels, rows = random.randint(2, 5), random.randint(1, 4)
    symbols = ["Plum", "bell", "7", *_subset(random, ["WILD"])]

    def strip():
        places = [*symbols, *random.choices(symbols, k=random.randint(8, 14)), "scatter"]
        return random.sample(places, len(places))

    def cells():
        return _prices(random, range(random.randint(1, reels), reels + 1))

    lines = {tuple(random.choices(range(rows), k=reels)) for _ in range(random.randint(1, 6))}
    free_spins = {"scatters": random.randint(1, 2), "spins": 3, "at_most": random.randint(3, 11)}
    free_spins |= _some(random, multiplier="2.5", buy=_price(random))
    spec = {
        "draw": _draw(random),
        "reels": [strip() for _ in range(reels)],
        "rows": rows,
        "lines": [list(line) for line in sorted(lines)],
        "line_pays": {symbol: cells() for symbol in symbols},
    }
    if "WILD" in symbols:
        spec |= _some(random, wild_multiplier=3)
    stop_row = random.randrange(rows)
    return spec | _some(random, stop_row=stop_row, scatter_pays=cells(), free_spins=free_spins)


def _narrow_draw(random):
    """Words so few that the true odds are far from the ideal ones, and can be listed."""
    index = random.choice(["w % n", "floor(u * n)"])
    return {"selection": "repeat", "index": index, "bits": random.choice([8, 10])}


def _unusual_baccarat(random):
    spec = _baccarat(random)
    spec["outcome"]["copies"] = random.choice([1, 1, 8, 12])
    spec["pay"]["table"] |= _some(random, banker="1.95", player="1.0005", tie=9)
    spec["multiplier"] |= _some(random, min="1.005")
    return spec


def _unusual_hilo(random):
    spec = _hilo(random)
    spec["outcome"] = {"labels": random.sample([r + suit for r in RANKS for suit in "SHDC"], 52)}
    return spec | {"draw": _narrow_draw(random), "rtp": random.choice(["100%", "97.5%", "1/3"])}


def _unusual_blackjack(random):
    spec = _blackjack(random) | {"draw": _draw(random)}
    spec["pay"] |= _some(random, natural=random.choice([2, "7/3", 11]))
    if spec["insurance"] != "never":
        spec["pay"]["insurance"] = random.choice([2, "3.25", "3.2501", 40])
    return spec


def _unusual_slot(random):
    """Short strips, some shorter than the window, with stacked scatters and wilds that pay most."""
    reels, rows = random.randint(2, 4), random.randint(1, 4)
    symbols = ["a", "b", *_some(random, c=0), *["wild"] * random.choice([0, 1, 1, 2])]
    strips = []
    for _ in range(reels):
        strip = [*dict.fromkeys(symbols), *random.choices(symbols, k=random.randint(0, 5))]
        random.shuffle(strip)
        at = random.randint(0, len(strip))
        strips.append(strip[:at] + ["scatter"] * random.choice([0, 1, 1, 2, 3]) + strip[at:])
    shown = [
        [sum(strip[(at + row) % len(strip)] == "scatter" for row in range(rows)) for at in places]
        for strip in strips
        for places in [range(len(strip))]
    ]
    counts = [sum(window) for window in product(*shown)]

    def cells(most):
        counts = range(random.randint(1, most), most + 1)
        return {count: random.choice([0, "0.25", 1, 2, _price(random)]) for count in counts}

    lines = {tuple(random.choices(range(rows), k=reels)) for _ in range(random.randint(1, 7))}
    spec = {
        "draw": random.choice([_draw, _narrow_draw])(random),
        "reels": strips,
        "rows": rows,
        "lines": [list(line) for line in random.sample(sorted(lines), len(lines))],
        "line_pays": {symbol: cells(reels) for symbol in symbols},
    } | _some(random, stop_row=random.randrange(rows))
    if "wild" in symbols:
        spec |= _some(random, wild_multiplier=random.choice([2, "1.5", 10]))
    if max(counts):
        needed, spins = random.randint(1, max(counts)), random.randint(1, 4)
        free_spins = {"scatters": needed, "spins": spins}
        chance = sum(count >= needed for count in counts) / len(counts)
        if spins * chance > 0.9 or random.random() < 0.3:
            free_spins["at_most"] = random.randint(spins, 14)
        free_spins |= _some(random, multiplier=random.choice([3, "2.5"]), buy=_price(random))
        spec |= {"free_spins": free_spins} | _some(random, scatter_pays=cells(max(counts)))
    return spec


UNUSUAL = [
    *(("baccarat", _unusual_baccarat), ("slot", _unusual_slot)),
    *(("hilo", _unusual_hilo), ("slot", _unusual_slot)),
    *(("blackjack", _unusual_blackjack), ("slot", _unusual_slot)),
]
GAMES = [_baccarat, _hilo, _blackjack, _poker, _slot]
