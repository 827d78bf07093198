"""From the ids, paths and patterns that are typed to the specs that a command works on."""

import os
from collections.abc import Iterable, Sequence

import click

from oracle._core.errors import OracleError, listing, quote
from oracle._rules.spec import Spec
from oracle._specs.lineage import YAML_SUFFIXES
from oracle._specs.load import built_in_paths, load_spec, load_specs
from oracle._specs.patterns import expand_specs, holds_a_spec


def all_specs(references: Iterable[str]) -> list[Spec]:
    """Each spec that the references stand for, once."""
    return load_specs(expand_specs(references))


def is_like_a_spec(word: str) -> bool:
    """Whether a word that stands in the place of something else is meant as a spec."""
    game = word.lower().partition("/")[0]
    is_like_an_id = "/" in word and any(name.startswith(f"{game}/") for name in built_in_paths())
    return not os.path.isdir(word) and (
        is_like_an_id or "*" in word or word.endswith(YAML_SUFFIXES)
    )


def without_fragments(references: Sequence[str]) -> list[str]:
    """Less the files that hold no spec. If none does, all stay, so that loading them says why."""
    whole = [each for each in references if not os.path.isfile(each) or holds_a_spec(each)]
    return whole or list(references)


def with_further_specs(
    references: Sequence[str], words: Sequence[str]
) -> tuple[list[str], list[str]]:
    """The references with those words that are further specs after --spec, and the other words."""
    further = [word for word in words if references and is_like_a_spec(word)]
    specs = [*references, *further]
    if further:  # the shell may have expanded a pattern, and met fragments
        specs = without_fragments(specs)
    return specs, [word for word in words if word not in further]


def one_spec(reference: str, game: str | None = None) -> Spec:
    """The only spec that a reference stands for. `game` narrows a pattern that matches several."""
    matches = list(expand_specs([reference]))
    if game and len(matches) > 1:
        matches = [match for match in matches if game_at(match) == game] or matches
    return spec_at(only_match(reference, matches))


def only_match(pattern: str, matches: Sequence[str]) -> str:
    if len(matches) > 1:
        raise OracleError(
            f"{quote(pattern)} matches {len(matches)} specs, and this command takes one; "
            f"choose from {listing(matches)}"
        )
    return matches[0]


def spec_at(reference: str) -> Spec:
    """The spec of an id or a path. It is loaded once in a run, as a pipe cannot be read twice."""
    loaded: dict[str, Spec] = click.get_current_context().meta.setdefault("oracle.specs", {})
    if reference not in loaded:
        loaded[reference] = load_spec(reference)
    return loaded[reference]


def game_at(reference: str) -> str:
    """The game of an id or a path. A built-in id says it, which spares loading the spec."""
    if reference in built_in_paths():
        return reference.partition("/")[0]
    return spec_at(reference).game
