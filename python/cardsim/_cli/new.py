"""The new command."""

from __future__ import annotations

import shlex
from argparse import ArgumentParser, Namespace
from importlib.resources import files

from cardsim._files import write_file
from cardsim._table import printable


def add_new_options(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE.py", help="the file to write")
    parser.add_argument("--force", action="store_true", help="replace it if it exists")


def run_new(args: Namespace) -> int:
    if not args.file.endswith(".py"):
        raise ValueError(f"the file's name must end in .py, as in {args.file + '.py'!r}")
    template = files("cardsim._custom") / "assets" / "new.py"
    write_file(args.file, template.read_bytes(), overwrite=args.force)
    file = printable(shlex.quote(args.file))
    print(f"Wrote a small problem to start from. Try: cardsim gen {file} --out data")
    return 0
