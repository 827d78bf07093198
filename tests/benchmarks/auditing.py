"""An audit of Stake's archives, and how close its bounds on the chance are."""

import hashlib
import json
import random
import uuid
from fractions import Fraction

from measure import ORACLE, Figure, process, seconds

from oracle._audit.luck.chance import chance_of_at_most
from oracle._audit.luck.wagers import Prizes, Wager
from oracle._rules.fields import read_fields
from oracle._rules.games import play_of
from oracle._rules.source.seeds import Round
from oracle.api import load_spec

_BETS_A_FILE = 500
_FILES_A_SEED = 10
_RED = [1, 3, 5, 7, 9, 12, 14, 16, 18, 19, 21, 23, 25, 27, 30, 32, 34, 36]
_RISKS = ["low", "medium", "high"]


def _limbo(pick):
    target = pick.choice([1.01, 1.5, 2, 10, 1000, pick.randint(101, 2000) / 100])
    return {"target": str(target)}, lambda o: {
        "result": float(o) + 0.004,
        "multiplierTarget": target,
    }


def _dice(pick):
    target, is_over = pick.choice([50.5, 49.5, pick.randint(2, 98)]), pick.random() < 0.5
    state = {"target": target, "condition": "above" if is_over else "below"}
    bet = {"side": "over" if is_over else "under", "target": str(target)}
    return bet, lambda o: state | {"result": round(float(o) * 100) * 0.01}


def _mines(pick):
    bet = {"mines": pick.randint(1, 8), "picks": pick.sample(range(25), pick.randint(1, 6))}
    rounds, multiplier = [], 0.99
    for opened, tile in enumerate(bet["picks"]):
        multiplier *= (25 - opened) / (25 - opened - bet["mines"])
        rounds.append({"field": tile, "payoutMultiplier": multiplier})
    return bet, lambda o: {"_mines": o, "rounds": rounds, "minesCount": bet["mines"]}


def _plinko(pick):
    bet = {"rows": pick.randint(8, 16), "risk": pick.choice(_RISKS)}
    return bet, lambda o: bet | {"path": list("R" * o + "L" * (bet["rows"] - o)), "point": 409.4372}


def _keno(pick):
    bet = {"risk": pick.choice(_RISKS), "picks": pick.sample(range(1, 41), pick.randint(1, 10))}
    state = {"risk": bet["risk"], "selectedNumbers": [each - 1 for each in bet["picks"]]}
    return bet, lambda o: state | {"drawnNumbers": [each - 1 for each in o]}


def _wheel(pick):
    bet = {"segments": 10 * pick.randint(1, 5), "risk": pick.choice(_RISKS)}
    return bet, lambda o: bet | {"result": o}


def _diamonds(_):
    return {}, lambda o: {"hand": [each.replace("pink", "orange") for each in o]}


def _roulette(pick):
    number = pick.randint(0, 73)
    chip = "colorRed" if number > 36 else f"number{number}"
    state = {"rows": [], "colors": [], "ranges": [], "numbers": [], "parities": []}
    state["colors" if number > 36 else "numbers"] = [{"value": chip}]
    return {"numbers": _RED if number > 36 else [number]}, lambda o: state | {"result": o}


def _tower(pick):
    bet = {"difficulty": "easy", "picks": pick.choices(range(4), k=pick.randint(1, 4))}
    state = {"difficulty": "easy", "tilesSelected": bet["picks"]}
    return bet, lambda o: state | {"_rounds": o, "playedRounds": o[: len(bet["picks"])]}


_GAMES = [
    ("limbo/stake-2026", "limbo", _limbo),
    ("dice/stake", "dice", _dice),
    ("mines/stake", "mines", _mines),
    ("plinko/stake", "plinko", _plinko),
    ("keno/stake", "keno", _keno),
    ("wheel/stake", "wheel", _wheel),
    ("diamonds/stake", "diamonds", _diamonds),
    ("roulette/stake", "roulette", _roulette),
    ("tower/stake", "Dragon Tower", _tower),
]


def _bet(pick, plays, seed, nonce):
    """The nine games are equally common, and hardly two bets have the same stake."""
    spec, name, make = pick.choice(_GAMES)
    play, (given, state_of) = plays[spec], make(pick)
    values = read_fields(play.spec, (*play.round_fields, *play.bet_fields), given, name)
    outcome = play.outcome_of(Round(seed, "client", nonce), values)
    multiplier = float(play.multiplier(outcome, values).value)
    amount, state = round(10 ** pick.uniform(-5, -2), 8), state_of(play.show(outcome))
    for chip in (*state.get("colors", ()), *state.get("numbers", ())):
        chip["amount"] = amount
    ids = ("id", "gameId", "userId", "clientSeedId", "serverSeedId")
    return {key: str(uuid.UUID(int=pick.getrandbits(128))) for key in ids} | {
        "ip": "192.0.2.1/32",
        "iid": f"house:{nonce}",
        "type": "casino",
        "nonce": nonce,
        "value": amount * 70,
        "active": False,
        "amount": amount,
        "mobile": False,
        "payout": amount * multiplier,
        "currency": pick.choice(["btc", "ltc"]),
        "gameName": name,
        "createdAt": 1_700_000_000_000 + nonce,
        "updatedAt": 1_700_000_000_000 + nonce,
        "clientSeed": "client",
        f"state{name.title().replace(' ', '')}": state,
        "expectedAmount": amount / 100,
        "serverSeedHash": hashlib.sha256(seed.encode()).hexdigest(),
        "payoutMultiplier": float(f"{multiplier:.9g}"),
    }


def _write_archive(folder, files):
    """Adds these days to the folder's archive, and their seeds to its seeds.txt."""
    plays = {spec: play_of(load_spec(spec)) for spec, _, _ in _GAMES}
    (folder / "bets").mkdir(exist_ok=True)
    for day in files:
        seed, first = f"seed-{day // _FILES_A_SEED}", day % _FILES_A_SEED * _BETS_A_FILE
        pick = random.Random(day)
        bets = [_bet(pick, plays, seed, first + at) for at in range(_BETS_A_FILE)]
        (folder / "bets" / f"{day}.json").write_text(json.dumps(bets, separators=(",", ":")))
        with (folder / "seeds.txt").open("a") as file:
            print(seed, file=file)


def archive(folder):
    def load():
        for path in (folder / "bets").iterdir():
            with path.open() as file:
                json.load(file)

    def run(repeats):
        command = [*ORACLE, "audit", folder / "bets", "--seeds", folder / "seeds.txt"]
        return process(*command, "--require", "--strict-nonces", repeats=repeats)

    _write_archive(folder, range(200))
    bare, small = seconds(load), run(3)
    what = f"100,000 mixed bets in {small.seconds:.1f} s, against json.load"
    yield Figure(what, small.seconds / bare, at_most=20)
    _write_archive(folder, range(200, 2_000))
    large = run(1)
    yield Figure("ten times the files, time", large.seconds / small.seconds, at_most=11)
    yield Figure("ten times the files, memory", large.megabytes, " MB", at_most=500)


def chance(_):
    """Stakes spread over three orders of magnitude; the widest of five sessions."""
    pick = random.Random(1)
    for target in (2, 100, 1_000, 10_000):
        win = Fraction(99, 100 * target)
        prizes, widths = Prizes.of([(Fraction(0), 1 - win), (Fraction(target), win)]), []
        for _ in range(5):
            stakes = [Fraction(int(10 ** pick.uniform(4, 7))) for _ in range(10_000)]
            paid = sum(stake * target for stake in stakes if pick.random() < win)
            low, high = chance_of_at_most([Wager(prizes, each, 1) for each in stakes], paid)
            widths.append(100 * (high - low))
        yield Figure(f"10,000 bets at ×{target:,}, width", max(widths), " points", at_most=1)
