"""The definition of a problem that has only a setter's methods.

A parsed input is its own text here. A setter's method may change the value that it is given, so
each gets one that is freshly read.
"""

from __future__ import annotations

import itertools
import re
import time
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property, lru_cache, partial
from typing import Any, TypeVar

from cardsim._arguments import counted
from cardsim._custom import reference
from cardsim._custom.calls import Calls
from cardsim._custom.generator import Generator2
from cardsim._custom.hashing import follows_a_set
from cardsim._custom.locating import locate
from cardsim._custom.shrinking import Shrinker
from cardsim._custom.steps import TextPlaythrough
from cardsim._definition.base import ProblemBase
from cardsim._definition.protocol import Definition
from cardsim._errors import InputError, ProblemError, RuleError
from cardsim._random import Random
from cardsim._views.replay import Replay

T = TypeVar("T")

_REPEATED_ONE_IN = 16
_REFUSALS_KEPT = 4096
# The inputs from which the names of the situations are learnt.
_SURVEYED = 64
# Each word in this corner of an answer is a trait of its own.
_TRAIT_LINES, _TRAIT_WORDS = 6, 8


class _Made(str):
    """A generated input, with what is known of it. No cache holds that, since code gets edited."""

    answer: str
    situations: Mapping[str, Any] | None = None


class CustomDefinition(Definition[str]):
    """`methods` names those of its optional methods that the problem has."""

    generators = (2,)

    def __init__(self, problem: ProblemBase, methods: set[str], patience: float) -> None:
        self._problem, self._methods, self._patience = problem, methods, patience
        self.checker = self._check_output if "check" in methods else None
        self._made = itertools.count()

    def read(self, data: bytes) -> Any:
        return self._calling(data, Calls.read)

    def parse(self, data: bytes) -> str:
        return self._calling(data, lambda calls: calls.text("write", calls.read()))

    def check(self, data: bytes) -> None:
        self._calling(data, partial(Calls.read, exact=True))
        self.solve(data)

    def write(self, value: str) -> str:
        return str(value)

    def size(self, value: str) -> str:
        return counted(len(value.splitlines()), "line")

    def situations(self) -> list[str]:
        return self._names

    def reached(self, value: str) -> list[str]:
        return [name for name, is_reached in self._survey(value).items() if is_reached]

    def traits(self, value: str) -> Iterator[Hashable]:
        """The kinds of word and sizes of number in the answer, since rare ones make rare cases."""
        assert isinstance(value, _Made)
        for row, line in enumerate(value.answer.splitlines()):
            for column, word in enumerate(line.split()[:_TRAIT_WORDS]):
                yield min(row, _TRAIT_LINES), column, _shape(word)
        yield from self.reached(value)

    def generator(self, version: int) -> Generator2:
        return Generator2(self._make, self.situations)

    def shrink(self, value: str, fails: Callable[[str], bool]) -> str:
        started = time.monotonic()
        self.solve(value.encode())
        # An edit can make a game that never ends, which must not cost the whole of the patience.
        seconds = min(self._patience, 1 + 20 * (time.monotonic() - started))
        refusal = lru_cache(_REFUSALS_KEPT)(partial(self._refusal, seconds))

        def valid(make: Callable[[], Any]) -> str | None:
            text = self._written(seconds, make)
            return None if text is None or refusal(text) is not None else text

        fresh = map(self.generator(2).small_input, itertools.count())
        return Shrinker(value, fails, lambda text: self.read(text.encode()), valid, fresh).run()

    def line_meaning(self, value: str, line: int) -> str:
        return ""

    def replay(self, value: str, line: int | None) -> tuple[str, Replay] | None:
        if "steps" not in self._methods:
            return None
        answer = self.solve(value.encode())
        steps = self._ask("steps", value, lambda steps: [str(step) for step in steps])
        return "", Replay(TextPlaythrough(self._problem, value, steps, answer))

    def _calling(self, data: bytes | None, work: Callable[[Calls], T]) -> T:
        return Calls(self._problem, data).within(self._patience, work)

    def _ask(self, method: str, text: str, convert: Callable[[Any], Any]) -> Any:
        def work(calls: Calls) -> Any:
            result = calls.call(method, calls.read())
            if isinstance(result, str) or not hasattr(result, "__iter__"):
                raise calls.fault(f"returned {type(result).__name__}, not several things")
            return convert(result)

        return self._calling(text.encode(), work)

    def solve(self, data: bytes) -> str:
        try:
            return self._answer(Calls(self._problem, data), self._patience)
        except RuleError as error:
            if error.line is None and "answer" in self._methods:
                self._locate(error, data)
            raise

    def _answer(self, calls: Calls, seconds: float) -> str:
        if "answer" in self._methods:
            text = calls.within(seconds, lambda c: c.text("answer", c.read(), refusing=True))
        else:
            tidy = calls.within(seconds, lambda c: c.text("write", c.read()))
            text = reference.answer(self._problem.solution or "", tidy, seconds)
        return text if text.endswith("\n") or not text else f"{text}\n"

    def _locate(self, error: RuleError, data: bytes) -> None:
        written = partial(self._written, self._patience)
        refusal = partial(self._refusal, self._patience)
        text = data.decode("utf-8-sig", errors="replace")
        if place := locate(text, self.read(data), error.reason, written, refusal):
            error.line, error.column = place

    def _written(self, seconds: float, make: Callable[[], Any]) -> str | None:
        """The input for an edited value, which neither its classes nor `write` may expect."""
        with suppress(ValueError, TypeError, LookupError, AttributeError):
            return Calls(self._problem).within(seconds, lambda c: c.text("write", make()))
        return None

    def _refusal(self, seconds: float, text: str) -> str | None:
        """Why an edited input is not valid, even if it only makes a method fail or hang."""
        calls = Calls(self._problem, text.encode())
        try:
            calls.within(seconds, partial(Calls.read, exact=True))
            self._answer(calls, seconds)
        except (InputError, ProblemError) as error:
            return str(error.args[0])
        return None

    def _make(self, stream: Callable[[], Random], size: float) -> str:
        calls, twice = Calls(self._problem), next(self._made) % _REPEATED_ONE_IN == 0
        is_unique = "answer" in self._methods and not self.checker
        if method := follows_a_set(
            self._problem, ["generate", "answer"][: 1 + is_unique], self._patience
        ):
            raise calls.fault(
                "gives other results in another process, as when it follows the order of a set; "
                "use sorted(...) wherever a set becomes a list or is looped over",
                method,
            )
        try:
            text = calls.within(self._patience, lambda c: c.generate(stream, size, twice=twice))
            made = _Made(text)
            made.answer = self.solve(text.encode())
        except InputError as error:
            raise calls.fault(f"made an input that is not valid: {error}", "generate") from None
        return made

    def _survey(self, text: str) -> Mapping[str, Any]:
        if not isinstance(text, _Made):
            return self._situations_of(text)
        text.situations = text.situations or self._situations_of(text)
        return text.situations

    def _situations_of(self, text: str) -> Mapping[str, Any]:
        def marks(found: Any) -> dict[str, Any]:
            pairs = (
                found.items() if isinstance(found, Mapping) else ((n, True) for n in sorted(found))
            )
            return {str(name): mark for name, mark in pairs}

        return self._ask("situations", text, marks) if "situations" in self._methods else {}

    @cached_property
    def _names(self) -> list[str]:
        if "situations" not in self._methods:
            return []
        made = (self.generator(2).stress_input(0, index) for index in range(_SURVEYED))
        return list({name: None for text in made for name in self._survey(text)})

    def _check_output(self, value: str, output: str, answer: str) -> str | None:
        def accepts(text: str, answer: str) -> bool:
            def work(calls: Calls) -> bool:
                verdict = calls.call("check", calls.read(), text, answer, refusing=True)
                if verdict not in (True, False):
                    hint = "to give a reason, raise RuleError"
                    raise calls.fault(f"returned {verdict!r:.60}, not True or False; {hint}")
                return bool(verdict)

            return self._calling(value.encode(), work)

        try:
            reason = None if accepts(output, answer) else "the checker refuses this output"
        except InputError as error:
            reason = f"the checker refuses this output: {error}"
        except ProblemError as error:
            # A checker written for outputs of the right form may fail in any way on the others.
            reason = f"the checker cannot read this output: {error.args[0]}"
        if reason is not None:
            right = answer
            with suppress(InputError):  # The given answer may be that of a wrong file.
                right = self.solve(value.encode())
            with suppress(InputError):
                if accepts(right, right):
                    return reason
            raise Calls(self._problem, value.encode()).fault("refuses the right answer", "check")
        return None


def _shape(word: str) -> Hashable:
    if re.fullmatch(r"-?[0-9]{1,99}", word):
        return word.startswith("-"), int(word).bit_length()
    return word if word.isalpha() else None
