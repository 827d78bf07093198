"""A command with one subcommand for each game, which is made when it is asked for."""

import os
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import click

from oracle._cli.references import game_at, is_like_a_spec, only_match, spec_at
from oracle._cli.terminal import note
from oracle._core.errors import OracleError, listing, quote, suggest
from oracle._rules.games import built_in_games
from oracle._rules.spec import Spec
from oracle._specs.lineage import YAML_SUFFIXES
from oracle._specs.load import default_spec, load_spec
from oracle._specs.patterns import expand_specs, is_pattern


class GameCall(NamedTuple):
    """A game's subcommand under one spec, and the words to run it with."""

    spec: Spec
    command: click.Command
    words: list[str]


class GameCommands(click.Group):
    """The subcommands of `verify` or `table`.

    A game's options depend on its spec, so --spec is read before the subcommand is made. It also
    tells the game, whose name may then be left out. `combine` makes one command of the calls under
    several specs; without it, a pattern must match just one.
    """

    def __init__(
        self,
        make: Callable[[Spec], click.Command | None],
        combine: Callable[[Sequence[GameCall]], click.Command] | None = None,
        **settings: Any,
    ) -> None:
        super().__init__(subcommand_metavar="[GAME] [--spec SPEC] [ARGS]...", **settings)
        self._make, self._combine = make, combine

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [game for game in built_in_games() if self.get_command(ctx, game)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in built_in_games():
            return None
        return self._make(load_spec(default_spec(cmd_name)))

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        reference, _ = _split_off_spec(args)
        if reference == "" or args == ["--spec"]:
            raise OracleError("--spec needs an id, a file or a pattern")
        if reference and args[0] not in ctx.help_option_names:
            args = ["--", *args]  # every option is the subcommand's
        elif reference and args[1].startswith("-"):
            args = ["--", *args[1:], "--help"]
        return super().parse_args(ctx, args)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        reference, words = _split_off_spec(args)
        if not reference:
            game, *rest = args
            command = self._under_default_spec(ctx, game)
            if isinstance(command, click.Group) and rest[:1] == ["--"]:
                # That ends only the group's own options, so a --spec may still follow.
                return self.resolve_command(ctx, [game, *rest[1:]])
            return game, command, rest
        _refuse_expanded_pattern(args)
        matches = list(expand_specs([reference]))
        if words and self._is_game_name(words, matches):
            matches = _of_game(words.pop(0), reference, matches)
        if self._combine and len(matches) > 1:
            return "", self._combine([self._call(match, words) for match in matches]), []
        call = self._call(only_match(reference, matches), words)
        return call.spec.game, call.command, call.words

    def _under_default_spec(self, ctx: click.Context, game: str) -> click.Command:
        if command := self.get_command(ctx, game):
            return command
        raise OracleError(
            f"{self.name} has no game {quote(game)}; {suggest(game, self.list_commands(ctx))} "
            "(for a game of your own, add --spec FILE)"
        )

    def _is_game_name(self, words: list[str], matches: list[str]) -> bool:
        """Whether the first word is meant as a game's name. A seed can look like one."""
        first, games = words[0], set(map(game_at, matches))
        if first.startswith("-"):
            return False
        if first in games and len(games) > 1:
            return True
        names_a_game = first in games or first in built_in_games()
        command = self._make(spec_at(matches[0]))
        if command is None or isinstance(command, click.Group) or "--help" in words:
            return names_a_game
        wanted, given = _arguments(command, words)
        if not wanted:
            return True
        if len(given) == len(wanted):
            if names_a_game:
                note(f"{quote(first)} is read as {wanted[0].upper()}, not as the game's name")
            return False
        has_unknown_option = any(word.startswith("--") for word in given)
        return names_a_game or (len(given) == len(wanted) + 1 and not has_unknown_option)

    def _call(self, reference: str, words: list[str]) -> GameCall:
        spec = spec_at(reference)
        command = self._make(spec)
        if command is None:
            raise OracleError(f"{spec.id} is a {spec.game} spec, which has nothing to {self.name}")
        option = f"--spec={reference}"
        if not isinstance(command, click.Group):
            return GameCall(spec, command, [option, *words])
        if words[:1] in (["-h"], ["--help"]):
            return GameCall(spec, command, words)
        # The option belongs to one of the group's commands: the one named, or else its first.
        for position, word in enumerate(words):
            if word in command.commands:
                others = words[:position] + words[position + 1 :]
                return GameCall(spec, command, [word, option, *others])
        if words and not words[0].startswith("-"):
            raise OracleError(
                f"{spec.game} has no {self.name} {quote(words[0])}; "
                f"{suggest(words[0], command.commands)}"
            )
        return GameCall(spec, command, [next(iter(command.commands)), option, *words])


def _split_off_spec(words: list[str]) -> tuple[str | None, list[str]]:
    """The value of the first --spec, and the other words."""
    for position, word in enumerate(words):
        if word == "--":
            break
        if word.startswith("--spec="):
            return word.removeprefix("--spec="), words[:position] + words[position + 1 :]
        if word == "--spec" and position + 1 < len(words):
            return words[position + 1], words[:position] + words[position + 2 :]
    return None, words


def _refuse_expanded_pattern(words: list[str]) -> None:
    """A shell turns an unquoted pattern into several files, which would be read as other things."""
    for option, *paths in zip(words, words[1:], words[2:], strict=False):
        is_yaml = all(path.lower().endswith(YAML_SUFFIXES) for path in paths)
        if option == "--spec" and is_yaml and all(map(os.path.isfile, paths)):
            raise OracleError(
                f"--spec is followed by several files ({', '.join(paths)}); "
                "quote a pattern, so that the shell leaves it alone"
            )


def _arguments(command: click.Command, words: list[str]) -> tuple[list[str], list[str]]:
    """The names of the arguments that a command needs, and the words that are no option of it."""
    wanted = [
        str(each.name)
        for each in command.params
        if isinstance(each, click.Argument) and each.required
    ]
    if not wanted:
        return [], []
    trial = command.make_context(command.name, list(words), resilient_parsing=True)
    given = [trial.params[name] for name in wanted if trial.params.get(name) is not None]
    return wanted, given + trial.args


def _of_game(game: str, reference: str, matches: list[str]) -> list[str]:
    if kept := [match for match in matches if game_at(match) == game]:
        return kept
    if is_pattern(reference):
        raise OracleError(
            f"{quote(reference)} matches no spec of the game {quote(game)}, only {listing(matches)}"
        )
    if is_like_a_spec(game):
        raise OracleError(
            f"{quote(game)} is a second spec; --spec takes one id, file or quoted pattern here"
        )
    right = game_at(reference)
    raise OracleError(
        f"{reference} is a {right} spec, but the game is given as {quote(game)}; "
        f"write {right}, or leave the game's name out"
    )
