"""Turning a resolved document into a spec, and refusing rules that cannot work."""

import re
from collections.abc import Callable
from fractions import Fraction
from pathlib import Path
from typing import Any

from oracle._core.arithmetics import FRACTIONS
from oracle._core.errors import quote, suggest
from oracle._core.formula import Formula, parse_formula
from oracle._core.numbers import (
    input_text,
    places_of,
    read_amount,
    read_count,
    read_flag,
    read_share,
)
from oracle._core.rounding import Rounding
from oracle._specs import model
from oracle._specs.document import Entry

MAX_TILES = 144
MAX_CERTAIN_PULL = 1_000
MAX_EXCHANGE = 10_000
_MAX_PLACES = 30
_BANNER_KEYS = ("player", "exchange")


def spec_kind(document: Entry) -> str:
    """`limbo`, `mines`, `exchange` or `pity`."""
    if not document["game"]:
        from difflib import get_close_matches

        for valid in ("extends", "game"):
            for key in get_close_matches(valid, document.mapping().keys() - {valid}, n=1):
                raise document.mapping()[key].error(
                    f"unknown key {quote(key)}; the nearest is '{valid}'"
                )
        raise document.error("a spec needs 'extends' or 'game'")
    game = _one_of(document["game"], ["limbo", "mines", "gacha"])
    return _one_of(document["model"], ["exchange", "pity"]) if game == "gacha" else game


def build_spec(
    name: str, document: Entry, lineage: tuple[Path, ...], *, built_in: bool
) -> model.Spec:
    common = {
        "id": name,
        "game": document["game"].choice(),
        "title": document["title"].text() if document["title"] else name,
        "sources": tuple(source.text() for source in document["sources"]),
        "assumptions": {
            key: _assumption(entry)
            for key, entry in document["assumptions"].mapping().items()
            if entry
        },
        "seeds": _seeds(document["seeds"], needs_cursor=document["game"].choice() != "limbo"),
        "document": document,
        "lineage": lineage,
        "built_in": built_in,
    }
    return _BUILDERS[spec_kind(document)](document, common)


def _one_of(entry: Entry, valid: list[str]) -> str:
    value = entry.choice()
    if value not in valid:
        raise entry.error(f"{entry.name} cannot be {quote(value)}; {suggest(value, valid)}")
    return value


def _assumption(entry: Entry) -> model.Assumption:
    if isinstance(entry.value, str):
        return model.Assumption(entry.value, ())
    return model.Assumption(entry["text"].text(), tuple(e.choice() for e in entry["applies_to"]))


def _seeds(entry: Entry, *, needs_cursor: bool) -> model.Seeds:
    message = entry["message"].text()
    leftover = re.sub(r"\{(client_seed|nonce|cursor)\}", "", message)
    if "{" in leftover or "}" in leftover or not message.isprintable():
        raise entry["message"].error(
            "a message is printable text whose only fields are {client_seed}, {nonce} and {cursor}"
        )
    for field in ("{client_seed}", "{nonce}", "{cursor}"):
        least = int(needs_cursor or field != "{cursor}")
        if not least <= message.count(field) <= 1:
            raise entry["message"].error(f"the message must hold {field} once")
    key = entry["key"].choice("text")
    return model.Seeds(key, entry["commitment"].choice(key), message)


def _rounding(entry: Entry) -> Rounding | None:
    if not entry:
        return None
    if not entry["places"] and not entry["digits"]:
        raise entry.error(f"{entry.name} needs 'places' or 'digits'")
    return Rounding(
        entry["mode"].choice(),
        entry["places"].read(read_count, 0, _MAX_PLACES) if entry["places"] else None,
        entry["digits"].read(read_count, 1, _MAX_PLACES) if entry["digits"] else None,
    )


def _amount(entry: Entry) -> model.Amount:
    cap = entry["max"].read(read_amount) if entry["max"] else None
    if cap == 0:
        raise entry["max"].error(f"{entry['max'].name} must be above 0; write 'none' for no cap")
    return model.Amount(cap, _rounding(entry["round"]))


def _formula(entry: Entry, whole: list[str], fractional: list[str]) -> Formula:
    return entry.read(lambda text, _: parse_formula(text, whole, fractional))


def _limbo(document: Entry, common: dict[str, Any]) -> model.LimboSpec:
    decimals = document["decimals"].read(read_count, 0, 12)
    rtp = document["rtp"].read(read_share)
    edge = document["edge"].choice("formula")
    formula = _formula(document["formula"], ["w", "W"], ["u", "rtp"])
    if not {"w", "u"} & set(formula.parts()):
        raise document["formula"].error("the formula must use the draw, as w or u")

    def units(entry: Entry) -> int:
        value: Fraction = entry.read(read_amount) * 10**decimals
        if value.denominator != 1 or not 0 < value < 10**30:
            raise entry.error(f"{entry.name} must be above 0, with at most {decimals} decimals")
        return value.numerator

    lowest = units(document["min"])
    highest = units(document["max"]) if document["max"] else None
    if lowest < 10**decimals:
        raise document["min"].error("min must be at least 1")
    if highest is not None and highest <= lowest:
        raise document["max"].error("max must be above min")

    targets = document["targets"]
    step = targets["step"].read(read_amount)
    if step == 0 or places_of(step) is None:
        raise targets["step"].error("targets.step must be a decimal above 0")
    # Outside the clamps a target always wins or never does, and RTP ÷ target is not its chance.
    worth = (rtp if edge == "comparison" else Fraction(1)) / 10**decimals
    target_min, target_max = targets["min"].read(read_amount), targets["max"].read(read_amount)
    if highest is not None:
        target_max = min(target_max, highest * worth)
    target_max = target_max // step * step
    if target_min <= max(lowest * worth, 1) or target_min % step:
        raise targets["min"].error(
            f"targets.min must be a multiple of {input_text(step)}, and above min"
        )
    if not target_min <= target_max <= 10**15:
        raise targets["max"].error("targets.max must be from targets.min to 10^15, as must max")
    return model.LimboSpec(
        **common,
        rtp=rtp,
        draw=_draw(document["draw"]),
        arithmetic=document["arithmetic"].choice(),
        formula=formula,
        decimals=decimals,
        min=lowest,
        max=highest,
        edge=edge,
        target_min=target_min,
        target_max=target_max,
        target_step=step,
        payout=_amount(document["payout"]),
    )


def _draw(entry: Entry) -> model.Draw:
    bits = entry["bits"].read(read_count, 8, 64)
    words = 1 << bits
    skip, modulo = entry["skip_from"], entry["modulo"]
    skip_from = skip.read(read_count, words // 2, words) if skip else words
    return model.Draw(bits, skip_from, modulo.read(read_count, 2, skip_from) if modulo else words)


def _mines(document: Entry, common: dict[str, Any]) -> model.MinesSpec:
    boards = tuple(dict.fromkeys(b.read(read_count, 2, MAX_TILES) for b in document["boards"]))
    if not boards:
        raise document["boards"].error("boards is missing")
    per_pick = document["multiplier"]["per_pick"]
    first_tile = document["first_tile"]
    return model.MinesSpec(
        **common,
        rtp=document["rtp"].read(read_share),
        boards=boards,
        first_tile=first_tile.read(read_count, 0, 1) if first_tile else 0,
        layout=_layout(document["layout"], max(boards)),
        chance_rounding=_rounding(per_pick["chance"]),
        running_rounding=_rounding(per_pick["running"]),
        multiplier=_amount(document["multiplier"]),
        payout=_amount(document["payout"]),
        pays_rounded_multiplier=document["payout"]["multiplier"].choice("unrounded") == "rounded",
    )


def _layout(entry: Entry, tiles: int) -> model.Layout:
    words = 1 << model.WORD_BITS

    def checked(key: str, variables: list[str], valid: Callable[[int], range]) -> Formula:
        formula = _formula(entry[key], variables, [])
        value = formula.compile(FRACTIONS, ["w", "n"], {"W": Fraction(words)})
        for n in range(2, tiles + 1):
            for w in (0, words - 1):
                try:
                    result = int(value((Fraction(w), Fraction(n))))
                except ZeroDivisionError:
                    raise entry[key].error(f"{key} divides by zero at n = {n}") from None
                if result not in valid(n):
                    raise entry[key].error(
                        f"{key} gives {quote(result)} at n = {n}; "
                        f"it must be from {valid(n)[0]:,} to {valid(n)[-1]:,}"
                    )
        return formula

    accept_below = None
    if entry["accept_below"]:
        accept_below = checked("accept_below", ["n", "W"], lambda _: range(words // 2, words + 1))
    index = checked("index", ["w", "n", "W"], range)
    return model.Layout(entry["words"].choice(), accept_below, index, entry["selection"].choice())


def _currency(entry: Entry) -> model.Currency | None:
    if not entry:
        return None
    per_pull = entry["per_pull"].read(read_amount)
    if per_pull == 0:
        raise entry["per_pull"].error("currency.per_pull must be above 0")
    return model.Currency(entry["name"].text(), per_pull)


def _exchange(document: Entry, common: dict[str, Any]) -> model.ExchangeSpec:
    items = [name for name, entry in document["items"].mapping().items() if entry]
    for name in items:
        if name in _BANNER_KEYS or not re.fullmatch(r"[a-z][a-z0-9_]*", name):
            raise document["items"][name].error(f"{quote(name)} cannot name a kind of item")

    def known(entry: Entry) -> dict[str, Entry]:
        for name, child in entry.mapping().items():
            if child and name not in items:
                raise child.error(f"unknown kind of item {quote(name)}; {suggest(name, items)}")
        return {name: child for name, child in entry.mapping().items() if child}

    def bands(changes: Entry, base: Entry) -> dict[str, model.Band]:
        merged = changes.over(base) if known(changes) else base
        result = {
            name: model.Band(
                merged[name]["rate"].read(read_share, zero=True),
                merged[name]["featured"].read(read_share, zero=True),
                merged[name]["duplicates"].read(read_flag),
            )
            for name in items
        }
        if sum(band.rate for band in result.values()) > 1:
            raise merged.error("the rates add up to more than 100%")
        return result

    def player(entry: Entry) -> model.Player:
        base = entry["items"].over(document["items"]) if entry["items"] else document["items"]
        later = {name: bands(e, base) for name, e in known(entry["once_complete"]).items()}
        return model.Player(bands(entry["items"], document["items"]), later)

    players = {name: player(e) for name, e in document["players"].mapping().items() if e}
    if not items or not players:
        raise document.error("an exchange banner needs at least one kind of item and one player")
    return model.ExchangeSpec(
        **common,
        currency=_currency(document["currency"]),
        items=tuple(items),
        players=players,
        exchange=document["exchange"].read(read_count, 1, MAX_EXCHANGE),
    )


def _pity(document: Entry, common: dict[str, Any]) -> model.PitySpec:
    certain = document["certain"].read(read_count, 1, MAX_CERTAIN_PULL)
    raised = document["first_raised"]
    return model.PitySpec(
        **common,
        currency=_currency(document["currency"]),
        base=document["base"].read(read_share, zero=True),
        first_raised=raised.read(read_count, 1, certain) if raised else certain,
        step=document["step"].read(read_share, zero=True) if raised else Fraction(0),
        certain=certain,
        wanted=document["wanted"].read(read_share),
        guarantee=document["guarantee"].read(read_flag),
    )


_BUILDERS: dict[str, Callable[[Entry, dict[str, Any]], model.Spec]] = {
    "limbo": _limbo,
    "mines": _mines,
    "exchange": _exchange,
    "pity": _pity,
}
