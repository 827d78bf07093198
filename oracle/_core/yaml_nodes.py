"""From a file to PyYAML's nodes, with every failure turned into a message that has a place."""

import re
from pathlib import Path

import yaml

from oracle._core.data import data_path
from oracle._core.errors import InvalidSpec

MAX_BYTES = 200_000


class _Loader(yaml.BaseLoader):
    def scan_to_next_token(self) -> None:
        """YAML and JSON allow a tab wherever it is not indentation, but PyYAML does not."""
        super().scan_to_next_token()
        while self.peek() == "\t" and (self.flow_level or not self.allow_simple_key):
            self.forward()
            super().scan_to_next_token()


def read_nodes(path: Path, kind: str) -> yaml.Node | None:
    """The file's root. `kind` is what to call the file, with its article."""
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            raise InvalidSpec(f"{path}: {kind} has at most {MAX_BYTES:,} bytes")
        return _compose(content, path)
    except OSError as error:
        raise InvalidSpec(f"{path}: {error.strerror}") from None
    except yaml.MarkedYAMLError as error:
        line = f":{error.problem_mark.line + 1}" if error.problem_mark else ""
        raise InvalidSpec(f"{path}{line}: not valid YAML: {_problem(error)}") from None
    except yaml.reader.ReaderError as error:
        raise InvalidSpec(
            f"{path}: cannot read byte {error.position} ({error.reason}); save the file as UTF-8"
        ) from None
    except RecursionError:
        raise InvalidSpec(f"{path}: nested too deeply") from None


def _compose(content: bytes, path: Path) -> yaml.Node | None:
    # libyaml is many times as quick, but deep nesting crashes it, so it reads only our own files.
    if yaml.__with_libyaml__ and path.is_relative_to(data_path("spec")):
        return yaml.CBaseLoader(content).get_single_node()
    loader = _Loader(content)
    try:
        return loader.get_single_node()
    except (ValueError, OverflowError):  # PyYAML converts digits without looking at their size
        problem = "an escape or a directive holds too large a number"
        raise InvalidSpec(f"{path}:{loader.line + 1}: not valid YAML: {problem}") from None


def _problem(error: yaml.MarkedYAMLError) -> str:
    start, mark = error.context_mark, error.problem_mark
    problem = f"{error.problem}"
    if start:
        problem += f" ({error.context}, from line {start.line + 1})"
    if mark and mark.buffer and mark.pointer is not None:
        if mark.buffer.startswith("\t", mark.pointer):
            return f"{problem}; indent with spaces, not tabs"
        if mark.buffer.startswith("```", mark.pointer):
            return f"{problem}; remove the lines of ``` that Markdown puts round a block"
        if (found := mark.buffer.find("\xa0", 0, mark.pointer)) >= 0:
            line = mark.buffer.count("\n", 0, found) + 1
            return f"{problem}; line {line} has a no-break space, which YAML takes for a letter"
        before = mark.buffer[: mark.pointer + 1].rpartition("\n")[2]
        if re.search(r": +\{\w+\}", before):
            return f"{problem}; put quotes round text that starts with a brace"
        if re.search(r": .*\S:$", before):
            return f"{problem}; put quotes round text that holds ': '"
    return problem
