"""One search for a setter's inputs. This calls their methods, and `src/steering` decides."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from copy import deepcopy
from functools import partial
from itertools import takewhile

from cardsim._contest.custom.calls import Calls, Made
from cardsim._contest.custom.inputs import generating, plain_input, scale_of
from cardsim._contest.custom.locating import holding, refusal
from cardsim._contest.custom.methods import Methods
from cardsim._contest.custom.probes import SLOWER, Probed
from cardsim._contest.custom.values import Path, at, changed, rebuilt, walk
from cardsim._contest.model.cases import LARGE
from cardsim._contest.run.counting import Meter
from cardsim._core import Probes, Search
from cardsim._errors import InputError, ProblemError, RuleError
from cardsim._work import callers_context

# The work for each case, in steps of a probe, and what a run of a reference program counts for.
WORK_A_CASE = 1_300_000
_WORK_A_RUN = {".py": 120_000, ".java": 300_000, ".js": 200_000}
_WORK_A_NATIVE_RUN = 10_000
_MOST_INPUTS_A_CASE = 400
_LEAST_INPUTS_A_CASE = 3
_CHECKED = 4
_LONGEST_DEAL = 600  # In characters. Few longer ones fit in an input, so packing gains nothing.
# So often, the search looks at which inputs it would choose.
_ROUNDS = 8
# Judges limit the size of data, so a subtask gets at most so many large cases, or a quarter.
_MOST_LARGE = 7
_SPARE_LARGE = 2
_KEPT_SMALL = 3


class Steering:
    """One search, within one subtask's limits.

    Attributes:
        scale: The largest `size` that it searches at. If that is under 1, it enlarges its finds.
    """

    def __init__(self, problem: Methods, seed: int, keeps: bool, reference: Meter | None) -> None:
        self.problem = problem
        self.seed = seed
        self.scale = scale_of(problem, seed) if keeps else 1.0
        # A few inputs first prove that the methods agree, and that a seed repeats them.
        for index in range(_CHECKED):
            plain_input(problem, seed, (index,), self.scale * index / 10, twice=True)
        self.search = Search(seed, keeps)
        self._probed = Probed(problem)
        self._reference = reference
        self._is_watching = False
        self._path = _deals(problem, self.scale) if keeps else None
        self._most_deals = 1

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Watch the setter's code meanwhile. Its answers are then not to be trusted."""
        self._is_watching = True
        try:
            with self._probed.within():
                yield
        finally:
            self._is_watching = False

    def work_for(self, count: int, advance: Callable[[int], object]) -> None:
        """Do the work of so many cases."""
        work = count * WORK_A_CASE
        shown = 0
        with self.watching():
            for tried in range(_MOST_INPUTS_A_CASE * count):
                text = self.next_input(self.scale)
                if text and self._path is not None:
                    self._cut(text, self._path)
                done = min(work, self.search.work)
                if done * _ROUNDS // work > shown * _ROUNDS // work:
                    self.search.favour(count)
                advance(done - shown)
                shown = done
                if done == work and tried >= _LEAST_INPUTS_A_CASE * count:
                    break

    def choose(
        self, count: int, taken: set[str], shortest: Sequence[str], narrower: Sequence[Methods]
    ) -> dict[str, str]:
        """Up to `count` inputs that are not yet `taken`, each with why it was chosen.

        Args:
            shortest: The shortest case of the other subtasks, if that may count for this one too.
        """

        def is_wanted(others: Sequence[Methods], text: str) -> bool:
            if text in taken or text in chosen:
                return False
            return len(text) > LARGE or not any(each._fits_(text.encode()) for each in others)

        chosen: dict[str, str] = {}
        packs = count * 2 // 3 if self.scale == 1 else count // 4
        for text in map(self._packed, self.search.pack(packs, self._most_deals)):
            if text and is_wanted(narrower, text):
                chosen[text] = "the rarest deals"
        needs_shortest = not any(self.problem._fits_(each.encode()) for each in shortest)
        places = [site.place for site in self._probed.sites for _ in range(Probes.STRIDE)]
        # A case should use what the narrower subtasks forbid, if any input does.
        for others in (narrower, ()):
            allowed = partial(is_wanted, others)
            counts = count - len(chosen), *self._shares(count)
            chosen |= self.search.choose(counts, needs_shortest, places, allowed)
        return chosen

    def enlarge(self, count: int) -> None:
        """Make the large inputs for so many cases, and more while their answers are too alike."""
        wanted, middling = self._shares(count)
        planned = self.search.plan(wanted + _SPARE_LARGE, middling) if self.scale < 1 else 0
        with self.watching():
            for _ in range(planned):
                if self.search.varied() < wanted:
                    self.next_input(1.0, closely=False)

    def enlarged(self, text: str) -> str:
        """An input of the search at full size, if its habits give a valid one."""
        if self.scale == 1:
            return text
        self.search.enlarge(text)
        with self.watching():
            return self.next_input(1.0, closely=False) or text

    def next_input(self, largest: float, closely: bool = True) -> Made | None:
        """Make an input and learn from it. None if it is not new, or steering led nowhere."""

        def work(calls: Calls) -> Made | None:
            random, calls.size, is_plain = self.search.draws(largest)
            text = None
            try:
                text = callers_context().run(calls.written, random, calls.size)
                self.search.watch(random, closely)
                return self._learn(calls, text)
            except (InputError, ProblemError) as error:
                # Steering may break what `generate` leaves to luck. A valid input must not fail.
                is_invalid = text is None or isinstance(error, InputError)
                if self.search.give_up() or (is_invalid and not is_plain):
                    return None
                raise

        with generating(self.problem, self.seed) as calls:
            return calls.within(work, SLOWER * self.problem.patience)

    def _shares(self, count: int) -> tuple[int, int]:
        """How many of some cases should be at the limits, and how many of a middling size."""
        if self.scale == 1:
            return (count + 1) // 3, 0
        full = min(count // 2 + 1, max(_MOST_LARGE, count // 4))
        return full, max(0, count - full - _KEPT_SMALL) // 2

    def _learn(self, calls: Calls, text: str, deal: tuple[int, int] = (0, 1)) -> Made | None:
        made = Made(text)
        calls.data = text.encode(errors="surrogatepass")
        value = calls.read(exact=True)
        count = None
        if self._reference and self._is_watching:
            count = self._reference.count(text, self.search.most_blocks())
        if count and not self.search.ran(count.blocks, count.places):
            raise RuleError("this input takes too long")
        made.answer = count.output if count else calls.answer(value)
        if not self.problem._has_("answer"):
            suffix = os.path.splitext(self.problem.solution or "")[1]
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

        Calls(self.problem, text.encode()).within(work, SLOWER * self.problem.patience)

    def _packed(self, singles: list[str]) -> str | None:
        """One input with as many of these deals as its limits allow."""
        values = list(map(self.problem.parse, singles))
        path = self._path or ()
        deals = [at(value, path)[0] for value in values]
        while deals:
            text = holding(self.problem, deepcopy(values[0]), path, deepcopy(deals))
            if text and refusal(self.problem, text) is None:
                return text
            del deals[len(deals) * 7 // 8 :]
        return None


def _deals(problem: Methods, scale: float) -> Path | None:
    """Where a value holds deals that each have their own lines of the answer, if it does."""
    if not problem._has_("answer"):
        return None
    for index in range(0, 2 * _CHECKED, 2):
        value = problem.parse(plain_input(problem, 0, (index,), scale * 0.1 * (index + 1)))
        for path, node in takewhile(lambda each: len(each[0]) < 2, walk(value)):
            if isinstance(node, list | tuple) and len(node) > 2:
                groups = [node[:1], node[1:2], node[2:3], node[:3]]
                texts = [holding(problem, value, path, each) for each in groups]
                if all(each and refusal(problem, each) is None for each in texts):
                    *lines, whole = (problem.solve(each or "").count("\n") for each in texts)
                    if sum(lines) == whole > 0:
                        return path
    return None
