"""The sentences and tables that the text report and the page share."""

from collections.abc import Iterator
from decimal import ROUND_CEILING, ROUND_FLOOR, Context, Decimal

from oracle._audit.document import Document
from oracle._core.errors import counted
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
_AMOUNT_DIGITS = 10
_LEAST_PERCENT = Decimal("0.001")


def wrong_value(value: Document) -> str:
    hint = f" ({value['hint']})" * bool(value["hint"])
    return f"{value['field']}: recorded {value['recorded']}, right {value['right']}{hint}"


def accounting(counts: Document) -> str:
    return (
        f"{counts['right']:,} right, {counts['wrong']:,} wrong, "
        f"{counts['not_checked']:,} not checked"
    )


def bet_lines(report: Document) -> Iterator[str]:
    bets = report["bets"]
    yield f"{bets['total']:,} in all: {accounting(bets)}"
    if len(report["games"]) > 1:
        yield from (f"{each['spec']}: {accounting(each)}" for each in report["games"])
    for each in report["bets_not_checked"]:
        yield f"{each['count']:,} not checked ({each['where']}): {each['reason']}"
    if bets["duplicates"]:
        yield f"{counted(bets['duplicates'], 'row')} held a bet that was already counted"


def checked_lines(report: Document) -> list[str]:
    return [f"{v['field']}: {v['right']:,} right, {v['wrong']:,} wrong" for v in report["values"]]


def unchecked_lines(report: Document) -> list[str]:
    return [
        *(f"{v['field']} ({v['where']}): {v['reason']}" for v in report["values_not_checked"]),
        *(each["problem"] for each in report["files"] if each["problem"]),
        *report["unread"],
    ]


def assumption_lines(report: Document) -> list[str]:
    """One that several specs share is given once."""
    specs: dict[tuple[str, str], list[str]] = {}
    for each in report["assumptions"]:
        specs.setdefault((each["name"], each["text"]), []).append(each["spec"])
    are_many = len(report["games"]) > 1
    return [
        name + f" ({', '.join(ids)})" * are_many + f": {text}"
        for (name, text), ids in specs.items()
    ]


def fit_sentence(fit: Document) -> str:
    changes = ", ".join(f"{key}: {value}" for key, value in fit["changes"].items())
    spec = fit["spec"] + f" with {changes}" * bool(changes)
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
            bets = counted(each["bets"], "bet") + f" in {each['currency']}" * bool(each["currency"])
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
