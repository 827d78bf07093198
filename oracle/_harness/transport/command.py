"""An existing command, run once for each case, without a shell."""

import json
import re
import shlex
import time
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any

from oracle._core.errors import OracleError, quote, suggest
from oracle._core.numbers import EXACT, MAX_EXPONENT
from oracle._harness.transport.process import Child, Family, TimedOut, describe_exit
from oracle._harness.transport.protocol import Broken, Hello, Implementation, Reply, shortened
from oracle._operations.compare import as_number
from oracle._operations.operation import Operation
from oracle._vectors.model import Case

UNITS = {"ones": 0, "hundredths": 2, "millionths": 6}
"""What a command may print its number in, and the decimal places that this stands for."""

_PLACEHOLDER = re.compile(r"\{(\{[\w.]+\})\}|\{([\w.]+)\}")


class Command(Implementation):
    def __init__(
        self,
        template: str,
        operation: Operation,
        inputs: Sequence[Mapping[str, Any]],
        *,
        timeout: float,
        unit: str,
        reject_status: int,
    ) -> None:
        """`inputs` are some of the operation's, which show the placeholders that exist."""
        super().__init__()
        try:
            self._words = shlex.split(template)
        except ValueError as error:
            raise OracleError(f"--exec cannot be split into words: {str(error).lower()}") from None
        self._operation, self._timeout = operation, timeout
        self._places, self._reject_status = UNITS[unit], reject_status
        self._check_placeholders(list(dict.fromkeys(n for each in inputs for n in _flat(each))))
        self._valid_input = inputs[0]
        self._family = Family()
        self._has_answered = False
        self._could_be_units = unit == "ones" and operation.shape.values == "number"

    def start(self) -> Hello:
        return Hello(self._words[0], frozenset({self._operation.name}), rejects=False)

    def ask(self, case: Case) -> Reply:
        if case.reject is not None and not self._has_answered:
            self._run(self._valid_input)
        return self._run(case.input)

    def _run(self, input: Mapping[str, Any]) -> Reply:
        values = _flat(input)
        words = [
            _PLACEHOLDER.sub(lambda found: found[1] or values.get(found[2], ""), word)
            for word in self._words
        ]
        if any("\0" in word for word in words):
            return Reply("unsupported", "an argument cannot hold a NUL character")
        child = Child(words, self._family)
        try:
            child.end_input()
            status = child.read_to_end(time.monotonic() + self._timeout)
        except Broken as broken:
            what = f"timed out after {self._timeout:g} s" if type(broken) is TimedOut else broken
            return Reply("broken", f"the command {what}", child.take_stderr())
        finally:
            child.kill()
        printed, stderr = child.unread.decode("utf-8-sig", "replace").strip(), child.take_stderr()
        if status == 0:
            self._has_answered = True
            self._could_be_units &= printed.isdigit() and len(printed) > UNITS["hundredths"]
            return Reply("output", self._output(printed), stderr)
        message = f"the command {describe_exit(status)}"
        message += f" after printing {quote(printed)}" if printed else ""
        if not self._has_answered:  # usage errors exit 2 as well, so this may be no rejection
            return Reply("broken", f"{message}, and has answered no input yet", stderr)
        return Reply("reject" if status == self._reject_status else "error", message, stderr)

    def finish(self) -> None:
        if self._has_answered and self._could_be_units:
            self.warnings.append(
                "the command printed only whole numbers; if 186 means 1.86, add --unit hundredths"
            )

    def close(self) -> None:
        self._family.sweep()

    def _output(self, printed: str) -> Any:
        if self._operation.shape.depth:
            return re.findall(r"[^\s,;\[\]]+", printed)
        number = as_number(printed.strip("x×"))
        if self._operation.shape.values == "hex" or number is None:
            return shortened(printed)
        return _scaled(number, self._places)

    def _check_placeholders(self, known: list[str]) -> None:
        used = [name for word in self._words for _, name in _PLACEHOLDER.findall(word) if name]
        for name in used:
            if name not in known:
                raise OracleError(
                    f"--exec: {self._operation.name} has no input {quote(name)}; "
                    f"{suggest(name, known)} (for literal braces, write {{{{{name}}}}})"
                )
        if not used:
            names = " ".join(f"{{{name}}}" for name in known if "." not in name)
            raise OracleError(f"--exec passes no input to the command; add any of {names}")
        if _PLACEHOLDER.search(self._words[0]):
            raise OracleError("--exec must start with a program, not with an input")
        passed = {name.partition(".")[0] for name in used}
        if left_out := [name for name in known if name.partition(".")[0] not in passed]:
            self.warnings.append(f"--exec does not pass {', '.join(left_out)} to the command")


def _scaled(number: Decimal, places: int) -> str:
    if abs(number.adjusted()) > MAX_EXPONENT:
        return str(number)
    return format(EXACT.scaleb(number, -places), "f")


def _flat(input: Mapping[str, Any]) -> dict[str, str]:
    """Each placeholder's text. An object is JSON, and its fields go by dotted names too."""
    texts: dict[str, str] = {}
    for name, value in input.items():
        if isinstance(value, Mapping):
            texts |= {f"{name}.{key}": text for key, text in _flat(value).items()}
        if isinstance(value, list):
            texts[name] = ",".join(map(str, value))
        else:
            texts[name] = value if isinstance(value, str) else json.dumps(value)
    return texts
