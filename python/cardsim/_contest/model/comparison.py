"""Compare an output with the answer, in the three ways that judges do."""

from __future__ import annotations

import io
import math
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import zip_longest
from numbers import Real

from cardsim._arguments import alike, expect, shown

_SHOWN_BYTES = 60
_NUMBER = re.compile(rb"[-+]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]+)?")


@dataclass(frozen=True)
class Difference:
    """The first place where an output is wrong: its line there, its line in the answer, and how.

    If the output `is_extra`, the answer has ended, and its line is the last.
    """

    line: int
    answer_line: int
    message: str
    is_extra: bool


def _tokens(data: bytes) -> Iterator[tuple[int, bytes]]:
    for number, line in _lines(data):
        for token in re.finditer(rb"\S+", line):
            yield number, token[0]


def _lines(data: bytes) -> Iterator[tuple[int, bytes]]:
    return enumerate(map(bytes.rstrip, io.BytesIO(data.rstrip())), 1)


def _exact(data: bytes) -> Iterator[tuple[int, bytes]]:
    return enumerate(io.BytesIO(data), 1)


# Each yields the pieces that must be equal, with their line numbers. They are lazy, as a list of
# the pieces of a runaway output would take gigabytes.
COMPARISONS: dict[str, Callable[[bytes], Iterator[tuple[int, bytes]]]] = {
    "tokens": _tokens,
    "lines": _lines,
    "exact": _exact,
}


@dataclass(frozen=True)
class Comparison:
    """A way to compare, as the fields of `Problem` give it."""

    mode: str = "lines"
    tolerance: float | None = None
    ignore_case: bool = False

    def __post_init__(self) -> None:
        if self.mode not in [*COMPARISONS]:
            known = ", ".join(COMPARISONS)
            raise ValueError(f"compare must be one of {known}, not {shown(self.mode)}")
        expect("ignore_case", self.ignore_case, bool)
        tolerance = self.tolerance
        if tolerance is None:
            return
        if isinstance(tolerance, bool) or not (isinstance(tolerance, Real) and 0 <= tolerance < 1):
            raise ValueError(
                f"tolerance must be a number from 0 to under 1, not {shown(tolerance)}"
            )
        if self.mode != "tokens":
            raise ValueError(f"a tolerance compares tokens, so compare cannot be {self.mode!r}")

    def first_difference(self, answer: bytes, output: bytes) -> Difference | None:
        """Return None if the output is right."""
        if answer == output:
            return None
        pieces = COMPARISONS[self.mode]
        last_line = 0
        answer_line = 0
        for wanted, got in zip_longest(pieces(answer), pieces(output)):
            answer_line, expected = wanted or (answer_line, None)
            line, actual = got or (last_line + 1, None)
            last_line = line if got else last_line
            # A blank line past the end of the other text is wrong only because of what follows it.
            if expected != actual and not self._agree(expected or b"", actual or b""):
                start = max(0, alike(expected or b"", actual or b"") - _SHOWN_BYTES // 2)
                how = f"expected {_quote(expected, start)}, got {_quote(actual, start)}"
                return Difference(line, answer_line, f"line {line}: {how}", expected is None)
        return None

    def _agree(self, expected: bytes, actual: bytes) -> bool:
        if expected == actual or (self.ignore_case and expected.lower() == actual.lower()):
            return True
        if self.tolerance is None or not all(map(_NUMBER.fullmatch, (expected, actual))):
            return False
        wanted = float(expected)
        return abs(float(actual) - wanted) <= self.tolerance * max(1, abs(wanted)) < math.inf


def _quote(piece: bytes | None, start: int) -> str:
    if piece is None:
        return "the end of the output"
    end = start + _SHOWN_BYTES
    quoted = repr(piece[start:end].decode(errors="replace"))
    return ("..." if start else "") + quoted + ("..." if len(piece) > end else "")
