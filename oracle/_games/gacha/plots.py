"""The plot of this game's table."""

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import cycle
from pathlib import Path

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from oracle._core.errors import printable
from oracle._games.gacha.banner import Banner
from oracle._games.gacha.rules import GachaSpec
from oracle._tables.model import in_full
from oracle._tables.plots import BLUE, GREY, ORANGE, STYLE, save

_PANELS_ACROSS = 4
_MOST_POINTS = 1_500
_MOST_EXCHANGES = 12


@rc_context(STYLE)
def plot_gacha(
    spec: GachaSpec, banners: Sequence[Banner], qs: Sequence[Fraction], path: Path
) -> None:
    across = min(len(banners), _PANELS_ACROSS if len(banners) > 6 else 2)
    down = math.ceil(len(banners) / across)
    size = (9, 5.2) if len(banners) == 1 else (5.6 * across, 3.6 * down)
    figure = Figure(figsize=size, layout="constrained")
    for position, banner in enumerate(banners, 1):
        _draw_cdf(figure.add_subplot(down, across, position), banner, qs)
    save(figure, f"{spec.title}: the chance of being done", path)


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
    axes.step(pulls, [float(banner.cdf(n)) for n in pulls], where="post", color=BLUE)
    for order, step in enumerate(steps):
        axes.axvline(step, color=GREY, ls=":", lw=1, label="_" if order else "an exchange")
    markers = cycle("os^Dv*X")
    for q, count in marks:
        is_visible = start <= count <= end
        label = f"{in_full(q * 100)}%: {count:,} pulls" + " (off the chart)" * (not is_visible)
        point = [count] * is_visible, [float(q)] * is_visible
        axes.plot(*point, next(markers), color=ORANGE, label=label)
    axes.legend(loc="best", fontsize=8.5, framealpha=1, edgecolor="#e6e6e6")
    described = ", ".join(
        key if value is True else f"{key} {value}"
        for key, value in banner.fields.items()
        if value and key != "exchange"
    )
    axes.set_title(printable(described) + f", exchange at {exchange}" * bool(exchange), size=10)
    axes.set(xlabel="Pulls", xlim=(start, end + 0.03 * (end - start)), ylim=(0, 1.03))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
