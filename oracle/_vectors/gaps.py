"""What a spec's cases are known to leave untested."""

from collections.abc import Mapping
from dataclasses import dataclass
from textwrap import shorten
from typing import Any, Literal, get_args

GapKind = Literal["survivor", "beyond-search", "untried", "our-error", "unasked"]
GAP_KINDS: tuple[GapKind, ...] = get_args(GapKind)
_LONGEST_LINE = 600


@dataclass(frozen=True)
class Gap:
    """One gap, as the manifest and a report hold it."""

    kind: GapKind
    op: str
    """Empty where it is about no one operation."""
    number: int
    """How many inputs or wrong implementations it stands for."""
    text: str

    @property
    def can_be_closed(self) -> bool:
        """Whether `faults --save` closes it."""
        return self.kind in ("survivor", "untried")

    def line(self, whole_in: str) -> str:
        """The gap in words. Of a long list of names, it has the first, and says where all are."""
        text = shorten(self.text, _LONGEST_LINE, placeholder=f" ... ({whole_in} names them all)")
        return f"{self.op}: {text}" if self.op else text


def gaps_in(described: Mapping[str, Any]) -> tuple[Gap, ...]:
    """Those of a spec's entry in a manifest."""
    listed = described.get("gaps", ())
    return tuple(
        Gap(each["kind"], each["op"], int(each["number"]), each["text"]) for each in listed
    )


def unasked(op: str, what: str, *, left: int, of: int) -> Gap:
    """For a case plan to yield among its drafts. `what` is plural, as in "results of the reels"."""
    return Gap("unasked", op, left, f"no case asks for {left:,} of the {of:,} {what}")
