"""A spec that is another with a few keys changed, as a user could write it with `extends`."""

from collections.abc import Mapping
from typing import Any

import yaml

from oracle._core.document import Entry, recorded_usage
from oracle._rules.spec import Spec
from oracle._specs.effects import idle_keys
from oracle._specs.readers import build_spec
from oracle._specs.source import displacing
from oracle._specs.spelling import respelt

Changes = Mapping[str, Any]
"""Nested as in YAML. None removes a key."""


class _Plain(yaml.SafeDumper):
    """A spec's values are all read as text, so a number needs no quotes. Lists take one line."""

    yaml_implicit_resolvers: dict[Any, Any] = {}  # noqa: RUF012

    def represent_sequence(self, tag: str, sequence: Any, flow_style: bool | None = None) -> Any:
        return super().represent_sequence(tag, sequence, flow_style=True)


def variant(spec: Spec, changes: Changes) -> Spec:
    """Raises InvalidSpec if the changed rules cannot work. The keys are not checked."""
    return _changed(spec, _layer(spec, changes))


def effective_variant(spec: Spec, changes: Changes) -> Spec | None:
    """The variant, or None if one of the keys that it sets has no effect."""
    layer = _layer(spec, changes)
    with recorded_usage() as usage:
        changed = _changed(spec, layer)
        idle = {id(leaf) for key in idle_keys(changed, usage) for leaf in key.entry.leaves()}
    return changed if idle.isdisjoint(map(id, layer.leaves())) else None


def changed_document(spec: Spec, changes: Changes) -> Entry:
    return _layer(spec, changes).over(spec.document)


def _layer(spec: Spec, changes: Changes) -> Entry:
    return displacing(respelt(_entry(changes, "", spec.document.place)))


def _changed(spec: Spec, layer: Entry) -> Spec:
    document = layer.over(spec.document)
    return build_spec(spec.id, document, spec.lineage, spec.find_built_in, built_in=False)


def variant_yaml(spec: Spec, changes: Changes) -> str:
    parent = spec.id if spec.built_in else str(spec.lineage[0])
    written = {"extends": parent, **_spelt(changes)}
    return str(yaml.dump(written, Dumper=_Plain, sort_keys=False, width=100))


def _entry(value: Any, name: str, place: str) -> Entry:
    if isinstance(value, Mapping):
        inner = {k: _entry(v, f"{name}.{k}".lstrip("."), place) for k, v in value.items()}
        return Entry(inner, name, place)
    if isinstance(value, list | tuple):
        return Entry([_entry(each, name, place) for each in value], name, place)
    return Entry(None if value is None else str(value), name, place)


def _spelt(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {key: _spelt(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_spelt, value))
    if value is None:
        return "none"
    return str(value)
