"""Which game a row belongs to, and so which specs may judge it."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple
from unicodedata import normalize

from oracle._audit.game import built_in_games, game_of
from oracle._audit.reading.columns import LABELS, names_under
from oracle._audit.reading.exports import RULE
from oracle._audit.reading.formats import Rule
from oracle._audit.reading.paths import plain_name
from oracle._audit.reading.plain import Cells
from oracle._audit.reading.source import Source
from oracle._audit.repeats import REPEATS
from oracle._audit.values import is_blank
from oracle._core.errors import OracleError, quote
from oracle._rules.spec import Spec
from oracle._specs import released
from oracle._specs.load import built_in_paths, load_spec

_OF_ANY_GAME = {
    "",
    RULE,
    REPEATS,
    "server_seed",
    "server_seed_hash",
    "client_seed",
    "nonce",
    "outcome",
    "ending",
} | {*("multiplier", "stake", "payout", "booked", "game", "game_number", "currency", "id", "time")}
_LIST = re.compile(r"\s*\[|[^\s,;|]+([\s,;|]+[^\s,;|]+){3}")


class Route(NamedTuple):
    specs: tuple[Spec, ...]
    is_stated: bool
    """Whether the user or the format says that these are the rules."""
    rule: Rule | None = None
    later: tuple[str, ...] = ()
    """The built-in specs that are tried only if those do not give the outcomes."""


class Router:
    def __init__(self, source: Source, given: Sequence[Spec], has_game_hash: bool) -> None:
        """`has_game_hash` says that the user gave a hash, from which numbered games get theirs."""
        are_games = "game_number" in source.found and source.found <= {"outcome", *LABELS}
        is_supplied = are_games or (has_game_hash and "client_seed" not in source.found)
        self._supplied = {"game_hash"} if is_supplied else set()
        self._source, self._given = source, tuple(given)
        self._of_rule = lru_cache(maxsize=None)(self._route_of_rule)
        self._of_label = lru_cache(maxsize=1024)(self._game_called)
        self._of_fields = lru_cache(maxsize=1024)(self._route_of_fields)
        names = {name for cells in source.sample if type(name := cells.get("game")) is str}
        labels = {game_label({"game": name}) for name in names} - {None}
        self._has_labels = any(map(self._of_label, labels))
        self._is_incidental = False
        self.common: Route | None = None
        """The route of every row that has no other columns than the sample has."""
        if source.format is None and not self._has_labels:
            self._study_sample()

    def _study_sample(self) -> None:
        source, given = self._source, self._given
        own = {name for spec in given[:1] for name in game_of(spec).names}
        if len(_games(given)) == 1 and source.found <= own | _OF_ANY_GAME:
            self.common = Route(given, True)
            return
        routes = set(map(self.route, source.sample))
        if given and routes and all(isinstance(each, str) for each in routes):
            if not all(game_of(spec).outcome_name in source.found for spec in given):
                raise OracleError(
                    f"{source.name} holds {self._likeliest(frozenset(source.found), False)[0]} "
                    f"rounds, and {given[0].id} is a {given[0].game} spec"
                )
            self._is_incidental = True
            self._of_fields.cache_clear()

    def route(self, cells: Cells) -> Route | str:
        """Or why the row is not checked."""
        rule = cells.get(RULE)
        if rule and not rule.skip and (route := self._of_rule(rule)):
            return route
        label = game_label(cells)
        if rule and rule.skip:
            return f"{quote(label)}: {rule.skip}" if label else str(rule.skip)
        if label and self._has_labels:
            game = self._of_label(label)
            return self._among([game], rule) if game else f"{quote(label)}: no spec covers it"
        filled = frozenset(name for name, cell in cells.items() if not is_blank(cell))
        return self._of_fields(filled | self._supplied, _is_list(cells.get("outcome")), rule)

    def _route_of_rule(self, rule: Rule) -> Route | None:
        spec = rule.spec()
        if spec is None:
            return None
        chosen = tuple(each for each in self._given if each.game == spec.game)
        # A format may have two specs of one game, and to name one says nothing of the other.
        format = self._source.format
        others = {each.spec() for each in format.rules} if format and chosen else set()
        is_own = spec in chosen or rule.booked_under() in chosen or others.issuperset(chosen)
        return Route((spec,) if is_own else chosen, True, rule)

    def _game_called(self, label: str) -> str | None:
        words = {
            plain_name(label),
            *map(plain_name, re.split(r"[\W_]+", normalize("NFKC", label[:200]))),
        }
        for game in [*_games(self._given), *built_in_games()]:
            if words.intersection(map(plain_name, [game, *names_under("games").get(game, ())])):
                return game
        return None

    def _route_of_fields(
        self, filled: frozenset[str], has_list: bool, rule: Rule | None
    ) -> Route | str:
        if self._is_incidental:
            return Route(self._given, True, rule)
        return self._among(self._likeliest(filled, has_list), rule)

    def _likeliest(self, filled: frozenset[str], has_list: bool) -> list[str]:
        """The games that read the most of the row's fields."""
        scores = {}
        for spec in (*self._given, *(s for game in built_in_games() for s in _first_tried(game))):
            game = game_of(spec)
            if not (has_list and game.outcome_name == "outcome" and not game.has_list):
                # Beside a board, an `outcome` may be "won" or "lost".
                names = game.names | ({"outcome"} if game.names & filled - _OF_ANY_GAME else set())
                in_file = 0 if self._given else len(names & self._source.found)
                scores[spec] = len(names & filled), in_file
        best = max(scores.values())
        return _games(spec for spec, score in scores.items() if score == best)

    def _among(self, games: list[str], rule: Rule | None) -> Route | str:
        specs = self._given or [spec for game in games for spec in _first_tried(game)]
        chosen = tuple(spec for spec in specs if spec.game in games)
        if not chosen:
            return f"it is a bet on {games[0]}, and no --spec is for that game"
        if self._given:
            return Route(chosen, True, rule)
        first = tuple(spec for spec in chosen if spec.id in released.spec_ids()) or chosen
        later = [spec.id for spec in chosen if spec not in first]
        later += (name for game in games for name in _ids(game)[1])
        return Route(first, False, rule, tuple(later))


@cache
def _ids(game: str) -> tuple[list[str], list[str]]:
    """A game's built-in specs that are tried first, and the others.

    A spec that came after release 2.0.0 must not take over a file that an earlier one was held to.
    """
    names = [name for name in built_in_paths() if name.partition("/")[0] == game]
    first = [name for name in names if name in released.spec_ids()] or names
    return first, [name for name in names if name not in first]


def _first_tried(game: str) -> list[Spec]:
    return list(map(load_spec, _ids(game)[0]))


def _games(specs: Iterable[Spec]) -> list[str]:
    return list(dict.fromkeys(spec.game for spec in specs))


def game_label(cells: Cells) -> str | None:
    """The game's name. In some files, `game` is the number of a shared round."""
    label = cells.get("game")
    return label if isinstance(label, str) and not (label.isdigit() or is_blank(label)) else None


def _is_list(cell: Any) -> bool:
    return isinstance(cell, list) or (isinstance(cell, str) and bool(_LIST.match(cell[:200])))
