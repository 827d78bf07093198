"""The win chance and the return, by target."""

from pathlib import Path

from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, NullFormatter, PercentFormatter

from oracle._tables.model import Table
from oracle._tables.plots import BLUE, STYLE, save


@rc_context(STYLE)
def plot_targets(table: Table, path: Path) -> None:
    figure = Figure(figsize=(11, 4.4), layout="constrained")
    left, right = figure.subplots(1, 2)
    order = sorted(range(len(table.rows)), key=table.values("target").__getitem__)
    targets, chances, returns = (
        [float(table.values(key)[row]) for row in order]
        for key in ("target", "true_win_chance", "true_return")
    )
    for axes, values, title in ((left, chances, "Win chance"), (right, returns, "True return")):
        axes.plot(targets, values, color=BLUE, marker="o", markersize=4)
        axes.set(title=title, xlabel="Target (log scale)", xscale="log")
        axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: f"×{value:,.10g}"))
        axes.xaxis.set_minor_formatter(NullFormatter())
        axes.yaxis.set_major_formatter(PercentFormatter(1))
    left.set_ylim(0, 1)
    right.set_ylim(min(returns) - 0.02, max(1.0, *returns) + 0.002)
    save(figure, table.title, path)
