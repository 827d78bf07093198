"""A start that gives some counters and leaves others out."""

from collections.abc import Mapping

from oracle._core.errors import InvalidInput
from oracle._rules.gacha.banner import Banner, read_banner
from oracle._rules.gacha.reach import reach
from oracle._rules.gacha.spec import MADE, START, GachaSpec


def read_whole_banner(spec: GachaSpec, value: object) -> Banner:
    """A banner that a user asks about, whose start must say all that matters."""
    banner = read_banner(spec, value)
    refuse_half_said(banner, value)
    return banner


def left_out(banner: Banner, value: object) -> list[str]:
    """The counts of pulls that a start leaves at their first values, though it gives another."""
    start, book = _start_of(value), banner.book
    counts = [*book.each_pull, *([MADE] if book.bonuses else [])]
    has_moved = banner.bonuses.made or banner.start != tuple(book.first_values.values())
    return [name for name in counts if name not in start] if has_moved and book.each_pull else []


def refuse_half_said(banner: Banner, value: object) -> None:
    """Refuses a start that says pulls were made, and leaves counters where no pull leaves them."""
    book, made, start = banner.book, banner.bonuses.made, _start_of(value)
    unsaid = [name for name in book.counters if name not in start]
    if not made or not unsaid:
        return
    after_a_pull = reach(book, banner.wanted).after_a_pull()
    if banner.start[1:] in after_a_pull:
        return
    own = dict(zip(book.counters, banner.start[1:], strict=True))
    mixes = (dict(zip(own, mix, strict=True)) for mix in after_a_pull)
    fitting = [mix for mix in mixes if all(mix[n] == own[n] for n in own if n in start)]
    if needed := [name for name in unsaid if any(mix[name] != own[name] for mix in fitting)]:
        values = " and ".join(f"{name} at {own[name]}" for name in needed)
        meant = (f"{name} is {book.meanings[name]}" for name in needed if name in book.meanings)
        problem = f"start.pulls is {made}, but no pull leaves {values}, so give {needed[0]} too"
        raise InvalidInput("; ".join([f"the start is only half said: {problem}", *meant]))


def _start_of(value: object) -> Mapping[str, object]:
    start = value.get(START) if isinstance(value, Mapping) else None
    return start if isinstance(start, Mapping) else {}
