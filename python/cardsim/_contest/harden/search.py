"""Search for inputs that break the survivors, and choose the fewest that break them all."""

from __future__ import annotations

import heapq
import math
import time
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from itertools import chain, islice, takewhile
from typing import TypeAlias

from cardsim._contest.harden.draws import Draws
from cardsim._contest.harden.mutants import Group
from cardsim._contest.harden.mutation import Mutation
from cardsim._contest.harden.survivors import Survivors
from cardsim._contest.judge.referee import Referee
from cardsim._contest.model.cases import Case
from cardsim._contest.model.options import Budget
from cardsim._contest.run.program import Program
from cardsim._contest.run.runner import Run, Status
from cardsim._contest.run.watchdog import spent
from cardsim._progress import bar

# A wrong solution that was given, or a mutant.
Target: TypeAlias = "Program | Mutation"

_INPUTS_A_GROUPING = 10
# This many of the largest inputs are tried in the end too, as one may do the work of several.
_SPARE_INPUTS = 20
_SHARE_FOR_SPARES = 0.2
_FEW = 4
_MOST_SPARES = 4
# A run that is only just too slow may pass the next time, so the search goes on past it.
_MARGIN = 1.2


@dataclass
class Search:
    """One search. Its `solutions` and `mutants` are those that no input has broken yet.

    Attributes:
        matters: Whether a solution would lose anything by failing a case.
    """

    referee: Referee
    draws: Draws
    solutions: list[Program]
    mutants: Survivors | None
    matters: Callable[[Program, Case], bool]
    tried: int = 0
    _slowest: dict[Program, tuple[float, Case]] = field(default_factory=dict)
    _breaks: dict[Case, set[Target]] = field(default_factory=dict)
    _largest: list[Case] = field(default_factory=list)

    def run(self, budget: Budget) -> dict[Case, set[Target]]:
        """Return the cases to add, and what each breaks."""
        cases = budget.cases
        seconds = budget.seconds
        if self._is_done():
            return {}
        # The first draw may take seconds, as it plans a whole suite. That is not yet searching.
        draws = chain([next(self.draws.cases)], self.draws.cases)
        programs = [*self.solutions, *([self.mutants.mutants.program] if self.mutants else [])]
        threads = self.referee.threads_for(programs)
        started = spent()
        runs_cost = 0.0

        def used() -> float:
            """The seconds that the search would have taken on an idle machine."""
            own = spent() - started
            return own if threads == 1 else max(own, (own + runs_cost) / threads)

        jobs = takewhile(lambda _: not self._is_done() and used() < seconds, islice(draws, cases))
        total = cases or math.ceil(seconds)
        done = 0
        unit = "inputs" if cases else "seconds"
        with bar("hardening", total, unit, self.referee.options.progress) as advance:
            outcomes = self.referee.each(self._try, filter(None, jobs), *programs)
            for case, runs, culprits, cost in outcomes:
                runs_cost += cost
                for program, run in runs.items():
                    record, _ = self._slowest.get(program, (self.referee.limits.seconds, None))
                    if run.seconds > record:
                        self._slowest[program] = run.seconds, case
                    self.draws.credit(case, programs.index(program), run.seconds)
                self._learn(case, [p for p in runs if runs[p].status is not Status.AC], culprits)
                now = min(total, self.tried if cases else int(used()))
                advance(now - done)
                done = now
        # For want of a clear time-out, one just over the limit will do, if it comes again.
        for program, (_, case) in self._slowest.items():
            if program in self.solutions and self.referee.fails(program, case):
                self._breaks.setdefault(case, set()).add(program)
        if len(self._breaks) > 1:
            self._largest += filter(None, islice(draws, _SPARE_INPUTS - len(self._largest)))
        breaks = self._cross_check(time.monotonic() + _SHARE_FOR_SPARES * seconds, programs)
        return _with_spares(fewest(breaks), breaks)

    def _is_done(self) -> bool:
        return not self.solutions and not (self.mutants and self.mutants.alive)

    def _try(self, case: Case) -> tuple[Case, dict[Program, Run], list[Group], float]:
        started = spent()
        at_risk = (each for each in self.solutions if self.matters(each, case))
        runs = {each: self._run(each, case) for each in at_risk}
        return case, runs, self.mutants.try_new(case) if self.mutants else [], spent() - started

    def _run(self, program: Program, case: Case) -> Run:
        lenient = self.referee.with_limits(seconds=_MARGIN * self.referee.limits.seconds)
        return lenient.trial(program, case.input, case.answer).run

    def _learn(self, case: Case, solutions: list[Program], culprits: list[Group]) -> None:
        self.tried += 1
        broken: set[Target] = {each for each in solutions if each in self.solutions}
        self.solutions = [each for each in self.solutions if each not in broken]
        if self.mutants:
            broken.update(self.mutants.remove(culprits))
            if culprits or self.tried % _INPUTS_A_GROUPING == 0:
                self.mutants.regroup()
        if broken:
            self._breaks[case] = broken
        else:
            self._largest = heapq.nlargest(_SPARE_INPUTS, [*self._largest, case], key=_size)

    def _cross_check(self, deadline: float, programs: list[Program]) -> dict[Case, set[Target]]:
        """Try all that was broken on each case that broke something, and on some spare ones."""
        targets = {each for broken in self._breaks.values() for each in broken}
        # Of a loop's cutoffs, the case for the highest is a case for all.
        targets -= {t for t in targets if isinstance(t, Mutation) and t.harder() in targets}

        def broken_by(case: Case) -> set[Target]:
            known = self._breaks.get(case, set()) & targets
            if case not in self._breaks and time.monotonic() > deadline:
                return known
            return known | {each for each in targets - known if self._fails(each, case)}

        cases = [*self._breaks, *self._largest]
        return dict(zip(cases, self.referee.each(broken_by, cases, *programs), strict=True))

    def _fails(self, target: Target, case: Case) -> bool:
        if isinstance(target, Program):
            return self.matters(target, case) and self._run(target, case).status is not Status.AC
        return self.mutants is not None and self.mutants.fails((target,), case)


def fewest(breaks: Mapping[Case, set[Target]]) -> dict[Case, set[Target]]:
    """Choose cases that break all that any does, none of which could be left out."""
    left = set().union(*breaks.values())
    chosen = []
    while left:
        # Of two that break as many, the larger is likelier to break what nobody has written yet.
        best = max(breaks, key=lambda case: (len(breaks[case] & left), _size(case)))
        chosen.append(best)
        left -= breaks[best]
    for case in chosen.copy():
        if breaks[case] <= set().union(*(breaks[other] for other in chosen if other != case)):
            chosen.remove(case)
    return {case: breaks[case] for case in chosen}


def _with_spares(
    chosen: dict[Case, set[Target]], breaks: Mapping[Case, set[Target]]
) -> dict[Case, set[Target]]:
    """Add a second case for each mutant that few inputs break, to catch similar mistakes too."""
    times = Counter(each for broken in breaks.values() for each in broken)
    once = Counter(each for broken in chosen.values() for each in broken)
    hard = {t for t in times if isinstance(t, Mutation) and once[t] == 1 and times[t] <= _FEW}
    spares = fewest({case: breaks[case] & hard for case in breaks if case not in chosen})
    return chosen | {case: breaks[case] for case in islice(spares, _MOST_SPARES)}


def _size(case: Case) -> int:
    return len(case.input)
