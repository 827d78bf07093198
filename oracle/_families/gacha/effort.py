"""The work of answering a question about a banner, from sizes that no cache can change."""

from collections.abc import Hashable, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from operator import mul
from typing import Any

from oracle._diagnosis.steps import Effort
from oracle._families.gacha.cases import budgets
from oracle._families.gacha.second_model.doubles import MAX_PULLS
from oracle._families.gacha.second_model.operations import SHARERS, GachaModel
from oracle._faults.second_model import SecondModel
from oracle._fitting.suspects import Input
from oracle._rules.gacha.reach import reach
from oracle._rules.gacha.spec import GachaSpec
from oracle._vectors.model import Case

_MOST_QUICK_ITEMS = 2
_MOST_QUICK_TRIALS = 30
_MOST_QUICK_PULLS = 400
_NOT_ITEMS = ("pity", "exchange", "pulls", "start", "any")

# Steps, as measured on the built-in banners.
_QUESTION, _SEEDED_PULL = 90, 2
_LISTED_STATE, _SOLVED_STATE, _SOLUTION, _PULL_WITH_BONUSES = 8, 4, 1_000, 18
_PULLS_FOR_AN_ITEM = 200
_MODEL_STATE, _MODEL_PULL, _LIVE_STATES_IN_A_STEP, _MOST_LIVE_STATES = 30, 12, 6, 400
_JOINED_PULL, _PAIRS_IN_A_STEP = 2, 8
_PLAYED_STATE, _MEANS_TO_THE_FAR_END, _SOLVED_IN_A_STEP = 70, 4, 200


def loading_steps(spec: GachaSpec) -> int:
    return _LISTED_STATE * _states(spec)


def effort(
    spec: GachaSpec, model: SecondModel[Any] | None, op: str, input: Input, output: Any
) -> Effort | None:
    if op.startswith("seed."):
        return None
    is_seeded = op in ("gacha.trial", "gacha.sample_quantiles")
    own = _QUESTION
    if is_seeded and output:
        pulls = sum(output) // len(output) * input["trials"] if "trials" in input else output
        own += _SEEDED_PULL * pulls
    own += _joining(input, is_model=model is not None)
    if isinstance(model, GachaModel):
        return Effort(own, {"chains": sum(_followed(*size) for size in model.sizes())})
    shared: dict[Hashable, int] = {}
    for banner, items in _banners(input):
        pulls, most = input.get("pulls", output), _PULLS_FOR_AN_ITEM * items
        pulls = max(min(pulls, most), 0) if isinstance(pulls, int) else most
        solving = _SOLUTION + _SOLVED_STATE * _states(spec) * min(pulls, 100) // 100
        if spec.book.bonuses and not is_seeded:
            solving += _PULL_WITH_BONUSES * pulls
        shared[banner] = solving
    return Effort(own, shared)


def _banners(input: Input) -> list[tuple[str, int]]:
    """Each banner that must be solved for an input, as a key and the items that it wants."""
    if "copies" in input:
        return [(repr((input["banner"], input["copies"])), max(input["copies"], 0))]
    banners = [entry.get("banner") for entry in input.get("plan", [input])]
    return [(repr(banner), _items(banner)) for banner in banners]


def _joining(input: Input, *, is_model: bool) -> int:
    """The steps in which a plan's banners are joined, which no two answers share."""
    if "plan" not in input:
        return 0
    budget = max(input["pulls"], 0) + sum(max(e.get("income", 0), 0) for e in input["plan"])
    lengths = [min(budget, _PULLS_FOR_AN_ITEM * items) for _, items in _banners(input)]
    if not is_model:
        return _JOINED_PULL * len(lengths) * _PULLS_FOR_AN_ITEM * len(lengths)
    return sum(map(mul, accumulate(lengths), lengths[1:])) // _PAIRS_IN_A_STEP


def trial_effort(spec: GachaSpec, case: Case, is_model: bool) -> Effort | None:
    """A rival's banner is taken to be about as long as the spec's."""
    if case.op.startswith("seed."):
        return None
    if case.reject is not None and case.input.get("q") != "1":
        return Effort(_QUESTION)
    each = [_for_a_banner(spec, case, *banner, is_model) for banner in _banners(case.input)]
    sharers = SHARERS if is_model and case.op in budgets.OPERATIONS else 1
    shared = {work: steps // sharers for effort in each for work, steps in effort.shared.items()}
    return Effort(each[0].own + _joining(case.input, is_model=is_model), shared)


def _for_a_banner(spec: GachaSpec, case: Case, work: str, items: int, is_model: bool) -> Effort:
    output, items = case.output, max(items, 1)
    states = _states(spec) * items
    if "server_seed" in case.input:
        usual = sum(output) // max(len(output), 1) if isinstance(output, list) else output or 0
        pulls = usual * case.input.get("trials", 1)
        # The oracle keeps the draws of the rounds that it has played.
        playing = pulls * _SEEDED_PULL * spec.seeds.hashings if is_model else pulls
        met = _PLAYED_STATE * min(states, pulls) if is_model else 0
        return Effort(_QUESTION + playing, {(work, "met"): met})
    pulls = items * max(_states(spec), _PULLS_FOR_AN_ITEM)
    if case.op == "gacha.mean":
        pulls = _MEANS_TO_THE_FAR_END * int(Fraction(output))
    elif case.op == "gacha.quantile" and isinstance(output, int):
        pulls = output
    pulls = min(case.input.get("pulls", pulls), MAX_PULLS)
    if is_model:
        following = _MODEL_STATE * states + pulls * (_MODEL_PULL + states // _LIVE_STATES_IN_A_STEP)
    else:
        following = _SOLUTION + _SOLVED_STATE * states + pulls * states // _SOLVED_IN_A_STEP
        following += _PULL_WITH_BONUSES * pulls if spec.book.bonuses else 0
    return Effort(_QUESTION, {work: following})


def _followed(states: int, pulls: int) -> int:
    """The steps in which the second model has followed one banner's chain."""
    live = min(states, _MOST_LIVE_STATES)
    return _MODEL_STATE * states + pulls * (_MODEL_PULL + live // _LIVE_STATES_IN_A_STEP)


@lru_cache(maxsize=8)
def _states(spec: GachaSpec) -> int:
    return len(reach(spec.book).counters)


def cost(case: Case) -> float:
    """Roughly how long a faulty model needs for it, where 1 is the most that a search can bear."""
    if isinstance(case.output, list) and "server_seed" not in case.input:
        return min(len(case.output) / _MOST_QUICK_PULLS, 1)  # a simulator has no other cases
    if case.op in ("gacha.mean", "gacha.variance"):  # these follow a banner to its far end
        return 1 + _items(case.input.get("banner")) / 5
    trials = case.input.get("trials", 0) if "server_seed" in case.input else 0
    items = max((items for _, items in _banners(case.input)), default=0)
    return float(max(trials / _MOST_QUICK_TRIALS, items / _MOST_QUICK_ITEMS))


def _items(wanted: object) -> int:
    if not isinstance(wanted, Mapping):
        return wanted if type(wanted) is int else 0
    return sum(_items(each) for name, each in wanted.items() if name not in _NOT_ITEMS)
