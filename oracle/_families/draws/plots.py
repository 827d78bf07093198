"""A declared draw's table as bars: one for each bet, cell or value."""

from pathlib import Path

from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullFormatter, PercentFormatter

from oracle._core.errors import OracleError, printable
from oracle._tables.model import Table
from oracle._tables.plots import BLUE, ORANGE, STYLE, save

_MOST_LABELLED = 120
_LONGEST_LABEL = 40


@rc_context(STYLE)
def plot_table(table: Table, path: Path) -> None:
    if table.name == "values":
        _plot_values(table, path)
        return
    if len(table.rows) > _MOST_LABELLED:
        raise OracleError(
            f"a plot shows at most {_MOST_LABELLED} rows, and this table has {len(table.rows):,}; "
            "choose fewer with the bet's options"
        )
    keys = [column.key for column in table.columns]
    is_cells = table.name == "cells"
    chance_key = "chance" if is_cells else "win_chance"
    named = [
        key
        for key in (*keys[: keys.index("result" if is_cells else chance_key)], "result", "stake")
        if key in keys
    ]
    varying = [key for key in named if len(set(table.values(key))) > 1]
    labels = [
        ", ".join(f"{key} {table.values(key)[row]}" for key in varying or named) or "the bet"
        for row in range(len(table.rows))
    ]
    figure = Figure(figsize=(11, 1.6 + 0.22 * len(labels)), layout="constrained")
    left, right = figure.subplots(1, 2, sharey=True)
    places = range(len(labels))
    left.barh(places, list(map(float, table.values(chance_key))), color=BLUE)
    left.set_yticks(places, [_short(label) for label in labels], fontsize=8.5)
    left.set(title="Chance" if is_cells else "Chance of a payout", ylim=(len(labels) - 0.4, -0.6))
    left.xaxis.set_major_formatter(PercentFormatter(1))
    if is_cells:
        right.barh(places, [float(m.value) for m in table.values("multiplier")], color=ORANGE)
        right.set(title="Multiplier (log scale)", xscale="log")
        right.xaxis.set_major_formatter(FuncFormatter(lambda value, _: f"×{value:,.10g}"))
        right.xaxis.set_minor_formatter(NullFormatter())
    else:
        returns = list(map(float, table.values("return_at_stake" if "stake" in keys else "return")))
        right.plot(returns, places, "o", color=ORANGE, markersize=4)
        right.set(title="Return", xlim=(min(returns) - 0.005, max(1.0, *returns) + 0.002))
        right.xaxis.set_major_locator(MaxNLocator(5))
        right.xaxis.set_major_formatter(PercentFormatter(1))
    save(figure, table.title, path)


def _plot_values(table: Table, path: Path) -> None:
    figure = Figure(figsize=(11, 4.4), layout="constrained")
    axes = figure.subplots()
    key = (
        "true_chance"
        if None not in (row[-1] for row in table.rows) and len(table.columns) == 3
        else "chance"
    )
    shares, places = list(map(float, table.values(key))), range(len(table.rows))
    if len(shares) > _MOST_LABELLED:
        axes.fill_between(places, shares, step="mid", color=BLUE)
    else:
        axes.bar(places, shares, color=BLUE)
    ticks = places[:: -(-len(shares) // 52)]
    labels = [_short(str(table.values("value")[at])) for at in ticks]
    axes.set_xticks(ticks, labels, fontsize=8, rotation=90 * (len(labels) > 20))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.set(ylabel=key.replace("_", " ").capitalize())
    axes.set_ylim(bottom=0)
    save(figure, table.title, path)


def _short(label: str) -> str:
    return printable(label if len(label) <= _LONGEST_LABEL else f"{label[: _LONGEST_LABEL - 3]}...")
