"""The report as JSON, which report.schema.json describes."""

from collections.abc import Iterator
from contextlib import suppress
from decimal import ROUND_CEILING, ROUND_FLOOR, Context, Decimal
from fractions import Fraction
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypeAlias

from oracle._audit.activity import Balance
from oracle._audit.findings import Findings, Place, Rows, impersonal
from oracle._audit.game import game_of
from oracle._audit.ledger import Total
from oracle._audit.luck.wagers import Bounds
from oracle._audit.results import Results
from oracle._audit.verdict import Verdict, is_complete, needs_of
from oracle._core.numbers import decimal_text

Document: TypeAlias = dict[str, Any]

_FORMAT = 1
_CHANCE_DIGITS = 6


def document_of(results: Results, verdict: Verdict) -> Document:
    findings = results.overall()
    has_files = len(results.files) > 1
    totals, luck = results.ledger.totals()

    def place(at: Place) -> Document:
        return at._asdict() | {"where": at.describe(has_files)}

    def rows(found: Rows) -> Document:
        return {"count": found.count, "where": found.describe(has_files)}

    return {
        "format": _FORMAT,
        "oracle_version": version("odds-oracle"),
        "verdict": verdict.name,
        "exit_status": verdict.exit_status,
        "summary": verdict.sentence,
        "word": verdict.word,
        "complete": is_complete(results, findings),
        "to_get": [{"what": what, "commitments": list(each)} for what, each in needs_of(findings)],
        "proof": _proof(findings),
        "balances": list(_balances(results)),
        "history": [
            {"kind": kind, "severity": severity.value, "text": impersonal(text)}
            | {"where": at.describe(has_files) if at else None}
            for kind, severity, text, at, _ in findings.history
        ],
        "dates": _dates(results),
        "inputs": [
            {"name": str(path), "holds": holds, "sha256": _sha256(path)}
            for holds, path in results.inputs
        ],
        "other_games": [
            {"game": impersonal(game), "bets": bets}
            for game, bets in results.activity.other_games.most_common()
        ],
        "bets": _counts(findings) | {"duplicates": results.duplicates},
        "files": [
            {"name": name, "format": format, "bets": bets, "problem": problem}
            for name, format, bets, problem, _ in results.files
        ],
        "games": [
            {"game": spec.game, "spec": spec.id, "proof": _proof(each)} | _counts(each)
            for spec, each in results.of_specs()
        ],
        "values": [
            {"field": name, "right": findings.right[name], "wrong": findings.wrong[name]}
            for name in findings.right + findings.wrong
        ],
        "wrong_bets": [
            place(at) | {"spec": spec, "values": [v._asdict() for v in values], "command": command}
            for at, spec, values, command in findings.kept
        ],
        "unreadable": [place(at) | {"reason": why} for at, why in findings.unreadable],
        "unreadable_count": findings.unreadable_count,
        "bets_not_checked": [
            {"reason": impersonal(why)} | rows(each)
            for why, each in findings.unchecked_bets.items()
        ],
        "values_not_checked": [
            {"field": name, "reason": why} | rows(each)
            for (name, why), each in findings.unchecked.items()
        ],
        "unread": list(results.unread),
        "identification": list(results.identification),
        "fits": [each._asdict() for each in results.fits],
        "readings": [*results.readings, *_precisions(results)],
        "nonces": {"repeated": results.nonces.repeated, "missing": results.nonces.missing},
        "totals": list(map(_total, totals)),
        "luck": [each._asdict() | {"chance": _chance(each.chance)} for each in luck],
        "assumptions": list(_assumptions(results)),
        "notes": [
            *results.nonces.notes(has_files),
            *(f"{each.describe(has_files)}: {text}" for text, each in findings.remarks.items()),
            *results.notes,
        ],
    }


def _precisions(results: Results) -> Iterator[str]:
    """Each says in which games it applies, unless that is all of them."""
    every = {spec.game for spec, _ in results.of_specs()}
    for (name, way), games in results.precisions.items():
        where = f" in {', '.join(sorted(games))}" if games != every else ""
        yield f"{name}{where} is compared {way}."


def _counts(findings: Findings) -> Document:
    return {
        "total": findings.bets,
        "right": findings.right_bets,
        "wrong": findings.wrong_bets,
        "not_checked": findings.not_checked,
    }


def _proof(findings: Findings) -> Document:
    counts = {"proved": findings.proved, "settled": findings.settled, "wrong": findings.wrong_bets}
    return counts | {"unchecked": findings.bets - sum(counts.values())}


def _balances(results: Results) -> Iterator[Document]:
    accounts, others = dict(results.ledger.by_currency()), results.activity.balances
    for currency in sorted({*accounts, *others}, key=lambda each: each or ""):
        own, other = accounts.get(currency, {}).values(), others.get(currency, Balance())
        staked = sum((each.staked.value for each in own), other.staked.value)
        paid = sum((each.paid.value for each in own), other.paid.value)
        amounts = {"staked": staked, "paid": paid, "net": paid - staked}
        bets = other.bets + sum(each.bets for each in own)
        yield {"currency": currency, "bets": bets} | {
            n: decimal_text(v) for n, v in amounts.items()
        }


def _dates(results: Results) -> Document | None:
    first, last = results.activity.first, results.activity.last
    if not (first and last):
        return None
    return {"first": f"{first:%Y-%m-%dT%H:%M:%SZ}", "last": f"{last:%Y-%m-%dT%H:%M:%SZ}"}


def _sha256(path: Path) -> str | None:
    """None for a pipe, which can be read only once, and for a file that cannot be read."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                digest = sha256()
                while block := file.read(1 << 20):
                    digest.update(block)
                return digest.hexdigest()
    return None


def _total(total: Total) -> Document:
    spelt = {k: decimal_text(v) for k, v in total._asdict().items() if isinstance(v, Fraction)}
    return (
        total._asdict()
        | spelt
        | {
            "return": decimal_text(total.paid / total.staked) if total.staked else None,
            "chance": _chance(total.chance) if total.chance else None,
        }
    )


def _chance(bounds: Bounds) -> Document:
    """Each bound is rounded outwards."""
    low, high = (
        Context(_CHANCE_DIGITS, rounding).create_decimal(Decimal(bound))
        for bound, rounding in zip(bounds, (ROUND_FLOOR, ROUND_CEILING), strict=True)
    )
    return {"low": decimal_text(low), "high": decimal_text(high)}


def _assumptions(results: Results) -> Iterator[Document]:
    for spec, findings in results.of_specs():
        behind = game_of(spec).assumptions(findings.right + findings.wrong)
        yield from ({"spec": spec.id, "name": n, "text": text} for n, text in behind.items())
