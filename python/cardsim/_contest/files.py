"""List a folder within limits, and write a file, a zip or a folder: all of it or nothing."""

from __future__ import annotations

import errno
import io
import os
import shutil
import signal
import sys
import threading
import time
import zipfile
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from functools import partial
from pathlib import Path

from cardsim._arguments import some_of
from cardsim._errors import LimitError
from cardsim._source import MAX_BYTES, StrPath

_MAX_FILES = 100_000
_MAX_DEPTH = 32
_PATIENCE_SECONDS = 60
_ENDING_SIGNALS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]
_held: ContextVar[Path | None] = ContextVar("the folder that is locked", default=None)


def walk(folder: StrPath, skip: Callable[[Path], bool]) -> list[str]:
    """The files under a folder, with forward slashes, but for the entries to `skip`.

    Raises:
        LimitError: As `within_limits` does, and on a loop of links.
    """

    def entries(prefix: str, above: list[str]) -> Iterator[tuple[str, int]]:
        for entry in [each for each in os.scandir(above[-1]) if not skip(Path(each))]:
            name = prefix + entry.name
            if not os.path.isdir(entry):
                yield name, entry.stat().st_size if os.path.isfile(entry) else 0
                continue
            real = os.path.join(os.path.realpath(entry) if entry.is_symlink() else entry, "")
            if any(each.startswith(real) for each in above):
                link = os.path.join(folder, name)
                raise LimitError("this link leads back to a folder that holds it", file=link)
            yield f"{name}/", 0
            yield from entries(f"{name}/", [*above, real])

    os.scandir(folder).close()  # An error names the folder as the user did.
    found = entries("", [os.path.join(os.path.realpath(folder), "")])
    return [name for name in within_limits(folder, found) if name[-1] != "/"]


def within_limits(root: StrPath, sizes: Iterable[tuple[str, int]]) -> Iterator[str]:
    """Yield the names in a folder or a zip, until they are too many, too large or too deep."""
    total = 0
    for number, (name, size) in enumerate(sizes, 1):
        total += size
        for is_past, limit in [
            (number > _MAX_FILES, f"{_MAX_FILES:,} files and folders"),
            (total > MAX_BYTES, "1 GiB, unpacked"),
            (name.count("/") > _MAX_DEPTH, f"{_MAX_DEPTH} folders inside each other"),
        ]:
            if is_past:
                raise LimitError(f"it holds more than the limit of {limit}", file=os.fspath(root))
        yield name


def write_file(path: StrPath, data: bytes, *, overwrite: bool) -> None:
    """Write one file, and the folders that lead to it."""
    target = Path(path)
    if target.is_char_device() or target.is_fifo():
        target.write_bytes(data)  # Such as /dev/null: to be fed, never to be replaced.
    else:
        write_folder(target, {"": data}, overwrite=overwrite)  # The empty name is the path itself.


def write_zip(path: StrPath, files: Mapping[str, bytes], *, overwrite: bool) -> None:
    """Write `files`, whose names use forward slashes, as a zip."""
    packed = io.BytesIO()
    # Not compressed, because the bytes that deflate gives depend on the build of zlib.
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_STORED) as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name, date_time=(1980, 1, 1, 0, 0, 0))
            entry.create_system = 3  # Unix, also on Windows, so that the mode counts.
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, data)
    write_file(path, packed.getvalue(), overwrite=overwrite)


def write_folder(
    path: StrPath, files: Mapping[str, bytes], *, overwrite: bool, remove: Collection[str] = ()
) -> None:
    """Put `files` in a folder, take the files in `remove` out of it, and leave all else there."""
    folder = Path(path)
    with locked(folder):
        check_room([folder / name for name in (*files, *remove)], overwrite)
        _commit(folder, files, remove, overwrite)


@contextmanager
def locked(path: StrPath, patience: float | None = None) -> Iterator[None]:
    """Keep other writers of `path` waiting, so that what was seen there still holds at the write.

    The lock is on the nearest folder that exists, so it leaves no file behind.
    """
    deadline = time.monotonic() + (patience or _PATIENCE_SECONDS)
    with ExitStack() as undo:
        # While this writer waits, another may make a nearer folder.
        for base in iter(partial(_nearest_folder, path), None):
            if base == _held.get():
                break
            undo.close()
            if _try_lock(base, undo):
                undo.callback(_held.reset, _held.set(base))
            elif time.monotonic() < deadline:
                time.sleep(0.01)
            else:
                raise OSError(errno.EBUSY, "another program keeps this folder locked", str(base))
        yield


def check_room(targets: Sequence[Path], overwrite: bool) -> None:
    """Raise if a folder is in the way of these files, or a file is and may not be replaced."""
    for target in targets:
        if target.is_dir():
            raise _error(errno.EISDIR, target)
        parent = next(each for each in target.parents if os.path.lexists(each))
        if not parent.is_dir():
            raise _error(errno.ENOTDIR, parent)
    taken = [target for target in targets if os.path.lexists(target)]
    if taken and not overwrite:
        raise FileExistsError(
            f"{some_of(taken)} already {'exists' if len(taken) == 1 else 'exist'}; "
            "choose another path, or replace with --force (in Python, overwrite=True)"
        )


def _error(code: int, path: Path) -> OSError:
    return OSError(code, os.strerror(code), str(path))


def _nearest_folder(path: StrPath) -> Path:
    real = Path(os.path.realpath(path))
    return next(each for each in (real, *real.parents) if each.is_dir())


def _try_lock(folder: Path, undo: ExitStack) -> bool:
    """Return False if another writer has the lock."""
    # Windows has no such lock, but there a rename fails if another writer's file is in the way.
    if sys.platform != "win32":
        import fcntl

        try:
            descriptor = os.open(folder, os.O_RDONLY)
            undo.callback(os.close, descriptor)
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            # A child that was forked meanwhile would keep a lock that is merely closed.
            undo.callback(fcntl.flock, descriptor, fcntl.LOCK_UN)
        except OSError as error:  # Some network file systems have no locks either.
            return not isinstance(error, BlockingIOError)
        _clear_leftovers(folder)
    return True


def _clear_leftovers(folder: Path) -> None:
    """Remove the scratch folders of killed writers. A live one would hold the lock."""
    for scratch in folder.glob(".cardsim-????????/new"):
        # One that had begun to replace files is finished, or the folder would lack some.
        if os.path.lexists(scratch.with_name("0")):
            for staged, target in list(_arrivals(scratch, folder)):
                os.replace(staged, target)
        shutil.rmtree(scratch.parent, ignore_errors=True)


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Put off the signals that end a process. Python lets only the main thread do so."""
    with ExitStack() as later, ExitStack() as undo:
        on_main_thread = threading.current_thread() is threading.main_thread()
        for number in _ENDING_SIGNALS if on_main_thread else ():
            # A handler that was not set from Python could not be put back.
            if signal.getsignal(number) is not None:
                before = signal.signal(number, lambda n, _: later.callback(signal.raise_signal, n))
                undo.callback(signal.signal, number, before)
        yield


def _commit(
    path: Path, files: Mapping[str, bytes], remove: Collection[str], overwrite: bool
) -> None:
    """Write everything aside, where a full disk does no harm, and then rename it into place."""
    root = Path(os.path.realpath(path))
    base = _nearest_folder(path)
    try:
        with uninterrupted(), ExitStack() as cleanup:
            # Not by tempfile: on Windows, files would keep the private permissions of its folder.
            scratch = base / f".cardsim-{os.urandom(4).hex()}"
            scratch.mkdir()
            cleanup.callback(shutil.rmtree, scratch, ignore_errors=True)
            new = scratch / "new"
            for name, data in files.items():
                staged = new / root.relative_to(base) / name
                staged.parent.mkdir(parents=True, exist_ok=True)
                staged.write_bytes(data)
            arrivals = list(_arrivals(new, base))
            old = [target for _, target in arrivals if overwrite and os.path.lexists(target)]
            old += [root / name for name in remove]
            departures = [(each, scratch / str(number)) for number, each in enumerate(old)]
            _rename_all(departures + arrivals)
    except OSError as error:
        # The scratch folder's name would mean nothing to the user.
        raise OSError(error.errno, error.strerror, str(path)) from error


def _arrivals(staged: Path, target: Path) -> Iterator[tuple[Path, Path]]:
    """The fewest renames that merge `staged` into `target`: a new folder moves in one piece."""
    if staged.is_dir() and target.is_dir():
        for child in sorted(staged.iterdir()):
            yield from _arrivals(child, target / child.name)
    else:
        yield staged, target


def _rename_all(moves: Sequence[tuple[Path, Path]]) -> None:
    begun = []
    try:
        for source, target in moves:
            begun.append((source, target))  # Noted first: an interrupt may follow the rename.
            os.rename(source, target)
    except BaseException:
        for source, target in reversed(begun):
            if not os.path.lexists(source):
                os.rename(target, source)
        raise
