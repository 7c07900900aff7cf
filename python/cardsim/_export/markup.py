"""Turn a statement's plain text into TeX or HTML that shows the same text."""

from __future__ import annotations

import re
from collections.abc import Sequence
from html import escape

from cardsim._definition.subtask import Statement, Subtask

_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_TEX = str.maketrans(
    {
        **{special: f"\\{special}" for special in "#$%&_{}"},
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "<": r"\textless\mbox{}",
        ">": r"\textgreater\mbox{}",
        "|": r"\textbar{}",
        '"': r"\textquotedbl{}",
        "`": r"\mbox{}`",  # The HTML converter drops \textasciigrave.
    }
)
# An empty box stops a ligature, such as a dash for "--". In LuaTeX empty braces do not.
_TEX_LIGATURE = re.compile(r"([-',])(?=\1)")


def printable(text: str) -> str:
    """Put a space for each character that neither XML nor TeX can hold."""
    return _UNPRINTABLE.sub(" ", text)


def tex(title: str, statement: Statement, subtasks: Sequence[Subtask]) -> str:
    """The statement as the ICPC package format wants it: no preamble and no samples."""
    parts = [
        f"\\problemname{{{_tex(_line(title))}}}\n%% plainproblemname: {_line(title)}",
        *map(_tex, _paragraphs(statement.description)),
    ]
    scoring = "\n\n".join(_subtask(number, each) for number, each in enumerate(subtasks, 1))
    sections = {"Input": statement.input, "Output": statement.output, "Scoring": scoring}
    for heading, text in sections.items():
        if text:
            parts += [f"\\section*{{{heading}}}", *map(_tex, _paragraphs(text))]
    return "\n\n".join(parts) + "\n"


def html(text: str) -> str:
    return "\n".join(f"<p>{escape(paragraph)}</p>" for paragraph in _paragraphs(text))


def page(title: str, statement: Statement) -> str:
    """The statement as a whole HTML page."""
    title = escape(_line(title))
    return (
        f'<!DOCTYPE html>\n<meta charset="utf-8">\n<title>{title}</title>\n'
        f"<h1>{title}</h1>\n{html(statement.description)}\n"
        f"<h2>Input</h2>\n{html(statement.input)}\n"
        f"<h2>Output</h2>\n{html(statement.output)}\n"
    )


def _subtask(number: int, subtask: Subtask) -> str:
    words = subtask.description or ("" if subtask.limits else "No further limits.")
    return _line(f"Group {number} ({subtask.name}), score {subtask.score}. {words}")


def _line(text: str) -> str:
    return " ".join(printable(text).split())


def _paragraphs(text: str) -> list[str]:
    return [line for part in re.split(r"\n\s*\n", text) if (line := _line(part))]


def _tex(text: str) -> str:
    return _TEX_LIGATURE.sub(r"\1\\mbox{}", text.translate(_TEX))
