"""The report for a terminal, in the page's order, with the verdict as its first and last line."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from textwrap import shorten, wrap
from typing import NamedTuple

from oracle._audit.document import Document
from oracle._audit.reports import wording
from oracle._core.errors import counted, printable

_ROWS, _COLUMNS = 24, 100
_BAR_WIDTH = 20
_MARKS = {"proved": "#", "settled": "=", "wrong": "X", "unchecked": "-"}
_FOLDED = "--show all prints what is left out here, and --html FILE writes it as a page."
_ESSENTIAL = (
    "get",
    "money",
    "scheme",
    "inputs",
    "history",
    "unchecked",
    "notes",
    "games",
    "totals",
    "readings",
)
"""The passages that get the screen's room first, and are all whole if something is wrong."""
_BACKGROUND = ("asides", "checked", "assumptions")


class _Passage(NamedTuple):
    """A part of the report, whole and as it is printed where the screen has no room for that."""

    whole: Sequence[str]
    folded: Sequence[str]


def text_lines(report: Document, most: int) -> list[str]:
    """The report, with at most `most` of each list. With sys.maxsize, nothing is folded."""
    passages = _passages(report, most)
    whole = _lines(passages, set(passages))
    if most == sys.maxsize or _rows(whole) <= _ROWS:
        return whole
    opened = set(_ESSENTIAL) if report["exit_status"] else set()
    for name in _ESSENTIAL + _BACKGROUND:
        if _rows(_lines(passages, opened | {name})) <= _ROWS:
            opened.add(name)
    return _lines(passages, opened)


def _passages(report: Document, most: int) -> dict[str, _Passage]:
    def fixed(*lines: str) -> _Passage:
        return _Passage(lines, lines)

    def listed(heading: str, lines: Sequence[str], noun: str) -> _Passage:
        return _Passage(_section(heading, _first(lines, most, noun)), _one_line(heading, lines))

    def background(heading: str, lines: Iterable[str]) -> _Passage:
        return _Passage(_section(heading, lines), [])

    asides = _first(wording.history_notes(report), most, "note")
    scheme = report["identification"]
    return {
        "verdict": fixed(f"{report['word']}. {wording.meaning(report)}"),
        "get": _to_get(report, most),
        "bar": fixed(_bar(report["proof"])),
        "money": _money(report),
        "scheme": _Passage(scheme, [_cut(line) for line in scheme[:1]]),
        "history": listed("History", wording.history_lines(report), "finding"),
        "faults": fixed(*_faults(report, most)),
        "fits": fixed(*_section("What would fit", _fits(report))),
        "unchecked": listed("Not checked", wording.unchecked_lines(report), "reason"),
        "notes": listed("Notes", wording.note_lines(report), "note"),
        "asides": background("Notes on the history", asides),
        "games": _games(report, most),
        "totals": background("Totals", _totals(report)),
        "checked": background("Checked", wording.checked_lines(report)),
        "readings": background("How it was read", report["readings"]),
        "assumptions": background("Assumptions relied on", wording.assumption_lines(report)),
        "inputs": _inputs(report, most),
        "summary": fixed(report["summary"]),
    }


def _lines(passages: dict[str, _Passage], opened: set[str]) -> list[str]:
    shown = [each.whole if name in opened else each.folded for name, each in passages.items()]
    lines = [line for passage in shown for line in passage]
    if shown != [each.whole for each in passages.values()]:
        lines.insert(-1, _FOLDED)
    return lines


def _rows(lines: Iterable[str]) -> int:
    """How many rows of the screen the lines take, as a terminal wraps the long ones."""
    return sum(1 + (len(printable(line)) - 1) // _COLUMNS for line in lines)


def _section(heading: str, lines: Iterable[str]) -> list[str]:
    indented = [f"  {line}" for line in lines]
    return [heading, *indented] if indented else []


def _first(lines: Sequence[str], most: int, noun: str) -> list[str]:
    return [*lines[:most], *_more(len(lines) - most, noun)]


def _more(count: int, noun: str) -> list[str]:
    if count <= 0:
        return []
    return [f"... and {counted(count, f'more {noun}')}; --show all prints each."]


def _one_line(heading: str, lines: Sequence[str]) -> list[str]:
    if len(lines) > 1:
        heading += f" (1 of {len(lines):,})"
    return [_cut(f"{heading}: {line}") for line in lines[:1]]


def _cut(line: str) -> str:
    return shorten(printable(line), _COLUMNS, placeholder=" ...")


def _wrapped(sentence: str) -> list[str]:
    return wrap(printable(sentence), _COLUMNS, subsequent_indent="  ", break_on_hyphens=False)


def _table(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


def _to_get(report: Document, most: int) -> _Passage:
    steps = wording.next_steps(report)
    whole: list[str] = []
    for sentence, commitments in steps:
        whole += _wrapped(sentence)
        whole += (f"  commitment {each}" for each in commitments[:most])
        whole += (f"  {line}" for line in _more(len(commitments) - most, "commitment"))
    folded = [line for sentence, _ in steps[:2] for line in _wrapped(sentence)]
    return _Passage(whole, [*folded, *_more(len(steps) - 2, "thing")])


def _bar(proof: Document) -> str:
    """Each kind of bet that occurs has a mark, however rare it is."""
    total = sum(proof.values()) or 1
    widths = {kind: max(_BAR_WIDTH * n // total, min(n, 1)) for kind, n in proof.items()}
    widths[max(widths, key=widths.__getitem__)] += _BAR_WIDTH - sum(widths.values())
    marks = "".join(_MARKS[kind] * widths[kind] for kind in _MARKS)
    counts = ", ".join(f"{proof[kind]:,} {kind}" for kind in _MARKS)
    return f"[{marks}] {counts}" if any(proof.values()) else counts


def _money(report: Document) -> _Passage:
    balances = wording.balances(report)
    heading = f"Won or lost, {wording.balance_scope(report)}"
    in_short = _wrapped(f"{heading}: {', '.join(net for net, _ in balances)}")
    return _Passage(_section(heading, _table(balances)), in_short if balances else [])


def _faults(report: Document, most: int) -> Iterator[str]:
    wrong = [
        f"{bet['where']}: {wording.wrong_value(value)}"
        for bet in report["wrong_bets"][:most]
        for value in bet["values"]
    ]
    yield from wrong[:most]
    yield from _more(sum(each["wrong"] for each in report["values"]) - most, "wrong value")
    yield from wording.unreadable_lines(report)[:most]
    yield from _more(report["unreadable_count"] - most, "unreadable row")


def _fits(report: Document) -> Iterator[str]:
    for fit in report["fits"]:
        yield wording.fit_sentence(fit)
        if fit["yaml"]:
            yield "As a file for --spec, which --write-spec FILE saves:"
            yield from (f"  {line}" for line in fit["yaml"].splitlines())


def _games(report: Document, most: int) -> _Passage:
    lines = [f"{each['spec']}: {wording.proof_counts(each['proof'])}" for each in report["games"]]
    names = [each["spec"] for each in report["games"]]
    if others := report["other_games"]:
        lines.append(wording.other_games(report))
        names.append(f"and {len(others):,} that we do not cover" if names else lines[-1])
        if most == sys.maxsize:
            lines += (f"  {each['game']}: {counted(each['bets'], 'bet')}" for each in others)
    in_short = _wrapped(f"Games: {', '.join(names)}") if names else []
    if len(in_short) > 3:
        in_short = [
            f"Games: {len(report['games']):,} that we cover, {len(others):,} that we do not"
        ]
    return _Passage(_section("Games", lines), in_short)


def _totals(report: Document) -> list[str]:
    if not report["totals"]:
        return []
    rows = [wording.TOTALS_HEADINGS, *wording.totals_rows(report)]
    return [*_table(rows), *wording.luck_lines(report)]


def _inputs(report: Document, most: int) -> _Passage:
    made = f"Audited by odds-oracle {report['oracle_version']}"
    if report["dates"]:
        made += f"; the bets are from {wording.dates(report['dates'])}"
    files = [f"{each['sha256'] or wording.NO_DIGEST}  {each['name']}" for each in report["inputs"]]
    return _Passage([*_section("SHA-256 of the inputs", _first(files, most, "file")), made], [made])
