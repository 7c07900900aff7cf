"""The command line: its arguments, and its exit statuses."""

from __future__ import annotations

import argparse
import gc
import os
import sys
from collections.abc import Sequence
from contextvars import copy_context
from importlib import import_module
from typing import NoReturn

from cardsim import _core, _registry
from cardsim._arguments import IN_SHELL, unknown
from cardsim._errors import InputError, NotFoundError, ProblemError, describe
from cardsim._views.table import printable

# Each command's module, summary and example. A module has add_NAME_options and run_NAME,
# which returns a status only if it can fail without raising.
_COMMANDS = {
    "problems": ("reading", "list the built-in problems", ""),
    "solve": ("reading", "print the judge's answer to an input", "war deals.txt"),
    "validate": ("reading", "check inputs to the byte, as a setter would", "hearthstone data/*.in"),
    "gen": ("data", "generate a test suite", "hearthstone --out data --seed 1"),
    "coverage": ("data", "show which situations some data misses", "hearthstone data"),
    "judge": ("judging", "run solutions on a suite", "hearthstone my.cpp --data data"),
    "stress": ("judging", "find and shrink an input that breaks a solution", "hearthstone my.cpp"),
    "harden": (
        "judging",
        "add the cases that break wrong solutions",
        "hearthstone --data data --mutate right.cpp",
    ),
    "replay": ("reading", "show an input's game step by step", "war deals.txt --deal 2"),
    "new": ("data", "start a problem with rules of your own", "mine.py"),
}
_OUR_FAULT = 70
_INTERRUPTED = 130
_BROKEN_PIPE = 141


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command. The status is 1 for a wrong input or solution, and 2 for a wrong call."""
    if sys.stdout is None:
        return _fail("standard output is closed", status=1)
    context = copy_context()
    context.run(IN_SHELL.set, True)
    try:
        status = context.run(_run, list(sys.argv[1:] if arguments is None else arguments))
        sys.stdout.flush()
    except KeyboardInterrupt:
        return _fail("interrupted", status=_INTERRUPTED)
    except BrokenPipeError:
        # Or Python would report the same error again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _BROKEN_PIPE
    except (InputError, NotFoundError, OSError, MemoryError) as error:
        return _fail(describe(error), status=1)
    except ProblemError as error:
        return _fail(*str(error).split("\n"), status=2)
    except ValueError as error:
        return _fail(str(error), status=2)
    except Exception as error:
        from traceback import extract_tb

        file, line, *_ = extract_tb(error.__traceback__)[-1]
        fault = f"{type(error).__name__}: {error} ({file}, line {line})"
        return _fail(f"a fault in cardsim itself, not in your files: {fault}", status=_OUR_FAULT)
    return status


def program() -> int:
    """`main` for a process that exits next, and so need not look for garbage on its way out."""
    status = main()
    gc.freeze()
    return status


def _fail(*lines: str, status: int) -> int:
    print("cardsim:", "\n".join(map(printable, lines)), file=sys.stderr)
    return status


def _run(words: list[str]) -> int:
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            # A file or a pipe gets UTF-8, as the data has, and not a code page of Windows.
            encoding = None if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace", newline="\n")
    if sys.platform == "win32":
        words = [each for word in words for each in _expanded(word)]
    if not words or words[0] not in _COMMANDS:
        return _overview(words)
    name, *words = words
    command = []
    home, summary, example = _COMMANDS[name]
    if home == "judging" and "--" in words:
        command = words[words.index("--") + 1 :]
        words = words[: words.index("--")]
    module = import_module(f"cardsim._cli.{home}")
    parser = _parser(
        f"cardsim {name}", f"{summary.capitalize()}.", f"example:\n  cardsim {name} {example}"
    )
    add_options = getattr(module, f"add_{name}_options")
    run = getattr(module, f"run_{name}")
    if name in ("problems", "new"):
        add_options(parser)
        return run(parser.parse_args(words)) or 0
    parser.add_argument(
        "problem", metavar="PROBLEM", help="a name from 'cardsim problems', or FILE.py:NAME"
    )
    add_options(parser)
    # Letting options come between arguments is slow.
    has_options = any(word.startswith("-") for word in words)
    parse = parser.parse_intermixed_args if has_options else parser.parse_args
    args = parse(words, argparse.Namespace(command=command))
    if ".py:" not in args.problem and not args.problem.endswith(".py"):
        return run(_registry.problem(args.problem), args) or 0
    from cardsim._cli.variants import loaded

    with loaded(args.problem) as problem:
        return run(problem, args) or 0


def _expanded(word: str) -> list[str]:
    """The files that a wildcard stands for, since the shells of Windows leave that to us."""
    from glob import glob

    is_pattern = "*" in word or "?" in word
    return (sorted(glob(word.replace("[", "[[]"))) if is_pattern else []) or [word]


def _overview(words: list[str]) -> int:
    listed = "\n".join(f"  {name:<10}{summary}" for name, (_, summary, _) in _COMMANDS.items())
    examples = "\n".join(
        f"  cardsim {name} {each}" for name, (*_, each) in _COMMANDS.items() if each
    )
    parser = _parser(
        "cardsim",
        "Solve, generate and stress-test the card games of programming contests.\n\n"
        f"commands:\n{listed}",
        f"examples:\n{examples}\n\n"
        "exit status: 0 all is well, 1 a wrong input or solution, 2 a wrong call",
    )
    parser.add_argument("--version", action="version", version=f"cardsim {_core.VERSION}")
    parser.add_argument("name", metavar="COMMAND", help="see 'cardsim COMMAND --help'")
    if not words:
        parser.print_help(sys.stderr)
        return 2
    raise ValueError(unknown("command", parser.parse_known_args(words)[0].name, _COMMANDS))


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(printable(message))  # It may quote the name of a file.


def _parser(name: str, description: str, epilog: str) -> argparse.ArgumentParser:
    return _Parser(
        name,
        description=description,
        epilog=epilog,
        # A fixed width spares each start the import of shutil, and abbreviations would be promises.
        formatter_class=lambda prog: argparse.RawDescriptionHelpFormatter(prog, width=88),
        allow_abbrev=False,
    )
