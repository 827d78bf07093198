"""Reading the steps of a spec's `seeds` section, and the templates in them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from string import Formatter
from typing import NamedTuple

from oracle._core.document import Entry
from oracle._core.errors import quote
from oracle._rules.source.scheme import HASH_BITS, MAX_TIMES, ONCE, HashStep
from oracle._rules.source.template import (
    BINARY_COUNTS,
    CURSOR_PART,
    LATEST,
    NONCE_PART,
    CountPart,
    DigestPart,
    Part,
    SeedPart,
    Template,
)
from oracle._specs import keys

NAME = re.compile(r"[a-z][a-z0-9_]{0,39}")
MAX_STEPS = 8
_PREVIOUS = "digest"
_PLAIN_COUNTS: dict[Part, str] = {NONCE_PART: "nonce", CURSOR_PART: "cursor"}
_SUM = re.compile(r"(nonce|cursor|[0-9]{1,18})(\+(nonce|cursor)|[+-][0-9]{1,18})*")

STEPS_KEYS = keys.listed(
    keys.section(
        "message",
        key=keys.text("The HMAC's key, with fields; a step without one is a plain hash."),
        message=keys.text("What is hashed, with fields. {digest} is that of the step before."),
        hash=keys.choice(*HASH_BITS, description="sha256 by default."),
        name=keys.text("The field by which later steps take this one's digest."),
        times=keys.number("How often the step rehashes {digest}, such as 2 or cursor + 1."),
    ),
    MAX_STEPS,
    least=1,
)


class Vocabulary(NamedTuple):
    """The fields that a template may hold."""

    seeds: Mapping[str, SeedPart]
    counts: tuple[str, ...] = ()
    digests: tuple[tuple[str, int], ...] = ()
    """The names of earlier steps' digests, and their places."""

    @property
    def names(self) -> list[str]:
        return [*self.seeds, *self.counts, *dict(self.digests)]


def read_steps(entry: Entry, vocabulary: Vocabulary, usual_hash: str) -> tuple[HashStep, ...]:
    steps: list[HashStep] = []
    for each in entry:
        named = [(step.name, at) for at, step in enumerate(steps) if step.name]
        previous = [(_PREVIOUS, LATEST)] if steps else []
        known = vocabulary._replace(digests=(*named, *previous))
        step = HashStep(
            each["hash"].choice(usual_hash),
            read_template(each["key"], known) if each["key"] else None,
            read_template(each["message"], known),
            name=_name(each["name"], known),
        )
        if each["times"]:
            step = replace(step, times=_times(each["times"], step, steps, known))
        steps.append(step)
    used = {
        at - 1 if part.step == LATEST else part.step
        for at, step in enumerate(steps)
        for part in step.parts
        if isinstance(part, DigestPart)
    }
    for at, each in enumerate(list(entry)[:-1]):
        if at not in used:
            raise each.error(
                f"no later step uses the digest of step {at + 1}; the next one takes it as "
                f"{{{_PREVIOUS}}}"
            )
    return tuple(steps)


def read_template(entry: Entry, vocabulary: Vocabulary) -> Template:
    try:
        pieces = list(Formatter().parse(entry.text()))
    except ValueError:
        raise entry.error(
            f"{entry.name} has a brace without its partner; write a brace that is text twice"
        ) from None
    parts: list[Part] = []
    text = ""
    for literal, field, form, conversion in pieces:
        if literal:
            parts.append(literal.encode())
            text += literal.replace("{", "{{").replace("}", "}}")
        if field is not None:
            name = field.replace(" ", "") + (f"!{conversion}" if conversion else "")
            form = (form or "").strip()
            parts.append(part := _part(entry, name, form, vocabulary))
            name = _PLAIN_COUNTS.get(part, name)  # {nonce+0} is {nonce}
            text += f"{{{name}:{form}}}" if form else f"{{{name}}}"
    return Template(tuple(parts), text)


def _part(entry: Entry, name: str, form: str, vocabulary: Vocabulary) -> Part:
    def checked(*forms: str) -> str:
        if form and form not in forms:
            valid = " or ".join(f"{{{name}:{each}}}" for each in forms)
            raise entry.error(
                f"{{{name}}} has no form {quote(form)}; besides itself, it is {valid}"
            )
        return form or "text"

    if seed := vocabulary.seeds.get(name):
        return replace(seed, encoding="hex") if checked("bytes") == "bytes" else seed
    if (step := dict(vocabulary.digests).get(name)) is not None:
        return DigestPart(step, checked("bytes", "upper"))
    count = _count(name, vocabulary.counts)
    if count and (count.has_nonce or count.has_cursor):
        return replace(count, form=checked(*BINARY_COUNTS))
    fields = ", ".join(f"{{{each}}}" for each in vocabulary.names)
    hint = "; a further secret is declared in seeds.secrets" if NAME.fullmatch(name) else ""
    if name == _PREVIOUS:
        hint = "; the first step has no step before it"
    raise entry.error(
        f"{entry.name} cannot hold {quote(f'{{{name}}}')}: its only fields are {fields}{hint}"
    )


def _count(text: str, allowed: Sequence[str]) -> CountPart | None:
    """A sum such as nonce+1, in which no name stands twice."""
    names = re.findall("[a-z]+", text)
    if not _SUM.fullmatch(text) or len(names) != len(set(names).intersection(allowed)):
        return None
    plus = sum(map(int, re.findall("-?[0-9]+", text)))
    return CountPart("nonce" in names, "cursor" in names, plus)


def _name(entry: Entry, vocabulary: Vocabulary) -> str:
    if not entry:
        return ""
    name = entry.text()
    if not NAME.fullmatch(name):
        raise entry.error(f"{quote(name)} cannot name a step; use small letters, digits and _")
    if name in (*vocabulary.names, _PREVIOUS, "nonce", "cursor"):
        raise entry.error(f"{quote(name)} cannot name a step, as {{{name}}} has a meaning already")
    return name


def _times(
    entry: Entry, step: HashStep, earlier: Sequence[HashStep], vocabulary: Vocabulary
) -> CountPart:
    allowed = [name for name in vocabulary.counts if name == "cursor"]
    times = _count(entry.text().replace(" ", ""), allowed)
    if times is None or not (0 if times.has_cursor else 1) <= times.plus <= MAX_TIMES:
        or_cursor = ", or cursor, or a sum such as cursor + 1" if allowed else ""
        raise entry.error(f"{entry.name} must be a number from 1 to {MAX_TIMES:,}{or_cursor}")
    rehashes = any(isinstance(p, DigestPart) and p.step == LATEST for p in step.parts)
    if times != ONCE and not rehashes:
        raise entry.error(
            f"a repeated step rehashes the digest of the step before it, so it must follow one "
            f"and hold {{{_PREVIOUS}}}"
        )
    if not times.plus and HASH_BITS[step.hash] != HASH_BITS[earlier[-1].hash]:
        raise entry.error(
            f"at cursor 0 this step passes on a digest of {earlier[-1].hash}, and later gives "
            f"those of {step.hash}; a round's digests must have one width"
        )
    return times
