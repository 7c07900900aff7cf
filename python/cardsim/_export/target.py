"""Put a package at a path: as a zip, as its one file, or as a folder with no stale case in it."""

from __future__ import annotations

import re
from collections.abc import Iterable
from pathlib import Path

from cardsim._arguments import counted
from cardsim._export.package import Package
from cardsim._files import locked, some_of, write_file, write_folder, write_zip


def write(package: Package, path: Path, *, overwrite: bool) -> list[str]:
    """Write `package`, and return notes on why its judge would not take it at this path."""
    if path.suffix.lower() == ".zip":
        write_zip(path, package.files, overwrite=overwrite)
        return []
    if path.suffix.lower() == package.suffix:
        (data,) = package.files.values()
        write_file(path, data, overwrite=overwrite)
        return []
    with locked(path):
        stale = _stale(package, path)
        write_folder(path, package.files, overwrite=overwrite, remove=stale)
    removed = f"removed {counted(len(stale), 'file')} of the earlier suite: {some_of(stale, 20)}"
    return [*([removed] if stale else []), *_folder_notes(package, path)]


def _folder_notes(package: Package, path: Path) -> list[str]:
    if package.suffix:
        return [f"wrote a folder; for the file to upload, end the path in {package.suffix}"]
    if package.folder_name and not re.fullmatch(package.folder_name, path.resolve().name):
        return [f"rename the folder: the judge needs a name that matches {package.folder_name}"]
    return []


def _stale(package: Package, folder: Path) -> list[str]:
    """The files of an earlier export that this one would leave behind, to be judged with it."""

    def left(paths: Iterable[Path]) -> set[str]:
        names = {path.relative_to(folder).as_posix() for path in paths if path.is_file()}
        return names - package.files.keys()

    stale = left(package.proven(folder))
    if doubtful := left(package.suspects(folder)) - stale:
        raise FileExistsError(
            f"{folder} holds {some_of(sorted(doubtful))}, which would pass for part of this "
            "suite. Not even --force (overwrite=True) deletes what may be yours: "
            "move or delete that, or choose another path"
        )
    return sorted(stale)
