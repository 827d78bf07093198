"""The known-failures file: one case id a line, and comments from # on."""

import re
from collections.abc import Sequence
from pathlib import Path

from oracle._core.errors import quote
from oracle._core.files import read_text
from oracle._harness.results import Result
from oracle._vectors.model import Suite
from oracle._vectors.retired import retired_ids

_HEADER = (
    "# Known failures for odds-oracle check: one case id a line. One that passes fails the run."
)
_COMMENT = re.compile(r"(^|\s)#.*")
_SPEC_OF_ID = re.compile(r"(.+)/[\w-]+\.\w+/[^/]+")
_MOST_WARNINGS = 5


def _entry(line: str) -> str:
    return _COMMENT.sub("", line).strip().casefold()


def read_known_failures(path: Path, suites: Sequence[Suite]) -> tuple[frozenset[str], list[str]]:
    """The ids, and warnings. An id that no case has is no error: it may have been retired."""
    ids = {case.id.casefold(): case.id for suite in suites for case in suite.cases}
    specs = {suite.spec_id.casefold() for suite in suites}
    entries = [_entry(line) for line in read_text(path).splitlines()]
    warnings = []
    for number, entry in enumerate(entries, 1):
        about = _SPEC_OF_ID.fullmatch(entry)
        is_for_another_spec = about and about[1] not in specs
        if entry and entry not in ids and not is_for_another_spec:
            reason = retired_ids().get(entry)
            what = f"was retired: {reason}" if reason else "is not the whole id of any case"
            warnings.append(f"{path}:{number}: {quote(entry)} {what}")
    return frozenset(ids[entry] for entry in entries if entry in ids), warnings[:_MOST_WARNINGS]


def updated_known_failures(path: Path, results: Sequence[Result]) -> bytes:
    """Adds what fails and drops what passes. Comments, and cases that did not run, stay."""
    lines = read_text(path).splitlines() if path.is_file() else [_HEADER]
    passing = {r.case.id.casefold() for r in results if r.status in ("passed", "unexpected-pass")}
    lines = [line for line in lines if _entry(line) not in passing]
    listed = set(map(_entry, lines))
    failing = (r.case.id for r in results if r.status in ("failed", "lost", "known-failure"))
    lines += sorted(case_id for case_id in failing if case_id.casefold() not in listed)
    return "".join(f"{line}\n" for line in lines).encode()
