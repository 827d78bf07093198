"""The plot of a banner's CDF, with its quantiles and bonuses."""

import math
import textwrap
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import cycle, islice
from pathlib import Path

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from oracle._core.errors import printable
from oracle._families.gacha.subjects import Subject
from oracle._rules.gacha.banner import Banner
from oracle._rules.gacha.solving.distribution import Distribution
from oracle._tables.model import Table, in_full
from oracle._tables.plots import BLUE, GREY, ORANGE, STYLE, save

_PANELS_ACROSS = 4
_MOST_POINTS = 1_500
_MOST_BONUSES = 12
_LETTERS_AN_INCH = 15


@rc_context(STYLE)
def plot_gacha(subject: Subject, qs: Sequence[Fraction], table: Table, path: Path) -> None:
    count = len(subject.distributions)
    across = min(count, _PANELS_ACROSS if count > 6 else 2)
    down = math.ceil(count / across)
    width, height = (9, 5.2) if count == 1 else (5.6 * across, 3.6 * down)
    notes = replace(table, notes=subject.notes).footnotes
    lines = [
        line for n in notes for line in textwrap.wrap(printable(n), int(width * _LETTERS_AN_INCH))
    ]
    figure = Figure(figsize=(width, height + 0.15 * len(lines)), layout="constrained")
    for position, each in enumerate(subject.distributions, 1):
        with each.allowance():
            _draw_cdf(figure.add_subplot(down, across, position), each, qs)
    figure.supxlabel("\n".join(lines), x=0.01, ha="left", fontsize=8, color=GREY)
    save(figure, f"{subject.title}: the chance of being done", path)


def _draw_cdf(axes: Axes, banner: Distribution, qs: Sequence[Fraction]) -> None:
    marks = [(q, banner.quantile(q)) for q in qs if q < 1 or banner.most is not None]
    end = max([banner.quantile(Fraction(999, 1000)), *(pulls for q, pulls in marks if q < 1)])
    if banner.most is not None and banner.most <= 1.3 * end:
        end = banner.most
    start = banner.quantile(Fraction(1, 10**6))
    start = start if start > end / 2 else 0
    schedule = banner.bonuses.schedule() if isinstance(banner, Banner) else ()
    steps = [pulls for pulls, _ in islice(schedule, _MOST_BONUSES) if pulls <= end]
    grid = range(start, end + 1, math.ceil((end - start + 1) / _MOST_POINTS))
    pulls = sorted({*grid, end, *steps, *(n for _, n in marks if start <= n <= end)})
    axes.step(pulls, [float(banner.cdf(n)) for n in pulls], where="post", color=BLUE)
    for order, step in enumerate(steps):
        axes.axvline(
            step, color=GREY, ls=":", lw=1, label="_" if order else "an exchange or a bonus"
        )
    markers = cycle("os^Dv*X")
    for q, count in marks:
        label = f"{in_full(q * 100)}%: {count:,} pulls"
        if start <= count <= end:
            axes.plot([count], [float(q)], next(markers), color=ORANGE, label=label)
        else:
            axes.plot([], [], next(markers), color=ORANGE, label=f"{label} (off the chart)")
    axes.legend(loc="best", fontsize=8.5, framealpha=1, edgecolor="#e6e6e6")
    axes.set_title(printable(str(banner)) if isinstance(banner, Banner) else "", size=10)
    axes.set(xlabel="Pulls", xlim=(start, end + 0.03 * (end - start)), ylim=(0, 1.03))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
