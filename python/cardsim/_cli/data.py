"""The commands about test data: gen and coverage."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from cardsim._arguments import counted
from cardsim._export import FORMATS
from cardsim._problem import Problem
from cardsim._table import Table, printable


def add_gen_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--out", required=True, metavar="PATH", help="the folder, zip or file to write")
    add(
        "--seed",
        type=int,
        default=0,
        metavar="N",
        help="the same seed gives the same bytes (default: 0)",
    )
    add(
        "--cases",
        type=int,
        default=20,
        metavar="N",
        help="how many, the sample included (default: 20)",
    )
    add("--format", default="plain", metavar="NAME", help=f"{', '.join(FORMATS)} (default: plain)")
    add(
        "--generator",
        type=int,
        metavar="N",
        help="its version (default: the problem's)",
    )
    add("--language", metavar="CODE", help="of a built-in problem's statement: en (default) or zh")
    add("--force", action="store_true", help="replace files that exist")


def run_gen(problem: Problem, args: Namespace) -> int:
    suite = problem.suite(args.seed, cases=args.cases, generator=args.generator)
    notes = suite.write(args.out, args.format, overwrite=args.force, language=args.language)
    coverage = problem.coverage(suite)
    cases = counted(len(suite), "case")
    reach = f"{len(coverage.reached)} of {len(coverage.situations)} situations"
    print(printable(f"{args.out}: {cases} of {problem.name}, seed {args.seed}, reaching {reach}"))
    for note in notes:
        print(f"note: {printable(note)}", file=sys.stderr)
    return 0


def add_coverage_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="+", type=Path, metavar="PATH", help="an input, or a folder or zip of data"
    )
    parser.add_argument("--all", action="store_true", help="also list what is reached, and where")


def run_coverage(problem: Problem, args: Namespace) -> int:
    coverage = problem.coverage(args.paths)
    if args.all:
        rows = [
            [name, len(found), found[0]] for name, found in coverage.situations.items() if found
        ]
        print(Table("", ["reached", "inputs", "first"], rows), end="\n\n")
    print(coverage)
    return 0
