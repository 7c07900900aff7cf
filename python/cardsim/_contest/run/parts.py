"""Find the files that a source names."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from cardsim._contest.run.sources import without_comments

_INCLUDED = re.compile(r"""(?:#\s*include|\brequire|\bimport|\bfrom)[\s(]*["'<]([^"'>\n\0]+)""")
_IMPORTED = re.compile(r"\b(?:from +([\w.]+) +)?(?:import|mod|uses)\s+([\w., ]+|\([^)]*\))")
_QUOTED = re.compile(r"""["']/?([^"'\n\0]+)["']""")
_MODULE_ENDINGS = (".py", "/__init__.py", ".rs", ".pas")
_JAVA_TYPE = re.compile(r"\b(?:class|enum|interface|record)\s+([\w$]+)")


def files_of(source: Path, *, data: bool = False) -> list[Path]:
    """A source, and the headers and modules beside it that it takes in, directly or not.

    With `data`, also the files that they name in quotes.
    """
    files = [source]
    quoted: list[Path] = []
    for file in files:
        code = without_comments(file)
        folders = dict.fromkeys([file.parent, source.parent])
        named = (Path(os.path.normpath(each / name)) for name in _names(code) for each in folders)
        files += (path for path in named if path not in files and os.path.isfile(path))
        for name in _QUOTED.findall(code) if data else ():
            path = Path(os.path.normpath(source.parent / name))
            if source.parent in path.parents and os.path.exists(path):
                quoted += [path, *path.glob("*.py")]
    return list(dict.fromkeys([*files, *filter(os.path.isfile, quoted)]))


def included_by(source: Path) -> list[str]:
    """The names in a source's includes, wherever those files lie."""
    return _INCLUDED.findall(without_comments(source))


def _names(code: str) -> Iterator[str]:
    """The paths at which a source's includes and imports may lie."""
    for name in _INCLUDED.findall(code):
        yield from (name, f"{name}.js")
    for package, listed in _IMPORTED.findall(code):
        for name in re.findall(r"(?:^|[,(])\s*([\w.]+)", listed):
            steps = re.findall(r"\w+", f"{package}.{name}")
            for count in range(len(steps)):
                yield from ("/".join(steps[: count + 1]) + each for each in _MODULE_ENDINGS)


def java_files_of(source: Path, among: Sequence[Path]) -> list[Path]:
    """A Java source, and the files `among` whose types it names, directly or not."""
    codes = {path: without_comments(path) for path in (source, *among)}
    files = [source]
    for file in files:
        words = {*re.findall(r"[\w$]+", codes[file])} - {*_JAVA_TYPE.findall(codes[file])}
        files += (p for p in among if p not in files and words & {*_JAVA_TYPE.findall(codes[p])})
    return files
