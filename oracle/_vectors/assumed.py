"""Checking that a spec's assumptions name operations, flags, inputs and values that it has."""

from oracle._core.document import Entry
from oracle._core.errors import quote, suggest
from oracle._rules.assumptions import AMOUNTS, ValueTest
from oracle._rules.fields import Field
from oracle._rules.games import operations_of
from oracle._rules.spec import Spec
from oracle._specs.assumptions import alternatives, is_from_built_in
from oracle._specs.load import built_in_operations
from oracle._vectors.flags import FLAGS


def flag_text(spec: Spec, flag: str) -> str:
    """What a flag is there for, whether it is one of the suite's or one of the spec's own."""
    return FLAGS.get(flag) or f"Marks a case that rests on the assumption {flag}."


def check_assumptions(spec: Spec) -> None:
    known = [*operations_of(spec), *FLAGS]
    fields = [field for operation in operations_of(spec).values() for field in operation.fields]
    for name, assumption in spec.document["assumptions"].mapping().items():
        for entry in assumption["applies_to"]:
            # A spec may inherit an assumption about an operation that it no longer has.
            if entry.choice() not in known and entry.choice() not in built_in_operations():
                raise entry.error(
                    f"{quote(entry.text())} is no operation or flag; {suggest(entry.text(), known)}"
                )
        if assumption["when"] and name in FLAGS:
            raise assumption.error(f"{quote(name)} is a flag already; choose another name")
        for tests in alternatives(assumption["when"]):
            for input_name, entry in tests.mapping().items():
                if entry and (spec.built_in or not is_from_built_in(entry)):
                    _check_test(input_name, entry, fields)


def _check_test(name: str, entry: Entry, fields: list[Field]) -> None:
    names = list(dict.fromkeys((*(field.name for field in fields), *AMOUNTS)))
    if name not in names:
        raise entry.error(f"no case has the value {quote(name)}; {suggest(name, names)}")
    offered = [v for field in fields if field.name == name for v in field.schema.get("enum", ())]
    for leaf in entry.leaves() if offered and not entry.mapping() else ():
        if not ValueTest((leaf.text(),)).holds(offered):
            choices = dict.fromkeys(map(str, offered))
            raise leaf.error(
                f"{name} is never {quote(leaf.text())}; {suggest(leaf.text(), choices)}"
            )
