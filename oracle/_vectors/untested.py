"""What the cases of a user's spec do not reach, and how to reach it."""

import os
import re
import shlex
from collections.abc import Iterable

from oracle._core.errors import counted, first_few
from oracle._rules.spec import Spec
from oracle._witness.goals import Goal, goals_of
from oracle._witness.reach import within_reach

_MOST_NAMED = 6


def missing_goals(spec: Spec, case_ids: Iterable[str]) -> list[Goal]:
    """Those that a search could reach, and whose witnesses are in none of these cases."""
    names = "\n".join(case_id.rpartition("/")[2] for case_id in case_ids)

    def is_met(goal: Goal) -> bool:
        return bool(re.search(f"^{re.escape(goal.name)}-(nonce-|[0-9a-f]{{8}})", names, re.M))

    return list(within_reach(spec, (goal for goal in goals_of(spec).values() if not is_met(goal))))


def search_command(spec: Spec | None) -> str:
    return f"odds-oracle witness --spec {_file_of(spec)} --missing --save"


def closing_command(spec: Spec | None) -> str:
    return f"odds-oracle faults --spec {_file_of(spec)} --save"


def _file_of(spec: Spec | None) -> str:
    file = spec.document.file if spec else "FILE"
    return f'"{file}"' if os.name == "nt" else shlex.quote(file)


def warnings_for(spec_id: str, spec: Spec | None, case_ids: Iterable[str]) -> tuple[str, ...]:
    if spec is None:
        what = "rare boundaries go untested unless it had witnesses for them"
    elif names := [goal.name for goal in missing_goals(spec, case_ids)]:
        named = first_few(names, _MOST_NAMED)
        what = f"no real seeds reach {counted(len(names), 'rare goal')} ({named})"
    else:
        return ()
    return (f"{spec_id} is not built in, and {what}; {search_command(spec)} finds them",)
