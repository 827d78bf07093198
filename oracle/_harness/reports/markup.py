"""HTML in which any text stays text, as one page with no script and nothing to fetch."""

from html import escape
from importlib.resources import files

from oracle._core.errors import printable


class Markup(str):
    """HTML that `tag` made. Any other text is escaped on its way into the page."""


def tag(name: str, /, *children: str, **attributes: str) -> Markup:
    """An element. In an attribute's name, _ stands for a hyphen, and `class_` for `class`."""
    pairs = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(printable(value))}"'
        for key, value in attributes.items()
    )
    inner = (c if isinstance(c, Markup) else escape(printable(c)) for c in children)
    return Markup(f"<{name}{pairs}>{''.join(inner)}</{name}>\n")


def page(title: str, body: Markup, extra_css: str = "") -> bytes:
    """A whole document around a <body> element."""
    style = (files(__package__) / "page.css").read_text(encoding="utf-8") + extra_css
    return (
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta http-equiv="Content-Security-Policy" '
        "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
        '<meta name="generator" content="odds-oracle">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"{tag('title', title)}<style>\n{style}</style>\n</head>\n{body}</html>\n"
    ).encode()
