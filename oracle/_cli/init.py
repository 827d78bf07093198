import shlex
from importlib.resources import files
from pathlib import Path

import click

from oracle._cli.terminal import say
from oracle._core.errors import OracleError
from oracle._specs.load import default_spec

# Each starter's file, its function to fill in, and what runs it.
_STARTERS = {
    "python": ("adapter.py", "limbo_round", "python3"),
    "node": ("adapter.mjs", "limboRound", "node"),
    "java": ("Adapter.java", "limboRound", "java"),
    "rust": ("adapter.rs", "limbo_round", None),
}


@click.command()
@click.argument("language", type=click.Choice(list(_STARTERS), case_sensitive=False))
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path), default=".")
def init(language: str, folder: Path) -> None:
    """Write a small working adapter, with one function to fill in.

    It needs nothing but the language itself. An existing file is never overwritten.
    """
    name, function, runner = _STARTERS[language]
    path = folder / name
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("xb") as file:
            file.write((files("oracle._harness") / "starters" / name).read_bytes())
    except FileExistsError:
        raise OracleError(f"{path} already exists; move it, or name another folder") from None

    say(f"Wrote {path}. Make {function} call your code, then run:")
    command = [runner, str(path)] if runner else [f"{folder}/{path.stem}"]
    if runner is None:
        say(f"  {shlex.join(['rustc', '-O', '-o', *command, str(path)])}")
    check = ["odds-oracle", "check", "--spec", default_spec("limbo"), "--", *command]
    say(f"  {shlex.join(check)}")
