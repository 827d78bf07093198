"""A declared draw's round, step by step. It takes the spec's constants, and none of its logic."""

import re
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import accumulate
from typing import Any

from oracle._families.draws.picking_model import DigestAt, PickingModel
from oracle._faults.numbers import text
from oracle._faults.second_model import Answerers, Rejected
from oracle._rules.draws.spec import DrawSpec
from oracle._rules.draws.urn import Strip, Urn

Input = Mapping[str, Any]


class RoundModel(PickingModel[DrawSpec]):
    """A value is a label or, for a number, a fraction."""

    def option(self, name: str, given: Input) -> Any:
        options = self.spec.pay.options if self.spec.pay else self.spec.draw.options
        option = next(each for each in options if each.name == name)
        value = given.get(name, option.default)
        self.require("field", value in option.values)
        return value

    def urn(self, given: Input) -> Urn:
        draw = self.spec.draw
        return draw.urns[tuple(self.option(option.name, given) for option in draw.options)]

    def candidates(self, urn: Urn) -> int:
        return urn.size

    def ranges(self, urn: Urn) -> Sequence[int]:
        """How many candidates each reel has."""
        return urn.reels

    def strip(self, urn: Urn, step: int) -> Strip:
        return urn.strips[step if urn.reels else 0]

    def labels(self, strip: Strip) -> Sequence[Any]:
        return strip.labels

    def first(self) -> int:
        return self.spec.draw.outcomes.first

    def face(self, candidate: int, urn: Urn, step: int) -> Any:
        outcomes = self.spec.draw.outcomes
        if not outcomes.labels:
            return Fraction(self.first() + candidate, 10**outcomes.decimals)
        strip = self.strip(urn, step)
        return self.labels(strip)[bisect_right(list(accumulate(strip.weights)), candidate)]

    def combined(self, values: list[Any]) -> Any:
        kind = self.spec.draw.outcomes.kind
        if kind in ("list", "set"):
            return sorted(values) if kind == "set" else values
        if kind == "sum":
            return sum(values)
        return max(values) if kind == "greatest" else min(values)

    def spelt(self, outcome: Any) -> Any:
        if isinstance(outcome, list):
            return list(map(self.spelt, outcome))
        if not isinstance(outcome, Fraction):
            return outcome
        return text(outcome) if self.spec.draw.outcomes.decimals else int(outcome)

    def outcome(self, digest_at: DigestAt, given: Input) -> Any:
        urn = self.urn(given)
        if urn.reels:
            picked = self.rows_of_ranges(digest_at, self.ranges(urn))
        else:
            picked = self.rows(digest_at, self.candidates(urn), urn.count, urn.rows or 1)
        rows = [
            self.combined([self.face(each, urn, at) for at, each in enumerate(row)])
            for row in picked
        ]
        return self.spelt(rows if urn.rows else rows[0])

    def answerers(self) -> Answerers:
        return super().answerers() | {
            "round": self.answer_round,
            "from_digest": self.answer_from_digest,
        }

    def answer_round(self, server_seed: str, client_seed: str, nonce: str, **given: Any) -> Any:
        return self.outcome(self.digests(server_seed, client_seed, nonce), given)

    def answer_from_digest(self, digest: str, **given: Any) -> Any:
        digits = self.spec.seeds.bits // 4
        self.require("digest", re.fullmatch(f"[0-9a-fA-F]{{{digits}}}", digest) is not None)

        def only(cursor: int) -> bytes:
            if cursor:
                raise Rejected("words")
            return bytes.fromhex(digest)

        return self.outcome(only, given)
