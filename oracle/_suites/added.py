"""The cases that are added to a user's spec, and the file beside it that keeps a thorough search.

The file has one JSON object a line. It holds inputs, never answers, so it cannot make a case wrong.
"""

import json
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

from oracle._core.errors import InvalidSpec
from oracle._core.files import read_text, write_whole
from oracle._faults.closing import Closing
from oracle._rules.games import operations_of
from oracle._rules.spec import Spec
from oracle._specs.load import suite_settings
from oracle._vectors.cache import CLOSING_VARIABLE, cached, is_closing_on
from oracle._vectors.cases import CaseSet
from oracle._vectors.drafts import Draft, added_draft
from oracle._vectors.flags import FLAGS
from oracle._vectors.gaps import Gap, gaps_in
from oracle._vectors.manifest import MALFORMED, sha256

_SKIPPED = Gap("unasked", "", 1, f"{CLOSING_VARIABLE} is off, so no fault or mutant was tried")


def added_path(spec_file: Path) -> Path:
    return spec_file.with_suffix(".cases.jsonl")


def close_gaps(cases: CaseSet, report: Callable[[float], None]) -> None:
    """Adds the stored cases, then those that the allowance finds, and the gaps that are left."""
    spec = cases.spec
    _, gaps = _add_stored(cases)

    def search() -> dict[str, Any]:
        closing = Closing(spec, cases.read())
        closing.run(report)
        return {"cases": list(map(_entry, closing.drafts)), "gaps": list(map(vars, closing.gaps))}

    if gaps is None and is_closing_on():
        found = cached("closing", spec, search)
        for entry in found["cases"]:
            cases.add(_draft(entry))
        gaps = gaps_in(found)
    cases.gaps += (_SKIPPED,) if gaps is None else gaps


def save_thorough_search(spec: Spec) -> Closing:
    """Tries every rival, and stores the cases found beside the spec, even if it is interrupted."""
    cases = CaseSet(spec)
    stored, _ = _add_stored(cases)
    closing = Closing(spec, cases.read(), is_thorough=True)
    _write(spec, stored)  # a folder that cannot be written should be known before the search
    ending: list[dict[str, Any]] = []
    try:
        closing.run()
        ending.append({"searched": _rules_sha256(spec), "gaps": list(map(vars, closing.gaps))})
    finally:
        _write(spec, [*stored, *closing.drafts], ending)
    return closing


def _add_stored(cases: CaseSet) -> tuple[list[Draft], tuple[Gap, ...] | None]:
    """The stored drafts, and the gaps that a search left if it was made under these very rules."""
    spec, path = cases.spec, added_path(cases.spec.lineage[0])
    drafts, gaps = [], None
    for number, line in enumerate(read_text(path).split("\n") if path.exists() else (), 1):
        try:
            entry = json.loads(line) if line.strip() else {"searched": None}
            if "searched" not in entry:
                drafts.append(_draft(entry))
            elif entry["searched"] == _rules_sha256(spec):
                gaps = gaps_in(entry)
        except MALFORMED:
            raise InvalidSpec(
                f"{path}:{number}: this is no line that `faults --save` wrote; remove it"
            ) from None
    drafts = [draft for draft in drafts if draft.op in operations_of(spec)]
    for draft in drafts:
        cases.add(draft)
    return drafts, gaps


def _rules_sha256(spec: Spec) -> str:
    version = suite_settings()["version"].text()
    return sha256(json.dumps([version, spec.document.plain()]).encode())


def _entry(draft: Draft) -> dict[str, Any]:
    is_valid = draft.tier != "invalid"
    return {"op": draft.op, "input": draft.input, "flags": list(draft.flags), "valid": is_valid}


def _draft(entry: Any) -> Draft:
    flags = [flag for flag in entry["flags"] if flag in FLAGS]
    return added_draft(str(entry["op"]), dict(entry["input"]), flags, entry["valid"])


def _write(spec: Spec, drafts: Sequence[Draft], ending: Iterable[dict[str, Any]] = ()) -> None:
    lines = dict.fromkeys(map(json.dumps, (*map(_entry, drafts), *ending)))
    write_whole(added_path(spec.lineage[0]), "".join(f"{line}\n" for line in lines).encode())
