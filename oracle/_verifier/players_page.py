"""The players' page: one HTML file, which holds all that it needs."""

import base64
import hashlib
from collections.abc import Sequence
from html import escape
from importlib.metadata import version
from string import Template

from oracle._core.errors import printable
from oracle._core.files import FileKind
from oracle._rules.spec import Spec
from oracle._verifier.bundle import script, source_text

PAGE = FileKind("a verifier's page", rb'<meta name="generator" content="Verifier of odds-oracle ')


def players_page(specs: Sequence[Spec], title: str) -> bytes:
    code, style = script("page/main.js", specs), source_text("page/page.css")
    policy = (
        f"default-src 'none'; script-src {_allowed(code)}; style-src {_allowed(style)}; "
        "img-src data:; base-uri 'none'; form-action 'none'"  # the image is the blank icon
    )
    page = Template(source_text("page/page.html")).substitute(
        title=escape(printable(title)),
        version=version("odds-oracle"),
        policy=policy,
        style=style,
        script=code,
    )
    return page.encode()


def _allowed(text: str) -> str:
    """The source by which a Content-Security-Policy allows this one script or style."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
