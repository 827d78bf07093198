"""A recorded Mines round: its board, its multiplier and its payout."""

from fractions import Fraction
from typing import Any

from oracle._audit.auditor import Auditor, shown
from oracle._audit.columns import FIELDS
from oracle._audit.rows import Cells
from oracle._audit.values import is_blank, read_tiles, text_of
from oracle._core.errors import InvalidInput
from oracle._games.mines import fields, prices
from oracle._games.mines.play import MinesPlay
from oracle._games.mines.rules import MinesSpec
from oracle._hashing.seeds import Round
from oracle._operations.money import Money


class MinesAuditor(Auditor[MinesSpec]):
    def check_round(self, number: int, nonce: int | None, cells: Cells) -> None:
        row = {name: cell for name, cell in zip(FIELDS, cells, strict=True) if not is_blank(cell)}
        counts = {n: self.numbers.count(row[n], n) for n in ("tiles", "mines") if n in row}
        tiles = fields.tiles_field(self.spec).read(
            self.spec, counts.get("tiles", self.spec.boards[0]), {}
        )
        recorded = (
            read_tiles(row["mine_positions"], "mine_positions") if "mine_positions" in row else None
        )
        mines = counts.get("mines", len(recorded) if recorded else None)
        if mines is not None:
            fields.MINES.read(self.spec, mines, {"tiles": tiles})

        board = recorded
        if nonce is not None and mines is not None and not self.lacking:
            round = Round(self.server_seed, self.client_seed, nonce)
            board = list(MinesPlay(self.spec).outcome_of(round, {"tiles": tiles, "mines": mines}))
            if recorded is not None and sorted(recorded) == board:
                self.findings.right["mine_positions"] += 1
            elif recorded is not None:
                self.seeded_mismatch(number, "mine_positions", sorted(recorded), shown(board))
        elif recorded is not None:
            self.findings.cannot_check(number, "mine_positions", self.lacking or "no nonce")
        if recorded is None:
            self.findings.cannot_check(number, "mine_positions", "none are recorded")
        self._check_money(number, row, tiles, mines, board)

    def _check_money(
        self,
        number: int,
        row: dict[str, Any],
        tiles: int,
        mines: int | None,
        board: list[int] | None,
    ) -> None:
        picks = self._picks(row["picks"], tiles) if "picks" in row else []
        has_lost = not set(board or ()).isdisjoint(picks)
        for name in ("multiplier", "payout"):
            if name not in row:
                continue
            recorded = self.numbers.fraction(row[name], name)
            lacking = "no picks" if not picks else "no mines" if mines is None else None
            # Without a board, only a win's price can be checked; and a loss has none.
            if board is None and not recorded:
                lacking = lacking or "no board, to tell whether the round was lost"
            if name == "payout" and "stake" not in row and not has_lost:
                lacking = lacking or "no stake"
            if lacking:
                self.findings.cannot_check(number, name, lacking)
                continue
            right = None if has_lost else self._price(name, row, tiles, mines, len(picks))
            if self.is_right_amount(f"mines.{name}", recorded, right):
                self.findings.right[name] += 1
            else:
                hint = " (a pick is a mine)" if has_lost else ""
                self.findings.mismatch(
                    number, name, shown(row[name]), right.text if right else "0", hint
                )

    def _picks(self, cell: Any, tiles: int) -> list[int]:
        picks, first = read_tiles(cell, "picks"), self.spec.first_tile
        if len(set(picks)) < len(picks) or not all(first <= pick < first + tiles for pick in picks):
            raise InvalidInput(
                f"picks must be different tiles from {first} to {first + tiles - 1}, not "
                f"{shown(picks)}"
            )
        return picks

    def _price(self, name: str, row: dict[str, Any], tiles: int, mines: Any, picks: int) -> Money:
        fields.PICKS.read(self.spec, picks, {"tiles": tiles, "mines": mines})
        cell = prices.Cell(tiles, mines, picks)
        given = text_of(row["rtp"], "rtp").replace(",", ".") if "rtp" in row else None
        rtp: Fraction = fields.rtp_field(self.spec).read(self.spec, given or self.spec.rtp, {})
        if name == "multiplier":
            return prices.multiplier(self.spec, cell, rtp)
        stake = self.numbers.amount(row["stake"], "stake")
        return prices.payout(self.spec, cell, rtp, stake)
