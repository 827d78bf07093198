"""`init`: writing an adapter to fill in."""

import os
import shlex
from collections.abc import Sequence
from pathlib import Path

import click

from oracle._cli.references import all_specs, with_further_specs
from oracle._cli.terminal import say
from oracle._core.errors import OracleError, counted
from oracle._harness.starters import render
from oracle._harness.starters.languages import LANGUAGES, Language
from oracle._harness.starters.stubs import stubs_for
from oracle._specs.load import default_spec
from oracle._specs.patterns import PROJECT_FILE, expand_specs


@click.command()
@click.argument("language_name", type=click.Choice(list(LANGUAGES), case_sensitive=False))
@click.argument("words", nargs=-1, metavar="[FOLDER]")
@click.option(
    "--spec",
    "references",
    multiple=True,
    metavar="SPEC...",
    help="Write a stub for each operation of these specs: built-in ids, YAML files or patterns.",
)
@click.option("--project", is_flag=True, help=f"Also write {PROJECT_FILE}, which `check` reads.")
@click.option(
    "--test",
    is_flag=True,
    help=f"Also write {render.TEST_FILE}, which runs a vector folder with Node alone.",
)
def init(
    language_name: str, words: Sequence[str], references: Sequence[str], project: bool, test: bool
) -> None:
    """Write an adapter for you to fill in.

    With --spec, it has a stub for each operation, and an unfilled stub counts as not tested.
    Without, it is a working example with one function. It needs nothing but the language itself.
    An existing file is never overwritten; with --project or --test, an existing adapter is kept.
    """
    language = LANGUAGES[language_name]
    references, folders = with_further_specs(references, words)
    folder = _only_folder(folders)
    stubs = stubs_for(all_specs(references))
    references = references or [default_spec("limbo")]
    from_folder = [_seen_from(folder, reference) for reference in references]

    usage = _usage(language, Path(), from_folder)
    texts = {language.file: render.adapter_text(language, stubs, usage)}
    if (project or test) and (folder / language.file).exists():
        texts.clear()
    if project:
        texts[str(PROJECT_FILE)] = render.project_text(from_folder, _command(language, Path()))
    if test:
        texts[render.TEST_FILE] = render.node_test_text(_command(language, Path()))
    _write_new(folder, texts)

    todo = f"Make {language.example} call your code"
    if stubs:
        todo = f"Fill in any of the adapter's {counted(len(stubs), 'stub')}"
    say(f"Wrote {', '.join(str(folder / name) for name in texts)}. {todo}, then run:")
    steps = _usage(language, folder, [] if project and folder == Path() else references)
    if test:
        specs = _spec_options(list(expand_specs(references)))
        out = str(folder / "vectors")
        steps.append(shlex.join(["odds-oracle", "generate", *specs, "--out", out]))
        steps.append(shlex.join(["node", "--test", str(folder / render.TEST_FILE)]))
    for step in steps:
        say(f"  {step}")


def _only_folder(words: Sequence[str]) -> Path:
    if len(words) > 1:
        raise OracleError(f"name one folder, not {' and '.join(words)}; specs follow --spec")
    if words and os.path.isfile(words[0]):
        raise OracleError(f"{words[0]} is a file, not a folder; specs follow --spec")
    return Path(*words)


def _seen_from(folder: Path, reference: str) -> str:
    is_path = all(map(os.path.isfile, expand_specs([reference]))) and not os.path.isabs(reference)
    return Path(os.path.relpath(reference, folder)).as_posix() if is_path else reference


def _command(language: Language, folder: Path) -> list[str]:
    path = folder / language.file
    return [language.runner, str(path)] if language.runner else [f"{folder}/{path.stem}"]


def _spec_options(references: Sequence[str]) -> list[str]:
    return [word for reference in references for word in ("--spec", reference)]


def _usage(language: Language, folder: Path, references: Sequence[str]) -> list[str]:
    """The commands that check the adapter. With no references, a project file has them."""
    command = _command(language, folder)
    steps = []
    if not language.runner:
        steps.append(["rustc", "-O", "-o", *command, str(folder / language.file)])
    options = [*_spec_options(references), "--", *command] if references else []
    steps.append(["odds-oracle", "check", *options])
    return [shlex.join(words) for words in steps]


def _write_new(folder: Path, texts: dict[str, str]) -> None:
    for path in (folder / name for name in texts):
        if os.path.lexists(path):
            raise OracleError(f"{path} already exists; move it, or name another folder")
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in texts.items():
        with (folder / name).open("xb") as file:
            file.write(text.encode())
