"""No mutant that brute force tells from its spec passes in silence."""

from fractions import Fraction

import pytest

from generated import fates, hand_survivors
from generated.hands import variant_from_seed
from generated.specs import saved, spec_from_seed
from generated.survivors import fates_of_mutants
from oracle._faults import closing, probes
from oracle._faults.coverage import catches
from oracle._faults.mutants import mutations
from oracle._faults.rivals import Meter, MutantOracle
from oracle._faults.seed_search import Lead
from oracle._faults.trial import Trials
from oracle._rules.games import seeded_operation
from oracle._specs.variant import variant
from oracle._vectors.cases import CaseSet
from oracle.api import load_spec


@pytest.mark.parametrize("seed", [0])
def test_each_mutant_that_differs_is_caught_or_reported(tmp_path, seed):
    met, silent = fates_of_mutants(spec_from_seed(seed), tmp_path, most=25)
    assert silent == []
    assert met["caught"] >= 5


def test_each_mutant_of_a_hilo_that_differs_is_caught_or_reported(tmp_path):
    met, silent = hand_survivors.fates_of_mutants(variant_from_seed(1), tmp_path, most=10)
    assert silent == []
    assert met["caught"] >= 5


def test_a_mutant_that_nothing_catches_or_names_is_found(tmp_path, monkeypatch):
    monkeypatch.setattr(fates, "catches", lambda case, rival: False)
    monkeypatch.setattr(fates, "close_gaps", lambda cases, report: None)
    met, silent = fates_of_mutants(spec_from_seed(2), tmp_path, most=5)
    assert silent
    assert "caught" not in met


def test_caps_do_not_hide_the_default_rtp_of_a_mines_from_its_planned_cases(tmp_path):
    text = "extends: mines/stake\nboards: [5]\npublish: none\nmultiplier: {max: 2}\n"
    assert planned_cases_catch(tmp_path, text, {"rtp": "0.98"})


def planned_cases_catch(tmp_path, text, change):
    spec = load_spec(saved(text, tmp_path))
    mutant = MutantOracle(variant(spec, change))
    cases = fates.QuickCases(spec, [f"{spec.game}.payout"]).read()
    return any(catches(case, mutant) for case in cases if case.reject is None)


def test_a_rounding_that_the_rules_lack_shows_where_most_prices_are_whole(tmp_path):
    rounding = {"payout": {"round": {"mode": "floor", "places": 8}}}
    assert planned_cases_catch(tmp_path, spec_from_seed(26), rounding)


def closed_for(names, seed, op, tmp_path, monkeypatch):
    """The closing of a generated spec's cases in one operation, against these mutants alone."""
    spec = load_spec(saved(spec_from_seed(seed), tmp_path))
    chosen = [each for each in mutations(spec) if str(each) in names]
    assert len(chosen) == len(names)
    monkeypatch.setattr(closing, "mutations", lambda _: chosen)
    monkeypatch.setattr(closing, "faults_of", lambda _: [])
    closed = closing.Closing(spec, fates.QuickCases(spec, [op]).read())
    closed.run()
    return closed


def test_a_skip_at_a_later_step_gets_a_case_on_a_board_of_four(tmp_path, monkeypatch):
    name = "draw.accept_below: W - W % n is added"
    closed = closed_for([name], 363, "mines.layout", tmp_path, monkeypatch)
    assert [draft.op for draft in closed.drafts] == ["mines.layout"]


def test_rows_that_need_two_copies_of_a_label_have_payout_cases(tmp_path):
    spec = load_spec(saved(spec_from_seed(288), tmp_path))
    cases = fates.QuickCases(spec, ["lucky.payout"]).read()
    asked = [case for case in cases if case.reject is None and case.input.get("drawn") == 2]
    paid = {round(float(case.output), 2) for case in asked if case.input["stake"] == "1"}
    assert paid >= {5.12, 50, 12, 0.5, 3.29}  # the double nearest 3.3 is below it


def test_what_shows_only_in_open_rounds_is_reported(tmp_path, monkeypatch):
    """One round in a hundred shows ×90,000,000 exactly, where doubles may show a tenth less."""
    names = "max: 1000000 is added", "arithmetic: either becomes binary64"
    [gap] = closed_for(names, 41, "rocket.round", tmp_path, monkeypatch).gaps
    assert gap.text.startswith(f"mutant '{names[0]}' would pass; it shows in rounds that")


@pytest.mark.parametrize(
    ("seed", "name"),
    [
        (478, "arithmetic: binary64 becomes exact"),  # 0.07 × 2, rounded up to two digits
        (532, "payout.round.places: 2 becomes 3"),  # only below 1, where `digits` is finer
        (653, "draw.bits: 8 becomes 9"),  # only where two keys of a sort are equal
        (833, "draw.bits: 8 becomes 9"),
        (1084, "draw.bits: 8 becomes 7"),
        (1287, "rtp: 97% becomes 98%"),  # in the payout, only at three targets of fifteen
        (1303, "rtp: 96.5% becomes 96.6%"),  # most cells round both defaults alike
    ],
)
def test_a_mutant_that_shows_seldom_is_caught(tmp_path, monkeypatch, seed, name):
    def only_it(spec):
        return [each for each in mutations(spec) if str(each) == name]

    for module in (fates, closing):
        monkeypatch.setattr(module, "mutations", only_it)
    monkeypatch.setattr(closing, "faults_of", lambda _: [])
    met, silent = fates_of_mutants(spec_from_seed(seed), tmp_path)
    assert silent == []
    assert met["caught"] + met["caught by an added case"] >= 1


def test_what_shows_in_few_of_many_open_rounds_is_reported(tmp_path, monkeypatch):
    """Nearly every round is open, and there are only seven outcomes."""
    name = "outcome.instant: 101 is added"
    [gap] = closed_for([name], 1805, "limbo.round", tmp_path, monkeypatch).gaps
    assert gap.text.startswith(f"mutant '{name}' would pass")


def test_open_rounds_take_the_default_of_a_field_that_is_left_out(tmp_path):
    field = "fields: {mode: {one_of: {calm: {edge: 1}, wild: {edge: 9}}, default: calm}}\n"
    text = field + spec_from_seed(41).replace("formula: ", "formula: 0 * edge + ", 1)
    spec = load_spec(saved(text, tmp_path))
    bare, named = (list(probes.left_open(spec, each)) for each in ({}, {"mode": "calm"}))
    assert bare
    assert [case.output for case in bare] == [case.output for case in named]


def test_an_error_in_the_search_for_seeds_is_a_gap_and_no_crash(tmp_path, monkeypatch):
    monkeypatch.setattr(closing.SeedSearch, "quickly", lambda _, rival, __: Lead(rival, {}, 0))
    monkeypatch.setattr(closing.SeedSearch, "by_hashing", lambda *_: 1 / 0)
    [gap] = closed_for(["draw.bits: 8 becomes 7"], 1084, "lucky.round", tmp_path, monkeypatch).gaps
    assert gap.kind == "our-error"
    assert gap.text.endswith("mutant 'draw.bits: 8 becomes 7' (ZeroDivisionError)")


@pytest.mark.parametrize(
    ("text", "op"),
    [
        ("extends: dice/stake\npayout: {round: {mode: floor, places: 2, digits: 15}}", "dice"),
        ("extends: mines/stake\nboards: [25]\npayout: {round: {mode: floor, places: 2}}", "mines"),
    ],
)
def test_stakes_that_a_house_may_refuse_are_flagged_and_not_in_the_core(tmp_path, text, op):
    cases = fates.QuickCases(load_spec(saved(text, tmp_path)), [f"{op}.payout"]).read()
    for case in (case for case in cases if case.reject is None):
        stake = Fraction(case.input["stake"])
        assert stake < 10**10 or "large-amount" in case.flags
        if "default" in case.flags and case.tier == "core":
            assert (stake * 10**8).denominator == 1


def test_a_hilo_from_three_decks_is_given_three_of_one_card(tmp_path):
    text = "extends: hilo/stake\noutcome: {copies: 3}\ndraw: {selection: remove}\n"
    assert planned_cases_catch(tmp_path, text, {"outcome": {"copies": "2"}})


def test_a_round_pays_for_the_whole_shoe_that_it_shuffles(tmp_path):
    def steps(selection):
        shoe = f"outcome: {{copies: 8}}\ndraw: {{selection: {selection}}}\n"
        spec = load_spec(saved(f"extends: baccarat/stake\n{shoe}", tmp_path, selection))
        seeds = {"server_seed": "a", "client_seed": "a", "nonce": "1"}
        case = probes.answered(spec, "baccarat.round", seeds)
        meter = Meter(Trials(spec, [case]))
        meter.spend_on(case)
        return meter.spent

    assert steps("swap-from-end") > 30 * steps("remove")


def test_a_mutant_that_empties_a_list_of_words_is_no_spec(tmp_path):
    spec = load_spec(saved(spec_from_seed(1464), tmp_path))
    [emptying] = (each for each in mutations(spec) if str(each) == "draw.at.#1: is left out")
    assert emptying.applied_to(spec) is None


def test_no_key_of_another_game_is_listed_as_untried(tmp_path, monkeypatch):
    spec = load_spec(saved("extends: mines/stake\nboards: [5]\npublish: none\n", tmp_path))
    monkeypatch.setattr(closing, "ALLOWANCE", 1)
    closed = closing.Closing(spec, fates.QuickCases(spec, ["mines.payout"]).read())
    closed.run()
    [untried] = (gap.text for gap in closed.gaps if gap.kind == "untried")
    assert "'draw.byte_order: little-endian is added'" in untried
    assert not any(f"'{key}" in untried for key in ("batch", "bonus", "pay.", "outcome.instant"))


@pytest.mark.parametrize("name", ["mines/stake", "limbo/stake", "keno/stake", "gacha/blue-archive"])
def test_a_mutation_without_a_place_makes_no_spec(name):
    spec = load_spec(name)
    misplaced = [each for each in mutations(spec) if not each.has_a_place_in(spec)]
    assert misplaced
    assert not any(each.applied_to(spec) for each in misplaced)


@pytest.mark.parametrize("seed", [101, 103, 104])
def test_the_quick_cases_are_among_those_that_a_user_gets(tmp_path, seed):
    """Else the benchmark would count a mutant as caught by a case that nobody is asked."""
    spec = load_spec(saved(spec_from_seed(seed), tmp_path))
    quick = fates.QuickCases(spec, [seeded_operation(spec).name, f"{spec.game}.payout"]).read()
    whole = {case.id: case for case in CaseSet(spec).read()}
    assert quick
    assert [case.id for case in quick if whole.get(case.id) != case] == []


def test_brute_force_judges_a_curve_that_has_lost_its_draw_or_its_minimum(tmp_path, monkeypatch):
    """An instant crash then shows the least of the formula, which here is the minimum too."""
    lost = "draw: is left out", "min: is left out"
    monkeypatch.setattr(fates, "mutations", lambda s: (m for m in mutations(s) if str(m) in lost))
    met, silent = fates_of_mutants(spec_from_seed(61), tmp_path)
    assert silent == []
    assert met["mutants"] == 2
    assert set(met) == {"mutants", "caught", "alike"}
