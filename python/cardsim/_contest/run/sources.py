"""Read source files, however they were saved."""

from __future__ import annotations

import re
from pathlib import Path

from cardsim._errors import InputError
from cardsim._source import plain_text

HEADERS = (".h", ".hh", ".hpp", ".hxx")
COMMENT_OR_LITERAL = r"""(?s)//[^\n]*|/\*.*?(?:\*/|\Z)|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'"""
_PYTHON_COMMENT_OR_LITERAL = r"""#.*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
# A quoted name such as input.txt, war.out, or the ".in" that is added to a task's name.
_INPUT_NAME = r"""(?i)["'](?:\./)?(in(?:put)?\d*\.txt|[\w.-]*\.inp?)["']"""
_OUTPUT_NAME = r"""(?i)["'](?:\./)?(out(?:put)?\d*\.txt|[\w.-]*\.(?:out|ans))["']"""


def read_code(path: Path) -> str:
    """A source's text, with a stand-in for each byte that is no character."""
    return plain_text(path.read_bytes(), lossy=True)


def without_comments(path: Path) -> str:
    """A source's text, with a space for each comment."""
    parts = (
        _PYTHON_COMMENT_OR_LITERAL if path.suffix.lower().startswith(".py") else COMMENT_OR_LITERAL
    )
    return re.sub(parts, lambda part: " " if part[0][0] in "/#" else part[0], read_code(path))


def is_wide(path: Path) -> bool:
    """Whether a file is in UTF-16 or UTF-32, which no compiler reads."""
    return 0 in path.read_bytes()


def portable_source(path: Path) -> bytes:
    """A source's bytes as a compiler reads them."""
    if not is_wide(path):
        return path.read_bytes()
    # In Python a comment may declare the encoding, which no longer holds.
    return re.sub(r"\A((?:.*\n)??[ \t]*#.*coding)[:=]", r"\1 ", read_code(path)).encode()


def encoding_advice(path: Path) -> str:
    """What to do about a source that is not Unicode; nothing for one that is."""
    try:
        plain_text(path.read_bytes())
    except InputError as error:
        place = f"Line {error.line} of {path.name}"
        like = "GBK, Shift JIS, Windows-1251 or Latin-1"
        return f"{place} is not UTF-8: it may be in {like}. Save the file as UTF-8."
    return ""


def named_files(*sources: Path) -> tuple[str, str] | None:
    """The input and output files that a program seems to use; IN or OUT for an unknown name."""
    code = "\n".join(map(read_code, sources))
    read, written = (re.search(name, code) for name in (_INPUT_NAME, _OUTPUT_NAME))
    if not (read or written or "freopen" in code):
        return None
    return (
        read[1] if read and read[1][0] != "." else "IN",
        written[1] if written and written[1][0] != "." else "OUT",
    )
