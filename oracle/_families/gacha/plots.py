"""Plots of banners' CDFs: each in a panel with its quantiles and bonuses, or all on one."""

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

from oracle._core.errors import OracleError, printable
from oracle._families.gacha.subjects import Subject, labels_of
from oracle._rules.gacha.banner import Banner
from oracle._rules.gacha.solving.distribution import Distribution
from oracle._rules.gacha.spec import ANY
from oracle._tables.model import Table, in_full, spelt
from oracle._tables.plots import BLUE, GREY, ORANGE, STYLE, save

_PANELS_ACROSS = 4
_MOST_POINTS = 1_500
_MOST_BONUSES = 12
_LETTERS_AN_INCH = 15
_COLOURS = (BLUE, ORANGE, "#1b8a5a", "#8e44ad", "#b8860b", "#c2185b", "#222222")
_DASHES = ("-", "--", ":")
_CURVE_STYLES = list(zip(_DASHES * len(_COLOURS), _COLOURS * len(_DASHES), strict=True))
"""Neighbours differ in their dashes too, so that a curve shows through one that lies on it."""
_NEARLY_ALL = Fraction(999, 1000)


@rc_context(STYLE)
def plot_gacha(subject: Subject, qs: Sequence[Fraction], table: Table, path: Path) -> None:
    count = len(subject.distributions)
    across = min(count, _PANELS_ACROSS if count > 6 else 2)
    down = math.ceil(count / across)
    width, height = (9, 5.2) if count == 1 else (5.6 * across, 3.6 * down)
    figure = _figure(width, height, replace(table, notes=subject.notes).footnotes)
    for position, each in enumerate(subject.distributions, 1):
        with each.allowance():
            _draw_cdf(figure.add_subplot(down, across, position), each, qs)
    save(figure, f"{subject.title}: the chance of being done", path)


@rc_context(STYLE)
def plot_curves(
    subjects: Sequence[Subject], qs: Sequence[Fraction], table: Table, path: Path
) -> None:
    """Every banner as a curve on one plot. The legend gives the pulls for each q, or the median."""
    qs = qs or [Fraction(1, 2)]
    curves = [(subject, each) for subject in subjects for each in subject.distributions]
    if len(curves) > len(_CURVE_STYLES):
        raise OracleError(
            f"one plot can tell {len(_CURVE_STYLES)} curves apart, and these are {len(curves)} "
            "banners; choose some, as with --want"
        )
    table = replace(table, notes=subjects[0].notes if len(subjects) == 1 else ())
    notes = table.resting_on(*(spec for subject in subjects for spec in subject.specs)).footnotes
    figure = _figure(11, max(5.2, 1 + 0.4 * len(curves)), notes)
    axes, end = figure.add_subplot(), 1
    for _, each in curves:
        with each.allowance():
            end = max(end, each.quantile(_NEARLY_ALL))
    for (subject, each), (dashes, colour) in zip(curves, _CURVE_STYLES, strict=False):
        with each.allowance():
            marks = {q: each.quantile(q) for q in qs if q < 1 or each.most is not None}
            figures = ", ".join(f"{in_full(q * 100)}%: {n:,} pulls" for q, n in marks.items())
            label = printable(_curve_name(subject, each, len(subjects) > 1))
            label = f"{textwrap.fill(label, 45)}\n{textwrap.fill(figures, 45)}".strip()
            axes.step(*_points(each, 0, end), where="post", color=colour, ls=dashes, label=label)
        axes.plot(list(marks.values()), list(map(float, marks)), "o", color=colour, ms=4)
    axes.legend(loc="upper left", bbox_to_anchor=(1.01, 1), fontsize=8.5, frameon=False)
    _label_axes(axes, 0, end)
    title = subjects[0].title if len(subjects) == 1 else "Banners compared"
    save(figure, f"{title}: the chance of being done", path)


def _curve_name(subject: Subject, each: Distribution, names_spec: bool) -> str:
    """What a banner wants, and any other field in which the subject's banners differ."""
    if not isinstance(each, Banner):
        return subject.title
    parts = [subject.specs[0].id] if names_spec else []
    for key, value in each.labels.items():
        differs = any(labels_of(other).get(key) != value for other in subject.distributions)
        if value if key in (*each.book.items, ANY) else differs:
            parts.append(f"{key.replace('_', ' ')} {spelt(value)}")
    return ", ".join(parts)


def _figure(width: float, height: float, notes: Sequence[str]) -> Figure:
    lines = [
        line for n in notes for line in textwrap.wrap(printable(n), int(width * _LETTERS_AN_INCH))
    ]
    figure = Figure(figsize=(width, height + 0.15 * len(lines)), layout="constrained")
    figure.supxlabel("\n".join(lines), x=0.01, ha="left", fontsize=8, color=GREY)
    return figure


def _points(
    banner: Distribution, start: int, end: int, exact: Sequence[int] = ()
) -> tuple[list[int], list[float]]:
    """The CDF on a grid, and at these pulls."""
    grid = range(start, end + 1, math.ceil((end - start + 1) / _MOST_POINTS))
    pulls = sorted({*grid, end, *(n for n in exact if start <= n <= end)})
    return pulls, [float(banner.cdf(n)) for n in pulls]


def _label_axes(axes: Axes, start: int, end: int) -> None:
    axes.set(xlabel="Pulls", xlim=(start, end + 0.03 * (end - start)), ylim=(0, 1.03))
    axes.yaxis.set_major_formatter(PercentFormatter(1))


def _draw_cdf(axes: Axes, banner: Distribution, qs: Sequence[Fraction]) -> None:
    marks = [(q, banner.quantile(q)) for q in qs if q < 1 or banner.most is not None]
    end = max([1, banner.quantile(_NEARLY_ALL), *(pulls for q, pulls in marks if q < 1)])
    if banner.most and banner.most <= 1.3 * end:
        end = banner.most
    start = banner.quantile(Fraction(1, 10**6))
    start = start if start > end / 2 else 0
    schedule = banner.bonuses.schedule() if isinstance(banner, Banner) else ()
    steps = [pulls for pulls, _ in islice(schedule, _MOST_BONUSES) if pulls <= end]
    exact = [*steps, *(pulls for _, pulls in marks)]
    axes.step(*_points(banner, start, end, exact), where="post", color=BLUE)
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
    _label_axes(axes, start, end)
