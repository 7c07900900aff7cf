"""The files of a folder or a zip of test data, and their text."""

from __future__ import annotations

import os
import re
import zipfile
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from posixpath import commonpath, dirname

from cardsim._arguments import counted, some_of
from cardsim._contest.data.naming import Pair, in_order, pair
from cardsim._contest.files import walk, within_limits
from cardsim._contest.model.problem import Model
from cardsim._errors import FormatError, InputError
from cardsim._source import StrPath, opened, plain_text, read_stream

MANIFEST = "manifest.json"


@dataclass(frozen=True)
class Listing:
    """The files under `root`, by their names there, which use forward slashes.

    Attributes:
        inputs: The files that are inputs, if a package says so. Otherwise their names tell.
        home: A package's own folder. Pairing ignores its name, which may be ``knock-out/``.
    """

    root: Path
    names: list[str]
    read: Callable[[str], bytes]
    problem: Model
    inputs: Collection[str] = ()
    home: str = ""

    @cached_property
    def pairs(self) -> list[Pair]:
        """The files that are cases. Where the name leaves a doubt, the content decides."""
        home = self.home
        found = pair(name for name in self.names if not name.startswith(home))
        inside = pair(name.removeprefix(home) for name in self.names if name.startswith(home))
        found += (Pair(home + case, home + file, ans and home + ans) for case, file, ans in inside)
        if self.inputs:
            return [each for each in found if each.input in self.inputs]
        return [each for each in found if not each.is_guess or self._is_input(each)]

    @cached_property
    def unused(self) -> list[str]:
        taken = {MANIFEST, *(name for each in self.pairs for name in (each.input, each.answer))}
        return [name for name in self.names if name not in taken]

    @cached_property
    def top(self) -> str:
        """The start of the names, if one subfolder holds all the files."""
        folder = commonpath([*map(dirname, self.names)] or [""])
        return folder and f"{folder}/"

    def place(self, name: str) -> str:
        """Where a file is, for a message."""
        return str(self.root / name)

    @contextmanager
    def opened(self, name: str) -> Iterator[str]:
        """Yield a file's text; an `InputError` raised meanwhile learns its file."""
        try:
            yield plain_text(self.read(name))
        except InputError as error:
            error.file = self.place(name)
            raise

    def text(self, name: str) -> str:
        with self.opened(name) as text:
            return text

    def account(self, *read: str) -> list[str]:
        """Notes on the files that are neither cases nor `read`, and on the cases with no answer.

        Raises:
            InputError: If there is no case.
        """
        if not self.pairs:
            there = f"there is only {some_of(self.unused)}" if self.unused else "there is no file"
            wanted = "inputs have names such as 1.in, input1.txt, input/1.txt or 01"
            raise InputError(f"no cases found: {wanted}, and {there}", file=str(self.root))
        unused = in_order(set(self.unused).difference(read))
        unanswered = [each.name for each in self.pairs if each.answer is None]
        return [
            f"{self.root} has {counted(len(names), noun)} {how}: {some_of(names)}"
            for names, noun, how in (
                (unused, "file", "not used"),
                (unanswered, "case", "with no answer file, for which cardsim's answer stands"),
            )
            if names
        ]

    def _is_input(self, pair: Pair) -> bool:
        try:
            self.problem._rewritten_(self.text(pair.input).encode())
        except InputError:
            return False
        return True


def is_collection(path: StrPath) -> bool:
    """Whether this is a folder or a zip, and not one input."""
    return os.path.isdir(path) or Path(path).suffix.lower() == ".zip"


@contextmanager
def listed(path: StrPath, problem: Model) -> Iterator[Listing]:
    """List a folder or a zip with all its subfolders, but for hidden files."""
    root = Path(path)
    if not root.is_file():
        names = walk(path, lambda each: _is_hidden(each.name))
        yield Listing(root, in_order(names), lambda name: _read_file(root / name), problem)
        return
    with root.open("rb") as file:
        with _unpacking(root):
            archive = zipfile.ZipFile(file)
        members = _members(archive, root)

        def read(name: str) -> bytes:
            with _unpacking(root), archive.open(members[name]) as stream:
                return read_stream(stream)

        yield Listing(root, in_order(members), read, problem)


def _is_hidden(name: str) -> bool:
    # macOS puts a "._1.in" beside each "1.in" in an archive, or in a folder of its own.
    return name.startswith(".") or name == "__MACOSX"


def _read_file(path: Path) -> bytes:
    if path.exists() and not path.is_file():
        raise InputError("this is a pipe or a device, not a file")
    with opened(path) as data:
        return data


def _members(archive: zipfile.ZipFile, path: Path) -> dict[str, zipfile.ZipInfo]:
    members = {}
    for entry in archive.infolist():
        # Some Windows programs store backslashes.
        name = re.sub(r"^(\.?/)+", "", entry.filename.replace("\\", "/"))
        if name and not name.endswith("/") and not any(map(_is_hidden, name.split("/"))):
            if name in members:
                raise FormatError(f"the zip holds {name} twice", file=str(path))
            members[name] = entry
    # No member gives more bytes than it declares.
    list(within_limits(path, ((name, entry.file_size) for name, entry in members.items())))
    # People zip the folder itself as often as what it holds.
    while len({name.partition("/")[0] for name in members}) == 1 and all("/" in n for n in members):
        members = {name.partition("/")[2]: entry for name, entry in members.items()}
    return members


@contextmanager
def _unpacking(path: Path) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Exception as error:  # zipfile and its decompressors raise a dozen kinds.
        cause = "it needs a password" if "password" in str(error) else error
        reason = f"neither a folder nor a zip that can be read ({cause})"
        raise FormatError(reason, file=str(path)) from None
