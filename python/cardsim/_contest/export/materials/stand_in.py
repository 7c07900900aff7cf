"""The little of cardsim that exported programs need, in plain Python 3.9.

Nothing here runs inside cardsim. An export copies it into each program.
"""

from __future__ import annotations

import builtins
import copy
import itertools
import json
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from types import ModuleType
from typing import Any, NoReturn

ARGUMENTS = sys.argv[1:]
WORD = re.compile(r"[^ \t-\r]+")
NEXT_WORD = re.compile(r"[ \t-\r]*([^ \t-\r]*)")
LINE_END = re.compile(r"[ \t\v\f]*(?:[\n\r]|\Z)")
INTEGER = re.compile(r"0|-?[1-9][0-9]*")


class InputError(ValueError):
    pass


class FormatError(InputError):
    pass


class RuleError(InputError):
    pass


def require(condition: object, reason: str) -> None:
    if not condition:
        raise RuleError(reason)


class Scanner:
    """Reads words that have one space between them, on lines that end in a line feed."""

    # After that, the place of an error is not known.
    is_finished = False

    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0
        self.gap = ""

    def word(self, what: str) -> str:
        found = WORD.match(self.text, self.at + len(self.gap))
        if not found or not self.text.startswith(self.gap, self.at):
            self.fail(f"expected {what}")
        self.at = found.end()
        self.gap = " "
        return found[0]

    def integer(self, what: str, least: int | None = None, most: int | None = None) -> int:
        least = -(2**63) if least is None else least
        most = 2**63 - 1 if most is None else most
        word = self.word(what)
        reason = f"expected {what} in {least}..{most}, found {word!a}"
        if not INTEGER.fullmatch(word):
            self.fail(reason)
        require(len(word) <= 20 and least <= int(word) <= most, reason)
        return int(word)

    def choice(self, what: str, options: Iterable[str]) -> str:
        word = self.word(what)
        if word not in list(options):
            self.fail(f"expected {what}, found {word!a}")
        return word

    def peek(self) -> str:
        found = NEXT_WORD.match(self.text, self.at)
        return found[1] if found else ""

    def end_line(self) -> None:
        if not self.text.startswith("\n", self.at):
            self.fail("expected a line feed")
        self.at += 1
        self.gap = ""

    def at_line_end(self) -> bool:
        return bool(LINE_END.match(self.text, self.at))

    def at_end(self) -> bool:
        return not self.peek()

    def fail(self, reason: str) -> NoReturn:
        raise FormatError(reason)


class BaseProblem:
    def __new__(cls, *_: Any, **__: Any) -> Any:
        sys.audit("cardsim.problem", cls.__name__)
        return object.__new__(cls)

    def __init__(self, **fields: Any) -> None:
        vars(self).update(fields)
        with suppress(Exception):  # It may prepare what only `generate` needs, with NumPy.
            self.__post_init__()

    def __post_init__(self) -> None:
        pass

    def solve(self, text: str) -> str:
        """Return the output for an input, or raise InputError if that is not valid."""
        scanner = Scanner(text)
        try:
            require(not text.startswith("\ufeff"), "the file starts with a byte order mark")
            output = self._play(scanner)
            require(scanner.at == len(text), "expected the end of the input")
        except InputError as error:
            if scanner.is_finished:
                raise
            line = text.count("\n", 0, scanner.at - (not scanner.gap and scanner.at > 0)) + 1
            raise InputError(f"line {line}: {error}") from None
        return output

    def _play(self, scanner: Scanner) -> str:
        raise NotImplementedError


class CustomProblem(BaseProblem):
    def _play(self: Any, scanner: Scanner) -> str:
        output: str = self.answer(self._value(scanner))
        return output if output.endswith("\n") or not output else output + "\n"

    def _value(self: Any, scanner: Scanner) -> Any:
        value = self.read(scanner)
        value = list(value) if isinstance(value, Iterator) else value
        require(scanner.at == len(scanner.text), "expected the end of the input")
        scanner.is_finished = True
        return value


def input_fault(problem: Any, text: str, limits: dict[str, Any], only_reads: bool) -> str | None:
    """Why an input is not valid for the problem, or not within a subtask's narrower limits."""
    try:
        for changes in [limits, {}] if limits else [{}]:
            narrowed = copy.copy(problem)
            BaseProblem.__init__(narrowed, **changes)
            if only_reads:
                vars(narrowed).update(answer=lambda _: "")
            narrowed.solve(text)
    except InputError as error:
        return str(error)
    return None


def ask_validator(
    text: str, group: str, problem: Any, groups: Any, only_reads: bool = False, **_: Any
) -> bool:
    return not input_fault(problem, text, groups[group], only_reads)


def ask_solution(text: str, problem: BaseProblem, **_: Any) -> str:
    return problem.solve(text)


def ask_checker(text: str, output: str, answer: str, problem: Any) -> bool:
    value = problem._value(Scanner(text))
    try:
        return problem.check(value, output, answer) in (True,)
    except (Exception, SystemExit):
        return False


def run_validator(
    problem: BaseProblem, groups: Any, statuses: Any, crlf: bool, only_reads: bool = False
) -> None:
    """Check standard input; after "--group N", against that group's limits as well."""
    limits = groups[dict(zip(ARGUMENTS, ARGUMENTS[1:])).get("--group") or "0"]
    try:
        with open(0, encoding="utf-8", newline="") as given:
            text = given.read()
        fault = input_fault(
            problem, text.replace("\r\n", "\n") if crlf else text, limits, only_reads
        )
    except UnicodeDecodeError:
        fault = "the input is not UTF-8"
    if fault:
        sys.stderr.write(fault + "\n")
    sys.exit(statuses[bool(fault)])


def run_solution(problem: BaseProblem, files: Any) -> None:
    source, target = files
    with open(source, encoding="utf-8") as given, open(target, "w", encoding="utf-8") as output:
        output.write(problem.solve(given.read()))


def run_checker(problem: BaseProblem) -> None:
    """Take the files of the input, the output and the answer. The export adds an adapter."""
    texts = []
    for name in ARGUMENTS:
        with open(name, encoding="utf-8", errors="replace", newline="") as file:
            texts.append(file.read())
    text, output, answer = texts
    if not ask_checker(text, output, answer, problem):
        sys.exit("rejected by the checker")


def try_out(loader: Any, ask: Callable[..., Any], load: Callable[[], dict[str, Any]]) -> None:
    """Reply to an export's questions, as on a judge that has none of the setter's files."""

    def refuse_files(event: str, arguments: tuple[Any, ...]) -> None:
        if event in ("open", "os.mkdir") and not str(arguments[0]).endswith((".py", ".pyc")):
            # Not an OSError, which code such as os.makedirs would pass over.
            raise RuntimeError(f"a judge has no {arguments[0]}")

    with open(0, "rb") as given, open(1, "w", closefd=False) as output:
        questions = json.load(given)
        os.environ.clear()
        sys.addaudithook(refuse_files)
        try:
            arguments = load()
            replies = [ask(*question, **arguments) for question in questions]
        except Exception as error:
            sys.exit(", after ".join(map(repr, [error, *loader.errors[:1]])))
        output.write("\n" + json.dumps([replies, loader.ran, loader.needed, loader.stopped]))


def made(kind: Any, **fields: Any) -> Any:
    """A setter's problem, whose own constructor may not know these fields."""
    problem = object.__new__(kind)
    BaseProblem.__init__(problem, **fields)
    return problem


def absent(name: str) -> type:
    """Stands for any part of cardsim that a judge lacks. It can be named, and does nothing."""
    if name.startswith("__"):
        raise AttributeError(name)
    return type(f"cardsim's {name}", (), {"__init__": lambda *_, **__: None})


def stand_in(problem: type) -> None:
    """Let a setter's code import this file as cardsim, and as its game."""
    module = ModuleType("cardsim")
    vars(module).update(globals(), __getattr__=absent, __path__=[], Problem=problem)
    vars(module).update(__name__="cardsim", war=module, hearthstone=module)
    sys.modules.update(dict.fromkeys(["cardsim", "cardsim.war", "cardsim.hearthstone"], module))
    del sys.argv[1:]
    backport()


def backport() -> None:
    """Give Python 3.9 the additions of 3.10 that short programs use most."""
    plain_zip = zip
    missing = object()

    def checked(rows: Iterable[Any]) -> Iterator[tuple[Any, ...]]:
        for items in itertools.zip_longest(*rows, fillvalue=missing):
            if any(item is missing for item in items):
                raise ValueError("zip() arguments differ in length")
            yield items

    def new_zip(*rows: Any, strict: bool = False) -> Iterator[tuple[Any, ...]]:
        return checked(rows) if strict else plain_zip(*rows)

    def pairwise(row: Iterable[Any]) -> Iterator[tuple[Any, Any]]:
        first, second = itertools.tee(row)
        return plain_zip(first, itertools.islice(second, 1, None))

    if not hasattr(itertools, "pairwise"):
        vars(builtins).update(zip=new_zip)
        vars(itertools).update(pairwise=pairwise)
