"""The sections that every casino family has: seeds, the cut of words, and money."""

HASHES = ["sha256", "sha512", "sha224", "sha384", "sha1", "md5", "sha3-256", "sha3-512"]
RTPS = ["99%", "98%", "97%", "96.5%", "36/37", "100%", "0.9"]
MODES = ["floor", "ceiling", "half-up", "half-down", "half-even"]


def sometimes(random, percent):
    """False is the simpler answer, towards which Hypothesis shrinks."""
    return random.randrange(100) >= 100 - percent


def seeds_section(random, *, cursor):
    """A source. With `cursor`, it gives a round as many digests as it needs."""
    return random.choice([_one_hmac, _one_hmac, _one_hmac, _steps, _shared])(random, cursor)


def _joined(random, fields):
    return random.choice([":", "-", "|", ","]).join(random.sample(fields, len(fields)))


def _one_hmac(random, cursor):
    fields = ["{client_seed}", random.choice(["{nonce}", "{nonce}", "{nonce+1}"])]
    if cursor:
        fields.append(random.choice(["{cursor}", "{cursor}", "{cursor+1}"]))
    seeds = {"message": _joined(random, fields)}
    if sometimes(random, 25):
        seeds["key"] = "hex"
    if sometimes(random, 25):
        seeds["hash"] = random.choice(HASHES)
    if sometimes(random, 15):
        seeds["commitment"] = random.choice(["text", "hex"])
    if sometimes(random, 10):
        seeds["commitment_hash"] = random.choice(HASHES)
    if sometimes(random, 10):
        seeds["first_nonce"] = 1
    return seeds


def _steps(random, cursor):
    seeds = {}
    server = random.choice(["{server_seed}", "{server_seed}", "{server_seed:bytes}"])
    nonce = random.choice(["{nonce}", "{nonce}", "{nonce:uint32}", "{nonce+1:uint64le}"])
    public = [nonce] if sometimes(random, 15) else ["{client_seed}", nonce]
    rehashes = cursor and sometimes(random, 35)
    if cursor and not rehashes:
        public.append(random.choice(["{cursor}", "{cursor+1}", "{cursor:uint32le}"]))
    step = random.choice(
        [
            {"message": _joined(random, [server, *public])},
            {"key": server, "message": _joined(random, public)},
            {"key": _joined(random, public), "message": server},
        ]
    )
    steps = [step]
    digest = random.choice(["{digest}", "{digest:upper}", "{digest:bytes}"])
    if sometimes(random, 20):
        seeds["secrets"] = ["pepper"]
        steps.append({"key": "{pepper}", "message": digest})
        if sometimes(random, 50):
            seeds["commitment"] = [
                {"message": "{pepper}"},
                {"key": "{server_seed}", "message": "{digest}"},
            ]
    if sometimes(random, 25):
        step["name"] = "opening"
        steps += [{"message": digest}, {"key": "{opening}", "message": "{digest}"}]
    for step in steps:
        if sometimes(random, 35):
            step["hash"] = random.choice(HASHES)
    if rehashes or sometimes(random, 15):
        times = random.choice(["cursor", "cursor + 1"]) if rehashes else random.randint(2, 3)
        steps.append({"hash": steps[-1].get("hash", "sha256"), "message": digest, "times": times})
    return seeds | {"steps": steps}


def _shared(random, cursor):
    secret = {"field": random.choice(["game_hash", "seed"]), "as": random.choice(["text", "hex"])}
    salt = {"field": "salt", "as": random.choice(["text", "text", "hex", "hex-then-utf8"])}
    if sometimes(random, 50):
        salt["default"] = "c0ffee"
    seeds = {"secret": secret, "salt": salt}
    counter = ":{cursor}" if cursor else ""
    seeds |= random.choice(
        [
            {"message": "{salt}" + counter},
            {"key": "salt", "message": "{secret}" + counter},
            {"steps": [{"message": "{secret}:{salt}" + counter}]},
        ]
    )
    if sometimes(random, 40):
        seeds["chain"] = {"link": random.choice(["text", "hex"])}
    return seeds


def word_cut(random, bits, *, whole_digest=False):
    """The keys of `draw` that cut words of this width. Every hash has 32 digits or more."""
    digits = -(-bits // 4)
    cuts = [
        {"digits": digits + 1},
        {"stride": digits + random.randint(1, 2)},
        {"at": random.randint(1, 5)},
        {"at": -4 * digits} if digits <= 8 else {},
        {"digits": digits + digits % 2 + 2, "byte_order": "little-endian"},
    ]
    if not whole_digest and digits <= 4:
        cuts += [
            {"at": random.sample([0, 5, 10, 15, 20, -4], random.randint(1, 5))},
            {"at": "2 * digits(-1, 1) % 11"},
            {"at": "digits(0, 2) % 7", "stride": digits},
        ]
        if digits > 1:
            cuts.append({"stride": digits - 1})
    return {"bits": bits} | (random.choice(cuts) if sometimes(random, 30) else {})


def rounding(random):
    precision = random.choice(
        [
            {"places": 2},
            {"places": random.randint(1, 6)},
            {"digits": random.randint(2, 4)},
            {"places": 2, "digits": 3},
        ]
    )
    return {"mode": random.choice(MODES)} | precision


def money_sections(random, formulas, *, numbers=(), doubles=False):
    """`multiplier` and `payout`. The `formulas` are the multiplier's, and `numbers` the bet's."""
    multiplier, payout = {}, {}
    if sometimes(random, 25):
        multiplier["formula"] = random.choice(formulas)
    if sometimes(random, 15):
        multiplier["min"] = random.choice(["1.01", "1.25"])
    if sometimes(random, 20):
        multiplier["max"] = random.choice(["3", "7.5", *(f"4 + {name}" for name in numbers)])
    if sometimes(random, 40):
        multiplier["round"] = rounding(random)
        payout["multiplier"] = random.choice(["rounded", "unrounded"])
    if sometimes(random, 15):
        payout["formula"] = random.choice(
            ["stake * multiplier * 0.99", "stake + stake * (multiplier - 1) * 0.95"]
        )
    if sometimes(random, 10):
        payout["min"] = "0.05"
    if sometimes(random, 20):
        payout["max"] = random.choice(["25", "1000", *(f"20 + {name}" for name in numbers)])
    if sometimes(random, 50):
        payout["round"] = rounding(random)
    for section in (multiplier, payout):
        if doubles and "round" in section and sometimes(random, 30):
            section["scaling"] = "exact"
    return {name: keys for name, keys in [("multiplier", multiplier), ("payout", payout)] if keys}
