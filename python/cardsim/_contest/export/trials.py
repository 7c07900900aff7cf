"""Questions for the programs that go into a package, each with cardsim's own reply."""

from __future__ import annotations

import re
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from cardsim._contest.data.checking import Checker
from cardsim._contest.data.loading import Data
from cardsim._contest.model.cases import LARGE, Case, Cases
from cardsim._errors import InputError

Trials = list[tuple[list[str], Any]]

_DAMAGED_CASES = 3
_DAMAGED_WORDS = 8
# Damage can make a game endless. One wait for such a game is enough.
_HANG_SECONDS = 5


def validator(suite: Data, is_scored: bool) -> Trials:
    """Whether each case, and each damaged copy of the shortest, is valid for each group."""
    problem = suite.problem
    narrow = {str(n): s.name for n, s in enumerate(problem.subtasks, 1) if is_scored and s.limits}
    texts = [case.input for case in suite]
    texts += [text for case in shortest(suite) for text in damaged(case.input)]
    trials: Trials = []
    for text in texts:
        started = time.monotonic()
        try:
            fits = suite.fits.get(text) or problem.validate(text)
        except InputError:
            fits = ()
        except Exception:  # The setter's code fails on this input here too, so it proves nothing.
            if time.monotonic() - started > _HANG_SECONDS:
                break
            continue
        trials.append(([text, "0"], bool(fits)))
        # The smaller cases show that the groups' limits arrive. A large one is slow to read again.
        if fits and len(text) < LARGE:
            trials += [([text, number], name in fits) for number, name in narrow.items()]
    return trials


def solution(suite: Cases) -> Trials:
    """The answer to each case."""
    return [([case.input], suite.problem.solve(case.input)) for case in suite]


def checker(suite: Cases, verdict: Checker) -> Trials:
    """Whether each answer, and each damaged copy of the shortest cases' answers, is accepted."""
    outputs = [(case, case.answer) for case in suite]
    outputs += [(case, output) for case in shortest(suite) for output in damaged(case.answer)]
    trials: Trials = []
    for case, output in outputs:
        question = [case.input, output, case.answer]
        with suppress(Exception):  # As for the validator.
            trials.append((question, verdict(*question) is None))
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


def shortest(suite: Cases) -> list[Case]:
    """The few cases that are worth damaging, the shortest first."""
    return sorted(suite, key=lambda case: len(case.input))[:_DAMAGED_CASES]
