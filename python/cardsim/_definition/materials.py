"""What a game brings to an export: statements, words for its limits, and a stand-alone program."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from importlib.resources import files
from typing import Any

from cardsim._definition.subtask import LANGUAGES, Statement


@dataclass(frozen=True, kw_only=True)
class Materials:
    """The defaults are those of a setter's own game.

    Attributes:
        statements: By language, if ours describe the problem.
        limit: Puts a field's narrower value in words, by language; None for a setter's own field.
        descriptions: Our own descriptions of subtasks, which other languages replace.
        program: Source that plays the game without cardsim, on top of the export's stand-in.
        program_class: The class in that source which stands for the problem's.
    """

    statements: Mapping[str, Statement] = field(default_factory=dict)
    limit: Callable[[str, Any], Mapping[str, str] | None] = lambda name, value: None
    descriptions: Collection[str] = ()
    program: str = ""
    program_class: str = "CustomProblem"


def bundled(package: str, file: str) -> str:
    """The text of a file in a package's materials/ folder."""
    return (files(package) / "materials" / file.replace("-", "_")).read_text(encoding="utf-8")


def statements(package: str, stem: str, problem: str) -> dict[str, Statement]:
    """A built-in problem's statements. A line that ends in ``# only: NAME`` is for that alone."""
    found = {}
    for language in LANGUAGES:
        text = bundled(package, f"{stem}.{language}.txt").replace(f"  # only: {problem}\n", "\n")
        parts = re.split(r"\n== (?:Input|Output)\n", re.sub(r".*  # only: .*\n", "", text))
        description, given, wanted = map(str.strip, parts)
        found[language] = Statement(description, given, wanted, language=language)
    return found
