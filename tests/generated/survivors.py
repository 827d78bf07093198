"""The mutants of a generated spec that brute force tells from it, and what became of each."""

from collections import Counter
from fractions import Fraction
from functools import cache, partial
from random import Random

from generated.agreement import STAKES
from generated.brute.arithmetic import Rejected
from generated.brute.curves import Curve
from generated.brute.games import games_in, games_of, payout
from generated.fates import Fates, some_mutants
from generated.specs import saved
from oracle._rules.games import operations_of, seeded_operation
from oracle.api import load_spec

_SETTINGS, _ROUNDS, _BETS, _OUTCOMES = 3, 100, 8, 8


def fates_of_mutants(text, folder, most=None):
    """(how many mutants there are and what became of them, those that pass in silence).

    A fate is that of a mutant in one operation: the round or the payout.
    """
    spec, random = load_spec(saved(text, folder)), Random(text)
    questions = _Questions(text, spec)
    cases = Fates(spec, list(questions.asked))
    fates, silent = Counter(), []
    for mutation, mutant in some_mutants(spec, random, most):
        fates["mutants"] += 1
        for op in questions.operations(mutation):
            if fate := cases.of(mutation, mutant, [op], partial(questions.tell, mutant, op)):
                fates[fate] += 1
            else:
                silent.append(f"{op}: {mutation}")
    return fates, silent


class _Questions:
    """Rounds and bets, with the brute force's answers under the spec."""

    def __init__(self, text, spec):
        random, self._game = Random(text), spec.game
        self._round, self._payout = seeded_operation(spec).name, f"{spec.game}.payout"
        self.asked = {self._round: [], self._payout: []}
        for game in _some(random, games_of(text), _SETTINGS):
            asked = _rounds(game, random), _payouts(game, random) if _has_bets(spec) else ()
            for listed, more in zip(self.asked.values(), asked, strict=True):
                listed += ((game.setting, question, _answer(question, game)) for question in more)

    def operations(self, mutation):
        """Those in which the brute force reads what was changed."""
        key = mutation.path[0]
        if key not in ("pay", "multiplier", "payout", "targets"):
            yield self._round
        names_no_tiles = self._game == "mines" and key == "outcome"
        if self.asked[self._payout] and key != "seeds" and not names_no_tiles:
            yield self._payout

    def tell(self, mutant, op):
        """Whether the mutant answers one of them otherwise."""
        return _differs(games_in(mutant.document.plain()), self.asked[op])


def _has_bets(spec):
    return f"{spec.game}.payout" in operations_of(spec)


def _some(random, items, count):
    return random.sample(items, min(count or len(items), len(items)))


def _rounds(own, random):
    def play(inputs, known, game):
        source = game.source
        digest_at = partial(source.digest, inputs)
        shown = game.in_order(game.play(known if source.seeds == seeds else digest_at))
        shown = own.in_order(shown)  # a set may be given in any order
        is_lenient = game is not own and own.spec.get("arithmetic") == "either"
        if is_lenient and isinstance(own, Curve) and shown != (right := own.play(known)):
            return right if shown in own.in_doubles(known) else shown
        return shown

    seeds, rounds = own.source.seeds, [own.source.some_inputs(random) for _ in range(_ROUNDS)]
    return [partial(play, each, cache(partial(own.source.digest, each))) for each in rounds]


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
