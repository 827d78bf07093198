"""What the engines need to test a game of hands or reels."""

from collections.abc import Sequence
from itertools import chain
from typing import Any, NamedTuple

from oracle._families.draws import rarity
from oracle._families.draws.renaming import renaming_keys
from oracle._families.hands import (
    baccarat_cases,
    baccarat_model,
    bet_book,
    blackjack_cases,
    blackjack_model,
    cases,
    differences,
    hilo_cases,
    hilo_model,
    poker_cases,
    poker_model,
    second_model,
    slot_book,
    slot_cases,
    slot_model,
    tables,
)
from oracle._families.hands.goals import probe_words, word_goals
from oracle._families.hands.plan import HandPlan
from oracle._families.money.parameters import is_tie
from oracle._faults.fault import Fault
from oracle._rules.hands.spec import HandSpec
from oracle._toolkit import Toolkit


class _Kit(NamedTuple):
    plan: type[HandPlan[Any]]
    model: type[second_model.HandModel]
    faults: Sequence[Fault]
    book: type[bet_book.HandBook] = bet_book.HandBook


_KITS = {
    "blackjack": _Kit(
        blackjack_cases.BlackjackPlan,
        blackjack_model.BlackjackModel,
        blackjack_model.FAULTS,
        bet_book.BlackjackBook,
    ),
    "hilo": _Kit(hilo_cases.HiloPlan, hilo_model.HiloModel, hilo_model.FAULTS, bet_book.HiloBook),
    "baccarat": _Kit(
        baccarat_cases.BaccaratPlan, baccarat_model.BaccaratModel, baccarat_model.FAULTS
    ),
    "poker": _Kit(
        poker_cases.PokerPlan, poker_model.PokerModel, poker_model.FAULTS, bet_book.BestPlayBook
    ),
    "slot": _Kit(slot_cases.SlotPlan, slot_model.SlotModel, slot_model.FAULTS, slot_book.SlotBook),
}


def plan_of(spec: HandSpec) -> HandPlan[Any]:
    return _KITS[spec.game].plan(spec)


TOOLKIT = Toolkit[HandSpec](
    drafts=lambda spec: cases.drafts(plan_of(spec)),
    tables=lambda spec: tables.published_tables(plan_of(spec)),
    goals=lambda spec: [*word_goals(spec), *plan_of(spec).goals()],
    model_class=lambda spec: _KITS[spec.game].model,
    faults=[*second_model.FAULTS, *(fault for kit in _KITS.values() for fault in kit.faults)],
    trial_effort=lambda spec, case, is_model: _KITS[spec.game].plan.trial_effort(
        spec, case, is_model
    ),
    unlisted_picks=rarity.unlisted_picks,
    made_up_inputs=40,
    model_share=rarity.measure,
    probe_words=probe_words,
    parameters=lambda clues: chain(
        differences.parameters(clues), plan_of(clues.spec).parameters(clues)
    ),
    renaming_keys=renaming_keys,
    is_tie=is_tie,
    effort=lambda spec, *answered: plan_of(spec).effort(*answered),
    sample_rounds=1_000,
    choices_in=lambda spec, round: differences.choices_in(plan_of(spec), round),
    rival_share=rarity.share,
    rounds_changed=differences.rounds_changed,
    keeps_rounds=lambda spec, mutant: plan_of(spec).keeps_rounds(mutant),
    compared_bets=lambda spec: plan_of(spec).priced() if spec.rules.has_rtp else (),
    bet_book=lambda spec, stake: _KITS[spec.game].book(plan_of(spec), stake),
)
