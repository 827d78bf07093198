"""When the bets were made and what they won or lost, whether or not a spec covers them."""

import re
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timezone
from itertools import groupby

from oracle._audit.luck.wagers import Sum
from oracle._audit.reading.plain import Cells
from oracle._audit.setting import currency_of
from oracle._audit.values import Numbers
from oracle._core.errors import InvalidInput

_EARLIEST, _LATEST = 10**9, 4 * 10**9
"""Seconds since 1970 lie between these. Other numbers in a `time` column only order the bets."""
_MOST_GAMES = 2_000


@dataclass(slots=True)
class Balance:
    """The money of all the bets in one currency."""

    bets: int = 0
    staked: Sum = field(default_factory=Sum)
    paid: Sum = field(default_factory=Sum)


class Activity:
    """The dates of all bets, and the games and money of those that are in no ledger."""

    def __init__(self) -> None:
        self.first: datetime | None = None
        self.last: datetime | None = None
        self.other_games: Counter[str] = Counter()
        self.balances: dict[str | None, Balance] = defaultdict(Balance)

    def add_times(self, cells: set[str]) -> None:
        """Times of one length are in the order of their texts, so few need be read."""
        by_length = (list(alike) for _, alike in groupby(sorted(cells, key=len), len))
        ends = [_moment(end(alike)) for alike in by_length for end in (min, max)]
        if moments := list(filter(None, [self.first, self.last, *ends])):
            self.first, self.last = min(moments), max(moments)

    def add_other(self, cells: Cells, numbers: Numbers, game: str | None) -> None:
        if game and (game in self.other_games or len(self.other_games) < _MOST_GAMES):
            self.other_games[game] += 1
        with suppress(InvalidInput):
            stake, paid = (numbers.amount(cells.get(name), name) for name in ("stake", "payout"))
            balance = self.balances[currency_of(cells)]
            balance.bets += 1
            balance.staked.add(stake)
            balance.paid.add(paid)


def _moment(text: str) -> datetime | None:
    """A time in ISO 8601, or in seconds or milliseconds since 1970. Without a zone, it is UTC."""
    with suppress(ValueError, OverflowError):
        if text.isdecimal():
            seconds = int(text) // 1000 if len(text) > 10 else int(text)
            return (
                datetime.fromtimestamp(seconds, timezone.utc)
                if _EARLIEST < seconds < _LATEST
                else None
            )
        moment = datetime.fromisoformat(
            re.sub(r"\.[0-9]+", "", text.strip()).replace("Z", "+00:00")
        )
        return (
            moment.astimezone(timezone.utc)
            if moment.tzinfo
            else moment.replace(tzinfo=timezone.utc)
        )
    return None
