"""Make cases of the inputs that a setter gives: by `add`, as extra cases, or as samples."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from cardsim._arguments import some_of
from cardsim._contest.data.checking import check_answer
from cardsim._contest.data.fresh import confirm
from cardsim._contest.data.listing import is_collection, listed
from cardsim._contest.model.cases import Case, Cases, free_names, in_judge_order, numbered
from cardsim._contest.model.problem import Model
from cardsim._errors import InputError, RuleError
from cardsim._source import Source, StrPath, opened, plain_text


def solved(
    problem: Model, source: Source, purpose: str, subtask: str | None = None
) -> tuple[Case, Sequence[str]]:
    """The case of a valid input, and the subtasks that it fits. By default it is for the first.

    A file's encoding and spacing are tidied first, but text and bytes must be exact.
    """
    with opened(source) as data:
        if isinstance(source, os.PathLike):
            data = tidied(problem, plain_text(data)).encode()
        answer, fits = problem._examined_(data)
        if subtask not in (None, *fits):
            reason = f"the input does not fit subtask {subtask!r}; it fits: {', '.join(fits)}"
            raise RuleError(reason)
        return Case("", data.decode(), answer, subtask or fits[0], purpose), fits


def with_inputs(
    suite: Cases, inputs: Iterable[Source], purpose: str, subtask: str | None, sample: bool
) -> tuple[Case, ...]:
    """A suite's cases and these, numbered anew. `Suite.add` documents the arguments."""
    cases = {case.input: case for case in suite}
    new = []
    for source in inputs:
        case, _ = solved(suite.problem, source, purpose, None if sample else subtask)
        if case.input in cases:
            file = os.fspath(source) if isinstance(source, os.PathLike) else None
            twin = cases[case.input].name
            raise InputError(f"the suite has this input already, as case {twin}", file=file)
        case = replace(case, name=str(len(cases) + 1), subtask=None if sample else case.subtask)
        cases[case.input] = case
        new.append(case)
    confirm(suite.problem, new)
    return numbered(suite.problem, [*suite, *new])


def sample_text(problem: Model, sample: StrPath) -> str:
    """The input of one of the problem's `samples`. A file may be as any editor saves it."""
    if isinstance(sample, str):
        return sample
    with opened(sample) as data:
        return tidied(problem, plain_text(data))


def with_samples(suite: Cases) -> tuple[Case, ...]:
    """A suite's cases and its problem's samples. A case that repeats a sample becomes one."""
    problem = suite.problem
    names = free_names(suite)
    known = {case.input: case for case in suite}
    samples = []
    texts = [sample_text(problem, each) for each in problem.samples]
    for text in texts:
        case = known.get(text) or replace(solved(problem, text, "sample")[0], name=next(names))
        samples.append(replace(case, subtask=None))
    others = (case for case in suite if case.input not in texts)
    return in_judge_order(problem, [*samples, *others])


def extra_cases(problem: Model) -> tuple[list[tuple[Case, Sequence[str]]], list[str]]:
    """Each of the problem's `extra_cases` as `solved` gives it, and notes on unused files."""
    cases = []
    notes = []
    for number, source in enumerate(problem.extra_cases, 1):
        if isinstance(source, os.PathLike) and is_collection(source):
            with listed(source, problem) as listing:
                for pair in listing.pairs:
                    with listing.opened(pair.input) as saved:
                        text = tidied(problem, saved)
                        case, fits = solved(problem, text, f"extra case {pair.input}")
                    if pair.answer:
                        with listing.opened(pair.answer) as answer:
                            check_answer(problem, case, answer)
                    cases.append((case, fits))
                if listing.unused:
                    names = some_of(listing.unused)
                    notes.append(f"{names} in {source}: not used, unless named NAME.in")
        else:
            name = os.path.basename(source) if isinstance(source, os.PathLike) else number
            purpose = f"extra case {name}"
            try:
                cases.append(solved(problem, source, purpose))
            except InputError as error:
                error.file = error.file or purpose
                raise
    return cases, notes


def tidied(problem: Model, text: str) -> str:
    """Return a valid input that differs from `text` in white space at most.

    Raises:
        InputError: If there is none.
    """
    if problem._accepts_(text.encode()):
        return text
    lines = [" ".join(line.split()) + "\n" for line in text.rstrip().split("\n")]
    spaced = "".join(lines)
    forms = [spaced, "".join(filter(str.strip, lines))]
    with suppress(InputError):
        forms.insert(0, problem._rewritten_(text.encode()))
    for form in forms:
        if form.split() == text.split() and problem._accepts_(form.encode()):
            return form
    problem._check_(spaced.encode())
    return spaced
