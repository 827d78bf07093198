"""The plot of this game's table."""

from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any

from matplotlib import colormaps, rc_context
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Normalize
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullFormatter, PercentFormatter

from oracle._tables.model import Table
from oracle._tables.plots import BLUE, ORANGE, STYLE, save


@rc_context(STYLE)
def plot_mines(table: Table, path: Path) -> None:
    figure = Figure(figsize=(11, 4.6), layout="constrained")
    left, right = figure.subplots(1, 2)
    is_single = "mines" in table.parameters
    counts = [table.parameters["mines"]] * len(table.rows) if is_single else table.values("mines")
    colours = ScalarMappable(Normalize(min(counts), max(counts)), colormaps["viridis"])
    picks = table.values("picks")

    def draw(axes: Axes, values: Sequence[Fraction], **style: Any) -> None:
        for count in dict.fromkeys(counts):
            rows = [row for row, each in enumerate(counts) if each == count]
            colour = {"color": BLUE if is_single else colours.to_rgba(count)}
            points = [picks[row] for row in rows], [float(values[row]) for row in rows]
            axes.plot(*points, **{"marker": "o", "markersize": 3, **colour, **style})

    draw(left, table.values("survival"))
    left.set(title="Chance that every pick is safe", ylim=(0, 1))
    left.yaxis.set_major_formatter(PercentFormatter(1))
    draw(right, [money.value for money in table.values("multiplier")], label="Paid")
    if is_single:
        draw(right, table.values("fair_multiplier"), label="Fair", color=ORANGE, marker="", ls=":")
        right.legend(frameon=False)
    else:
        figure.colorbar(colours, ax=right, label="Mines", ticks=MaxNLocator(integer=True))
    right.set(title="Cash-out multiplier (log scale)", yscale="log")
    right.yaxis.set_major_formatter(FuncFormatter(lambda value, _: f"×{value:,.10g}"))
    right.yaxis.set_minor_formatter(NullFormatter())
    for axes in (left, right):
        axes.set_xlabel("Safe picks")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    save(figure, table.title, path)
