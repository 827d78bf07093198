"""The sentences and tables that the text report and the page share."""

from collections.abc import Iterator
from decimal import ROUND_CEILING, ROUND_FLOOR, Context, Decimal

from oracle._audit.document import Document
from oracle._audit.findings import OTHER_REASONS
from oracle._core.errors import counted, quote
from oracle._core.numbers import EXACT

TOTALS_HEADINGS = [
    "game",
    "currency",
    "bets",
    "staked",
    "paid",
    "expected",
    "return",
    "short",
    "chance",
]
NO_DIGEST = "(no SHA-256, as it could not be read again)"
_MEANINGS = {
    "PASSED": "Every outcome follows from its seeds, and nothing is in doubt.",
    "UNCONFIRMED": "The outcomes follow from their seeds, but a doubt remains.",
    "PARTIAL": "Nothing wrong was found, but not every bet is proved.",
    "UNPROVED": "Nothing wrong was found, but no outcome is proved.",
    "FAILED": "These records disagree with their seeds, with the rules or with themselves.",
    "INCOMPLETE": "Nothing wrong was found, but the audit could not be finished.",
    "NOTHING CHECKED": "Nothing could be checked, so this says nothing for or against the house.",
    "NO KNOWN SCHEME": "We do not know the rules of these rounds, so this accuses nobody.",
}
_NEEDS = {
    "UNCONFIRMED": "Get the site's answer to the doubt that the verdict names.",
    "FAILED": "Get records that fill the gap that the verdict names.",
    "INCOMPLETE": "Get files that fill the gap that the verdict names, and audit them again.",
    "NO KNOWN SCHEME": "Get the site's rules, and give them as a spec with --spec.",
}
_ASK_THE_SITE = "If the files and specs are the site's own, get its answer to the findings below."
_WHAT_IS_LACKING = "Get what the bets that are not proved lack: their seeds, outcomes or spec."
_SEVERITIES = {
    "wrong": "Wrong",
    "incomplete": "Unclear",
    "open": "Not shown",
    "suspicious": "Suspicious",
}
_MOST_GAMES_NAMED = 3
_AMOUNT_DIGITS = 10
_LEAST_PERCENT = Decimal("0.001")


def wrong_value(value: Document) -> str:
    hint = f" ({value['hint']})" if value["hint"] else ""
    return f"{value['field']}: recorded {value['recorded']}, right {value['right']}{hint}"


def meaning(report: Document) -> str:
    """What the verdict's word says of these bets, for a reader who has not seen the manual."""
    proved, total = report["proof"]["proved"], report["bets"]["total"]
    if report["word"] == "PASSED" and proved < total:
        return f"{proved:,} of {counted(total, 'bet')} proved. The rest have no seeds to check."
    if report["word"] == "FAILED" and not _accuses(report):
        return "No value is wrong, but the files do not meet what this audit was told to require."
    return _MEANINGS[report["word"]]


def _accuses(report: Document) -> bool:
    return report["bets"]["wrong"] > 0 or any(f["severity"] == "wrong" for f in report["history"])


def next_steps(report: Document) -> list[tuple[str, list[str]]]:
    """What the user must get to finish the job, each with the commitments that it concerns."""
    steps = [(f"Get {each['what']}.", each["commitments"]) for each in report["to_get"]]
    if _accuses(report):
        return [(_ASK_THE_SITE, []), *steps]
    if steps or report["word"] == "PASSED":
        return steps
    return [(_NEEDS.get(report["word"], _WHAT_IS_LACKING), [])]


def proof_counts(proof: Document) -> str:
    return ", ".join(f"{count:,} {kind}" for kind, count in proof.items() if count) or "no bets"


def balances(report: Document) -> list[tuple[str, str]]:
    """Each currency's result and what it comes from, the most played first."""
    return [
        (
            _net(each["net"], each["currency"]),
            f"{counted(each['bets'], 'bet')}, staked {amount(each['staked'])}, "
            f"paid {amount(each['paid'])}",
        )
        for each in sorted(report["balances"], key=lambda each: -each["bets"])
    ]


def _net(net: str, currency: str | None) -> str:
    if not Decimal(net):
        return f"even in {currency}" if currency else "even"
    result = f"lost {amount(net[1:])}" if net.startswith("-") else f"won {amount(net)}"
    return f"{result} {currency}" if currency else result


def balance_scope(report: Document) -> str:
    added, total = sum(each["bets"] for each in report["balances"]), report["bets"]["total"]
    scope = "as recorded"
    if added < total:
        scope += f" in {added:,} of {total:,} bets"
    return f"{scope}, games that we do not cover included" if report["other_games"] else scope


def dates(span: Document) -> str:
    days = dict.fromkeys(span[end].partition("T")[0] for end in ("first", "last"))
    return f"{' to '.join(days)} (UTC)"


def history_lines(report: Document) -> list[str]:
    """The findings on the history that bear on the verdict, the worst first."""
    return [
        f"{label}: {_finding(each)}"
        for severity, label in _SEVERITIES.items()
        for each in report["history"]
        if each["severity"] == severity
    ]


def history_notes(report: Document) -> list[str]:
    return [_finding(each) for each in report["history"] if each["severity"] == "note"]


def _finding(finding: Document) -> str:
    return f"{finding['text']} ({finding['where']})" if finding["where"] else f"{finding['text']}"


def unreadable_lines(report: Document) -> list[str]:
    return [f"{row['where']}: cannot be read: {row['reason']}" for row in report["unreadable"]]


def other_games(report: Document) -> str:
    games = report["other_games"]
    bets = counted(sum(each["bets"] for each in games), "bet")
    return f"{counted(len(games), 'game')} that we do not cover: {bets}"


def checked_lines(report: Document) -> list[str]:
    return [f"{v['field']}: {v['right']:,} right, {v['wrong']:,} wrong" for v in report["values"]]


def unchecked_lines(report: Document) -> list[str]:
    return [
        *(each["problem"] for each in report["files"] if each["problem"]),
        *_unchecked_bets(report),
        *(f"{v['field']} ({v['where']}): {v['reason']}" for v in report["values_not_checked"]),
        *report["unread"],
    ]


def _unchecked_bets(report: Document) -> Iterator[str]:
    """A line for each reason, but one for all the games with no spec if they are many."""
    games = report["other_games"] if len(report["other_games"]) > _MOST_GAMES_NAMED else []
    labels = {quote(each["game"]) for each in games}
    merged = 0
    for each in report["bets_not_checked"]:
        reason = each["reason"]
        if games and (reason == OTHER_REASONS or reason.rpartition(": ")[0] in labels):
            merged += each["count"]
        else:
            yield f"{counted(each['count'], 'bet')} ({each['where']}): {reason}"
    wrong = report["bets"]["wrong"] - sum(each["wrong"] for each in report["games"])
    if uncovered := min(merged, max(0, sum(each["bets"] for each in games) - wrong)):
        yield f"{counted(uncovered, 'bet')}: no spec covers their games"
    if merged > uncovered:
        yield f"{counted(merged - uncovered, 'bet')}: other reasons"


def note_lines(report: Document) -> list[str]:
    notes = list(report["notes"])
    if duplicates := report["bets"]["duplicates"]:
        notes.append(f"{counted(duplicates, 'row')} held a bet that was already counted")
    return notes


def assumption_lines(report: Document) -> list[str]:
    """One that several specs share is given once."""
    specs: dict[tuple[str, str], list[str]] = {}
    for each in report["assumptions"]:
        specs.setdefault((each["name"], each["text"]), []).append(each["spec"])
    are_many = len(report["games"]) > 1
    return [
        f"{name} ({', '.join(ids)}): {text}" if are_many else f"{name}: {text}"
        for (name, text), ids in specs.items()
    ]


def fit_sentence(fit: Document) -> str:
    changes = ", ".join(f"{key}: {value}" for key, value in fit["changes"].items())
    spec = f"{fit['spec']} with {changes}" if changes else fit["spec"]
    sentence = f"{spec} reproduces all that was tried, {counted(fit['supported_by'], 'round')}."
    return f"{sentence} {fit['finding']}" if fit["finding"] else sentence


def totals_rows(report: Document) -> list[list[str]]:
    return [
        [
            each["game"],
            each["currency"] or "-",
            f"{each['bets']:,}",
            *(amount(each[name]) for name in ("staked", "paid", "expected")),
            f"{Decimal(each['return']):.2%}" if each["return"] else "-",
            amount(each["short"]),
            _between(each["chance"]) if each["chance"] else "-",
        ]
        for each in report["totals"]
    ]


def amount(text: str | None) -> str:
    """Short enough for a table. The JSON has every digit."""
    if text is None:
        return "-"
    value = Decimal(text)
    return f"{Context(max(_AMOUNT_DIGITS, value.adjusted() + 3)).normalize(value):f}"


def _between(chance: Document) -> str:
    low, high = (EXACT.scaleb(Decimal(chance[key]), 2) for key in ("low", "high"))
    if high < _LEAST_PERCENT:
        return f"under {_LEAST_PERCENT}%"
    step = _LEAST_PERCENT if high < 1 else Decimal("0.01")
    return f"{low.quantize(step, ROUND_FLOOR)}% to {high.quantize(step, ROUND_CEILING)}%"


def luck_lines(report: Document) -> Iterator[str]:
    for each in report["luck"]:
        if len(each["games"]) > 1:
            bets = counted(each["bets"], "bet")
            if each["currency"]:
                bets += f" in {each['currency']}"
            games = ", ".join(each["games"])
            yield f"The chance for all {bets} ({games}) is {_between(each['chance'])}."
    if report["luck"]:
        yield (
            "The chance is that of being paid this little or less by a fair game, with these very "
            "bets. It lies between the two bounds for certain. It takes the stakes, and how many "
            "bets there were, as fixed in advance."
        )
    left_out: dict[str, dict[str, None]] = {}
    for each in report["totals"]:
        if each["why_no_chance"]:
            left_out.setdefault(each["why_no_chance"], {})[each["game"]] = None
    for why, names in left_out.items():
        yield f"The chance leaves out {', '.join(names)} whole, wins too: {why}."
