"""Templates, tables and reports. This is the one place where text becomes HTML."""

from __future__ import annotations

import html
import re
from collections.abc import Container, Iterable
from functools import cache
from importlib.resources import files
from string import Template

from cardsim._views.table import Table, printable

# Such as 1,024, 12.5%, 40/100, 0.013 s or <16 MiB; a dash stands for a missing one.
_QUANTITY = re.compile(r"<?[0-9][0-9,./]*(%| s| MiB)?|-")
# A cell of more characters than this may wrap.
_SHORT_CELL = 16


class Tabular:
    """A result that prints as text tables and remarks, and shows as HTML in a notebook."""

    def _tables(self) -> list[Table]:
        raise NotImplementedError

    def _remarks(self) -> list[str]:
        return []

    def __str__(self) -> str:
        return "\n\n".join([*map(str, self._tables()), *self._remarks()])

    def _repr_html_(self) -> str:
        return view("".join([*map(_result_html, self._tables()), *map(_block, self._remarks())]))


def report_html(
    headline: str,
    sections: Iterable[tuple[str, str] | tuple[str, str, int | None]],
    play: tuple[str, str] | None,
    remarks: Iterable[str],
) -> str:
    """A stress report, with its blocks of text side by side.

    Args:
        sections: Each has a title, a text, and perhaps a line of it to highlight, counted from 1.
        play: A label and a replay.
    """
    blocks = (fill("section.html", title=escape(s[0]), block=_block(*s[1:])) for s in sections)
    label, replay = play or ("", "")
    texts = {"headline": headline, "label": label, "remarks": " ".join(remarks)}
    parts = {name: escape(text) for name, text in texts.items()}
    return view(fill("report.html", sections="".join(blocks), replay=replay, **parts))


def table_html(table: Table, *, marked: Container[int] = (), right: Container[int] = ()) -> str:
    """The header and the rows, which scroll if they are many.

    Args:
        marked: The indices of the rows that stand out.
        right: The indices of the columns to align on the right.
    """

    def cells(tag: str, row: Iterable[object]) -> str:
        return "".join(_cell(tag, str(cell), column in right) for column, cell in enumerate(row))

    rows = (
        f"<tr{' class=marked' if index in marked else ''}>{cells('td', row)}</tr>\n"
        for index, row in enumerate(table.rows)
    )
    header = f"<thead><tr>{cells('th', table.header)}</tr></thead>" if table.header else ""
    return fill("table.html", header=header, rows="".join(rows))


def _cell(tag: str, text: str, is_right: bool) -> str:
    kind = " class=right" if is_right else " class=long" if len(text) > _SHORT_CELL else ""
    return f"<{tag}{kind}>{escape(text)}</{tag}>"


def _result_html(table: Table) -> str:
    columns = enumerate(zip(*table.rows, strict=True))
    numeric = {index for index, cells in columns if all(_QUANTITY.fullmatch(str(c)) for c in cells)}
    caption = f"<p><b>{escape(table.caption)}</b></p>" if table.caption else ""
    return caption + (table_html(table, right=numeric) if table.rows else "")


def _block(text: str, highlighted: int | None = None) -> str:
    lines = escape(text).split("\n")
    if highlighted and highlighted > len(lines):
        lines.append("<mark>(the output ends here)</mark>")
    elif highlighted:
        lines[highlighted - 1] = f"<mark>{lines[highlighted - 1] or '(an empty line)'}</mark>"
    return fill("block.html", text="\n".join(lines))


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
