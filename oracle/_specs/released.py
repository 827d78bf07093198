"""What release 2.0.0 loaded, which must go on loading. spec/released.yaml has the facts."""

from functools import cache

from oracle._core.data import data_path
from oracle._core.document import Entry, read_document
from oracle._rules.spec import NAMED_FAMILIES, Family
from oracle._specs.effects import IdleKey
from oracle._specs.lineage import Lineage, SpecFile

_ANY_KEY = "*"


@cache
def _facts() -> Entry:
    return read_document(data_path("spec", "released.yaml"))


@cache
def spec_ids() -> frozenset[str]:
    games = _facts()["specs"].mapping().items()
    return frozenset(f"{game}/{name.text()}" for game, names in games for name in names)


def could_load(lineage: Lineage, family: Family) -> bool:
    """Whether these files use only the keys, choices and built-in specs that the release had."""
    if NAMED_FAMILIES.get(lineage.game or "", family) is not family:
        return False
    return all(_is_old(file, family) for file in lineage.files)


def refused(key: IdleKey) -> bool:
    """Whether the release refused this key in a spec's own file, as it did a stray key of `pay`."""
    section, *inner = key.entry.name.split(".")
    is_cell = len(inner) > 1 and inner[0] == "table"
    return section == "pay" and bool(key.entry) and not is_cell


def _is_old(file: SpecFile, family: Family) -> bool:
    game = file.path.parent.name
    if file.is_declaration:
        return bool(_facts()["specs"][game])
    if file.is_built_in:
        return f"{game}/{file.path.stem}" in spec_ids()
    if file.is_fragment or isinstance(file.written["extends"].value, list):
        return False
    return _fits(file.written, _facts()["keys"][family.value])


def _fits(entry: Entry, form: Entry) -> bool:
    if form.value == "any" or not entry:
        return True
    if isinstance(entry.value, list):
        return all(_fits(item, form) for item in entry)
    if isinstance(entry.value, dict):
        inner = ((child, form[key] or form[_ANY_KEY]) for key, child in entry.value.items())
        return all(allowed and _fits(child, allowed) for child, allowed in inner)
    return not isinstance(form.value, list) or entry.choice() in form.plain()
