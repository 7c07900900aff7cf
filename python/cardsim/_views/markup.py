"""Templates, and the one place where text becomes HTML."""

from __future__ import annotations

import html
from functools import cache
from importlib.resources import files
from string import Template

from cardsim._table import printable


@cache
def asset(name: str, package: str = "cardsim._views") -> str:
    """The text of a template, the style sheet or the script."""
    return (files(package) / "assets" / name).read_text(encoding="utf-8")


def fill(template: str, package: str = "cardsim._views", /, **parts: object) -> str:
    """Fill a template with parts that are HTML already."""
    return Template(asset(template, package)).substitute(parts)


def view(body: str, style: str = "") -> str:
    """Make one whole output of a notebook's cell, which brings the shared styles and `style`."""
    return fill("view.html", style=asset("style.css") + style, body=body)


def escape(text: object) -> str:
    """Return HTML that shows this text, with its control characters spelled out."""
    return html.escape("\n".join(map(printable, str(text).split("\n"))))
