"""Turn whatever holds an input into bytes, and bytes into text."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import IO, TypeAlias

from cardsim._core import text_of
from cardsim._errors import InputError, LimitError

StrPath: TypeAlias = "str | os.PathLike[str]"
Source: TypeAlias = "str | bytes | os.PathLike[str]"

MAX_BYTES = 2**30
_BLOCK_BYTES = 2**20


class File(os.PathLike[str]):
    """A path for the command line, which would take longer to import pathlib than to solve."""

    def __init__(self, path: str) -> None:
        self._path = path

    def __fspath__(self) -> str:
        return self._path


@contextmanager
def opened(source: Source) -> Iterator[bytes]:
    """Yield the bytes of `source`; an `InputError` raised meanwhile learns its file."""
    try:
        yield _bytes_of(source)
    except InputError as error:
        if isinstance(source, os.PathLike) and error.file is None:
            error.file = os.fspath(source)
        elif isinstance(source, str) and "\n" not in source and os.path.exists(source):
            error.reason = f"a str is the input itself; to read a file, pass Path({source!r})"
            error.args = (error.reason,)
        raise


def plain_text(saved: bytes | str, *, lossy: bool = False) -> str:
    """Text without what editors add: a BOM, UTF-16, CR and a final Ctrl-Z.

    Raises:
        FormatError: If the bytes are not Unicode, unless `lossy` lets a stand-in take their place.
    """
    text = saved if isinstance(saved, str) else text_of(saved, lossy=lossy)
    return re.sub(r"\r\r?\n|\r", "\n", text).removeprefix("\ufeff").removesuffix("\x1a")


def read_stream(stream: IO[bytes]) -> bytes:
    """Read to the end, but refuse an endless stream before it fills the memory."""
    data = BytesIO()
    for block in iter(lambda: stream.read(_BLOCK_BYTES), b""):
        _check_size(data.tell() + len(block))
        data.write(block)
    return data.getvalue()


def _bytes_of(source: Source) -> bytes:
    if isinstance(source, os.PathLike):
        with open(source, "rb") as file:
            size = os.fstat(file.fileno()).st_size
            _check_size(size)
            return file.read() if size else read_stream(file)
    if not isinstance(source, str | bytes | bytearray):
        raise TypeError(f"an input must be str, bytes or a Path, not {type(source).__name__}")
    _check_size(len(source))
    return source.encode(errors="surrogatepass") if isinstance(source, str) else bytes(source)


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise LimitError("the input is larger than the limit of 1 GiB; split it into several")
