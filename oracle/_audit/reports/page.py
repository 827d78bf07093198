"""The report as one page to send to a casino or a regulator, with nothing to run or to fetch."""

from collections.abc import Iterable, Iterator, Sequence
from importlib.resources import files

from oracle._audit.document import Document
from oracle._audit.ledger import Ledger
from oracle._audit.reports import wording
from oracle._audit.reports.chart import chart
from oracle._core.errors import counted
from oracle._harness.reports.markup import Markup, page, tag

_TITLE = "Audit of recorded bets"
_MOST_UNFOLDED = 5
_MOST_NOTES = 1_000
_TONES = {"PASSED": "passed", "FAILED": "failed"}
_KINDS = {
    "proved": "The outcome follows from the seeds.",
    "settled": "The amounts are right; the outcome is not proved.",
    "wrong": "A value breaks the rules or the seeds.",
    "unchecked": "Nothing is claimed of these.",
}
_METHOD = (
    "An audit works out outcomes again from their revealed seeds, and payouts from the game's "
    "rules, which a spec states. It can show that rounds follow from their seeds, but not that the "
    "seeds were chosen fairly, nor that these files are the ones that the site gave out."
)


def html_report(report: Document, ledger: Ledger) -> bytes:
    body = tag(
        "body",
        tag("header", *_first_screen(report)),
        *_part("Findings", _findings(report)),
        *_part("Games", _games(report)),
        *_part("Balance over time", _charts(ledger)),
        *_part("What was audited", _provenance(report)),
    )
    return page(_TITLE, body, (files(__package__) / "page.css").read_text(encoding="utf-8"))


def _first_screen(report: Document) -> Iterator[Markup]:
    scope = counted(report["bets"]["total"], "bet")
    if report["dates"]:
        scope += f", {wording.dates(report['dates'])}"
    yield tag("h1", _TITLE)
    yield _aside(scope)
    yield tag(
        "div",
        tag("p", tag("strong", report["word"]), wording.meaning(report), class_="meaning"),
        tag("p", report["summary"], class_="summary"),
        *_next_steps(report),
        class_=f"verdict {_TONES.get(report['word'], 'in-doubt')}",
    )
    yield from _bar(report["proof"])
    if balances := wording.balances(report):
        cards = (tag("li", tag("b", net), tag("small", detail)) for net, detail in balances)
        yield tag("h2", "Won or lost, ", tag("small", wording.balance_scope(report)))
        yield tag("ul", *cards, class_="cards balances")


def _next_steps(report: Document) -> Iterator[Markup]:
    for sentence, commitments in wording.next_steps(report):
        yield tag("p", sentence, class_="next-step")
        if commitments:
            heading = f"The commitments whose seeds to ask for ({len(commitments):,})"
            yield _fold(heading, tag("ul", *(tag("li", tag("code", c)) for c in commitments)))


def _bar(proof: Document) -> Iterator[Markup]:
    shares = (tag("span", class_=k, style=f"flex-grow: {proof[k]}") for k in _KINDS if proof[k])
    yield tag("div", *shares, class_="bar", role="img", aria_label=wording.proof_counts(proof))
    keys = (
        tag("li", tag("span", class_=kind), tag("b", f"{proof[kind]:,} {kind}"), tag("small", text))
        for kind, text in _KINDS.items()
    )
    yield tag("ul", *keys, class_="cards key")


def _findings(report: Document) -> Iterator[Markup]:
    yield from (tag("p", sentence) for sentence in report["identification"])
    yield from _listed("The history of the seeds and bets", wording.history_lines(report))
    yield from _wrong_bets(report)
    yield from _listed("Rows that cannot be read", wording.unreadable_lines(report))
    yield from _unlisted(report["unreadable_count"] - len(report["unreadable"]))
    if report["fits"]:
        yield tag("h3", "What would fit")
    for fit in report["fits"]:
        yield tag("p", wording.fit_sentence(fit))
        yield from (tag("pre", line) for line in (fit["yaml"] or "").splitlines())
    yield from _listed("Not checked", wording.unchecked_lines(report))
    yield from _listed("Notes", wording.note_lines(report))
    notes = wording.history_notes(report)
    yield from _folded_list("Notes on the history, which accuse nobody", notes[:_MOST_NOTES])
    if len(notes) > _MOST_NOTES:
        yield _aside(f"The JSON report has all {len(notes):,} of these notes.")


def _wrong_bets(report: Document) -> Iterator[Markup]:
    if cards := list(map(_wrong_bet, report["wrong_bets"])):
        yield tag("h3", f"Wrong bets ({report['bets']['wrong']:,})")
        if any(bet["command"] for bet in report["wrong_bets"]):
            yield _aside("The command under a bet works out its right values.")
        yield from cards[:_MOST_UNFOLDED]
    if rest := cards[_MOST_UNFOLDED:]:
        yield _fold(counted(len(rest), "more wrong bet"), *rest)
    yield from _unlisted(report["bets"]["wrong"] - len(cards))


def _wrong_bet(bet: Document) -> Markup:
    parts = [
        tag("h4", f"{bet['where']}, under {bet['spec']}" if bet["spec"] else bet["where"]),
        tag("ul", *(tag("li", wording.wrong_value(value)) for value in bet["values"])),
    ]
    if bet["command"]:
        parts.append(tag("pre", bet["command"]))
    return tag("article", *parts, class_="wrong-bet")


def _games(report: Document) -> Iterator[Markup]:
    if report["games"]:
        rows = ([g["spec"], *(f"{g['proof'][k]:,}" for k in _KINDS)] for g in report["games"])
        yield _table(["game and spec", *_KINDS], rows)
    if report["other_games"]:
        rows = ([each["game"], f"{each['bets']:,}"] for each in report["other_games"])
        yield _fold(wording.other_games(report), _table(["game", "bets"], rows))
    if report["totals"]:
        yield _fold(
            "Money and luck in each game",
            _table(wording.TOTALS_HEADINGS, wording.totals_rows(report), "totals"),
            *map(_aside, wording.luck_lines(report)),
        )


def _charts(ledger: Ledger) -> Iterator[Markup]:
    """The chart of the currency with the most bets, and the others folded."""
    figures = []
    for currency, accounts in ledger.by_currency():
        if priced := {game: each for game, each in accounts.items() if each.is_priced}:
            title = f"The balance in {currency}" if currency else "The balance"
            caption = (
                f"{title} after each bet (solid) and its expectation (dashed). It takes in only "
                f"{', '.join(priced)}."
            )
            figure = tag("figure", chart(list(priced.values()), title), tag("figcaption", caption))
            figures.append((sum(each.bets for each in priced.values()), figure))
    drawn = [figure for _, figure in sorted(figures, key=lambda each: -each[0])]
    yield from drawn[:1]
    if drawn[1:]:
        yield _fold(f"Other currencies ({len(drawn) - 1:,})", *drawn[1:])


def _provenance(report: Document) -> Iterator[Markup]:
    facts = {
        "Dates": wording.dates(report["dates"]) if report["dates"] else "None could be read.",
        "Specs": ", ".join(each["spec"] for each in report["games"]) or "None applied.",
        "Made by": f"odds-oracle {report['oracle_version']}",
    }
    yield tag(
        "dl", *(x for name, text in facts.items() for x in (tag("dt", name), tag("dd", text)))
    )
    bets = {each["name"]: counted(each["bets"], "bet") for each in report["files"]}
    inputs = [
        tag(
            "div",
            f"{each['name']} ({bets.get(each['name'], each['holds'])})",
            tag("code", each["sha256"] or wording.NO_DIGEST, class_="digest"),
        )
        for each in report["inputs"]
    ]
    yield from _listed("SHA-256 of each input", inputs)
    yield from _folded_list("Values checked", wording.checked_lines(report))
    yield from _folded_list("How it was read", report["readings"])
    yield from _folded_list("Assumptions relied on", wording.assumption_lines(report))
    yield _aside(_METHOD)


def _part(heading: str, content: Iterable[Markup]) -> list[Markup]:
    blocks = list(content)
    return [tag("h2", heading), *blocks] if blocks else []


def _listed(heading: str, lines: Sequence[str]) -> Iterator[Markup]:
    """A list whose first few lines are in view."""
    if lines:
        yield tag("h3", heading)
        yield _bullets(lines[:_MOST_UNFOLDED])
    if rest := lines[_MOST_UNFOLDED:]:
        yield _fold(f"{len(rest):,} more", _bullets(rest))


def _folded_list(heading: str, lines: Sequence[str]) -> list[Markup]:
    return [_fold(f"{heading} ({len(lines):,})", _bullets(lines))] if lines else []


def _unlisted(count: int) -> list[Markup]:
    return [_aside(f"This page leaves out {count:,} more; --show all lists each.")] if count else []


def _bullets(lines: Iterable[str]) -> Markup:
    return tag("ul", *(tag("li", line) for line in lines))


def _fold(heading: str, *content: Markup) -> Markup:
    return tag("details", tag("summary", heading), *content)


def _aside(sentence: str) -> Markup:
    return tag("p", sentence, class_="legend")


def _table(headings: Iterable[str], rows: Iterable[Iterable[str]], kind: str = "counts") -> Markup:
    head = tag("tr", *(tag("th", each.capitalize()) for each in headings))
    body = (tag("tr", *(tag("td", cell) for cell in row)) for row in rows)
    return tag("div", tag("table", tag("thead", head), tag("tbody", *body)), class_=f"wide {kind}")
