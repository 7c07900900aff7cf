"""A problem's statement, validator and accepted solution: the setter's own, or else ours.

Each built-in problem has a statement and a program in builtin/. They are data: nothing imports
them. The program's `answer` checks an input and solves it, and an ending makes it a validator or a
solution. A line that ends in ``# only: NAME`` is kept for that problem alone.
"""

from __future__ import annotations

import re
from importlib.resources import files
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

import cardsim
from cardsim._problem import Problem, Statement

Role: TypeAlias = Literal["validator", "solution"]

STEMS: dict[Role, str] = {"validator": "validate", "solution": "solution"}

_ENDINGS: dict[Role, str] = {
    "validator": """

try:
    with open(0, encoding="ascii", newline="") as stdin:
        answer(stdin.read())
except ValueError as error:
    print(error)
    raise SystemExit(43) from None
raise SystemExit(42)
""",
    "solution": """

with open(0, encoding="ascii") as stdin:
    print(answer(stdin.read()))
""",
}


class Program(NamedTuple):
    name: str
    source: bytes


def statement(problem: Problem) -> Statement | None:
    if problem.statement is not None:
        return problem.statement
    text = _bundled(problem, ".txt")
    return None if text is None else Statement(*re.split(r"\n== (?:Input|Output)\n", text))


def program(problem: Problem, role: Role) -> Program | None:
    own = getattr(problem, role)
    if own is None:
        text = _bundled(problem, ".py")
        if text is None:
            return None
        return Program(f"{STEMS[role]}.py", (text + _ENDINGS[role]).encode())
    path = Path(own)
    if not path.is_file():
        raise FileNotFoundError(f"the {role} of {problem.name} must be a file; {path} is not one")
    # Java needs its file's name, so that stays unless the package format forbids it.
    allowed = re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_.-]*", path.name)
    return Program(path.name if allowed else STEMS[role] + path.suffix, path.read_bytes())


def missing(material: str) -> str:
    return (
        f"the package has no {material}, as cardsim has none for these rules; "
        f"give the problem its own with {material}=..."
    )


def _bundled(problem: Problem, suffix: str) -> str | None:
    """Our file for a problem with the rules, ranges and layout of a built-in one."""
    for builtin in cardsim.problems():
        if type(problem) is type(builtin) and problem._definition() == builtin._definition():
            stem = builtin.name.removesuffix("-shielded").replace("-", "_")
            file = files("cardsim._export") / "builtin" / (stem + suffix)
            text = file.read_text(encoding="utf-8").replace(f"  # only: {builtin.name}\n", "\n")
            return re.sub(r".*  # only: .*\n", "", text)
    return None
