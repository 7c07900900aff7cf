"""The commands that run solutions: judge, stress and harden."""

from __future__ import annotations

import json
import signal
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from cardsim._arguments import given_options, split_words
from cardsim._contest.api.problem import Problem
from cardsim._contest.files import check_room, write_file
from cardsim._contest.judge.gradebook import SUMMARY
from cardsim._contest.judge.stress import DEFAULT_SECONDS
from cardsim._contest.model.comparison import COMPARISONS
from cardsim._contest.model.options import Options
from cardsim._contest.run.program import Solution

_SOLUTION = (
    "a source file in C, C++, Go, Java, JavaScript, Pascal, Python or Rust, or an executable; "
    "or a command after --"
)


def add_judge_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("solutions", nargs="*", metavar="SOLUTION", help=f"a folder of submissions, {_SOLUTION}")
    add("--data", metavar="DIR", help="a folder or zip of cases (default: the generated suite)")
    add("--shrink", action="store_true", help="shrink a failing case of each solution")
    add("--reports", type=Path, metavar="DIR", help="shrink, and write the inputs and reports here")
    add("--csv", type=Path, metavar="FILE", help="write a row for each solution, for a spreadsheet")
    add("--force", action="store_true", help="let --reports and --csv replace files")
    _add_shared_options(parser)


def add_stress_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("solution", nargs="?", metavar="SOLUTION", help=_SOLUTION)
    add("--seed", type=int, metavar="N", help="repeat a run (default: a new seed)")
    _add_budget_options(parser, DEFAULT_SECONDS)
    add("--input", type=Path, metavar="FILE", help="shrink this failing input, with no search")
    add("--out", type=Path, metavar="FILE", help="write the shrunk failing input here")
    add("--force", action="store_true", help="let --out replace a file")
    _add_shared_options(parser)


def run_judge(problem: Problem, args: Namespace) -> int:
    solutions = _named_solutions(args.solutions, args.command)
    _check_room(args.csv, args.force)
    if args.reports:
        check_room([args.reports / f"{SUMMARY}.txt"], args.force)
    shrink = args.shrink or bool(args.reports)
    with _tidy_on_sigterm():
        judgement = problem.judge(
            *solutions, data=args.data, shrink=shrink, **_shared_options(args)
        )
    # Each may fail, on a closed pipe or a full disk, and must not lose the others.
    with ExitStack() as writes:
        if args.reports:
            writes.callback(judgement.write_reports, args.reports, overwrite=args.force)
        if args.csv:
            writes.callback(judgement.write_csv, args.csv, overwrite=args.force)
        _print(judgement, args)
    return 0 if judgement.passed else 1


def run_stress(problem: Problem, args: Namespace) -> int:
    solution, *others = _named_solutions([args.solution] if args.solution else [], args.command)
    if others:
        raise ValueError("stress takes one solution: a file, or a command after --, but not both")
    _check_room(args.out, args.force)
    budget = given_options(args, ("seed", "cases", "seconds", "input"))
    with _tidy_on_sigterm():
        report = problem.stress(solution, check=False, **budget, **_shared_options(args))
    # Either may fail, on a closed pipe or a full disk, and must not lose the other.
    try:
        _print(report, args)
    finally:
        if args.out and report.failure:
            write_file(args.out, report.failure.input.encode(), overwrite=args.force)
    return 0 if report.passed else 1


def _print(result: Any, args: Namespace) -> None:
    print(json.dumps(result.to_dict(), indent=2) if args.json else result, flush=True)


def _check_room(file: Path | None, force: bool) -> None:
    """Refuse a file that is in the way before the run, not after it."""
    if file and not (file.is_char_device() or file.is_fifo()):
        check_room([file], force)


def _add_budget_options(parser: ArgumentParser, usual_seconds: float) -> None:
    add = parser.add_argument
    add("--cases", type=int, metavar="N", help="stop the search after this many inputs")
    add(
        "--seconds",
        type=float,
        metavar="S",
        help=f"stop the search after this long (default without --cases: {usual_seconds:g})",
    )


def _add_shared_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--compare",
        choices=list(COMPARISONS),
        help="by words, by lines without trailing space, or by bytes (default: the problem's)",
    )
    add("--time-limit", type=float, metavar="S", help="CPU seconds a case (default: the problem's)")
    add("--memory-limit", type=int, metavar="MIB", help="mebibytes (default: the problem's)")
    add(
        "--flags",
        type=split_words,
        action="extend",
        metavar="WORDS",
        help='for the compiler, joined with =, as in --flags="-std=c++20 -g"',
    )
    add("--files", nargs=2, metavar=("IN", "OUT"), help="the solution reads and writes these files")
    add("--subtask", metavar="NAME", help="use only this subtask's inputs")
    add("--threads", type=int, metavar="N", help="runs at a time (default: one for each core)")
    add("--json", action="store_true", help="print the result as JSON")


def _shared_options(args: Namespace) -> dict[str, Any]:
    return given_options(args, (each.name for each in fields(Options)))


def _named_solutions(files: list[str], command: list[str]) -> list[Solution]:
    if not files and not command:
        raise ValueError(f"name a solution: {_SOLUTION}")
    return [*files, command] if command else [*files]


@contextmanager
def _tidy_on_sigterm() -> Iterator[None]:
    """Leave by an exception, so that the compiled program and its files are removed."""
    before = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


def add_harden_options(parser: ArgumentParser) -> None:
    from cardsim._contest.harden.harden import DEFAULT_SECONDS

    add = parser.add_argument
    add("solutions", nargs="*", metavar="SOLUTION", help="a wrong solution, as for 'cardsim judge'")
    add(
        "--data",
        metavar="DIR",
        help="the folder that gains the new cases (default: the problem's own of extra_cases)",
    )
    add(
        "--mutate",
        metavar="RIGHT_SOLUTION",
        help="make wrong solutions from this Python, C or C++ source",
    )
    add("--seed", type=int, default=0, metavar="N", help="of the inputs to try (default: 0)")
    _add_budget_options(parser, DEFAULT_SECONDS)
    _add_shared_options(parser)


def run_harden(problem: Problem, args: Namespace) -> None:
    from cardsim._contest.harden.harden import Request, harden_folder, harden_suite
    from cardsim._contest.harden.report import Hardening

    solutions = [*args.solutions, args.command] if args.command else args.solutions
    options = Options(**_shared_options(args))
    request = Request(solutions, args.mutate, args.seed, args.cases, args.seconds, options)
    result: Hardening[Any]
    with _tidy_on_sigterm():
        if args.data is None:
            result = harden_suite(problem.suite(0), request, saves=True)
        else:
            result = harden_folder(problem, args.data, request)
    # The new cases are saved, and a shell has no use for the suite.
    _print(replace(result, suite=None), args)
