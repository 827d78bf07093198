"""A banner's spec: its rulebook, and how a player's banner is spelt under it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, TypeAlias

from oracle._rules.gacha.rulebook import BannerRule, Rulebook
from oracle._rules.spec import Spec

WANT, START, PLAYER, EXCHANGE = "want", "start", "player", "exchange"
ANY = "any"
"""The field that says how many of the wanted items are enough."""
MADE = "pulls"
"""The start that counts the pulls already made towards a bonus."""
MAX_COPIES = 200
MAX_EXCHANGE = 10_000
UNCOUNTABLE = "the chances depend on how many items are wanted, so copies cannot be counted"

Fields: TypeAlias = dict[str, Any]
"""A banner as operations take it."""


@dataclass(frozen=True)
class Currency:
    name: str
    per_pull: Fraction


@dataclass(frozen=True)
class BannerForm:
    """The fields that a player's banner has."""

    is_flat: bool = False
    """Whether items and counters are fields themselves, and not grouped in `want` and `start`."""
    usual_want: Mapping[str, int] = field(default_factory=dict)
    """What a banner wants if it does not say."""
    most_copies: int = MAX_COPIES
    counts: Mapping[str, int] = field(default_factory=dict)
    """A flat form's counters that are given as numbers, each with its highest start."""
    switches: Mapping[str, bool] = field(default_factory=dict)
    """A flat form's counters that are given as true or false, each with whether it can be true."""
    players: Mapping[str, Sequence[BannerRule]] = field(default_factory=dict)
    """Each `player` that a banner can name, with the rules that then replace the rulebook's."""
    exchange: int | None = None
    """The pulls that earn the rulebook's one exchange, if a banner can give its own number."""


@dataclass(frozen=True, eq=False, repr=False)
class GachaSpec(Spec):
    book: Rulebook
    form: BannerForm
    currency: Currency | None
    usual_banner: Callable[["GachaSpec"], Fields]
    """The banner of ordinary play. It is found only when asked for, since that solves it."""

    @property
    def counts_copies(self) -> bool:
        """Whether some player's chances are the same however many items are wanted."""
        books = [replace(self.book, rules=rules) for rules in self.form.players.values()]
        return any(not (book.reads_missing or book.reads_wanted) for book in books or [self.book])

    def why_without(self, op: str) -> str | None:
        if op == "gacha.copies_in":
            return f"under {self.id}, {UNCOUNTABLE}"
        if op in ("gacha.trial", "gacha.sample_quantiles", "seed.commit", "seed.digest"):
            return self.lacks_seeds(op)
        return None

    def lacks_seeds(self, needer: str) -> str:
        example = 'seeds: {message: "{client_seed}-{nonce}-{cursor}"}'
        return f"{needer} needs seeds, and {self.id} has none; add a line such as {example}"
