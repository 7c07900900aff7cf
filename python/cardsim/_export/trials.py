"""Test the programs that are cut from a setter's source, before an export trusts them.

Each runs in a Python that sees no installed package, on every case and on damaged copies of the
shortest ones. It must agree with cardsim on all of them, or `UnfitError` says why it does not.
"""

from __future__ import annotations

import ast
import json
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from cardsim._arguments import shown
from cardsim._definition.cases import Case, SuiteBase
from cardsim._definition.subtask import Subtask
from cardsim._errors import InputError
from cardsim._export.standalone import UnfitError

Trials = Sequence[tuple[Any, Any]]

_DAMAGED_CASES = 3
_DAMAGED_WORDS = 8
_SECONDS = 120
# Damage can make a game endless. One wait for such a game is enough.
_HANG_SECONDS = 5


def validator(suite: SuiteBase, subtasks: Sequence[Subtask]) -> Trials:
    """This and the next two return questions for a program, each with cardsim's reply."""
    problem = suite.problem
    numbers = {each.name: str(number) for number, each in enumerate(subtasks, 1)}
    narrow = [each.name for each in subtasks if each.limits]
    texts = [case.input for case in suite]
    texts += [text for case in _shortest(suite) for text in damaged(case.input)]
    trials = []
    for text in texts:
        started = time.monotonic()
        try:
            fits = problem.validate(text)
        except InputError:
            fits = ()
        except Exception:  # The setter's code fails on this input here too, so it proves nothing.
            if time.monotonic() - started > _HANG_SECONDS:
                break
            continue
        trials.append(([text, "0"], bool(fits)))
        trials += [([text, numbers[name]], name in fits) for name in narrow if fits]
    return trials


def solution(suite: SuiteBase) -> Trials:
    return [(case.input, suite.problem.solve(case.input)) for case in suite]


def checker(suite: SuiteBase) -> Trials:
    definition = suite.problem._definition
    assert definition.checker
    outputs = [(case, case.answer) for case in suite]
    outputs += [(case, output) for case in _shortest(suite) for output in damaged(case.answer)]
    trials = []
    for case, output in outputs:
        try:
            fault = definition.checker(definition.parse(case.input.encode()), output, case.answer)
        except Exception:  # As for the validator.
            continue
        trials.append(([case.input, output, case.answer], fault is None))
    return trials


def damaged(text: str) -> Iterator[str]:
    """Copies of a text with one change to its spacing, its lines or one of its words."""
    lines = text.splitlines(keepends=True)
    yield from ("", text[:-1], f"{text}\n", f" {text}", f"{text}x\n", text.replace(" ", "  ", 1))
    yield from ("".join(each) for each in (lines[1:], lines[:-1], lines + lines[-1:], lines[::-1]))
    words = list(re.finditer(r"\S+", text))
    for word in words[:: len(words) // _DAMAGED_WORDS + 1]:
        others = ["", "x", "0", "-1", f"0{word[0]}", word[0][::-1], words[-1][0]]
        if re.fullmatch(r"[0-9]{1,9}", word[0]):
            others += [str(int(word[0]) + step) for step in (-1, 1, 100)]
        yield from (text[: word.start()] + other + text[word.end() :] for other in others)


def _shortest(suite: SuiteBase) -> list[Case]:
    return sorted(suite, key=lambda case: len(case.input))[:_DAMAGED_CASES]


def agree(source: str, trials: Trials) -> str | None:
    """Return why a program that works here may not under Python 3.9."""
    _run([sys.executable, "-I", "-S"], source, trials)
    try:
        ast.parse(source, feature_version=(3, 9))
        if pypy := shutil.which("pypy3"):
            _run([pypy, "-I", "-S"], source, trials)
    except SyntaxError as error:
        return error.msg
    except UnfitError as error:
        return str(error)
    return None


def _run(python: list[str], source: str, trials: Trials) -> None:
    questions = json.dumps([question for question, _ in trials]).encode()
    with tempfile.TemporaryDirectory(prefix="cardsim-") as folder:
        Path(folder, "program.py").write_bytes(source.encode())
        try:
            done = subprocess.run(
                [*python, "program.py"],
                input=questions,
                capture_output=True,
                cwd=folder,
                timeout=_SECONDS,
                check=False,
            )
        except subprocess.TimeoutExpired:
            raise UnfitError(f"on its own, the code takes over {_SECONDS} s") from None
    if done.returncode:
        last = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        if ours := re.search(
            r"'cardsim' has no attribute '(\w+)'|name '(\w+)' from 'cardsim'", last
        ):
            raise UnfitError(f"the code uses cardsim's {ours[1] or ours[2]}, which judges lack")
        raise UnfitError(f"on its own, the code stops with {last or done.returncode}")
    try:
        replies = json.loads(done.stdout)
    except ValueError:
        raise UnfitError("the code prints on its own account") from None
    for (question, expected), reply in zip(trials, replies, strict=True):
        if reply != expected:
            text = question if isinstance(question, str) else question[0]
            raise UnfitError(f"on its own, the code differs from cardsim on {shown(text)}")
