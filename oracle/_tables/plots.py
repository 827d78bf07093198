"""Plots of the tables. Floats only place ink here; every printed figure comes from the oracle."""

import io
import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import cycle
from pathlib import Path
from typing import Any

from matplotlib import colormaps, rc_context
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Normalize
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullFormatter, PercentFormatter

from oracle._core.errors import printable
from oracle._core.files import write_whole
from oracle._games.gacha.banner import Banner
from oracle._specs.model import GachaSpec
from oracle._tables.limbo import times
from oracle._tables.model import Table, chance, in_full

_BLUE, _ORANGE, _GREY = "#1f5fa8", "#c8550b", "#5a5a5a"
_PANELS_ACROSS = 4
_MOST_POINTS = 1_500
_MOST_EXCHANGES = 12
_STYLE: Any = {
    "text.parse_math": False,  # a user's title is text
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.color": "#e6e6e6",
    "font.size": 10,
    "svg.hashsalt": "odds-oracle",
}


@rc_context(_STYLE)
def plot_buckets(table: Table, path: Path) -> None:
    figure = Figure(figsize=(8.5, 1.4 + 0.42 * len(table.rows)), layout="constrained")
    axes = figure.subplots()
    labels = [
        f"{times(low)} and up" if high is None else f"{times(low)} to under {times(high)}"
        for low, high in zip(table.values("low"), table.values("high"), strict=True)
    ]
    shares = table.values("chance")
    bars = axes.barh(labels, [float(share) for share in shares], color=_BLUE)
    axes.bar_label(bars, [chance(share) for share in shares], padding=4)
    axes.invert_yaxis()
    axes.grid(axis="y", visible=False)
    axes.set_xlim(0, 1.15 * float(max(shares)))
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.set_xlabel("Share of rounds")
    _save(figure, table.title, path)


@rc_context(_STYLE)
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
            colour = {"color": _BLUE if is_single else colours.to_rgba(count)}
            points = [picks[row] for row in rows], [float(values[row]) for row in rows]
            axes.plot(*points, **{"marker": "o", "markersize": 3, **colour, **style})

    draw(left, table.values("survival"))
    left.set(title="Chance that every pick is safe", ylim=(0, 1))
    left.yaxis.set_major_formatter(PercentFormatter(1))
    draw(right, [money.value for money in table.values("multiplier")], label="Paid")
    if is_single:
        draw(right, table.values("fair_multiplier"), label="Fair", color=_ORANGE, marker="", ls=":")
        right.legend(frameon=False)
    else:
        figure.colorbar(colours, ax=right, label="Mines", ticks=MaxNLocator(integer=True))
    right.set(title="Cash-out multiplier (log scale)", yscale="log")
    right.yaxis.set_major_formatter(FuncFormatter(lambda value, _: f"×{value:,.10g}"))
    right.yaxis.set_minor_formatter(NullFormatter())
    for axes in (left, right):
        axes.set_xlabel("Safe picks")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    _save(figure, table.title, path)


@rc_context(_STYLE)
def plot_gacha(
    spec: GachaSpec, banners: Sequence[Banner], qs: Sequence[Fraction], path: Path
) -> None:
    across = min(len(banners), _PANELS_ACROSS if len(banners) > 6 else 2)
    down = math.ceil(len(banners) / across)
    size = (9, 5.2) if len(banners) == 1 else (5.6 * across, 3.6 * down)
    figure = Figure(figsize=size, layout="constrained")
    for position, banner in enumerate(banners, 1):
        _draw_cdf(figure.add_subplot(down, across, position), banner, qs)
    _save(figure, f"{spec.title}: the chance of being done", path)


def _draw_cdf(axes: Axes, banner: Banner, qs: Sequence[Fraction]) -> None:
    marks = [(q, banner.quantile(q)) for q in qs if q < 1 or banner.most is not None]
    end = max([banner.quantile(Fraction(999, 1000)), *(pulls for q, pulls in marks if q < 1)])
    if banner.most is not None and banner.most <= 1.3 * end:
        end = banner.most
    start = banner.quantile(Fraction(1, 10**6))
    start = start if start > end / 2 else 0
    exchange = int(banner.fields.get("exchange", 0))
    steps = range(exchange, end + 1, exchange)[:_MOST_EXCHANGES] if exchange else range(0)
    grid = range(start, end + 1, math.ceil((end - start + 1) / _MOST_POINTS))
    pulls = sorted({*grid, end, *steps, *(n for _, n in marks if start <= n <= end)})
    axes.step(pulls, [float(banner.cdf(n)) for n in pulls], where="post", color=_BLUE)
    for order, step in enumerate(steps):
        axes.axvline(step, color=_GREY, ls=":", lw=1, label="_" if order else "an exchange")
    markers = cycle("os^Dv*X")
    for q, count in marks:
        is_visible = start <= count <= end
        label = f"{in_full(q * 100)}%: {count:,} pulls" + " (off the chart)" * (not is_visible)
        point = [count] * is_visible, [float(q)] * is_visible
        axes.plot(*point, next(markers), color=_ORANGE, label=label)
    axes.legend(loc="best", fontsize=8.5, framealpha=1, edgecolor="#e6e6e6")
    described = ", ".join(
        key if value is True else f"{key} {value}"
        for key, value in banner.fields.items()
        if value and key != "exchange"
    )
    axes.set_title(printable(described) + f", exchange at {exchange}" * bool(exchange), size=10)
    axes.set(xlabel="Pulls", xlim=(start, end + 0.03 * (end - start)), ylim=(0, 1.03))
    axes.yaxis.set_major_formatter(PercentFormatter(1))


def _save(figure: Figure, title: str, path: Path) -> None:
    figure.suptitle(printable(title), fontsize=12, fontweight="bold")
    kind, image = path.suffix.lower()[1:], io.BytesIO()
    figure.savefig(image, format=kind, dpi=130, metadata={"Date": None} if kind == "svg" else None)
    write_whole(path, image.getvalue())
