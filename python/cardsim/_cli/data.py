"""The commands that make and measure test data: new, gen and coverage."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from importlib.resources import files
from pathlib import Path

from cardsim._arguments import counted, given_options, join_words, some_of
from cardsim._contest.api.problem import Problem
from cardsim._contest.data.coverage import measure
from cardsim._contest.data.generation import generate
from cardsim._contest.data.given import with_samples
from cardsim._contest.data.loading import load_valid
from cardsim._contest.data.overview import overview
from cardsim._contest.export import FORMATS
from cardsim._contest.export.export import export
from cardsim._contest.files import write_file
from cardsim._contest.model.options import Options
from cardsim._views.table import Table, printable

_MISSED_NAMED = 4
_GAPS_NAMED = 10


def add_gen_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--out", required=True, metavar="PATH", help="the folder, zip or file to write")
    add(
        "--seed",
        type=int,
        metavar="N",
        help="repeats a suite (default: a fresh one; 0 for a game of your own)",
    )
    add("--cases", type=int, metavar="N", help="how many, the sample included (default: 20 to 49)")
    add("--data", metavar="DIR", help="take the cases of this folder or zip, and generate none")
    add("--format", default="plain", metavar="NAME", help=f"{', '.join(FORMATS)} (default: plain)")
    add("--language", metavar="CODE", help="of a built-in problem's statement: en (default) or zh")
    add("--force", action="store_true", help="replace what cardsim wrote there before")
    add("--skip-solutions", action="store_true", help="do not judge the problem's listed solutions")
    add("--threads", type=int, metavar="N", help="programs at a time (default: one for each core)")


def run_gen(problem: Problem, args: Namespace) -> None:
    asked = given_options(args, ("seed", "cases"))
    run = Options(threads=args.threads)
    if args.data is None:
        suite = generate(problem, args.seed, args.cases, run)
        origin = f"seed {suite.seed}"
    elif asked:
        raise ValueError(f"--{min(asked)} is for generated cases, and cannot go with --data")
    else:
        suite = load_valid(problem, args.data)
        suite = replace(suite, cases=with_samples(suite))
        origin = f"from {args.data}"
    coverage = measure(problem, suite)
    listed = len(problem._listed_solutions_())
    if listed and not args.skip_solutions:
        running = counted(listed, "listed solution")
        print(f"Running {running}; --skip-solutions skips that.", file=sys.stderr)
    tried = None if args.skip_solutions else run
    written = export(suite, args.out, args.format, args.force, args.language, tried)
    notes = [*suite.notes, *written.notes]
    summary = f"{args.out}: {counted(len(suite), 'case')} of {problem.name}, {origin}"
    if coverage.situations:
        summary += f", reaching {len(coverage.reached)} of {len(coverage.situations)} situations"
    if coverage.missed:
        missed = some_of([f'"{name}"' for name in coverage.missed], _MISSED_NAMED)
        notes.append(f"no case has {missed}")
    notes += coverage.gaps[:_GAPS_NAMED]
    more = len(coverage.gaps) - _GAPS_NAMED
    if more > 0:
        notes.append(f"and {more} more of those, which `cardsim coverage` lists")
    print(printable(summary))
    print(overview(written.data, written.points))
    for note in notes:
        print(f"note: {printable(note)}", file=sys.stderr)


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
