"""Calling a setter's methods, so that whatever goes wrong in one is reported as its fault."""

from __future__ import annotations

import math
import random as pythons_random
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import FrozenInstanceError
from functools import partial
from typing import Any, TypeVar

from cardsim._contest.custom.methods import Methods
from cardsim._contest.custom.values import are_equal, differ
from cardsim._contest.run.watchdog import TICK_SECONDS, Hang, charge, watched
from cardsim._core import Random, Scanner
from cardsim._errors import FormatError, InputError, ProblemError
from cardsim._work import callers_context

T = TypeVar("T")


class Made(str):
    """A generated input, with its answer."""

    answer: str


class Calls:
    """Calls a setter's methods on one input, and names the method and the input in any error."""

    def __init__(self, problem: Methods, data: bytes | None = None) -> None:
        self._problem = problem
        self.data = data
        self._method = "read"
        self._waited = 0.0
        self._is_exact = False
        self.size: float | None = None

    def within(self, work: Callable[[Calls], T], seconds: float | None = None) -> T:
        """Run `work` under the watchdog, which gives each call `seconds`, or else the patience."""
        patience = seconds or self._problem.patience

        def is_late() -> bool:
            self._waited += TICK_SECONDS
            return self._waited > patience

        try:
            return watched(partial(work, self), is_late)
        except Hang:
            charge(patience)
            way_on = "if it is only slow, raise `patience`"
            raise self.fault(f"did not return in {patience:g} s; {way_on}") from None

    def call(self, method: str, *arguments: Any, refusing: bool = False) -> Any:
        """Call a method. Its errors become `ProblemError`; `refusing` spares an `InputError`."""
        self._method = method
        self._waited = 0.0
        try:
            result = getattr(self._problem, method)(*arguments)
            return list(result) if isinstance(result, Iterator) else result
        except (Exception, SystemExit) as error:
            if refusing and isinstance(error, InputError):
                raise
            what = f"raised {type(error).__name__}: {error}{_place(error)}"
            if isinstance(error, FrozenInstanceError):
                what += "; a problem keeps no state, so use a local variable"
            raise self.fault(what) from error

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
                    vars(error).update(line=here.line, column=here.column, text=here.text)
            raise
        scanner._end_input()
        self._is_exact = exact
        return value

    def answer(self, value: Any, seconds: float | None = None) -> str:
        """The answer of the method, or else of the reference program."""
        if self._problem._has_("answer"):
            text = self.text("answer", value, refusing=True)
        else:
            from cardsim._contest.run.helpers import answer_of

            problem = self._problem
            given = (self.data or b"").decode() if self._is_exact else self.text("write", value)
            self._waited = -math.inf  # The program has a limit of its own.
            text = answer_of(problem, given, seconds or problem.patience)
        return text if text.endswith("\n") or not text else f"{text}\n"

    def several(self, method: str) -> Any:
        """Call a method that returns several things about the input."""
        result = self.call(method, self.read())
        if isinstance(result, str) or not hasattr(result, "__iter__"):
            raise self.fault(f"returned {type(result).__name__}, not several things")
        return result

    def situations(self) -> dict[str, Any]:
        found = self.several("situations") if self._problem._has_("situations") else {}
        pairs = found.items() if isinstance(found, Mapping) else ((n, True) for n in sorted(found))
        return {str(name): mark for name, mark in pairs}

    def reached(self) -> list[str]:
        return [name for name, is_reached in self.situations().items() if is_reached]

    def accepts(self, output: str, answer: str) -> bool:
        verdict = self.call("check", self.read(), output, answer, refusing=True)
        if verdict not in (True, False):
            hint = "to give a reason, raise RuleError"
            raise self.fault(f"returned {verdict!r:.60}, not True or False; {hint}")
        return bool(verdict)

    def written(self, random: Random, size: float) -> str:
        return self.text("write", self.call("generate", random, size))

    def made(self, stream: Callable[[], Random], size: float, *, twice: bool) -> Made:
        """A new input with its answer, which sees no setting that `generate` has changed."""
        made = Made(callers_context().run(self._generate, stream, size, twice))
        made.answer = self.answer(self.read(exact=True))
        return made

    def _generate(self, stream: Callable[[], Random], size: float, twice: bool) -> str:
        """Make an input, and check that it reads back. With `twice`, check that it repeats too."""
        state = pythons_random.getstate()
        value = self.call("generate", stream(), size)
        text = self.text("write", value)
        self.data = text.encode(errors="surrogatepass")
        # Another thread may have drawn from Python's random, but hardly twice at this moment.
        suspect = pythons_random.getstate() != state
        if suspect or twice:
            if suspect:
                pythons_random.setstate(state)
            again = self.written(stream(), size)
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
        if (not are_equal(value, back) and differ(value, back)) or self.text("write", back) != text:
            change = f"{value!r:.200} came back as {back!r:.200}"
            raise self.fault(f"and read disagree: {change}", "write")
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
