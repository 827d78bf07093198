"""Server seeds that were revealed apart from the rounds."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from oracle._audit.columns import Columns
from oracle._audit.rows import NoHeader, open_text, read_table
from oracle._audit.values import refuse_exponential, text_of
from oracle._core.errors import InvalidInput, OracleError
from oracle._core.files import read_text
from oracle._hashing import seeds
from oracle._specs.model import Spec


def read_seeds_file(path: Path, columns: Columns) -> list[str]:
    """A table's server_seed column, a JSON list of seeds, or one seed a line.

    How the file pairs its seeds with hashes is not trusted, and not read.
    """
    try:
        with open_text(path) as file:
            table = read_table(file, columns, only="server_seed")
            unit, rows = table.unit, list(table.rows)
    except NoHeader:
        unit, rows = "line", [(n, (s,)) for n, s in enumerate(read_text(path).split("\n"), 1)]
    found = []
    for number, cells in rows:
        try:
            if isinstance(cells, str):
                raise InvalidInput(cells)
            refuse_exponential(cells[0], "server_seed")
            found += [text_of(cells[0], "server_seed")] if cells[0] else []
        except InvalidInput as error:
            raise OracleError(f"{path}, {unit} {number}: {error}") from None
    if not found:
        raise OracleError(f"{path} holds no server seed; --map server_seed=COLUMN names its column")
    return found


class Revealed:
    def __init__(self, spec: Spec, server_seeds: Sequence[str]) -> None:
        self._all = list(dict.fromkeys(server_seeds))
        self._used: set[str] = set()
        self._by_commitment: dict[bytes, str] = {}
        for seed in self._all:
            with suppress(InvalidInput):  # it stays unused, and is reported as that
                self._by_commitment[seeds.commitment(spec.seeds, seed)] = seed

    def seed_for(self, commitment: bytes | None) -> str | None:
        """A row without a commitment can only mean the one seed, if just one was given."""
        if commitment is None:
            seed = self._all[0] if len(self._all) == 1 else None
        else:
            seed = self._by_commitment.get(commitment)
        if seed is not None:
            self._used.add(seed)
        return seed

    def why_none(self, commitment: bytes | None) -> str:
        if not self._all:
            return "no server_seed; give it with --server-seed or --seeds"
        if commitment is None:
            return "no server_seed_hash, by which to choose among the revealed seeds"
        return "no revealed seed has this commitment"

    @property
    def unused(self) -> list[str]:
        return [seed for seed in self._all if seed not in self._used]

    @property
    def are_all_unused(self) -> bool:
        return bool(self._all) and not self._used
