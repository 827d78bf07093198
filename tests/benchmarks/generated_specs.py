"""Specs that nobody wrote: the oracle and the second model against brute force, and their work.

The file has another name than its benchmark, so that it does not hide the package `generated`.
"""

import os
import signal
import sys
import time
from collections import Counter, defaultdict
from contextlib import suppress
from functools import partial
from itertools import product
from pathlib import Path
from random import Random

from click.testing import CliRunner
from measure import Figure

from oracle._cli.main import cli
from oracle._faults.closing import Closing
from oracle._faults.second_model import Rejected
from oracle._rules.fields import make_fields
from oracle._rules.games import operations_of
from oracle._rules.hands.spec import HandSpec
from oracle._toolkit import toolkit_of
from oracle._vectors.cases import CaseSet
from oracle.api import OracleError, evaluate, load_spec

sys.path.append(str(Path(__file__).parents[1]))

MOST_SECONDS = 10


def generated(folder):
    """GENERATED_SEEDS, as in `0:3000`, chooses the casino specs."""
    from generated.agreement import Comparison
    from generated.specs import family_of_seed, spec_from_seed

    counts, slowest = defaultdict(Counter), 0
    for seed in range(*map(int, os.environ.get("GENERATED_SEEDS", "0:3000").split(":"))):
        comparison = Comparison(spec_from_seed(seed), folder).run()
        for disagreement in comparison.disagreements:
            print(f"spec_from_seed({seed}): {disagreement}", flush=True)
        counts[family_of_seed(seed)].update(
            specs=1, answers=comparison.compared.total(), differing=len(comparison.disagreements)
        )
        slowest = max(slowest, comparison.slowest)
    yield from _agreement(counts)
    yield Figure("the slowest load, answer, table or audit", slowest, " s", at_most=MOST_SECONDS)


def generated_hands(folder):
    """GENERATED_SEEDS, as in `0:300`, chooses the card games and slots: two for each seed."""
    from generated.hand_odds import OddsComparison
    from generated.hands import unusual_from_seed, variant_from_seed

    counts, slowest = defaultdict(Counter), 0
    seeds = range(*map(int, os.environ.get("GENERATED_SEEDS", "0:300").split(":")))
    for seed, make in product(seeds, (variant_from_seed, unusual_from_seed)):
        comparison = OddsComparison(make(seed), folder).run()
        for disagreement in comparison.disagreements:
            print(f"{make.__name__}({seed}): {disagreement}", flush=True)
        counts[comparison.game].update(
            specs=1, answers=comparison.compared.total(), differing=len(comparison.disagreements)
        )
        slowest = max(slowest, comparison.slowest)
    yield from _agreement(counts)
    yield Figure("the slowest load, return, table or sheet", slowest, " s", at_most=MOST_SECONDS)


def _agreement(counts):
    for family, count in counts.items():
        what = f"{family}: {count['specs']:,} specs and {count['answers']:,} answers"
        what += f", of which {count['differing']:,} differ; agreeing"
        yield Figure(what, 100 - 100 * count["differing"] / count["answers"], "%", at_least=100)


def generated_banners(folder):
    """GENERATED_SEEDS, as in `0:600`, chooses them. A tenth are also made large."""
    from generated import banner_checks, budget_checks
    from oracle._core.errors import OracleError

    seeds = range(*map(int, os.environ.get("GENERATED_SEEDS", "0:600").split(":")))
    differing = in_plans = slowest = 0
    for seed in seeds:
        found = banner_checks.disagreements(seed, folder)
        in_budgets = budget_checks.disagreements(seed, folder)
        differing, in_plans = differing + bool(found), in_plans + bool(in_budgets)
        found += in_budgets
        if seed % 10 == 0:
            for _, job in banner_checks.large_jobs(seed, folder):
                start = time.process_time()
                with suppress(OracleError):
                    job()
                slowest = max(slowest, time.process_time() - start)
        for each in found:
            print(f"banner {seed}: {each}", flush=True)
    agreeing = 100 - 100 * differing / len(seeds)
    yield Figure(f"{len(seeds):,} banners; agreeing", agreeing, "%", at_least=100)
    what = f"{len(seeds):,} each of plans, counts of copies and goals of any few items; agreeing"
    yield Figure(what, 100 - 100 * in_plans / len(seeds), "%", at_least=100)
    yield Figure("the slowest job on a large banner", slowest, " s", at_most=MOST_SECONDS)


def limits(folder):
    """LIMITS, as in `deck,mines`, chooses specs by the start of their names."""
    from generated.limits import AT_THE_LIMITS
    from generated.specs import saved

    wanted = tuple(os.environ.get("LIMITS", "").split(","))
    for name in (name for name in AT_THE_LIMITS if name.startswith(wanted)):
        seconds, refusals = {}, {}
        for what, work in _work(saved(AT_THE_LIMITS[name], folder)):
            start = time.process_time()
            if refusal := _within_time(work):
                refusals.setdefault(refusal, what)
            seconds[what] = max(seconds.get(what, 0), time.process_time() - start)
        slow = [what for what in seconds if seconds[what] > max(seconds.values()) / 2]
        yield Figure(
            f"{name}: {', '.join(slow)}", max(seconds.values()), " s", at_most=MOST_SECONDS
        )
        yield from (f"    {what}: {refusal}" for refusal, what in refusals.items())


def _work(path):
    """Loading the spec, each operation of the oracle and of the second model, each table, and the
    two halves of a first `check`."""
    loaded, planned = [], []
    yield "load", lambda: loaded.append(load_spec(path))
    for spec in loaded:
        model, random = toolkit_of(spec.family).model_class(spec)(spec), Random(0)
        choosers = [random.randint, max, lambda low, high: (low + high) // 2]
        for (name, operation), choose in product(operations_of(spec).items(), choosers):
            input, answers = make_fields(choose, spec, operation.fields), []
            yield name, partial(_answer, spec, name, input, answers)
            if answers:
                yield f"second {name}", partial(model.answer, name, input)
        for command in _commands(spec):
            yield " ".join(command), partial(_command, *command, "--spec", path)
        yield "making the cases", partial(_plan, spec, planned)
    for cases in planned:
        yield "trying the rivals", partial(_close, cases)


def _plan(spec, planned):
    planned.append(CaseSet(spec))


def _close(cases):
    closing = Closing(cases.spec, cases.read())
    closing.run()
    assert not (ours := [gap.text for gap in closing.gaps if gap.kind == "our-error"]), ours


def _commands(spec):
    if isinstance(spec, HandSpec):
        cells = "--wins" if spec.game == "slot" else "--cells"
        return [["table"], ["table", cells], ["par"], ["par", "--stake", "1"]]
    options = [[], ["--stake", "1"], ["--cells"], ["--outcomes"]] if spec.pay else [[]]
    if spec.game == "mines":
        options = [[], ["--by-tile"]]
    return [["table", spec.game, *option] for option in options]


def _answer(spec, name, input, answers):
    answers.append(evaluate(spec, name, input))


def _command(*arguments):
    result = CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False)
    if result.exit_code:
        raise OracleError(result.stderr.strip())


class _Stopped(BaseException):
    """The work took too long. Nothing in the product catches this."""


def _within_time(work):
    """Does the work, or stops it after too long. Gives the reason if it is refused."""

    def stop(*_):
        raise _Stopped

    signal.signal(signal.SIGPROF, stop)
    signal.setitimer(signal.ITIMER_PROF, MOST_SECONDS + 1)
    try:
        work()
    except (OracleError, Rejected) as refusal:
        return str(refusal)
    except _Stopped:
        return "stopped"
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    return None
