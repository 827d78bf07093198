"""Each language's starter: its file, how it is run, and how it spells a stub and a table's row."""

import json
import keyword
import os
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from oracle._harness.starters.stubs import Parameter, Stub

_PYTHON = "python" if os.name == "nt" else "python3"
_UNFILLED = "the stub is not filled in"
_FILL_IN = "FILL IN: replace the next line with a call to your code."
_EXACT = "Decimals arrive as exact text. Delete the next line if your code takes them so."
_RESERVED = frozenset(keyword.kwlist) | frozenset(
    re.findall(
        r"\w+",
        "abstract arguments boolean box byte case catch char const crate debugger default delete "
        "do double dyn enum eval export extends extern false final float fn function goto impl "
        "implements instanceof int interface let long loop macro match mod move mut native new "
        "null override package private protected pub public ref self short static struct super "
        "switch synchronized this throw throws trait transient true type typeof unsafe use var "
        "virtual void volatile where",
    )
)


@dataclass(frozen=True)
class Language:
    file: str
    runner: str | None
    """The program that runs the file, or None where it is compiled first."""
    comment: str
    example: str
    """The function to fill in, in the starter that has no stubs."""
    function: Callable[[Stub], Iterator[str]]
    row: Callable[[Stub, str], str]


def _identifier(name: str) -> str:
    plain = re.sub(r"[^A-Za-z0-9_]|^(?=[0-9])", "_", name)
    return f"{plain}_" if plain in _RESERVED else plain


def _snake(words: Sequence[str]) -> str:
    return _identifier("_".join(words))


def _camel(words: Sequence[str]) -> str:
    return _identifier(words[0] + "".join(map(str.capitalize, words[1:])))


def _decimals(stub: Stub) -> list[str]:
    return [_identifier(each.name) for each in stub.parameters if each.kind == "decimal"]


def _nested(inner: str, wrapper: str, depth: int) -> str:
    return wrapper.format(_nested(inner, wrapper, depth - 1)) if depth else inner


def _python_function(stub: Stub) -> Iterator[str]:
    def declared(parameter: Parameter) -> str:
        name = _identifier(parameter.name)
        return f"{name}={parameter.default!r}" if parameter.optional else name

    names = map(declared, stub.parameters)
    yield f"def {_snake(stub.words)}({', '.join(['*', *names]) if stub.parameters else ''}):"
    if decimals := _decimals(stub):
        yield f"    # {_EXACT}"
        yield f"    {', '.join(decimals)} = {', '.join(f'to_float({name})' for name in decimals)}"
    yield f"    # {_FILL_IN}"
    yield f'    raise NotImplementedError("{_UNFILLED}")'


def _python_row(stub: Stub, key: str) -> str:
    function, names = _snake(stub.words), {p.name: _identifier(p.name) for p in stub.parameters}
    if list(names) != list(names.values()):
        function = f"lambda **given: {function}(**{{{names!r}[n]: given[n] for n in given}})"
    return f"    {json.dumps(key, ensure_ascii=False)}: {function},"


def _node_function(stub: Stub) -> Iterator[str]:
    def binding(parameter: Parameter) -> str:
        name = _identifier(parameter.name)
        if name != parameter.name:
            name = f"{json.dumps(parameter.name)}: {name}"
        return f"{name} = {json.dumps(parameter.default)}" if parameter.optional else name

    yield f"function {_camel(stub.words)}({{ {', '.join(map(binding, stub.parameters))} }}) {{"
    if decimals := ", ".join(_decimals(stub)):
        yield f"  // {_EXACT}"
        yield f"  [{decimals}] = toNumber([{decimals}]);"
    yield f"  // {_FILL_IN}"
    yield f'  throw new Unsupported("{_UNFILLED}");'
    yield "}"


def _node_row(stub: Stub, key: str) -> str:
    return f"  {json.dumps(key)}: {_camel(stub.words)},"


# For each kind of parameter: its type, its type inside a list, and the function that reads it.
_JAVA = {
    "text": ("String", "String", "text"),
    "nonce": ("String", "String", "text"),
    "decimal": ("BigDecimal", "BigDecimal", "decimal"),
    "count": ("int", "Integer", "count"),
    "big-count": ("long", "Long", "bigCount"),
    "flag": ("boolean", "Boolean", "flag"),
    "object": ("Map<String, Object>", "Map<String, Object>", "object"),
}


def _java_function(stub: Stub) -> Iterator[str]:
    def declared(p: Parameter) -> str:
        plain, boxed, _ = _JAVA[p.kind]
        kind = boxed if p.depth or (p.optional and p.default is None) else plain
        return f"{_nested(kind, 'List<{}>', p.depth)} {_identifier(p.name)}"

    parameters = ", ".join(map(declared, stub.parameters))
    yield f"    static Object {_camel(stub.words)}({parameters}) throws Exception {{"
    yield f"        // {_FILL_IN}"
    yield f'        throw new UnsupportedOperationException("{_UNFILLED}");'
    yield "    }"


def _java_row(stub: Stub, key: str) -> str:
    def read(value: str, kind: str, depth: int) -> str:
        if not depth:
            return f"{_JAVA[kind][2]}({value})"
        return f"list({value}, e{depth} -> {read(f'e{depth}', kind, depth - 1)})"

    def argument(p: Parameter) -> str:
        name, default = json.dumps(p.name), json.dumps(json.dumps(p.default))
        value = f"in.getOrDefault({name}, parse({default}))" if p.optional else f"in.get({name})"
        return read(value, p.kind, p.depth)

    call = f"{_camel(stub.words)}({', '.join(map(argument, stub.parameters))})"
    return f"        OPERATIONS.put({json.dumps(key)}, in -> {call});"


_RUST = {"nonce": "u64", "count": "i64", "big-count": "i64", "flag": "bool", "object": "Json"}
_RUST |= {"decimal": "f64", "number": "f64", "text": "String", "hex": "String", "sample": "i64"}


def _rust_function(stub: Stub) -> Iterator[str]:
    def declared(p: Parameter) -> str:
        kind = _nested(_RUST[p.kind], "Vec<{}>", p.depth)
        if p.optional and p.default is None:
            kind = f"Option<{kind}>"
        return f"{_identifier(p.name)}: {kind}"

    parameters = ", ".join(map(declared, stub.parameters))
    returned = _nested(_RUST.get(stub.shape.values, "f64"), "Vec<{}>", stub.shape.depth)
    yield f"fn {_snake(stub.words)}({parameters}) -> Answer<{returned}> {{"
    if _decimals(stub):
        yield "    // Change an f64 to String for its exact text. Any type of number works too."
    yield f"    // {_FILL_IN}"
    yield f'    Err(Refusal::Unsupported("{_UNFILLED}".into()))'
    yield "}"


def _rust_row(stub: Stub, key: str) -> str:
    def text(value: str) -> str:
        return json.dumps(value, ensure_ascii=False)

    def argument(p: Parameter) -> str:
        if p.optional:
            return f"input.get_or({text(p.name)}, {text(json.dumps(p.default))})?"
        return f"input.get({text(p.name)})?"

    call = f"{_snake(stub.words)}({', '.join(map(argument, stub.parameters))})"
    return f"    ({text(key)}, |input| reply({call})),"


LANGUAGES = {
    "python": Language("adapter.py", _PYTHON, "#", "limbo_round", _python_function, _python_row),
    "node": Language("adapter.mjs", "node", "//", "limboRound", _node_function, _node_row),
    "java": Language("Adapter.java", "java", "    //", "limboRound", _java_function, _java_row),
    "rust": Language("adapter.rs", None, "//", "limbo_round", _rust_function, _rust_row),
}
