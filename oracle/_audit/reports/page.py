"""The report as one page to send to a casino or a regulator, with nothing to run or to fetch."""

from collections.abc import Iterable, Iterator
from importlib.resources import files

from oracle._audit.document import Document
from oracle._audit.ledger import Ledger
from oracle._audit.reports import wording
from oracle._audit.reports.chart import chart
from oracle._core.errors import counted
from oracle._harness.reports.markup import Markup, page, tag

_TITLE = "Audit of recorded bets"


def html_report(report: Document, ledger: Ledger) -> bytes:
    method = (
        f"Made by odds-oracle {report['oracle_version']}, which works out outcomes again from "
        "their revealed seeds, and payouts from the game's rules. An audit can show that rounds "
        "follow from their seeds, but not that the seeds were chosen fairly."
    )
    unreadable = [f"{each['where']}: {each['reason']}" for each in report["unreadable"]]
    body = tag(
        "body",
        tag("h1", _TITLE),
        tag("p", report["summary"], class_=f"summary {report['verdict']}"),
        tag("p", method, class_="legend"),
        *(tag("p", sentence) for sentence in report["identification"]),
        *_listed("Bets", wording.bet_lines(report)),
        *_wrong_bets(report),
        *_fits(report),
        *_totals(report),
        *_charts(ledger),
        *_listed("Checked", wording.checked_lines(report)),
        *_listed("Not checked", [*wording.unchecked_lines(report), *unreadable]),
        *_listed("How it was read", report["readings"]),
        *_listed("Assumptions relied on", wording.assumption_lines(report)),
        *_listed("Notes", report["notes"]),
        *_listed("Files", (f"{f['name']}: {counted(f['bets'], 'bet')}" for f in report["files"])),
    )
    return page(_TITLE, body, (files(__package__) / "page.css").read_text(encoding="utf-8"))


def _listed(heading: str, lines: Iterable[str]) -> list[Markup]:
    items = [tag("li", line) for line in lines]
    return [tag("h2", heading), tag("ul", *items)] if items else []


def _wrong_bets(report: Document) -> Iterator[Markup]:
    if report["wrong_bets"]:
        yield tag("h2", "Wrong bets")
        yield tag("p", "Under each is a command that works out its right values.", class_="legend")
    for bet in report["wrong_bets"]:
        yield tag(
            "section",
            tag("h3", f"{bet['where']}, under {bet['spec']}"),
            tag("ul", *(tag("li", wording.wrong_value(value)) for value in bet["values"])),
            tag("pre", bet["command"]),
            class_="wrong-bet",
        )
    if more := report["bets"]["wrong"] - len(report["wrong_bets"]):
        yield tag("p", f"There are {more:,} more; --show all lists each.")


def _fits(report: Document) -> Iterator[Markup]:
    if report["fits"]:
        yield tag("h2", "What would fit")
    for fit in report["fits"]:
        yield tag("p", wording.fit_sentence(fit))
        yield from (tag("pre", line) for line in (fit["yaml"] or "").splitlines())


def _totals(report: Document) -> Iterator[Markup]:
    if report["totals"]:
        head = tag("tr", *(tag("th", each.capitalize()) for each in wording.TOTALS_HEADINGS))
        rows = (tag("tr", *(tag("td", c) for c in row)) for row in wording.totals_rows(report))
        yield tag("h2", "Totals")
        yield tag("div", tag("table", tag("thead", head), tag("tbody", *rows)), class_="wide")
        yield from (tag("p", line) for line in wording.luck_lines(report))


def _charts(ledger: Ledger) -> list[Markup]:
    figures = []
    for currency, accounts in ledger.by_currency():
        if priced := {game: each for game, each in accounts.items() if each.is_priced}:
            title = "The balance" + f" in {currency}" * bool(currency)
            caption = (
                f"{title} after each bet (solid) and its expectation (dashed), in "
                f"{', '.join(priced)}."
            )
            drawn = chart(list(priced.values()), title)
            figures.append(tag("figure", drawn, tag("figcaption", caption)))
    return [tag("h2", "Balance"), *figures] if figures else []
