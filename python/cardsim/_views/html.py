"""Templates, tables and reports. This is the one place where text becomes HTML."""

from __future__ import annotations

import html
import re
from collections.abc import Container, Iterable, Sequence
from functools import cache
from importlib.resources import files
from itertools import count, starmap, zip_longest
from string import Template

from cardsim._views.excerpts import Section
from cardsim._views.table import Failed, Table, Verbatim, printable

# Such as 1,024, 12.5%, 40/100, 0.013 s or <16 MiB; a dash stands for a missing one.
_QUANTITY = re.compile(r"<?[0-9][0-9,./]*(%| s| MiB)?|-")
# A cell of more characters than this may wrap, and a cell of one word may be broken.
_SHORT_CELL = 16
_SHORT_WORD = 13
_WORD = re.compile(r"( *)([^ ]*)")
_DOT = "&middot;"


class Tabular:
    """A result that prints as text tables and remarks, and shows as HTML in a notebook."""

    def _tables(self) -> list[Table]:
        raise NotImplementedError

    def _remarks(self) -> Sequence[object]:
        """Paragraphs of text, or results that have a view of their own."""
        return []

    def __str__(self) -> str:
        return "\n\n".join(map(str, [*self._tables(), *self._remarks()]))

    def _repr_html_(self) -> str:
        return result_html(self._tables(), self._remarks())


def result_html(tables: Iterable[Table], remarks: Iterable[object]) -> str:
    """The view of a `Tabular`."""
    parts = (r._repr_html_() if hasattr(r, "_repr_html_") else prose(str(r)) for r in remarks)
    return view("".join([*map(_captioned, tables), *parts]))


def report_html(
    head: Sequence[str],
    sections: Sequence[Section],
    play: tuple[str, str] | None = None,
    remarks: Iterable[str] = (),
) -> str:
    """A report with its blocks of text side by side.

    Args:
        head: A headline, and sentences to follow it.
        sections: Those with a wrong line come in pairs, of the answer and the output.
        play: A label and a replay.
    """
    wrong = [each.text.split("\n")[each.line - 1] for each in sections if each.line]
    others = (wrong[min(index ^ 1, len(wrong) - 1)] for index in count())
    blocks = (_section(each, next(others) if each.line else "") for each in sections)
    label, replay = play or ("", "")
    texts = {"causes": " ".join(head[1:]), "label": label, "remarks": " ".join(remarks)}
    parts = {name: escape(text) for name, text in texts.items()}
    parts |= {"headline": _spaced(head[0]), "sections": "".join(blocks), "replay": replay}
    return view(fill("report.html", **parts))


def table_html(table: Table, *, marked: Container[int] = (), right: Container[int] = ()) -> str:
    """The header and the rows, which scroll if they are many.

    Args:
        marked: The indices of the rows that stand out.
        right: The indices of the columns to align on the right.
    """

    def cells(tag: str, row: Sequence[object]) -> str:
        shown = row[:-1] if table.has_details else row
        return "".join(_cell(tag, cell, column in right) for column, cell in enumerate(shown))

    def detail(row: Sequence[object]) -> str:
        if not (table.has_details and row[-1]):
            return ""
        return fill("detail.html", columns=len(row) - 1, text=_spaced(str(row[-1])))

    rows = (
        f"<tr{' class=marked' if index in marked else ''}>{cells('td', row)}</tr>\n{detail(row)}"
        for index, row in enumerate(table.rows)
    )
    header = f"<thead><tr>{cells('th', table.header)}</tr></thead>" if table.header else ""
    return fill("table.html", header=header, rows="".join(rows))


def prose(text: str) -> str:
    """A block that keeps its lines and spaces, and wraps the lines that are too long."""
    return fill("prose.html", text=escape(text)).rstrip()


def _cell(tag: str, cell: object, is_right: bool) -> str:
    text = str(cell)
    kind = ""
    if is_right:
        kind = " class=right"
    elif len(text) > _SHORT_CELL:
        kind = " class=long"
    # GitHub and untrusted notebooks drop the style sheet, so the rest must work without it.
    if len(text) > _SHORT_WORD and " " not in text:
        kind += " style=word-break:break-all"
    content = prose(text) if isinstance(cell, Verbatim) else _spaced(text)
    if isinstance(cell, Failed):
        content = f"<b class=failed>&#x2717;&nbsp;{content}</b>"
    return f"<{tag}{kind}>{content}</{tag}>"


def _captioned(table: Table) -> str:
    columns = enumerate(zip(*table.rows, strict=True))
    numeric = {index for index, cells in columns if all(_QUANTITY.fullmatch(str(c)) for c in cells)}
    caption = f"<p><b>{escape(table.caption)}</b></p>" if table.caption else ""
    return caption + (table_html(table, right=numeric) if table.rows else "")


def _section(section: Section, other: str) -> str:
    """In its wrong line, each word or space that differs from that of the `other` is marked."""
    lines = escape(section.text).split("\n")
    if section.line:
        number, bar, line = section.text.split("\n")[section.line - 1].partition(" | ")
        words = (_WORD.findall(each) for each in (line, other.partition(bar)[2]))
        marked = starmap(_marked, zip_longest(*words, fillvalue=("", "")))
        lines[section.line - 1] = f"<mark><b>{escape(number + bar)}{''.join(marked)}</b></mark>"
    return fill("section.html", title=escape(section.title), text="\n".join(lines))


def _marked(ours: Sequence[str], theirs: Sequence[str]) -> str:
    """A word and the space before it, each marked if it differs."""
    if ours[0] == " " and ours[1] and not theirs[1]:
        # The word is one too many, and the space only sets it apart.
        theirs = (" ", "")
    return "".join(
        escape(part) if part in (other, "") else f"<u>{escape(part).replace(' ', _DOT)}</u>"
        for part, other in zip(ours, theirs, strict=True)
    )


def _spaced(text: str) -> str:
    """As `escape`, with a dot for each of several spaces, which a page would show as one."""
    return re.sub("  +", lambda run: _DOT * len(run[0]), escape(text))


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
