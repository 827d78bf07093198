"""Finding the keys that have no effect: those that no reader read, and those that one set aside."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from oracle._core.document import Entry, Usage
from oracle._rules.games import play_of
from oracle._rules.spec import Spec

_UNREAD = "nothing else in this spec uses it"
_READ_ELSEWHERE = ("id", "extends", "assumptions", "publish")
"""Keys that are read before a spec is built or after it."""


class IdleKey(NamedTuple):
    """A key that has no effect. All of its texts are in one file."""

    entry: Entry
    reason: str

    def __str__(self) -> str:
        return f"{self.entry.place}: {self.entry.name} has no effect: {self.reason}"


def idle_keys(spec: Spec, usage: Usage) -> Iterator[IdleKey]:
    """The idle keys of a spec that has just been built, while `usage` is still recorded."""
    document = spec.document
    if (stakes := document["publish"]["stakes"]) and (play := play_of(spec)) and not play.has_bets:
        stakes.has_no_effect("this spec has no bets")
    read = usage.read | {id(leaf) for key in _READ_ELSEWHERE for leaf in document[key].leaves()}

    def reason(leaf: Entry) -> str | None:
        return usage.reasons.get(id(leaf), None if id(leaf) in read else _UNREAD)

    def within(entry: Entry) -> Iterator[IdleKey]:
        leaves = list(entry.leaves())
        verdicts = {(reason(leaf), leaf.file) for leaf in leaves}
        if not any(why for why, _ in verdicts):
            return
        (why, file), *others = verdicts
        is_one_key = not entry.mapping() or len(leaves) > 1
        if why and not others and file == entry.file and is_one_key:
            yield IdleKey(entry, why)
        else:
            for child in entry.children():
                yield from within(child)

    yield from within(document)
    pay = document.mapping().get("pay")
    if pay is not None and not pay and (play := play_of(spec)) and play.has_bets:
        yield IdleKey(pay, "a curve with targets has bets; for rounds only, write targets: none")


def without(document: Entry, entries: Iterable[Entry]) -> Entry:
    """The document less these keys, and less the sections that hold nothing else."""
    gone = {id(entry): entry for entry in entries}  # held, so that no id is used again

    def pruned(entry: Entry) -> Entry:
        if not entry.mapping():
            return entry
        kept = {}
        for key, child in entry.mapping().items():
            rest = pruned(child)
            if id(child) not in gone and (rest.mapping() or not child.mapping()):
                kept[key] = rest
        return replace(entry, value=kept)

    return pruned(document)
