"""The mutants of a generated spec that brute force tells from it, and what became of each."""

from collections import Counter
from fractions import Fraction
from functools import partial
from random import Random

from generated.agreement import STAKES
from generated.brute.arithmetic import Rejected
from generated.brute.curves import Curve
from generated.brute.games import games_of, payout
from generated.specs import as_yaml, saved
from oracle._faults.coverage import catches
from oracle._faults.mutants import mutations
from oracle._faults.rivals import MutantOracle
from oracle._rules.games import operations_of, seeded_operation
from oracle._suites.read import load_suite
from oracle.api import load_spec

_SETTINGS, _ROUNDS, _BETS, _OUTCOMES = 3, 100, 8, 8


def fates_of_mutants(text, folder, most=None):
    """(how many pairs of a mutant and an operation met each fate, those that pass in silence)."""
    spec = load_spec(saved(text, folder))
    suite, random = load_suite(spec), Random(text)
    questions = {seeded_operation(spec).name: [], f"{spec.game}.payout": []}
    for game in _some(random, games_of(text), _SETTINGS):
        asked = _rounds(game, random), _payouts(game, random) if _has_bets(spec) else ()
        for listed, more in zip(questions.values(), asked, strict=True):
            listed += ((game.setting, question, _answer(question, game)) for question in more)
    gaps = [gap for gap in suite.gaps if gap.kind != "unasked"]
    fates, silent = Counter(), []
    for mutation in _some(random, list(mutations(spec)), most):
        if (mutant := mutation.applied_to(spec)) is None:
            continue
        try:
            games = games_of(as_yaml(mutant.document.plain()))
            differing = [op for op, listed in questions.items() if _differs(games, listed)]
        except (LookupError, ValueError, TypeError, ArithmeticError, AssertionError, RuntimeError):
            fates["beyond the brute force"] += 1  # it knows only what generated specs say
            continue
        if spec.game == "mines" and mutation.path[0] == "outcome":
            differing = [op for op in differing if op != "mines.payout"]  # which names no tiles
        for op in differing:
            if any(catches(case, MutantOracle(mutant)) for case in suite.cases if case.op == op):
                fates["caught"] += 1
            elif any(f"'{mutation}'" in gap.text and gap.op in ("", op) for gap in gaps):
                fates["reported"] += 1
            else:
                silent.append(f"{op}: {mutation}")
    return fates, silent


def _has_bets(spec):
    return f"{spec.game}.payout" in operations_of(spec)


def _some(random, items, count):
    return random.sample(items, min(count or len(items), len(items)))


def _rounds(game, random):
    def play(inputs, game):
        return game.in_order(game.play(partial(game.source.digest, inputs)))

    return [partial(play, game.source.some_inputs(random)) for _ in range(_ROUNDS)]


def _payouts(game, random):
    def pay(bet, outcome, stake, game):
        return payout(game, bet, outcome, stake)

    for bet in _some(random, game.bets(), _BETS):
        if isinstance(game, Curve):
            unit = Fraction(1, 10 ** int(game.spec["outcome"]["decimals"]))
            near = (bet["target"] // unit * unit + step * unit for step in (-1, 0, 1, 9))
            outcomes = [outcome for outcome in near if outcome >= game.least]
        else:
            outcomes = _some(random, list(game.ideal), _OUTCOMES)
        yield from (partial(pay, bet, outcome, random.choice(STAKES)) for outcome in outcomes)


def _answer(question, game):
    try:
        return question(game)
    except Rejected:
        return None


def _differs(games, questions):
    by_setting = {repr(game.setting): game for game in games}
    return any(
        right is not None and not _is_same(_answer(question, by_setting[repr(setting)]), right)
        for setting, question, right in questions
        if repr(setting) in by_setting
    )


def _is_same(answer, right):
    """An amount that is not rounded compares within a tolerance."""
    if isinstance(answer, Fraction) and isinstance(right, Fraction):
        return abs(answer - right) <= abs(right) / 10**11
    return answer == right
