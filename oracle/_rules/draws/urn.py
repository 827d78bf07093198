"""What a round draws from."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Urn:
    """`count` picks among `size` candidates, afresh for each of `rows` where there are rows."""

    size: int
    count: int
    rows: int | None = None
    reels: tuple[int, ...] = ()
    """How many candidates each step has, where they differ; `size` is then the most."""

    @property
    def ranges(self) -> tuple[int, ...]:
        """How many candidates each step of one row has, where picks may repeat."""
        return self.reels or (self.size,) * self.count
