"""The commands that make and measure test data: new, gen and coverage."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace
from importlib.resources import files
from pathlib import Path

from cardsim._arguments import counted, join_words, some_of
from cardsim._contest.export import FORMATS
from cardsim._contest.files import write_file
from cardsim._contest.problem import Problem
from cardsim._contest.suite import Suite
from cardsim._registry import problems
from cardsim._views.table import Table, printable

_MISSED_NAMED, _GAPS_NAMED = 4, 10


def add_gen_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--out", required=True, metavar="PATH", help="the folder, zip or file to write")
    add("--seed", type=int, metavar="N", help="the same seed gives the same bytes (default: 0)")
    add("--cases", type=int, metavar="N", help="how many, the sample included (default: 20)")
    add("--generator", type=int, metavar="N", help="its version (default: the problem's)")
    add("--data", metavar="DIR", help="take the cases of this folder or zip, and generate none")
    add("--format", default="plain", metavar="NAME", help=f"{', '.join(FORMATS)} (default: plain)")
    add("--language", metavar="CODE", help="of a built-in problem's statement: en (default) or zh")
    add("--force", action="store_true", help="replace files that exist")
    add("--skip-solutions", action="store_true", help="do not run the problem's listed solutions")
    add("--strict", action="store_true", help="fail if one of them misses its verdict or points")


def run_gen(problem: Problem, args: Namespace) -> None:
    asked = {name: getattr(args, name) for name in ("seed", "cases", "generator")}
    asked = {name: value for name, value in asked.items() if value is not None}
    if args.data is not None and asked:
        raise ValueError(f"--{min(asked)} is for generated cases, and cannot go with --data")
    suite = problem.suite(**asked) if args.data is None else Suite.load(problem, args.data)
    coverage = problem.coverage(suite)
    if (listed := len(problem._listed_solutions_())) and not args.skip_solutions:
        print(
            f"Running {counted(listed, 'listed solution')}; --skip-solutions skips that.",
            file=sys.stderr,
        )
    written = suite.write(
        args.out,
        args.format,
        overwrite=args.force,
        language=args.language,
        run_solutions=not args.skip_solutions,
        strict=args.strict,
    )
    notes = [*suite.notes, *written]
    summary = f"{args.out}: {counted(len(suite), 'case')} of {problem.name}"
    summary += f", seed {suite.seed}" if args.data is None else f", from {args.data}"
    if coverage.situations:
        summary += f", reaching {len(coverage.reached)} of {len(coverage.situations)} situations"
    if coverage.missed:
        missed = some_of([f'"{name}"' for name in coverage.missed], _MISSED_NAMED)
        notes.append(f"no case has {missed}")
    notes += coverage.gaps[:_GAPS_NAMED]
    if more := len(coverage.gaps[_GAPS_NAMED:]):
        notes.append(f"and {more} more of those, which `cardsim coverage` lists")
    is_default = args.data is None and args.generator is None and problem.generator is None
    if is_default and problem._versions_[-1] == 3:
        notes.append(
            "generator 3 steers your generate towards the hard cases: pass --generator 3, or give "
            "the problem generator=3"
        )
    elif is_default and _is_outgrown(problem):
        notes.append(
            "generator 1 was tuned to the built-in problems. Generator 2 makes stronger data for "
            "a variant: pass --generator 2, or give the problem generator=2"
        )
    print(printable(summary))
    for note in notes:
        print(f"note: {printable(note)}", file=sys.stderr)


def _is_outgrown(problem: Problem) -> bool:
    """Whether a problem gets generator 1, though it is none of our own."""
    shape = problem._game_(), problem.subtasks
    return problem._version_() == 1 and all(
        shape != (each._game_(), each.subtasks) for each in problems()
    )


def add_coverage_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="+", type=Path, metavar="PATH", help="an input, or a folder or zip of data"
    )
    parser.add_argument("--all", action="store_true", help="also list what is reached, and where")


def run_coverage(problem: Problem, args: Namespace) -> None:
    coverage = problem.coverage(args.paths)
    if args.all:
        rows = [
            [name, len(found), found[0]] for name, found in coverage.situations.items() if found
        ]
        print(Table("", ["reached", "inputs", "first"], rows), end="\n\n")
    print(coverage)


def add_new_options(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE.py", help="the file to write")
    parser.add_argument("--force", action="store_true", help="replace it if it exists")


def run_new(args: Namespace) -> None:
    if not args.file.endswith(".py"):
        raise ValueError(f"the file's name must end in .py, as in {args.file + '.py'!r}")
    template = files("cardsim._contest.custom") / "assets" / "new.py"
    write_file(args.file, template.read_bytes(), overwrite=args.force)
    file = printable(join_words([args.file]))
    print(f"Wrote a small problem to start from. Try: cardsim gen {file} --out data")
