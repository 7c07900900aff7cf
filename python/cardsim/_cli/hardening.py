"""The harden command."""

from __future__ import annotations

import json
from argparse import ArgumentParser, Namespace

from cardsim._cli.judging import add_shared_options, shared_options, tidy_on_sigterm
from cardsim._hardening.harden import DEFAULT_SECONDS, Request, harden_folder
from cardsim._judging.options import Options
from cardsim._problem import Problem


def add_harden_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("solutions", nargs="*", metavar="SOLUTION", help="a wrong solution, as for 'cardsim judge'")
    add("--data", required=True, metavar="DIR", help="the folder that gains the new cases")
    add(
        "--mutate",
        metavar="RIGHT_SOLUTION",
        help="make wrong solutions from this Python, C or C++ source",
    )
    add("--seed", type=int, default=0, metavar="N", help="of the inputs to try (default: 0)")
    add("--cases", type=int, metavar="N", help="stop the search after this many inputs")
    add(
        "--seconds",
        type=float,
        metavar="S",
        help=f"stop the search after this long (default without --cases: {DEFAULT_SECONDS:g})",
    )
    add_shared_options(parser)


def run_harden(problem: Problem, args: Namespace) -> int:
    solutions = [*args.solutions, args.command] if args.command else args.solutions
    options = Options(**shared_options(args))
    request = Request(solutions, args.mutate, args.seed, args.cases, args.seconds, options)
    with tidy_on_sigterm():
        result = harden_folder(problem, args.data, request)
    print(json.dumps(result.to_dict(), indent=2) if args.json else result)
    return 0
