"""A command with one subcommand for each game, which is made when it is asked for."""

from collections.abc import Callable
from typing import Any

import click

from oracle._cli.terminal import spec_of
from oracle._core.errors import OracleError, quote, suggest
from oracle._rules.games import built_in_games
from oracle._rules.spec import Spec
from oracle._specs.load import default_spec, load_spec


class GameCommands(click.Group):
    """A game's options depend on its spec, so --spec is read before the subcommand is made."""

    def __init__(self, make: Callable[[Spec], click.Command | None], **settings: Any) -> None:
        super().__init__(subcommand_metavar="GAME [ARGS]...", **settings)
        self._make = make

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [game for game in built_in_games() if self.get_command(ctx, game)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return (
            self._make(load_spec(default_spec(cmd_name))) if cmd_name in built_in_games() else None
        )

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        game, *rest = args
        reference = _spec_named(rest)
        command = self._make(spec_of(reference, game)) if reference else self.get_command(ctx, game)
        if command is None:
            raise OracleError(
                f"{self.name} has no game {quote(game)}; {suggest(game, self.list_commands(ctx))} "
                "(for a game of your own, add --spec FILE)"
            )
        return game, command, rest


def _spec_named(words: list[str]) -> str | None:
    for position, word in enumerate(words):
        if word == "--":
            break
        if word.startswith("--spec="):
            return word.removeprefix("--spec=")
        if word == "--spec" and position + 1 < len(words):
            return words[position + 1]
    return None
