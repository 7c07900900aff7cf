"""The commands that read a game: solve, validate and replay; and the list of problems."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace
from typing import Any

import cardsim
from cardsim._cli import describe
from cardsim._errors import InputError
from cardsim._problem import Problem
from cardsim._registry import ALIASES
from cardsim._source import File, Source, opened, read_stream
from cardsim._table import Table


def run_problems() -> int:
    aliases = {name: alias for alias, name in ALIASES.items()}
    rows = [[each.name, aliases.get(each.name, ""), each.title] for each in cardsim.problems()]
    print(Table("", ["name", "alias", "title"], rows))
    return 0


def add_solve_options(parser: ArgumentParser) -> None:
    _add_game_options(parser)
    parser.add_argument(
        "--cutoff",
        type=int,
        metavar="N",
        help="War: call a game endless once N rounds are complete",
    )
    parser.add_argument(
        "--budget", type=int, metavar="N", help="War: call a game undecided after N cards a player"
    )


def run_solve(problem: Problem, args: Namespace) -> int:
    options = _options(problem.solve, args, "cutoff", "budget", "lenient")
    sys.stdout.write(problem.solve(_source(args.file), **options))
    return 0


def add_validate_options(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="*", metavar="FILE", help="standard input by default")


def run_validate(problem: Problem, args: Namespace) -> int:
    status = 0
    for file in args.files or ["-"]:
        try:
            fits = problem.validate(_source(file))
        except (InputError, OSError) as error:
            sys.stdout.flush()
            print(describe(error), file=sys.stderr)
            status = 1
        else:
            subtasks = (
                f"; subtasks: {', '.join(fits) or 'none'}" if len(problem.subtasks) > 1 else ""
            )
            print(f"{'standard input' if file == '-' else file}: valid{subtasks}")
    return status


def add_replay_options(parser: ArgumentParser) -> None:
    _add_game_options(parser)
    parser.add_argument(
        "--deal", type=int, metavar="N", help="War: which deal of the input (default: 1)"
    )
    parser.add_argument(
        "--steps", metavar="FROM:TO", help="only these rounds or commands, counted from 1"
    )
    parser.add_argument("--html", metavar="FILE", help="write a page to step through in a browser")
    parser.add_argument("--force", action="store_true", help="replace that file if it exists")


def run_replay(problem: Problem, args: Namespace) -> int:
    from cardsim._files import write_file

    options = _options(problem.replay, args, "deal", "lenient")
    # A pipe can be read only once, and this looks twice.
    with opened(_source(args.file)) as source:
        replay = problem.replay(source, **options)
    if args.steps:
        replay = replay[_slice(args.steps)]
    if args.html:
        write_file(args.html, replay.to_html().encode(), overwrite=args.force)
    else:
        print(replay)
    if (
        isinstance(problem, cardsim.war.Problem)
        and not args.deal
        and (deals := len(problem.parse(source))) > 1
    ):
        print(f"That is deal 1 of {deals}; choose another with --deal.", file=sys.stderr)
    return 0


def _add_game_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", default="-", metavar="FILE", help="standard input by default"
    )
    parser.add_argument(
        "--lenient",
        action="store_const",
        const=True,
        help="Hearthstone: allow a summon past the end, 0 attack, and play after a hero dies",
    )


def _options(method: Any, args: Namespace, *names: str) -> dict[str, Any]:
    """The options that were given, if this game's `method` has them."""
    given = {name: getattr(args, name) for name in names if getattr(args, name) is not None}
    versions = (vars(kind).get(method.__name__) for kind in type(method.__self__).__mro__)
    known = {name for version in versions if version for name in version.__kwdefaults__ or ()}
    for name in given:
        if name not in known:
            raise ValueError(f"--{name} does not apply to {method.__self__.name}")
    return given


def _source(file: str) -> Source:
    if file != "-":
        return File(file)
    if sys.stdin is None:
        raise InputError("standard input is closed; name a file")
    if sys.stdin.isatty():
        print("Reading standard input; end it with Ctrl-D, or Ctrl-Z on Windows.", file=sys.stderr)
    return read_stream(sys.stdin.buffer)


def _slice(steps: str) -> slice:
    first, colon, last = steps.partition(":")
    if not colon or not all(end.isdecimal() and int(end) > 0 for end in (first, last) if end):
        raise ValueError(f"--steps must be FROM:TO, such as 10:20, 10: or :20, not {steps!r}")
    return slice(int(first) - 1 if first else None, int(last) if last else None)
