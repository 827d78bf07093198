"""Holding the oracle and the second model against the brute force, on one generated spec."""

import json
import re
import time
from collections import Counter
from contextlib import contextmanager
from fractions import Fraction
from functools import partial
from itertools import product
from random import Random
from types import SimpleNamespace

from click.testing import CliRunner

from generated.brute.arithmetic import Rejected, decimal_text
from generated.brute.curves import Curve
from generated.brute.games import amounts, games_of, ideal_amounts, mean, payout
from generated.specs import saved
from oracle import api
from oracle._cli.main import cli
from oracle._faults import second_model
from oracle._rules.games import operations_of
from oracle._toolkit import toolkit_of

REJECTED = "rejected"
STAKES = [Fraction(stake) for stake in ("1", "1.15", "0.01000311", "33.3", "1000", "0.07")]
_PUBLISHED = Fraction(1, 10**28)
"""The oracle prints 30 digits."""
_DOUBLE = Fraction(1, 10**14)


class Tally:
    """One spec with its second model, and the record of what was compared under it."""

    def __init__(self, text, folder):
        self.disagreements, self.compared, self.slowest = [], Counter(), 0.0
        self.path = saved(text, folder)
        with self._timed():
            self.spec = api.load_spec(self.path)
        self.model = toolkit_of(self.spec.family).model_class(self.spec)(self.spec)

    @contextmanager
    def _timed(self):
        start = time.process_time()
        yield
        self.slowest = max(self.slowest, time.process_time() - start)

    def _hold(self, kind, holds, details):
        self.compared[kind] += 1
        if not holds:
            self.disagreements.append(f"{kind}: {details}")


class Comparison(Tally):
    """One spec, asked the same questions in each way. `disagreements` says where answers differ."""

    def __init__(self, text, folder):
        super().__init__(text, folder)
        self.random, self.folder = Random(text), folder
        self.operations = operations_of(self.spec)
        self.games = games_of(text)
        self.has_bets = f"{self.spec.game}.payout" in self.operations
        self.tolerance = _DOUBLE if self.games[0].money.doubles else _PUBLISHED
        source = self.games[0].source
        self.digest = source.digest(source.some_inputs(self.random), 0)

    def run(self):
        self.compare_operations()
        self._tables()
        if self.has_bets:
            self._audit()
        return self

    def compare_operations(self):
        self._seeds()
        for game in self._some(self.games, 3):
            self._rounds(game)
            if self.has_bets:
                for bet in self._some(game.bets(), 5):
                    self._bet(game, bet)

    def _some(self, items, count):
        return self.random.sample(items, min(count, len(items)))

    def _same(self, kind, where, got, right, tolerance=None):
        holds = _is_near(got, right, self.tolerance if tolerance is None else tolerance)
        self._hold(kind, holds, f"{where} gives {_shown(got)}, not {_shown(right)}")

    def _ask(self, op, inputs, right, *, tolerance=None, tidy=lambda answer: answer):
        """Ask the oracle and the second model, if the spec has the operation."""
        name = op if "." in op else f"{self.spec.game}.{op}"
        if name not in self.operations:
            return
        fields = {field.name for field in self.operations[name].fields}
        inputs = {key: _spelt(value) for key, value in inputs.items() if key in fields}
        try:
            right = right()
        except Rejected:
            right = REJECTED
        ways = {"oracle": partial(api.evaluate, self.spec), "second model": self.model.answer}
        for who, answer in ways.items():
            try:
                with self._timed():
                    got = answer(name, inputs)
                got = got if op.startswith("seed") else tidy(_read(got))
            except (api.InvalidInput, second_model.Rejected):
                got = REJECTED
            self._same(f"{op} of the {who}", inputs, got, right, tolerance)

    # Operations

    def _seeds(self):
        source = self.games[0].source
        inputs, cursor = source.some_inputs(self.random), 3 * source.has_cursor
        secret = {"server_seed": inputs[source.secret_field]} if source.is_shared else {}
        self._ask("seed.commit", inputs | secret, lambda: source.commitment(inputs))
        self._ask("seed.digest", inputs | {"cursor": cursor}, lambda: source.digest(inputs, cursor))

    def _rounds(self, game):
        ask = partial(self._ask, tolerance=0, tidy=game.in_order)
        for _ in range(5):
            inputs = game.source.some_inputs(self.random)
            play = partial(game.play, partial(game.source.digest, inputs))
            ask("layout" if self.spec.game == "mines" else "round", inputs | game.setting, play)
        for start in ("0" * 13, "f" * 13, "8" + "0" * 12):
            digest = start + self.random.randbytes(64).hex()[: len(self.digest) - 13]
            play = partial(game.play, partial(_only_digest, digest))
            ask("from_digest", {"digest": digest} | game.setting, play)

    def _bet(self, game, bet):
        if self.spec.game == "mines":
            return self._mines_bet(game, bet)
        inputs = game.setting | bet
        if isinstance(game, Curve):
            edge = Fraction(1, 10 ** int(game.spec["outcome"]["decimals"]))
            near = [bet["target"] // edge * edge + step * edge for step in (-1, 0, 1, 9)]
            outcomes = [outcome for outcome in near if outcome >= game.least]
        else:
            outcomes = self._some(list(game.ideal), 3)
        for outcome in outcomes:
            stake = self.random.choice(STAKES)
            given = inputs | {
                "outcome": _as_shown(game, outcome),
                "multiplier": outcome,
                "stake": stake,
            }
            self._ask("payout", given, partial(payout, game, bet, outcome, stake))
            self._ask("multiplier", given, partial(_multiplier, game, bet, outcome))
        if not isinstance(game, Curve) or game.win_chance(bet) is not None:
            self._ask("win_chance", inputs, lambda: game.price(bet) and game.win_chance(bet))
            self._ask("rtp", inputs, lambda: mean(ideal_amounts(game, bet)))

    def _mines_bet(self, game, bet):
        stake = self.random.choice(STAKES)
        inputs = game.setting | {"picks": len(bet["picks"]), "stake": stake}
        self._ask("survival", inputs, lambda: game.price(bet) and game.win_chance(bet))
        self._ask("multiplier", inputs, lambda: game.money.multiplier(game.price(bet)))
        self._ask("payout", inputs, lambda: game.money.payout(game.price(bet), stake))

    # Tables

    def _table(self, game, *options):
        arguments = ["table", self.spec.game, *options, "--spec", self.path, "--format", "json"]
        for name, value in game.setting.items():
            arguments += [f"--{name}", value]
        with self._timed():
            result = CliRunner().invoke(cli, list(map(str, arguments)))
        where = f"table {' '.join(map(str, options))} {game.setting}"
        self._hold("table", result.exit_code == 0, f"{where}: {result.exception!r} {result.output}")
        return json.loads(result.stdout)["rows"] if result.exit_code == 0 else []

    def _tables(self):
        game, stake = self.random.choice(self.games), self.random.choice(STAKES)
        if self.spec.game == "mines":
            self._mines_tables(game, stake)
        elif isinstance(game, Curve):
            self._curve_tables(game, stake)
        else:
            self._draw_tables(game, stake)

    def _true(self, game, row, column, figure):
        """Hold a row's true figure, or its bounds, against `figure` of the true chances."""
        low, high = (row.get(column, row.get(f"{column}_{end}")) for end in ("low", "high"))
        if not game.has_true_odds(self.digest):
            self._hold("unknown true odds", low is None, f"{row} states what is not known")
        elif game.true and None not in game.true:
            right, slack = figure(game.true), 1 + self.tolerance
            holds = low is not None and Fraction(low) / slack <= right <= Fraction(high) * slack
            self._hold(column, holds, f"{row} does not hold {_shown(right)}")

    def _returns(self, game, bet, row, stake):
        def chance_of_payout(paid):
            return 1 - paid[0]

        def true(figure):
            return lambda chances: figure(amounts(game, bet, chances))

        where = f"{bet} in {row}"
        if ideal := ideal_amounts(game, bet):
            self._same("win_chance", where, _read(row["win_chance"]), chance_of_payout(ideal))
            self._same("return", where, _read(row["return"]), mean(ideal))
            at_stake = mean(ideal_amounts(game, bet, stake)) / stake
            self._same("return_at_stake", where, _read(row["return_at_stake"]), at_stake)
        self._true(game, row, "true_return", true(mean))
        if isinstance(game, Curve):
            self._true(game, row, "true_win_chance", true(chance_of_payout))

    def _curve_tables(self, game, stake):
        is_limbo = self.spec.game == "limbo"
        if self.has_bets:
            bets = self._some(game.bets(), 3)
            options = [part for bet in bets for part in ("--target", decimal_text(bet["target"]))]
            table = self._table(game, *["targets"] * is_limbo, *options, "--stake", _spelt(stake))
            for row in table:
                self._returns(game, {"target": Fraction(row["target"])}, row, stake)
            return
        for row in self._table(game, *["buckets"] * is_limbo):
            low, high = Fraction(row["low"]), Fraction(row["high"] or 10**30)
            if not is_limbo and (chance := game.chance_from(low)) is not None:
                self._same("chance_from_low", row, _read(row["chance_from_low"]), chance)
            self._true(game, row, "true_chance", partial(_chance_between, low, high))

    def _draw_tables(self, game, stake):
        if game.candidates.kind not in ("list", "set"):
            round_only = ["--outcomes"] * self.has_bets
            for row in self._table(_without_risk(game), *round_only):
                value = _read(row["value"])
                self._same("chance", row, _read(row["chance"]), game.ideal.get(value, 0))
                self._true(game, row, "true_chance", lambda true, value=value: true.get(value, 0))
        bets = _offered(game) if self.has_bets else []
        if not bets:
            return
        for row in self._some(self._table(game, "--stake", _spelt(stake)), 4):
            for bet in self._bets_of(row, bets):
                self._returns(game, bet, row, stake)
        if not game.backs and not isinstance(game.result(bets[0], next(iter(game.ideal))), tuple):
            for row in self._some(self._table(game, "--cells"), 4):
                for bet in self._bets_of(row, bets):
                    chance = partial(_chance_of_result, game, bet, _read(row["result"]))
                    self._same(
                        "cell's chance", f"{bet} in {row}", _read(row["chance"]), chance(game.ideal)
                    )
                    self._true(game, row, "true_chance", chance)

    def _bets_of(self, row, bets):
        """Some of the bets that a table's row stands for. A count stands for any list so long."""

        def fits(value, cell):
            if not isinstance(value, tuple):
                return value == _read(cell)
            if isinstance(cell, int):
                return len(value) == cell
            return value == _read(re.split("[, ]+", cell))

        found = [bet for bet in bets if all(fits(bet[name], row[name]) for name in bet)]
        return self._some(found, 4)

    def _mines_tables(self, game, stake):
        for row in self._table(game, "--stake", _spelt(stake)):
            bet = next(bet for bet in game.bets() if len(bet["picks"]) == row["picks"])
            self._same("survival", row, _read(row["survival"]), game.win_chance(bet))
            at_stake = mean(ideal_amounts(game, bet, stake)) / stake
            self._same("return_at_stake", row, _read(row["return_at_stake"]), at_stake)
        if game.has_true_odds(self.digest) and game.picker.selection != "redraw" and game.true:
            for row in self._table(game, "--by-tile"):
                self._true(game, row, "true_mine_chance", partial(_chance_of_tile, row["tile"]))

    # The audit

    def _audit(self):
        played = self._history()
        if not played:
            return
        totals = self._totals(played)
        if totals is None:
            return
        reordered = self._totals(played[::-1])
        self._hold("audit's order", totals == reordered, f"{totals} and {reordered}")
        staked, paid = (sum(row[name] for *_, row in played) for name in ("stake", "payout"))
        self._same("audit's staked", "it", _read(totals["staked"]), staked)
        self._same("audit's paid", "it", _read(totals["paid"]), paid, _DOUBLE)
        ideal = [ideal_amounts(game, bet, row["stake"]) for game, bet, row in played]
        if all(ideal):
            self._same(
                "audit's expected",
                "it",
                _read(totals["expected"]),
                sum(map(mean, ideal)),
                Fraction(1, 10**9),
            )
        draws = {"ideal": ideal}
        if all(
            game.has_true_odds(self.digest) and game.true and None not in game.true
            for game, *_ in played
        ):
            draws["true"] = [
                amounts(game, bet, game.true, row["stake"]) for game, bet, row in played
            ]
        for name, bets in draws.items():
            if totals["chance"] and all(bets):
                low, high = (Fraction(totals["chance"][end]) for end in ("low", "high"))
                exact = _chance_of_at_most(paid, bets)
                details = f"{totals['chance']} does not hold {float(exact)}"
                self._hold(f"audit's {name} chance", low <= exact <= high, details)

    def _history(self):
        """A few bets, each played several times and paid rightly: its game, itself and its row."""
        kinds = [
            (game, bet, self.random.choice(STAKES[:2]))
            for game in self._some(self.games, 2)
            for bet in _offered(game, self._some(game.bets(), 2))
        ]
        played = []
        for game, bet, stake in self.random.choices(kinds, k=8) if kinds else []:
            inputs = game.source.some_inputs(self.random)
            try:
                outcome = game.play(partial(game.source.digest, inputs))
            except Rejected:
                continue
            row = (
                inputs | game.setting | bet | {"outcome": _as_shown(game, outcome), "stake": stake}
            )
            played.append((game, bet, row | {"payout": payout(game, bet, outcome, stake)}))
        return played

    def _totals(self, played):
        path = self.folder / "bets.jsonl"
        rows = [{key: _spelt(value) for key, value in row.items()} for *_, row in played]
        for row in rows:
            if "/" in str(row["payout"]) or len(str(row["payout"])) > 24:
                row["payout"] = repr(float(Fraction(row["payout"])))
        path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
        with self._timed():
            report = api.audit([path], spec=[self.path])
        totals = report.data["totals"]
        is_right = report.exit_status == 0 and [each["bets"] for each in totals] == [len(rows)]
        details = (
            f"{report.summary} {report.data['wrong_bets'][:1]} {report.data['unreadable'][:1]}"
        )
        self._hold("audit's verdict", is_right, details)
        return totals[0] if is_right else None


def _only_digest(digest, cursor):
    if cursor:
        raise Rejected
    return digest


def _without_risk(game):
    """The game as `--outcomes` takes it, without the one generated field that is the bet's."""
    setting = {name: value for name, value in game.setting.items() if name != "risk"}
    return SimpleNamespace(setting=setting)


def _offered(game, bets=None):
    offered = []
    for bet in game.bets() if bets is None else bets:
        try:
            if isinstance(game, Curve) or not game.backs or game.price(bet):
                offered.append(bet)
        except Rejected:
            continue
    return offered


def _multiplier(game, bet, outcome):
    won = game.price(bet) if game.backs else game.settle(bet, outcome)
    return game.money.multiplier(won) if won else 0


def _chance_between(low, high, chances):
    return sum(chance for shown, chance in chances.items() if low <= shown < high)


def _chance_of_result(game, bet, result, chances):
    return sum(chance for shown, chance in chances.items() if game.result(bet, shown) == result)


def _chance_of_tile(tile, chances):
    return sum(chance for mines, chance in chances.items() if tile in mines)


def _chance_of_at_most(paid, bets):
    totals = {0: 1}
    for chances in bets:
        longer = Counter()
        for (total, before), (amount, chance) in product(totals.items(), chances.items()):
            if total + amount <= paid:
                longer[total + amount] += before * chance
        totals = longer
    return sum(totals.values())


def _as_shown(game, outcome):
    if isinstance(outcome, Fraction) and "decimals" in game.spec["outcome"]:
        return f"{float(outcome):.{game.spec['outcome']['decimals']}f}"
    return outcome


def _spelt(value):
    """A value as the protocol spells it."""
    if isinstance(value, tuple):
        return list(map(_spelt, value))
    if not isinstance(value, Fraction):
        return value
    if value.denominator == 1:
        return int(value)
    return decimal_text(value) if 10**60 % value.denominator == 0 else str(value)


def _read(answer):
    if isinstance(answer, list | tuple):
        return tuple(map(_read, answer))
    if answer is None or isinstance(answer, bool) or re.match("[a-z]", str(answer)):
        return answer
    return Fraction(answer)


def _is_near(got, right, tolerance):
    if isinstance(got, Fraction) and isinstance(right, Fraction | int):
        return abs(got - right) <= tolerance * abs(right)
    return got == right


def _shown(value):
    if isinstance(value, tuple):
        return f"[{', '.join(map(_shown, value))}]"
    return f"{float(value):.17g}" if isinstance(value, Fraction) else str(value)
