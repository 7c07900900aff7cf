"""Generator 3: call the setter's methods for the search in `src/generator3/`, which decides.

Frozen: seeds depend on all of it.
"""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Sequence
from contextlib import nullcontext, suppress
from copy import deepcopy
from functools import partial
from itertools import takewhile
from typing import TYPE_CHECKING

from cardsim._contest.custom.calls import Calls, Made
from cardsim._contest.custom.generator import Generator2, generating
from cardsim._contest.custom.locating import holding, refusal
from cardsim._contest.custom.probes import Probed
from cardsim._contest.custom.values import Path, at, changed, rebuilt, walk
from cardsim._contest.data.generation import SEEDS_APART
from cardsim._contest.problem import Problem
from cardsim._contest.subtask import Subtask
from cardsim._core import Probes, Search
from cardsim._errors import InputError, NotFoundError, ProblemError
from cardsim._progress import bar
from cardsim._work import callers_context

if TYPE_CHECKING:
    from cardsim._contest.custom.problem import CustomProblem

# The work for each case, in steps of a probe, and what a run of a reference program counts for.
_WORK_A_CASE = 1_370_000
_WORK_A_RUN = {".py": 120_000, ".java": 300_000, ".js": 200_000, "": 15_000}
_MOST_INPUTS, _LEAST_INPUTS = 400, 3  # For each case.
_CHECKED = 4
# With probes, a method may take so many times its patience.
SLOWER = 4
_LONGEST_DEAL = 600  # In characters. Few longer ones fit in an input, so packing gains nothing.
# So often, the search looks at which inputs it would choose.
_ROUNDS = 8
# A stress run makes this many inputs at a time, and traces one batch in so many.
_BATCH, _TRACED_ONE_IN = 16, 4
_WARM_UP = 100


class Generator3(Generator2):
    """One search. Its samples, and the small inputs for shrinking, are those of generator 2."""

    def __init__(self, problem: CustomProblem) -> None:
        super().__init__(problem)
        self._lock, self._stream = threading.Lock(), dict[int, str]()
        self._seed: int | None = None
        self._most_deals, self._search = 1, Search(0, keeps=False)

    def search(self, seed: int, count: int, advance: Callable[[int], object]) -> None:
        """Do the work of so many cases."""
        self._start(seed, keeps=True)
        search, work, shown, self._path = self._search, count * _WORK_A_CASE, 0, self._deals()
        with self._probed.within():
            for tried in range(_MOST_INPUTS * count):
                if (text := self._next(1.0)) and self._path is not None:
                    self._cut(text, self._path)
                if (done := min(work, search.work)) * _ROUNDS // work > shown * _ROUNDS // work:
                    search.favour(count)
                advance(done - shown)
                if (shown := done) == work and tried >= _LEAST_INPUTS * count:
                    break

    def choose(self, count: int, taken: set[str], narrower: Sequence[Problem]) -> dict[str, str]:
        """Up to `count` inputs that are not yet `taken`, each with why it was chosen."""

        def is_wanted(others: Sequence[Problem], text: str) -> bool:
            is_new = text not in taken and text not in chosen
            return is_new and not any(each._accepts_(text.encode()) for each in others)

        chosen: dict[str, str] = {}
        for text in map(self._packed, self._search.pack(count * 2 // 3, self._most_deals)):
            chosen |= {text: "the rarest deals"} if text and is_wanted(narrower, text) else {}
        places = [site.place for site in self._probed.sites for _ in range(Probes.STRIDE)]
        # A case should use what the narrower subtasks forbid, if any input does.
        for others in (narrower, ()):
            chosen |= self._search.choose(count - len(chosen), places, partial(is_wanted, others))
        return chosen

    def stress_input(self, seed: int, index: int) -> str:
        with self._lock:
            if seed != self._seed or index < min(self._stream, default=0):
                self._start(seed, keeps=False)
            while index not in self._stream:
                self._extend()
            return self._stream[index]

    def credit(self, text: str, program: int, seconds: float) -> None:
        """Say how long a program took on one of the last inputs. Later ones climb on that."""
        with self._lock:
            self._search.credit(text, program, seconds)

    def _start(self, seed: int, keeps: bool) -> None:
        """A few inputs first prove that the methods agree, and that a seed repeats them."""
        for index in range(_CHECKED):
            self._input(seed, (index,), index / 10, twice=True)
        self._search, self._probed = Search(seed, keeps), Probed(self._problem)
        self._seed, self._stream = seed, {}

    def _extend(self) -> None:
        end = max(self._stream, default=-1) + 1
        is_traced = end // _BATCH % _TRACED_ONE_IN == 0
        with self._probed.within() if is_traced else nullcontext():
            for index in range(end, end + _BATCH):
                # The first inputs are small, since a small failure shrinks best.
                largest = min(1.0, index / _WARM_UP) ** 2
                made = self._next(largest, is_traced) or self.small_input(index)
                # Probes put sets in order, so only the code without them gives an answer.
                self._stream[index] = str(made) if is_traced else made
                self._stream.pop(index - 4 * _BATCH, None)

    def _next(self, largest: float, is_traced: bool = True) -> Made | None:
        """Make an input and learn from it. None if it is not new, or steering led nowhere."""
        search = self._search

        def work(calls: Calls) -> Made | None:
            random, calls.size, is_plain = search.draws(largest)
            text = None
            try:
                text = callers_context().run(calls.written, random, calls.size)
                search.watch(random)
                return self._learn(calls, text)
            except (InputError, ProblemError) as error:
                # Steering may break what `generate` leaves to luck. A valid input must not fail.
                is_invalid = text is None or isinstance(error, InputError)
                if search.give_up() or (is_invalid and not is_plain):
                    return None
                raise

        with generating(self._problem, self._seed or 0) as calls:
            return calls.within(work, SLOWER * self._problem.patience)

    def _learn(self, calls: Calls, text: str, deal: tuple[int, int] = (0, 1)) -> Made | None:
        problem, made, calls.data = self._problem, Made(text), text.encode(errors="surrogatepass")
        made.answer = calls.answer(calls.read(exact=True))
        if not problem._has_("answer"):
            self._search.work += _WORK_A_RUN.get(
                os.path.splitext(problem.solution or "")[1], _WORK_A_RUN[""]
            )
        self._search.pause()
        reached = [name for name, is_reached in calls.situations().items() if is_reached]
        return made if self._search.add(text, made.answer, reached, deal) else None

    def _deals(self) -> Path | None:
        """Where a value holds deals that each have their own lines of the answer, if it does."""
        if not self._problem._has_("answer"):
            return None
        for index in range(0, 2 * _CHECKED, 2):
            text = self._input(0, (index,), 0.1 * (index + 1))
            value = self._problem.parse(text)
            for path, node in takewhile(lambda each: len(each[0]) < 2, walk(value)):
                if isinstance(node, list | tuple) and len(node) > 2:
                    singles = [holding(self._problem, value, path, [each]) for each in node[:3]]
                    texts = [*singles, holding(self._problem, value, path, node[:3])]
                    if all(each and refusal(self._problem, each) is None for each in texts):
                        *lines, whole = (
                            self._problem.solve(each or "").count("\n") for each in texts
                        )
                        if sum(lines) == whole > 0:
                            return path
        return None

    def _cut(self, text: str, path: Path) -> None:
        """Learn from each deal of an input alone."""

        def work(calls: Calls) -> None:
            value = calls.read()
            deals = at(value, path)
            for index, deal in enumerate(deals if len(text) < _LONGEST_DEAL * len(deals) else ()):
                with suppress(InputError):
                    single = calls.text("write", changed(value, {path: rebuilt(deals, [deal])}))
                    self._search.watch()
                    self._learn(calls, single, (index, len(deals)))
            self._most_deals = max(self._most_deals, len(deals))

        Calls(self._problem, text.encode()).within(work, SLOWER * self._problem.patience)

    def _packed(self, singles: list[str]) -> str | None:
        """One input with as many of these deals as its limits allow."""
        values = Calls(self._problem).within(lambda calls: [*map(calls.value_of, singles)])
        path = self._path or ()
        deals = [at(value, path)[0] for value in values]
        while deals:
            text = holding(self._problem, deepcopy(values[0]), path, deepcopy(deals))
            if text and refusal(self._problem, text) is None:
                return text
            del deals[len(deals) * 7 // 8 :]
        return None


def search_cases(
    problem: CustomProblem,
    seed: int,
    slots: Sequence[Subtask],
    taken: set[str],
    progress: bool | None,
) -> tuple[list[tuple[Subtask, str, str]], list[str]]:
    """The subtask, input and purpose of each case, and notes. No input is one of those `taken`."""
    chosen, needed = list[tuple[Subtask, str, str]](), len(taken)
    with bar(_WORK_A_CASE * len(slots), "steps", progress) as advance:
        for order, subtask in enumerate(problem.subtasks):
            if count := slots.count(subtask):
                *narrower, own = map(problem._within_, problem.subtasks[: order + 1])
                generator = Generator3(own)
                generator.search((seed + order * SEEDS_APART) % 2**64, count, advance)
                if not (cases := generator.choose(count, taken, narrower)):
                    raise NotFoundError(f"found no input of its own for subtask {subtask.name!r}")
                chosen += ((subtask, t, f"{problem._size_(t)}; {why}") for t, why in cases.items())
                taken = taken | {*cases}
                needed += max(count, generator._search.cases_needed())
    more = f"the search found more than these cases can hold; about {needed} cases would do"
    return chosen, [more] if needed > 1.25 * len(taken) and len(chosen) == len(slots) else []
