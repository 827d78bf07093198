"""What the report says of columns and seeds that went unused."""

from oracle._audit.findings import Findings, Place, Rows
from oracle._audit.reading.source import Source
from oracle._audit.reading.suggestion import how_to_map, suggested_mapping
from oracle._audit.results import Results
from oracle._audit.revealed import NOT_REVEALED, Revealed
from oracle._core.errors import counted, quote

_MOST_LISTED = 10


def note_columns(
    results: Results, source: Source, judged: list[Findings], read: set[str], is_alone: bool
) -> None:
    """`read` is the fields that the specs made use of."""
    if source.sums:
        rows = Rows(len(source.sums), [Place(source.name, source.unit, source.sums[0])])
        where = rows.describe(not is_alone)
        results.notes[f"{where}: left out, as it adds up other rows"] = None
    if source.format:
        return
    guessed = source.columns.guessed
    for name, column in guessed.items():
        if name in read:
            results.readings[f"{quote(column)} is read as {name}; --map names another."] = None
    unread = [
        *(guessed.get(n, n) for n in sorted(source.found - read)),
        *source.columns.ignored,
    ]
    if unread and read:
        listed = ", ".join(map(quote, unread[:_MOST_LISTED]))
        more = ", ..." * (len(unread) > _MOST_LISTED)
        results.unread[f"other columns (--map FIELD=COLUMN reads one): {listed}{more}"] = None
    checked = {name for each in judged for name in each.right + each.wrong}
    has_outcomes = any(each.compared for each in judged)
    is_promising = suggested_mapping(source.paths, source.found) and not has_outcomes
    if source.columns.ignored and (is_promising or checked <= {"server_seed_hash"}):
        advice = how_to_map(source.paths, source.found)
        results.unread[f"{source.name} is in no known format. {advice}."] = None
    has_more = unread or "multiplier" in source.found
    if checked == {"server_seed_hash"} and "nonce" in source.found and has_more:
        doubt = "only commitments were checked; if a column holds the result, --map names it"
        results.doubts[doubt] = None


def note_seeds(results: Results, revealed: Revealed) -> None:
    is_wanting = any(why == NOT_REVEALED for _, why in results.overall().unchecked)
    if unused := [seed for seed in revealed.unused if is_wanting or seed in revealed.given]:
        seeds = counted(len(unused), "revealed seed")
        seed = next((each for each in unused if each != each.strip()), unused[0])
        hint = "; it has spaces around it, and seeds are never trimmed" * (seed != seed.strip())
        results.notes[f"{seeds} matched no row's commitment, such as {quote(seed)}{hint}"] = None
    if is_wanting and revealed.are_all_unused:
        results.doubts["none of the revealed seeds belongs to any of them"] = None
