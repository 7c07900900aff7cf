"""Calling a setter's methods, so that whatever goes wrong in one is reported as its fault."""

from __future__ import annotations

import random as pythons_random
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, TypeVar

from cardsim._core import Scanner
from cardsim._custom.values import differ
from cardsim._definition.base import ProblemBase
from cardsim._errors import FormatError, InputError, ProblemError
from cardsim._random import Random
from cardsim._work import WAIT_SECONDS, break_off, callers_context

T = TypeVar("T")


class Calls:
    """Some calls about one input. It remembers the method and the input, to name them in errors."""

    def __init__(self, problem: ProblemBase, data: bytes | None = None) -> None:
        self._problem, self.data, self._method = problem, data, "read"

    def within(self, seconds: float, work: Callable[[Calls], T]) -> T:
        """Run `work` on a thread of its own, so that a method that hangs can be left behind."""
        results: list[T] = []
        errors: list[BaseException] = []

        def run() -> None:
            try:
                results.append(work(self))
            except BaseException as error:
                errors.append(error)

        thread = threading.Thread(target=callers_context().run, args=[run], daemon=True)
        try:
            thread.start()
            for _ in range(int(seconds / WAIT_SECONDS) + 1):
                thread.join(WAIT_SECONDS)
                if errors:
                    raise errors[0]
                if results:
                    return results[0]
        finally:
            if not results and not errors:
                break_off(thread)
        raise self.fault(f"did not return in {seconds:g} s; if it is only slow, raise `patience`")

    def call(self, method: str, *arguments: Any, refusing: bool = False) -> Any:
        """Call a method. Only if it is `refusing` inputs is an `InputError` no fault of its own."""
        self._method = method
        try:
            result = getattr(self._problem, method)(*arguments)
            return list(result) if isinstance(result, Iterator) else result
        except (Exception, SystemExit) as error:
            if refusing and isinstance(error, InputError):
                raise
            raise self.fault(f"raised {type(error).__name__}: {error}{_place(error)}") from error

    def text(self, method: str, value: Any, *, refusing: bool = False) -> str:
        """Call a method that returns text."""
        text = self.call(method, value, refusing=refusing)
        if not isinstance(text, str):
            raise self.fault(f"returned {type(text).__name__}, not a str")
        return text

    def read(self, *, exact: bool = False) -> Any:
        """Read the input anew, since the method that got its value last may have changed it."""
        if not exact:
            # What needs no forgiving gets none, so a valid input has one value in both readings.
            with suppress(InputError):
                return self.read(exact=True)
        scanner = Scanner(self.data or b"", exact=exact)
        try:
            value = self.call("read", scanner, refusing=True)
        except InputError as error:
            if error.line is None:
                try:
                    scanner.fail("")
                except FormatError as here:
                    error.line, error.column, error.text = here.line, here.column, here.text
            raise
        scanner._end_input()
        return value

    def generate(self, stream: Callable[[], Random], size: float, *, twice: bool) -> str:
        """Make an input, and prove that its seed repeats it and that it is read as written."""
        state = pythons_random.getstate()
        value = self.call("generate", stream(), size)
        text = self.text("write", value)
        self.data = text.encode(errors="surrogatepass")
        # Another thread may have drawn from Python's random, but hardly twice at this moment.
        if (suspect := pythons_random.getstate() != state) or twice:
            if suspect:
                pythons_random.setstate(state)
            again = self.text("write", self.call("generate", stream(), size))
            if again != text or (suspect and pythons_random.getstate() != state):
                raise self.fault(
                    "draws from Python's own random, or from something else that a seed cannot "
                    "repeat; use only the `random` that it is given",
                    "generate",
                )
        try:
            back = self.read(exact=True)
        except InputError as error:
            if isinstance(error, FormatError):
                hint = "does read call end_line() wherever write ends a line?"
                raise self.fault(f"and read disagree: {error}; {hint}", "write") from None
            raise
        if differ(value, back) or self.text("write", back) != text:
            raise self.fault(
                f"and read disagree: {value!r:.200} came back as {back!r:.200}", "write"
            )
        return text

    def fault(self, what: str, method: str | None = None) -> ProblemError:
        """The error for what a method did, by default the last one called."""
        method = method or self._method
        text = None if self.data is None else self.data.decode(errors="replace")
        return ProblemError(f"{type(self._problem).__name__}.{method} {what}", method, text)


def _place(error: BaseException) -> str:
    """The last line that ran in the file of the method; the first frame is that of `call`."""
    frames = traceback.extract_tb(error.__traceback__)[1:]
    lines = [frame.lineno for frame in frames if frame.filename == frames[0].filename]
    return f" ({frames[0].filename}, line {lines[-1]})" if lines else ""
