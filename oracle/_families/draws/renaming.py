"""The keys of `outcome` with which a spec shows other values for the same picks."""

from collections.abc import Iterator
from typing import Any

from oracle._fitting.conventions import Renaming
from oracle._fitting.suspects import Settings
from oracle._rules.spec import Spec


def renaming_keys(spec: Spec, renaming: Renaming) -> Iterator[Settings]:
    outcome = spec.document["outcome"]
    if outcome["labels"]:
        texts = {str(old): str(new) for old, new in renaming.items() if str(old) != str(new)}
        labels = outcome["labels"].plain()
        if isinstance(labels, list):
            own = {leaf.text().casefold() for leaf in outcome["labels"].leaves()}
            is_named = all(isinstance(old, str) for old in renaming)
            if is_named and own.isdisjoint(new.casefold() for new in texts.values()):
                yield {("outcome", "spellings", old): new for old, new in texts.items()}
            yield {("outcome", "labels"): _relabelled(labels, texts)}
        return
    numbers = {a: b for a, b in renaming.items() if isinstance(a, int) and isinstance(b, int)}
    offsets, first = {new - old for old, new in numbers.items()}, outcome["first"].plain() or "0"
    if len(offsets) == 1 and first.isdecimal():
        yield {("outcome", "first"): str(int(first) + offsets.pop())}
    elif not spec.document["boards"] and len(renaming) == len(numbers) == _span(numbers):
        shown = [str(numbers[old]) for old in sorted(numbers)]
        yield {("outcome", "labels"): shown} | (
            {("outcome", "first"): None} if outcome["first"] else {}
        )


def _span(numbers: dict[int, int]) -> int:
    return max(numbers, default=0) - min(numbers, default=0) + 1


def _relabelled(labels: Any, texts: dict[str, str]) -> Any:
    if isinstance(labels, list):
        return [_relabelled(each, texts) for each in labels]
    return texts.get(labels, labels)
