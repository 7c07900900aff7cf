"""The commands that read a game: solve, validate and replay; and the list of problems."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from functools import partial
from inspect import signature
from typing import Any

from cardsim._arguments import given_options
from cardsim._contest.api.problem import Problem
from cardsim._errors import InputError, describe
from cardsim._registry import ALIASES, problems
from cardsim._source import File, Source, opened, read_stream
from cardsim._views.table import Table, printable


def add_problems_options(parser: ArgumentParser) -> None:
    pass


def run_problems(args: Namespace) -> None:
    aliases = {name: alias for alias, name in ALIASES.items()}
    rows = [[each.name, aliases.get(each.name, ""), each.title] for each in problems()]
    print(Table("", ["name", "alias", "title"], rows))


def add_solve_options(parser: ArgumentParser) -> None:
    _add_input_options(parser)
    add = partial(parser.add_argument, type=int, metavar="N")
    add("--cutoff", help="War: call a game endless once N rounds are complete")
    add("--budget", help="War: call a game undecided after N cards a player")


def run_solve(problem: Problem, args: Namespace) -> None:
    options = _game_options(problem, problem.solve, args)
    sys.stdout.write(problem.solve(_source(args.file), **options))


def add_validate_options(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="*", metavar="FILE", help="standard input by default")


def run_validate(problem: Problem, args: Namespace) -> int:
    status = 0
    for file in args.files or ["-"]:
        try:
            fits = problem.validate(_source(file))
        except (InputError, OSError) as error:
            sys.stdout.flush()
            print(printable(describe(error)), file=sys.stderr)
            status = 1
        else:
            subtasks = f"; subtasks: {', '.join(fits)}" if problem._has_subtasks_ else ""
            print(printable(f"{'standard input' if file == '-' else file}: valid{subtasks}"))
    return status


def add_replay_options(parser: ArgumentParser) -> None:
    _add_input_options(parser)
    parser.add_argument(
        "--deal", type=int, metavar="N", help="War: which deal of the input (default: 1)"
    )
    parser.add_argument(
        "--steps", metavar="FROM:TO", help="only these rounds or commands, counted from 1"
    )
    parser.add_argument(
        "--html",
        metavar="FILE",
        help="write a page to step through in a browser; - is standard output",
    )
    parser.add_argument("--force", action="store_true", help="replace that file if it exists")


def run_replay(problem: Problem, args: Namespace) -> None:
    from cardsim._contest.files import write_file

    options = _game_options(problem, problem.replay, args)
    # A pipe can be read only once, and this looks twice.
    given = _source(args.file)
    with opened(given) as source:
        replay = problem.replay(source, **options)._read_from(given)
    if args.steps is not None:
        replay = replay[_slice(args.steps, len(replay))]
    if args.html == "-":
        # As bytes, since the page says that it is UTF-8 whatever the terminal's encoding.
        sys.stdout.buffer.write(replay.to_html().encode())
    elif args.html is not None:
        write_file(args.html, replay.to_html().encode(), overwrite=args.force)
    else:
        print(replay)
    has_deals = args.deal is None and "deal" in signature(problem.replay).parameters
    deals = len(problem.parse(source)) if has_deals else 1
    if deals > 1:
        print(f"That is deal 1 of {deals}; choose another with --deal.", file=sys.stderr)


def _add_input_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("file", nargs="?", default="-", metavar="FILE", help="standard input by default")
    add(
        "--lenient",
        action="store_const",
        const=True,
        help="Hearthstone: allow a summon past the end, 0 attack, and play after a hero dies",
    )


def _game_options(problem: Problem, method: Callable[..., Any], args: Namespace) -> dict[str, Any]:
    """The options that were given, if this game's method takes them."""
    given = given_options(args, ("cutoff", "budget", "deal", "lenient"))
    for name in given.keys() - signature(method).parameters:
        raise ValueError(f"--{name} does not apply to {problem.name}")
    return given


def _source(file: str) -> Source:
    if file != "-":
        return File(file)
    if sys.stdin is None:
        raise InputError("standard input is closed; name a file")
    if sys.stdin.isatty():
        print("Reading standard input; end it with Ctrl-D, or Ctrl-Z on Windows.", file=sys.stderr)
    return read_stream(sys.stdin.buffer)


def _slice(steps: str, length: int) -> slice:
    first, colon, last = steps.partition(":")
    if not colon or not all(end.isdecimal() and int(end) > 0 for end in (first, last) if end):
        raise ValueError(f"--steps must be FROM:TO, such as 10:20, 10: or :20, not {steps!r}")
    if first and last and int(first) > int(last):
        raise ValueError(f"--steps {steps} runs backwards; FROM must be at most TO")
    if first and int(first) > length:
        raise ValueError(f"--steps {steps} is beyond the game, whose last step is {length}")
    return slice(int(first) - 1 if first else None, int(last) if last else None)
