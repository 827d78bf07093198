"""The one interface between the engines and a family of games.

The engines name no game. All that they know of one, beyond its rules, is in its family's toolkit.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from oracle._rules.fields import Values
from oracle._rules.operation import Answer, Operation
from oracle._rules.source.seeds import Round
from oracle._rules.spec import Family, Spec

if TYPE_CHECKING:
    from oracle._diagnosis.diff.returns import BetChange
    from oracle._diagnosis.diff.rounds import Share
    from oracle._diagnosis.steps import Effort
    from oracle._faults.fault import Fault
    from oracle._faults.probes import Word
    from oracle._faults.second_model import SecondModel
    from oracle._fitting.constants import Clues
    from oracle._fitting.conventions import Renaming
    from oracle._fitting.observation import Bin, Observation
    from oracle._fitting.suspects import Input, Settings, Suspect
    from oracle._par.book import BetBook
    from oracle._tables.model import Table
    from oracle._vectors.drafts import Draft
    from oracle._vectors.gaps import Gap
    from oracle._vectors.model import Case
    from oracle._witness.goals import Goal

S = TypeVar("S", bound=Spec)


@dataclass(frozen=True, kw_only=True)
class Toolkit(Generic[S]):
    """What a family knows about testing its specs. A part with a default suits only some."""

    # For the vectors
    drafts: Callable[[S], Iterable[Draft | Gap]]
    """The inputs that are published and, where there are too many, how many are `unasked`."""
    tables: Callable[[S], Iterable[tuple[str, Table]]]
    """The tables that are published, each with its file's name."""
    confirm: Callable[[S, Answer], None] | None = None
    """A second look at an answer before it is published, which raises if it disagrees."""
    distribution: Callable[[S, Operation, Draft], tuple[Answer, dict[str, Any]]] | None = None
    """The exact figures that a simulator's sample is held against, and its case's other keys."""

    # For the witness search
    goals: Callable[[S], Iterable[Goal]]
    """The places where a witness should land."""
    unlike: Callable[[S, S, str], Goal] | None = None
    """The goal, of this name, at which two specs show different outcomes."""

    # For faults and mutants
    model_class: Callable[[S], type[SecondModel[Any]]]
    """The second model: an implementation in small steps that calls none of the oracle's logic."""
    faults: Sequence[Fault]
    trial_effort: Callable[[S, Case, bool], Effort | None] = lambda *_: None
    """The steps in which a faulty model (or, with False, a mutant) will answer, where the sizes of
    the case do not tell. It is asked beforehand, as one answer may cost more than is allowed."""
    unlisted_picks: Callable[[S], int] = lambda _: 0
    """The picks of a round whose answer lists few of them: a whole shuffle, or a long sum."""
    composite_ops: Sequence[str] = ()
    """Operations that only combine the answers of others. A mutant's steps go to those others."""
    made_up_inputs: int
    """How many random inputs look for a rival that the cases miss."""
    probe_words: Callable[[S], Iterable[tuple[Values, Word]]] = lambda _: ()
    """Words worth putting into a digest that no goal covers, each with its round's fields."""
    has_narrow_words: Callable[[S], bool] = lambda _: False
    """Whether a mistake of one word in its whole range would show among a few thousand rounds."""
    model_share: Callable[[S, SecondModel[Any], bool, bool], tuple[Fraction, bool]] | None = None
    """The share of rounds in which a model differs, and whether every draw was counted."""
    counted: Callable[[Callable[[int], None]], AbstractContextManager[object]] = nullcontext
    """Reports the steps that the oracle took within a `with`, if the family counts them."""
    open_rounds: Callable[[S, Values], Iterable[tuple[Values, str, str]]] = lambda *_: ()
    """Rounds with these fields that no case may ask: each input, its answer, and its leeway."""

    # For the diagnosis
    parameters: Callable[[Clues[S]], Iterable[Suspect]]
    """The other constants that wrong answers suggest."""
    readings: Callable[[Clues[S]], Iterable[Suspect]] = lambda _: ()
    """The likeliest differences of code, which are read off its answers before any search."""
    estimates: Callable[[Clues[S]], Iterable[Suspect]] = lambda _: ()
    """The weights and tables that are fitted to answers which no simpler cause gives."""
    renaming_keys: Callable[[S, Renaming], Iterable[Settings]] = lambda *_: ()
    """The settings that may make a spec show these values in place of its own."""
    is_tie: Callable[[S, Case, Answer], bool]
    """Whether an answer lies where the error of a double would change it."""
    cost: Callable[[Case], float] | None = None
    """The work of answering a case by the second model, where above 1 is slow."""
    could_give: Callable[[Callable[[str, Input], Any], Observation], bool] | None = None
    """Whether a simulator's sample could come from an implementation with these exact answers."""
    binned: Callable[[Callable[[str, Input], Any], Observation], list[Bin]] | None = None
    """A simulator's sample in bins, with the chances that these exact answers give them."""
    effort: Callable[[S, SecondModel[Any] | None, str, Input, Any], Effort | None] = lambda *_: None
    """The steps in which a model, or else the oracle, gave an output, where that is unusual."""
    loading_steps: Callable[[S], int] | None = None
    """The steps in which a spec like this one is built, beyond the reading of its keys."""
    sample_rounds: int
    """How many real rounds are played to see how often a rival differs."""
    choices_in: Callable[[S, Round], Values] | None = None
    """Where the cards decide which choices are allowed: those of ordinary play in this round."""
    rival_share: Callable[[S, Fault | Spec, Sequence[int]], tuple[Fraction, bool]]
    """That share where a sample is too small (0 if unknown), and whether it is only a bound."""

    # For `diff`
    rounds_changed: Callable[[S, S], Share | None] = lambda _old, _new: None
    """The share of rounds that two specs play differently, where it can be counted."""
    keeps_rounds: Callable[[S, S], bool] = lambda _spec, _mutant: False
    """Whether a mutant is certain to play every round alike, though its key can change rounds."""
    compared_bets: Callable[[S], Iterable[Values]] = lambda _: ()
    mean_costs: Callable[[S, S], Iterable[BetChange]] = lambda _old, _new: ()
    without_constants: Callable[[S, Values], Values] = lambda _, input: input
    """An input without the values that only repeat the spec's own."""

    # For `par`
    bet_book: Callable[[S, Fraction | None], BetBook] | None = None
    """The bets of a spec that has some, as they pay at a stake or, with None, before any."""


@cache
def toolkit_of(family: Family) -> Toolkit[Any]:
    """The families stand above the engines, so this one link to them is made at run time."""
    toolkit = import_module(f"oracle._families.{family.value}.toolkit").TOOLKIT
    assert isinstance(toolkit, Toolkit)
    return toolkit
