"""What all plots share. Floats only place ink; every printed figure comes from the oracle."""

import io
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

from oracle._core.errors import printable
from oracle._core.files import write_whole

BLUE, ORANGE, GREY = "#1f5fa8", "#c8550b", "#5a5a5a"
STYLE: Any = {
    "text.parse_math": False,  # a user's title is text
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.color": "#e6e6e6",
    "font.size": 10,
    "svg.hashsalt": "odds-oracle",
}


def save(figure: Figure, title: str, path: Path) -> None:
    figure.suptitle(printable(title), fontsize=12, fontweight="bold")
    kind, image = path.suffix.lower()[1:], io.BytesIO()
    figure.savefig(image, format=kind, dpi=130, metadata={"Date": None} if kind == "svg" else None)
    write_whole(path, image.getvalue())
