"""The plot of this game's table."""

from pathlib import Path

from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from oracle._tables.model import Table, chance, times
from oracle._tables.plots import BLUE, STYLE, save


@rc_context(STYLE)
def plot_buckets(table: Table, path: Path) -> None:
    figure = Figure(figsize=(8.5, 1.4 + 0.42 * len(table.rows)), layout="constrained")
    axes = figure.subplots()
    labels = [
        f"{times(low)} and up" if high is None else f"{times(low)} to under {times(high)}"
        for low, high in zip(table.values("low"), table.values("high"), strict=True)
    ]
    shares = table.values("chance")
    bars = axes.barh(labels, [float(share) for share in shares], color=BLUE)
    axes.bar_label(bars, [chance(share) for share in shares], padding=4)
    axes.invert_yaxis()
    axes.grid(axis="y", visible=False)
    axes.set_xlim(0, 1.15 * float(max(shares)))
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.set_xlabel("Share of rounds")
    save(figure, table.title, path)
