"""A problem's statement, validator and accepted solution: the setter's own, or else ours.

Our program's `answer` checks an input and solves it, and an ending makes it a validator or a
solution.
"""

from __future__ import annotations

import re
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

from cardsim._definition.base import ProblemBase
from cardsim._definition.subtask import Statement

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


def statement(problem: ProblemBase) -> Statement | None:
    if problem.statement is not None:
        return problem.statement
    text = problem._definition.material(".txt")
    return None if text is None else Statement(*re.split(r"\n== (?:Input|Output)\n", text))


def program(problem: ProblemBase, role: Role) -> Program | None:
    own = getattr(problem, role)
    if own is None:
        text = problem._definition.material(".py")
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
