"""What could make answers wrong. A hypothesis is some suspects that are all present at once."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from oracle._faults.fault import Fault, go_together
from oracle._fitting.observation import Observation
from oracle._rules.spec import Spec

Path: TypeAlias = tuple[str | int, ...]
"""The keys, and positions in lists, that lead to a value of a spec."""
Settings: TypeAlias = Mapping[Path, Any]
"""The new text or list at each path. None removes the key."""
Input: TypeAlias = Mapping[str, Any]

KINDS = ("fault", "parameter", "convention", "spec", "pattern")
"""The kinds of suspect. Among those that give the same answers, the earliest kind is named."""
PARAMETER_WEIGHT = 1.2
_SPEC_WEIGHT = 1.5
ESTIMATE_WEIGHT = 2.5
"""From this weight on, a suspect could mimic a simpler cause, so those are looked for first."""


@dataclass(frozen=True)
class Suspect:
    kind: str
    name: str
    cause: str
    fix: str = field(compare=False)
    weight: float = field(default=1, compare=False)
    """How much it assumes. Of two hypotheses that explain as much, the lighter is taken."""
    value: str = field(default="", compare=False)
    """A parameter's value, in words."""
    fault: Fault | None = field(default=None, compare=False)
    spec: Spec | None = field(default=None, compare=False)
    settings: Settings = field(default_factory=dict, compare=False)
    rewrite: Callable[[str, Input], Input] | None = field(default=None, compare=False)
    """How a parameter changes an operation's input that spells the spec's own value out."""
    translate: Callable[[str, Input, Any], Any] | None = field(default=None, compare=False)
    """How it changes an operation's output, for a convention that no key of a spec can state."""
    freedom: float = field(default=1, compare=False)
    """The number of values that it could have had, if its own was read off the answers."""
    restates: bool = field(default=False, compare=False)
    """Whether its sentence says only what the answers show, so that luck cannot make it false."""
    fits: Callable[[Spec, Observation, Any, bool], bool] | None = field(default=None, compare=False)
    """A pattern's verdict on an answer, from the rest's prediction and whether that agrees."""

    def displaces(self, other: "Suspect") -> bool:
        """Whether the two say different things about one step."""
        if self.fault and other.fault:
            return not go_together((self.fault, other.fault))
        return self.kind == other.kind and (self.kind == "spec" or self.name == other.name)


Hypothesis: TypeAlias = tuple[Suspect, ...]


def adding(hypothesis: Hypothesis, *suspects: Suspect) -> Hypothesis:
    for suspect in suspects:
        kept = (each for each in hypothesis if each != suspect and not suspect.displaces(each))
        hypothesis = (*kept, suspect)
    return tuple(sorted(hypothesis, key=lambda each: (KINDS.index(each.kind), each.name)))


def without(hypothesis: Hypothesis, suspect: Suspect) -> Hypothesis:
    return tuple(each for each in hypothesis if each != suspect)


def of_fault(fault: Fault) -> Suspect:
    return Suspect("fault", fault.name, fault.cause, fault.fix, fault=fault)


def of_spec(checked: Spec, rival: Spec) -> Suspect:
    cause = f"They follow the rules of {rival.title}."
    fix = f"Follow {checked.id}, or check with --spec {rival.id} if that is what you mean."
    return Suspect("spec", rival.id, cause, fix, _SPEC_WEIGHT, spec=rival)


def settings_of(suspects: Iterable[Suspect]) -> Settings:
    return {path: value for suspect in suspects for path, value in suspect.settings.items()}


def changes(spec: Spec, settings: Settings) -> dict[str, Any]:
    """The settings as a spec that extends this one writes them: lists go whole."""
    changed: dict[str, Any] = {}
    for path, value in settings.items():
        node: Any = changed
        entry = spec.document
        for key in path[:-1]:
            entry = list(entry)[key] if isinstance(key, int) else entry[key]
            if isinstance(key, str) and not isinstance(node.get(key), dict | list):
                node[key] = entry.plain() if isinstance(entry.value, list) else {}
            node = node[key]
        node[path[-1]] = value
    return changed
