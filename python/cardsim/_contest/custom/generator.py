"""The generator of a setter's own game. It calls their methods for the search in `src/steering`."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Sequence
from contextlib import nullcontext, suppress
from copy import deepcopy
from functools import partial
from itertools import takewhile

from cardsim._contest.custom.calls import Calls, Made
from cardsim._contest.custom.inputs import (
    all_samples,
    generating,
    plain_input,
    sample_input,
    small_input,
)
from cardsim._contest.custom.locating import holding, refusal
from cardsim._contest.custom.methods import Methods
from cardsim._contest.custom.probes import Probed
from cardsim._contest.custom.values import Path, at, changed, rebuilt, walk
from cardsim._contest.model.generator import SEEDS_APART, Draft, Generator
from cardsim._contest.model.subtask import Subtask
from cardsim._core import Probes, Random, Search
from cardsim._errors import InputError, ProblemError
from cardsim._progress import bar
from cardsim._work import callers_context

# The work for each case, in steps of a probe, and what a run of a reference program counts for.
_WORK_A_CASE = 1_370_000
_WORK_A_RUN = {".py": 120_000, ".java": 300_000, ".js": 200_000}
_WORK_A_NATIVE_RUN = 15_000
_MOST_INPUTS_A_CASE = 400
_LEAST_INPUTS_A_CASE = 3
_CHECKED = 4
# With probes, a method may take so many times its patience.
SLOWER = 4
_LONGEST_DEAL = 600  # In characters. Few longer ones fit in an input, so packing gains nothing.
# So often, the search looks at which inputs it would choose.
_ROUNDS = 8
# A stress run makes this many inputs at a time, and traces one batch in so many.
_BATCH = 16
_TRACED_ONE_IN = 4
_WARM_UP = 100


class SteeredGenerator(Generator):
    """Biases the draws of `generate`, and keeps the inputs that make `answer` do rare things."""

    def __init__(self, problem: Methods) -> None:
        self._problem = problem
        self._lock = threading.Lock()
        self._stream: dict[int, str] = {}
        self._steering: _Steering | None = None

    def sample(self) -> Draft:
        return Draft(None, sample_input(self._problem), "sample", all_samples)

    def drafts(
        self, seed: int, slots: Sequence[Subtask], samples: set[str], progress: bool | None
    ) -> tuple[list[Draft], list[str]]:
        problem = self._problem
        drafts = []
        taken = set(samples)
        needed = len(samples)
        with bar(_WORK_A_CASE * len(slots), "steps", progress) as advance:
            for subtask in dict.fromkeys(slots):
                order = problem.subtasks.index(subtask)
                count = slots.count(subtask)
                *narrower, own = map(problem._within_, problem.subtasks[: order + 1])
                steering = _Steering(own, (seed + order * SEEDS_APART) % 2**64, keeps=True)
                steering.work_for(count, advance)
                chosen = steering.choose(count, taken, narrower)
                for text, why in chosen.items():
                    recipe = steering.search.recipe(text)
                    remake = partial(_replayed, order, *recipe) if recipe else None
                    drafts.append(Draft(subtask, text, f"{problem._size_(text)}; {why}", remake))
                taken.update(chosen)
                needed += max(count, steering.search.cases_needed())
        more = f"the search found more than these cases can hold; about {needed} cases would do"
        return drafts, [more] if needed > 1.25 * len(taken) and len(drafts) == len(slots) else []

    def stress_input(self, seed: int, index: int) -> str:
        with self._lock:
            is_past = index < min(self._stream, default=0)
            if not self._steering or seed != self._steering.seed or is_past:
                self._steering = _Steering(self._problem, seed, keeps=False)
                self._stream = {}
            while index not in self._stream:
                self._extend(self._steering)
            return self._stream[index]

    def answer(self, text: str) -> str:
        if isinstance(text, Made) and not self._problem._has_("solve"):
            return text.answer
        return self._problem.solve(text)

    def credit(self, text: str, program: int, seconds: float) -> None:
        with self._lock:
            if self._steering:
                self._steering.search.credit(text, program, seconds)

    def _extend(self, steering: _Steering) -> None:
        end = max(self._stream, default=-1) + 1
        is_traced = end // _BATCH % _TRACED_ONE_IN == 0
        with steering.probed.within() if is_traced else nullcontext():
            for index in range(end, end + _BATCH):
                # The first inputs are small, since a small failure shrinks best.
                largest = min(1.0, index / _WARM_UP) ** 2
                made = steering.next_input(largest) or small_input(self._problem, index)
                # Probes put sets in order, so only the code without them gives an answer.
                self._stream[index] = str(made) if is_traced else made
                self._stream.pop(index - 4 * _BATCH, None)


def _replayed(order: int, size: float, draws: bytes, problem: Methods) -> str:
    """The input that `generate` makes from recorded draws, for one of the problem's subtasks."""
    calls = Calls(problem._within_(problem.subtasks[order]))
    return calls.within(lambda _: calls.written(Random._replaying(draws), size))


class _Steering:
    """One search, within one subtask's limits."""

    def __init__(self, problem: Methods, seed: int, keeps: bool) -> None:
        # A few inputs first prove that the methods agree, and that a seed repeats them.
        for index in range(_CHECKED):
            plain_input(problem, seed, (index,), index / 10, twice=True)
        self._problem = problem
        self.seed = seed
        self.search = Search(seed, keeps)
        self.probed = Probed(problem)
        self._path = _deals(problem) if keeps else None
        self._most_deals = 1

    def work_for(self, count: int, advance: Callable[[int], object]) -> None:
        """Do the work of so many cases."""
        work = count * _WORK_A_CASE
        shown = 0
        with self.probed.within():
            for tried in range(_MOST_INPUTS_A_CASE * count):
                text = self.next_input(1.0)
                if text and self._path is not None:
                    self._cut(text, self._path)
                done = min(work, self.search.work)
                if done * _ROUNDS // work > shown * _ROUNDS // work:
                    self.search.favour(count)
                advance(done - shown)
                shown = done
                if done == work and tried >= _LEAST_INPUTS_A_CASE * count:
                    break

    def choose(self, count: int, taken: set[str], narrower: Sequence[Methods]) -> dict[str, str]:
        """Up to `count` inputs that are not yet `taken`, each with why it was chosen."""

        def is_wanted(others: Sequence[Methods], text: str) -> bool:
            is_new = text not in taken and text not in chosen
            return is_new and not any(each._accepts_(text.encode()) for each in others)

        chosen: dict[str, str] = {}
        for text in map(self._packed, self.search.pack(count * 2 // 3, self._most_deals)):
            if text and is_wanted(narrower, text):
                chosen[text] = "the rarest deals"
        places = [site.place for site in self.probed.sites for _ in range(Probes.STRIDE)]
        # A case should use what the narrower subtasks forbid, if any input does.
        for others in (narrower, ()):
            chosen |= self.search.choose(count - len(chosen), places, partial(is_wanted, others))
        return chosen

    def next_input(self, largest: float) -> Made | None:
        """Make an input and learn from it. None if it is not new, or steering led nowhere."""

        def work(calls: Calls) -> Made | None:
            random, calls.size, is_plain = self.search.draws(largest)
            text = None
            try:
                text = callers_context().run(calls.written, random, calls.size)
                self.search.watch(random)
                return self._learn(calls, text)
            except (InputError, ProblemError) as error:
                # Steering may break what `generate` leaves to luck. A valid input must not fail.
                is_invalid = text is None or isinstance(error, InputError)
                if self.search.give_up() or (is_invalid and not is_plain):
                    return None
                raise

        with generating(self._problem, self.seed) as calls:
            return calls.within(work, SLOWER * self._problem.patience)

    def _learn(self, calls: Calls, text: str, deal: tuple[int, int] = (0, 1)) -> Made | None:
        made = Made(text)
        calls.data = text.encode(errors="surrogatepass")
        made.answer = calls.answer(calls.read(exact=True))
        if not self._problem._has_("answer"):
            suffix = os.path.splitext(self._problem.solution or "")[1]
            self.search.work += _WORK_A_RUN.get(suffix, _WORK_A_NATIVE_RUN)
        self.search.pause()
        return made if self.search.add(text, made.answer, calls.reached(), deal) else None

    def _cut(self, text: str, path: Path) -> None:
        """Learn from each deal of an input alone."""

        def work(calls: Calls) -> None:
            value = calls.read()
            deals = at(value, path)
            for index, deal in enumerate(deals if len(text) < _LONGEST_DEAL * len(deals) else ()):
                with suppress(InputError):
                    single = calls.text("write", changed(value, {path: rebuilt(deals, [deal])}))
                    self.search.watch()
                    self._learn(calls, single, (index, len(deals)))
            self._most_deals = max(self._most_deals, len(deals))

        Calls(self._problem, text.encode()).within(work, SLOWER * self._problem.patience)

    def _packed(self, singles: list[str]) -> str | None:
        """One input with as many of these deals as its limits allow."""
        values = list(map(self._problem.parse, singles))
        path = self._path or ()
        deals = [at(value, path)[0] for value in values]
        while deals:
            text = holding(self._problem, deepcopy(values[0]), path, deepcopy(deals))
            if text and refusal(self._problem, text) is None:
                return text
            del deals[len(deals) * 7 // 8 :]
        return None


def _deals(problem: Methods) -> Path | None:
    """Where a value holds deals that each have their own lines of the answer, if it does."""
    if not problem._has_("answer"):
        return None
    for index in range(0, 2 * _CHECKED, 2):
        value = problem.parse(plain_input(problem, 0, (index,), 0.1 * (index + 1)))
        for path, node in takewhile(lambda each: len(each[0]) < 2, walk(value)):
            if isinstance(node, list | tuple) and len(node) > 2:
                groups = [node[:1], node[1:2], node[2:3], node[:3]]
                texts = [holding(problem, value, path, each) for each in groups]
                if all(each and refusal(problem, each) is None for each in texts):
                    *lines, whole = (problem.solve(each or "").count("\n") for each in texts)
                    if sum(lines) == whole > 0:
                        return path
    return None
