"""The other spellings of keys, which are read for good and put into the one spelling at once."""

from oracle._core.document import Entry

SPELLINGS = {
    ("layout",): ("draw",),
    ("draw", "skip_from"): ("draw", "accept_below"),
    ("pay", "rtp"): ("rtp",),
    ("pay", "targets"): ("targets",),
    ("first_tile",): ("outcome", "first"),
    ("decimals",): ("outcome", "decimals"),
}


def respelt(document: Entry) -> Entry:
    """One file in the one spelling. A moved entry keeps the name and line that its file gave it."""
    for other, usual in SPELLINGS.items():
        entry = _at(document, other)
        if entry is None:
            continue
        if (twin := _at(document, usual)) is not None:
            raise entry.error(
                f"{entry.name} is another spelling of {twin.name}, which is given at {twin.place}"
            )
        document = _with(_without(document, other), usual, entry)
    return document


def _at(entry: Entry, path: tuple[str, ...]) -> Entry | None:
    inner = entry.mapping().get(path[0])
    return _at(inner, path[1:]) if inner is not None and path[1:] else inner


def _without(section: Entry, path: tuple[str, ...]) -> Entry:
    entries = dict(section.mapping())
    if path[1:] and (rest := _without(entries[path[0]], path[1:])).mapping():
        entries[path[0]] = rest
    else:
        del entries[path[0]]
    return Entry(entries, section.name, section.place)


def _with(section: Entry, path: tuple[str, ...], entry: Entry) -> Entry:
    if section and not isinstance(section.value, dict):
        raise section.error(f"{section.name} must be a mapping of keys")
    inner = _with(section[path[0]], path[1:], entry) if path[1:] else entry
    place = section.place if section else entry.place
    return Entry(section.mapping() | {path[0]: inner}, section.name, place)
