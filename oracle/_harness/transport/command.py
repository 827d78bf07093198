"""An existing command, run once for each case, without a shell."""

import re
import time
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from oracle._core.errors import OracleError, quote, suggest
from oracle._core.numbers import EXACT, MAX_EXPONENT
from oracle._harness.plain_text import (
    as_argument,
    named_inputs,
    read_printed,
    split_command,
    with_plain_nonce,
)
from oracle._harness.transport.process import Child, ProcessTree, TimedOut, describe_exit
from oracle._harness.transport.protocol import Broken, Hello, Implementation, Reply, shortened
from oracle._rules.compare import NUMBER, Shape, as_number
from oracle._vectors.model import Case

UNITS = {"ones": 0, "hundredths": 2, "millionths": 6}
"""What a command may print its number in, and the decimal places that this stands for."""

_PLACEHOLDER = re.compile(r"\{(\{[\w.]+\})\}|\{([\w.]+)\}")
_SPREAD = "..."


class ExecCommand(Implementation):
    """The template of --exec. The valid `cases` of its operation show which placeholders exist."""

    def __init__(
        self, template: str, cases: Sequence[Case], *, timeout: float, unit: str, reject_status: int
    ) -> None:
        super().__init__()
        try:
            self._words = split_command(template)
        except ValueError as error:
            raise OracleError(f"--exec cannot be split into words: {str(error).lower()}") from None
        self._valid_case, self._timeout = cases[0], timeout
        self._places, self._reject_status = UNITS[unit], reject_status
        self._check_placeholders(cases)
        self._tree = ProcessTree()
        self._has_answered = False
        self._could_be_units = unit == "ones" and cases[0].shape == NUMBER

    def start(self) -> Hello:
        return Hello(self._words[0], frozenset({self._valid_case.op}), rejects=False)

    def ask(self, case: Case) -> Reply:
        if case.reject is not None and not self._has_answered:
            self._run(self._valid_case)
        return self._run(case)

    def _run(self, case: Case) -> Reply:
        values = _placeholders(case)
        words = [filled for word in self._words for filled in _filled(word, values)]
        if any("\0" in word for word in words):
            return Reply("unsupported", "an argument cannot hold a NUL character")
        child = Child(words, self._tree)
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
            return Reply("output", self._output(printed, case.shape), stderr)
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
        self._tree.kill_remaining()

    def _output(self, printed: str, shape: Shape) -> Any:
        output = read_printed(printed, shape)
        if not isinstance(output, str):
            return output
        number = None if shape.values in ("hex", "text") else as_number(output.strip("x×"))
        return shortened(output) if number is None else _scaled(number, self._places)

    def _check_placeholders(self, cases: Sequence[Case]) -> None:
        known = list(dict.fromkeys(name for case in cases for name in _placeholders(case)))
        found = (name for word in self._words for _, name in _PLACEHOLDER.findall(word))
        used = [name.removesuffix(_SPREAD) for name in found if name]
        for name in used:
            if name not in known:
                raise OracleError(
                    f"--exec: {cases[0].op} has no input {quote(name)}; "
                    f"{suggest(name, known)} (for literal braces, write {{{{{name}}}}})"
                )
        sent = dict.fromkeys(name for case in cases for name in case.input)
        if sent and not used:
            names = " ".join(f"{{{name}}}" for name in sent)
            raise OracleError(f"--exec passes no input to the command; add any of {names}")
        if _PLACEHOLDER.search(self._words[0]):
            raise OracleError("--exec must start with a program, not with an input")
        passed = {name.partition(".")[0] for name in used}
        if left_out := [name for name in sent if name not in passed]:
            self.warnings.append(f"--exec does not pass {', '.join(left_out)} to the command")


def _scaled(number: Decimal, places: int) -> str:
    if abs(number.adjusted()) > MAX_EXPONENT:
        return str(number)
    return format(EXACT.scaleb(number, -places), "f")


def _placeholders(case: Case) -> dict[str, Any]:
    return {"spec": case.spec} | with_plain_nonce(named_inputs(case))


def _filled(word: str, values: dict[str, Any]) -> list[str]:
    """One argument; or, for a word such as {picks...}, one for each entry of the list."""

    def value_of(found: re.Match[str]) -> Any:
        return found[1] or values.get(found[2].removesuffix(_SPREAD))

    whole = _PLACEHOLDER.fullmatch(word)
    if whole and word.endswith(_SPREAD + "}") and isinstance(entries := value_of(whole), list):
        return list(map(as_argument, entries))
    return [_PLACEHOLDER.sub(lambda found: as_argument(value_of(found)), word)]
