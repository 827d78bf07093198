"""The plots of a curve's tables."""

from pathlib import Path

from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, NullFormatter, PercentFormatter

from oracle._tables.model import Table, chance, times
from oracle._tables.plots import BLUE, STYLE, save


@rc_context(STYLE)
def plot_targets(table: Table, path: Path) -> None:
    figure = Figure(figsize=(11, 4.4), layout="constrained")
    left, right = figure.subplots(1, 2)
    order = sorted(range(len(table.rows)), key=table.values("target").__getitem__)
    is_known = None not in table.values("true_return")
    keys = ("true_win_chance", "true_return") if is_known else ("win_chance", "return")
    of_return = "True return" if is_known else "Return"
    targets, chances, returns = (
        [float(table.values(key)[row]) for row in order] for key in ("target", *keys)
    )
    for axes, values, title in ((left, chances, "Win chance"), (right, returns, of_return)):
        axes.plot(targets, values, color=BLUE, marker="o", markersize=4)
        axes.set(title=title, xlabel="Target (log scale)", xscale="log")
        axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: f"×{value:,.10g}"))
        axes.xaxis.set_minor_formatter(NullFormatter())
        axes.yaxis.set_major_formatter(PercentFormatter(1))
    left.set_ylim(0, 1)
    right.set_ylim(min(returns) - 0.02, max(1.0, *returns) + 0.002)
    save(figure, table.title, path)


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
