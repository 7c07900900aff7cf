"""Remember what cardsim wrote in a folder, so that writing there again replaces just that."""

from __future__ import annotations

import json
import os
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from cardsim._arguments import some_of
from cardsim._contest.files import write_folder
from cardsim._source import plain_text

HIDDEN = ".cardsim.json"
REPORTS = ".cardsim-reports.json"
VISIBLE = "cardsim.json"  # For a package that may have no hidden file.
OF_EXPORTS = (HIDDEN, VISIBLE)
_FORMAT = 1


class Ledger(NamedTuple):
    """What cardsim wrote in a folder.

    Attributes:
        hardened: The purpose of each input that `harden` added, by the name of its file.
        origin: The seed of the cases, and the version of cardsim that made them.
        subtasks: The subtask that each input was made for, by the name of its file.
    """

    files: list[str]
    hardened: dict[str, str]
    origin: Any = None
    subtasks: Mapping[str, str] = {}


def ledger_file(ledger: Ledger, name: str) -> dict[str, bytes]:
    """The file that records a ledger, by its name."""
    return {name: f"{json.dumps({'format': _FORMAT, **ledger._asdict()}, indent=2)}\n".encode()}


def read_ledger(folder: Path, name: str) -> Ledger:
    """The folder's ledger. If that is missing or damaged, nothing there counts as cardsim's."""
    try:
        content = json.loads(plain_text((folder / name).read_bytes()))
        files = [*map(str, content["files"])]
        return Ledger(
            files, dict(content["hardened"]), content["origin"], dict(content.get("subtasks", {}))
        )
    except (OSError, ValueError, KeyError, TypeError, RecursionError):
        return Ledger([], {})


def ledger_of_export(folder: Path) -> Ledger:
    """The ledger of a judge's package, under either of its names."""
    hidden = read_ledger(folder, HIDDEN)
    return hidden if hidden.files else read_ledger(folder, VISIBLE)


def present(folder: Path, names: Collection[str]) -> list[str]:
    """The names that are files inside the folder, without any that point outside it."""
    inside = os.path.join(os.path.realpath(folder), "")
    files = (name for name in names if os.path.isfile(folder / name))
    return [name for name in files if os.path.realpath(folder / name).startswith(inside)]


def rewrite(
    folder: Path, files: Mapping[str, bytes], ours: Collection[str], overwrite: bool
) -> list[str]:
    """Write `files`, delete the other files in `ours`, and return the names of those.

    Raises:
        FileExistsError: If a file that is not ours is in the way, or ours without `overwrite`.
    """
    theirs = [folder / name for name in files if name not in ours and (folder / name).is_file()]
    if theirs:
        raise FileExistsError(
            f"cardsim has no record of writing the existing {some_of(theirs)}. Not even "
            "--force (overwrite=True) replaces what may be yours: move it, or choose another path"
        )
    stale = [name for name in present(folder, dict.fromkeys(ours)) if name not in files]
    write_folder(folder, files, overwrite=overwrite, remove=stale)
    for name in stale:
        with suppress(OSError):  # A judge may take an empty folder for a group of cases.
            os.removedirs((folder / name).parent)
    return [name for name in stale if name not in OF_EXPORTS]
