"""Honest histories in each built-in format, and the ways in which people save them."""

import csv
import json
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal

from oracle.api import InvalidInput, evaluate

_EPOCHS, _BETS_AN_EPOCH = 3, 3


@dataclass
class History:
    bets: list
    seeds: list = field(default_factory=list)
    head: dict = field(default_factory=dict)
    journal: list | None = None
    """Where it is one event a line, all of them in order."""
    given: list = field(default_factory=list)
    """The server seeds that the file does not hold."""
    checkable: list = field(default_factory=list)
    """Each (object, key) whose value the format lets an audit check."""

    def add(self, bet, *paths):
        self.bets.append(bet)
        for path in paths:
            *outer, key = path.split(".")
            holder = bet
            for step in outer:
                holder = holder[int(step) if step.isdigit() else step]
            self.checkable.append((holder, key))


class Epoch:
    """A pair of seeds, with the answers of its spec."""

    def __init__(self, pick, spec):
        self.spec, self.game = spec, spec.partition("/")[0]
        self.seed, self.client = pick.randbytes(32).hex(), f"client{pick.randrange(999)}"
        self.hash = evaluate(spec, "seed.commit", {"server_seed": self.seed})

    def ask(self, op, spec=None, **input):
        spec = spec or self.spec
        return evaluate(spec, f"{spec.partition('/')[0]}.{op}", input)

    def draw(self, nonce, op="round", **more):
        return self.ask(op, server_seed=self.seed, client_seed=self.client, nonce=nonce, **more)


def _rounds(pick, spec, first=0):
    """The epochs, the last not played yet, and the (id, epoch, nonce, stake) of each round."""
    epochs = [Epoch(pick, spec) for _ in range(_EPOCHS + 1)]
    played = [(e, first + n) for e in epochs[:-1] for n in range(_BETS_AN_EPOCH)]
    stakes = ("1", "2.5", "0.25", "12")
    return epochs, [(100 + at, *each, pick.choice(stakes)) for at, each in enumerate(played)]


def _limbo(pick, epoch, nonce, stake):
    """(outcome, target, payout)"""
    outcome, target = epoch.draw(nonce), pick.choice(["1.1", "1.5", "2", "10"])
    return outcome, target, epoch.ask("payout", multiplier=outcome, target=target, stake=stake)


def _mines(pick, epoch, nonce, stake, tiles=range(25)):
    """(board, picks, multiplier, payout), the last two 0 where the last pick is a mine."""
    board = epoch.draw(nonce, "layout", mines=3)
    picks = pick.sample([each for each in tiles if each not in board], pick.randint(1, 4))
    if pick.random() < 0.3:
        return board, [*picks, board[0]], "0", "0"
    bet = {"mines": 3, "picks": len(picks)}
    return board, picks, epoch.ask("multiplier", **bet), epoch.ask("payout", stake=stake, **bet)


def _duel(epochs, head):
    history = History([], head=head)
    for at, epoch in enumerate(epochs):
        is_last = epoch is epochs[-1]
        seed = {
            "clientSeed": epoch.client,
            "serverSeedHashed": epoch.hash,
            "nextServerSeedHash": "77" * 32 if is_last else epochs[at + 1].hash,
            "serverSeed": epochs[at - 1].seed if at else None,
        }
        history.seeds.append({"seed": seed})
        keys = [] if is_last else ["clientSeed", "nextServerSeedHash"]
        history.checkable += [(seed, key) for key in keys + (["serverSeed"] if at else [])]
    return history


def _with_own_reveals(epochs, key, head):
    history = History([], head=head)
    for epoch in epochs[:-1]:
        seed = {"clientSeed": epoch.client, "hashedServerSeed": epoch.hash, key: epoch.seed}
        history.seeds.append(seed)
        history.checkable += [(seed, each) for each in seed]
    return history


def _duel_response(id, epoch, nonce, stake):
    seeds = {"client_seed": epoch.client, "server_seed_hashed": epoch.hash}
    return {"id": id, "nonce": nonce, "amount_currency": stake, **seeds}


def duel_limbo(pick):
    epochs, rounds = _rounds(pick, "limbo/duel")
    history = _duel(epochs, {"meta": {"game": "limbo"}})
    for id, epoch, nonce, stake in rounds:
        result, target, won = _limbo(pick, epoch, nonce, stake)
        response = _duel_response(id, epoch, nonce, stake)
        response |= {"result": result, "target": target, "multiplier": target, "amount_won": won}
        bet = {"request": {"amount": stake, "target": float(target)}, "response": response}
        history.add(bet, "request.amount", "request.target")
        history.checkable += [(response, key) for key in response if key != "id"]
    return history


def duel_mines(pick):
    epochs, rounds = _rounds(pick, "mines/duel-live")
    history = _duel(epochs, {"meta": {"schema": "duel-mines-capture-phaseE-v1"}})
    for id, epoch, nonce, stake in rounds:
        board, picks, multiplier, won = _mines(pick, epoch, nonce, stake)
        response = {"round_id": id, "mines_count": 3, "mines_positions": board}
        response |= {"revealed_positions": picks, "amount_currency": stake, "amount_won": won}
        response["no_house_edge_multiplier"] = None if won == "0" else multiplier
        seed = {"serverSeedHashed": epoch.hash, "clientSeed": epoch.client, "nonce": nonce}
        bet = {"request": {"amount": stake, "mines_count": 3}, "response": response, "seed": seed}
        history.add(bet, "request.amount", "request.mines_count", "seed.nonce", "seed.clientSeed")
        history.checkable += [(response, key) for key in ("mines_positions", "amount_won")]
    return history


def liqd_limbo(pick):
    epochs, rounds = _rounds(pick, "limbo/liqd")
    history = _with_own_reveals(epochs, "serverSeed", {"meta": {"schema": "liqd-limbo-capture-v1"}})
    for id, epoch, nonce, stake in rounds:
        result, target, won = _limbo(pick, epoch, nonce, stake)
        values = {"nonce": nonce, "clientSeed": epoch.client, "hashedServerSeed": epoch.hash}
        values |= {"result": result, "multiplier": target if Decimal(won) else "0"}
        values |= {"betAmount": stake, "stakeWallet": stake}
        values |= {"winningAmount": won, "winningAmountWallet": won}
        history.add({"id": f"bet{id}", "params": {"target": target}} | values, *values)
    return history


def liqd_mines(pick):
    epochs, rounds = _rounds(pick, "mines/liqd")
    history = History([], journal=[])
    for number, epoch in enumerate(epochs[:-1]):
        opening = {"hashedServerSeed": epoch.hash, "clientSeed": epoch.client}
        history.journal.append({"t": "epoch", "epoch": number} | opening)
        history.checkable += [(history.journal[-1], key) for key in opening]
        for _, _, nonce, stake in (each for each in rounds if each[1] is epoch):
            board, picks, multiplier, won = _mines(pick, epoch, nonce, stake, range(1, 26))
            values = {"nonce": nonce, "clientSeed": epoch.client, "mineTiles": board}
            values |= {"multiplier": multiplier, "winningAmount": won}
            record = {"epoch": number, "mineCount": 3, "openTiles": picks, "stake": stake} | values
            history.add({"t": "bet", "rec": record}, *(f"rec.{key}" for key in values))
            history.journal.append(history.bets[-1])
        state = {"hashedServerSeed": epochs[number + 1].hash, "revealedServerSeed": epoch.seed}
        history.journal.append({"t": "rotate", "state": state | {"clientSeed": "next"}})
        history.checkable.append((history.journal[-1]["state"], "revealedServerSeed"))
    return history


def housebets_limbo(pick):
    epochs, rounds = _rounds(pick, "limbo/housebets", 1)
    history = _with_own_reveals(epochs, "revealedServerSeed", {"meta": {"game": "limbo"}})
    for _, epoch, nonce, stake in rounds:
        outcome, target, payout = _limbo(pick, epoch, nonce, stake)
        values = {"stake": stake, "outcome": outcome, "echoedTarget": target, "payout": payout}
        values |= {"nonce": nonce, "respClientSeed": epoch.client, "respHashedSeed": epoch.hash}
        values["payoutMultiplier"] = target if Decimal(payout) else "0"
        asked = {"setting": {"target": target}, "request": {"betNumber": target, "amount": stake}}
        history.add(asked | values, *values, "request.amount", "request.betNumber")
    return history


def housebets_mines(pick):
    epochs, rounds = _rounds(pick, "mines/housebets", 1)
    history = _with_own_reveals(epochs, "revealedServerSeed", {"meta": {"game": "mines"}})
    for _, epoch, nonce, stake in rounds:
        board, picks, multiplier, payout = _mines(pick, epoch, nonce, stake)
        hit = picks.pop() if payout == "0" else None
        fairness = {"hashedServerSeed": epoch.hash, "clientSeed": epoch.client, "nonce": nonce}
        game = {"active": False, "grid": 25, "mines": 3, "stake": stake, "opened": picks}
        game |= {"hit": hit, "field": board, "multiplier": multiplier, "payout": payout}
        history.add({"detail": {"response": {"game": game | {"fairness": fairness}}}})
        game = history.bets[-1]["detail"]["response"]["game"]
        history.checkable += [(game, "field"), (game, "payout"), *((fairness, k) for k in fairness)]
    return history


def stake(pick):
    epochs, rounds = _rounds(pick, "mines/stake", 1)
    history = History([], given=[epoch.seed for epoch in epochs[:-1]])
    for id, epoch, nonce, amount in rounds:
        if nonce == 1:
            board, picks, multiplier, _ = _mines(pick, epoch, nonce, amount)
            prices = [epoch.ask("multiplier", mines=3, picks=n + 1) for n in range(len(picks))]
            steps = [{"field": t, "payoutMultiplier": float(m)} for t, m in zip(picks, prices)]  # noqa: B905
            state = {"_mines": board, "minesCount": 3, "rounds": steps}
            name, paths = "mines", ["_mines", "rounds.0.payoutMultiplier"]
        else:
            roll = epoch.draw(nonce, spec="dice/stake")
            state = {"result": float(roll), "target": 49.5, "condition": "below"}
            name, paths, multiplier = "dice", ["result"], 2 * (float(roll) < 49.5)
        values = {"nonce": nonce, "clientSeed": epoch.client, "serverSeedHash": epoch.hash}
        values["payout"] = float(amount) * float(multiplier)
        values["payoutMultiplier"] = float(f"{float(multiplier):.9g}")
        key = f"state{name.title()}"
        bet = {"id": f"b{id}", "type": "casino", "gameName": name, "amount": float(amount)}
        bet |= {"currency": "ltc", "createdAt": 1_700_000_000_000 + id, key: state}
        history.add(bet | values, *values, *(f"{key}.{path}" for path in paths))
    other = {"type": "softswiss", "gameName": "Fruit", "currency": "ltc", "payoutMultiplier": 9}
    history.add(other | {"id": "s1", "amount": 1, "payout": 3})
    return history


def duel_dice(pick):
    epochs, rounds = _rounds(pick, "dice/duel")
    history = _duel(epochs, {"meta": {"schema": "duel-dice-capture-v3"}})
    for id, epoch, nonce, stake in rounds:
        roll, bet = epoch.draw(nonce), {"side": pick.choice(["over", "under"]), "target": "40.5"}
        values = {"result": int(Decimal(roll) * 100), "target": 4050}
        values["multiplier"] = f"{Decimal(epoch.ask('multiplier', **bet)):.18f}"
        values["amount_won"] = epoch.ask("payout", outcome=roll, stake=stake, **bet)
        response = _duel_response(id, epoch, nonce, stake) | values
        history.add({"request": {"amount": stake}, "response": response}, "request.amount")
        history.checkable += [(response, key) for key in response if key != "id"]
        response |= {"bet_type": bet["side"], "effective_edge": 0.1}
    return history


def duel_plinko(pick):
    epochs, rounds = _rounds(pick, "plinko/duel")
    history = _duel(epochs, {})
    for id, epoch, nonce, stake in rounds:
        level, rows = pick.randrange(3), pick.randint(8, 15)
        risk, slot = ("low", "medium", "high")[level], epoch.draw(nonce, rows=rows)
        bet = {"outcome": slot, "rows": rows, "risk": risk}
        response = _duel_response(id, epoch, nonce, stake)
        response |= {"final_slot": slot, "rows": rows, "risk_level": risk, "effective_edge": 0.1}
        response["payout_multiplier"] = epoch.ask("payout", stake="1", **bet)
        response["win_amount"] = epoch.ask("payout", stake=stake, **bet)
        request = {"amount": stake, "rows": rows, "risk": risk, "risk_level": level + 1}
        history.add({"request": request, "response": response}, "request.amount", "request.rows")
        keys = "final_slot", "rows", "payout_multiplier", "win_amount", "client_seed"
        history.checkable += [(response, key) for key in keys]
    return history


def duel_crash(pick):
    history = History([], head={"meta": {"schema": "duel-crash-capture-v3"}})
    for id in range(1, 7):
        epoch, beacon, stake = Epoch(pick, "crash/duel"), pick.randbytes(48).hex(), "0.25"
        point = epoch.ask("round", server_seed=epoch.seed, beacon=beacon)
        paid = Decimal(epoch.ask("payout", outcome=point, target="1.5", stake=stake))
        result = {"crashPoint": float(point), "amountWon": str(paid * Decimal("0.999"))}
        result |= {"serverSeed": epoch.seed, "serverSeedHash": epoch.hash}
        result["drandRandomness"] = beacon
        bet = {"roundId": id, "request": {"amount": stake, "auto_cashout": 1.5}, "result": result}
        history.add(bet, *(f"result.{key}" for key in result if key != "drandRandomness"))
    return history


def housebets_keno(pick):
    epochs, rounds = _rounds(pick, "keno/housebets", 1)
    history = _with_own_reveals(epochs, "revealedServerSeed", {"meta": {"game": "keno2"}})
    for id, epoch, nonce, stake in rounds:
        balls, spots = epoch.draw(nonce), pick.sample(range(40), pick.randint(1, 10))
        bet = {"outcome": balls, "picks": spots, "risk": "low"}
        values = {"stake": stake, "outcome": balls, "nonce": nonce}
        values |= {"respClientSeed": epoch.client, "respHashedSeed": epoch.hash}
        values["payoutMultiplier"] = epoch.ask("payout", stake="1", **bet)
        values["payout"] = epoch.ask("payout", stake=stake, **bet)
        asked = {key: {"risk": "low", "spots": spots} for key in ("setting", "request")}
        echo = {"_raw": {"game": {"id": id, "balls": balls, "payout": values["payout"]}}}
        paths = "setting.spots", "_raw.game.balls", "_raw.game.payout"
        history.add(asked | values | echo, *values, *paths)
    return history


DECK = [rank + suit for rank in [*"23456789", "10", *"JQKA"] for suit in "DHSC"]


def _numbered(cards):
    return list(map(DECK.index, cards))


def _camel(action):
    return {"same": "equal", "no_insurance": "noInsurance"}.get(action) or action.replace(
        "_or_same", "Equal"
    )


def hilo_state(start, actions, cards, multipliers):
    steps = zip(_numbered(cards), map(_camel, actions), multipliers, strict=True)
    rounds = [{"card": c, "guess": g, "payoutMultiplier": float(m)} for c, g, m in steps]
    return {"gameName": "hilo", "stateHilo": {"startCard": DECK.index(start), "rounds": rounds}}


def blackjack_state(dealer, hole, hands, before, hand_actions):
    """`before` holds the choices that come before a hand is played, which each hand may show."""
    player = [
        {"cards": _numbered(cards), "actions": ["deal", *map(_camel, before), *actions, "push"]}
        for cards, actions in zip(hands, hand_actions, strict=True)
    ]
    state = {"dealer": [{"cards": _numbered(dealer), "actions": ["deal"]}], "player": player}
    return {"gameName": "blackjack", "stateBlackjack": state | {"_hole": DECK.index(hole)}}


def poker_state(dealt, replacements, final):
    names, hands = ("initialHand", "_remaining", "playerHand"), (dealt, replacements, final)
    state = dict(zip(names, map(_numbered, hands), strict=True))
    return {"gameName": "Video Poker", "stateVideoPoker": state}


def slot_state(game, lines, spins):
    name, key = ("Tome of Life", "stateSlotsTomeOfLife")
    if game == "scarab-spin":
        name, key = "Scarab Spin", "stateSlots"
    return {"gameName": name, key: {"lines": lines, "rounds": [{"offsets": s} for s in spins]}}


def _hilo(epoch, nonce):
    bet = {"start": "8H", "actions": ["skip", "higher_or_same"]}
    with suppress(InvalidInput):  # the skip may turn an ace or a king
        cards = epoch.draw(nonce, spec="hilo/stake", **bet)
        won = epoch.ask("payout", "hilo/stake", cards=cards, stake="1", **bet)
        state = hilo_state(*bet.values(), cards, ["0.99", won])
        return state, won, ["stateHilo.rounds.0.payoutMultiplier"]
    return _slot(epoch, nonce)


def _blackjack(epoch, nonce):
    for actions in (["double"], ["insurance", "double"]):
        with suppress(InvalidInput):  # a natural ends the round at once
            dealer, hand = epoch.draw(nonce, spec="blackjack/stake", actions=actions)
            cards = [*hand[:2], *dealer[:2], *hand[2:], *dealer[2:]]
            won = epoch.ask("payout", "blackjack/stake", cards=cards, actions=actions, stake="1")
            state = blackjack_state(dealer, dealer[1], [hand], actions[:-1], [["double"]])
            return state, float(won) / (1.5 + len(actions) / 2), ["clientSeed"]
    return _slot(epoch, nonce)


def _poker(epoch, nonce):
    rest = epoch.draw(nonce, spec="poker/stake", held=[])
    dealt = epoch.draw(nonce, spec="cards/stake-poker", count=5)
    final = epoch.draw(nonce, spec="poker/stake", held=dealt[1:3])
    won = epoch.ask("payout", "poker/stake", cards=dealt + rest, held=dealt[1:3], stake="1")
    paths = [f"stateVideoPoker.{key}" for key in ("initialHand", "_remaining", "playerHand")]
    return poker_state(dealt, rest, final), won, ["clientSeed", *paths]


def _slot(epoch, nonce):
    bet = {"lines": 7, "bought": nonce % 2 == 0}
    spins = epoch.draw(nonce, spec="slot/stake", **bet)
    won = epoch.ask("payout", "slot/stake", stops=spins, stake="1", **bet)
    paths = [] if bet["bought"] else ["clientSeed", "stateSlotsTomeOfLife.rounds.0.offsets"]
    return slot_state("tome-of-life", 7, spins), won, paths


def stake_hands(pick):
    epochs, rounds = _rounds(pick, "mines/stake", 1)
    history = History([], given=[epoch.seed for epoch in epochs[:-1]])
    for id, epoch, nonce, amount in rounds:
        state, won, paths = (_hilo, _blackjack, _poker, _slot)[id % 4](epoch, nonce)
        values = {"clientSeed": epoch.client, "payout": float(amount) * float(won)}
        values["payoutMultiplier"] = float(f"{float(won):.9g}")
        bet = {"id": f"b{id}", "type": "casino", "amount": float(amount), "currency": "ltc"}
        bet |= {"nonce": nonce, "serverSeedHash": epoch.hash}
        history.add(bet | state | values, "payout", "payoutMultiplier", *paths)
    return history


MAKERS = {
    each.__name__.replace("_", "-"): each
    for each in (
        duel_limbo,
        duel_mines,
        liqd_limbo,
        liqd_mines,
        housebets_limbo,
        housebets_mines,
        stake,
        stake_hands,
        duel_dice,
        duel_plinko,
        duel_crash,
        housebets_keno,
    )
}


def forge(holder, key):
    """Changes one value to another of its kind."""
    value = holder[key]
    if isinstance(value, list):
        holder[key] = [next(each for each in range(1, 25) if each not in value), *value[1:]]
    elif isinstance(value, str) and len(value) >= 32 and "." not in value:
        holder[key] = ("1" if value[0] == "0" else "0") + value[1:]
    elif "client" in key.lower():
        holder[key] = f"{value}x"
    else:
        holder[key] = str(Decimal(value) + 1) if isinstance(value, str) else value + 1


def _flattened(entry, prefix=""):
    cells = {}
    for key, value in entry.items():
        if isinstance(value, dict):
            cells |= _flattened(value, f"{prefix}{key}.")
        else:
            cells[prefix + key] = json.dumps(value) if isinstance(value, list) else value
    return cells


def _save(pick, path, head, seeds, bets):
    bets = bets[::-1] if pick.random() < 0.3 else bets
    document = head | {"seeds": seeds, "bets": bets} if head or seeds else bets
    way = pick.choice(["compact", "indented", "wrapped", "lines", "table"])
    encoding = pick.choice(["utf-8", "utf-8-sig", "utf-16"])
    if way == "table" and document is bets:
        rows = list(map(_flattened, bets))
        with path.with_suffix(".csv").open("w", encoding=encoding, newline="") as file:
            writer = csv.DictWriter(file, list(dict.fromkeys(k for row in rows for k in row)))
            writer.writeheader()
            writer.writerows(rows)
    elif way == "lines":
        _save_lines(path, [*seeds, *bets], encoding)
    else:
        text = json.dumps({"data": document} if way == "wrapped" else document)
        text = json.dumps(document, indent=2, sort_keys=True) if way == "indented" else text
        path.with_suffix(".json").write_text(text, encoding=encoding)


def _save_lines(path, entries, encoding="utf-8"):
    lines = "".join(json.dumps(each) + "\n" for each in entries)
    path.with_suffix(".jsonl").write_text(lines, encoding=encoding)


def save(pick, history, folder):
    """Writes it as one to three files, in any order, which may overlap."""
    files, overlap = pick.randint(1, 3), pick.randint(0, 1)
    for at, name in enumerate(pick.sample("abc", files)):

        def part(entries, at=at, overlap=overlap):
            size = len(entries)
            return entries[max(size * at // files - overlap, 0) : size * (at + 1) // files]

        if history.journal:
            size = _BETS_AN_EPOCH + 2
            epochs = [history.journal[n : n + size] for n in range(0, _EPOCHS * size, size)]
            _save_lines(folder / name, [line for epoch in part(epochs) for line in epoch])
        else:
            _save(pick, folder / name, history.head, part(history.seeds), part(history.bets))
