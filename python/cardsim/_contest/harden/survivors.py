"""Keep track of the mutants that no case has caught, and try them on a case in few runs.

Nearly every survivor passes nearly every input. So one run tries many of them at once, and only a
group that fails is taken apart.
"""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from cardsim._arguments import shown
from cardsim._contest.harden.mutants import Group, Mutants
from cardsim._contest.harden.mutation import Mutation
from cardsim._contest.judge.referee import Referee, Trial
from cardsim._contest.model.cases import Case
from cardsim._contest.run.runner import Status
from cardsim._errors import InputError
from cardsim._progress import bar

# A mutant that takes this much longer than the right solution is taken to hang.
_HANG_SECONDS = 0.03
_HANG_FACTOR = 5
# On a case that takes the right solution no longer, the mutants are tried one by one.
_QUICK_SECONDS = 0.02
# A mutant that was only slow this often is tried no more, or it would use up the search's time.
_MOST_FALSE_ALARMS = 2


class Survivors:
    """The mutants that are still `alive`, in `groups` that can run at once."""

    def __init__(self, referee: Referee, mutants: Mutants) -> None:
        self._referee = referee
        self.mutants = mutants
        # Switches make a program slower, and that must not pass for a mutant's fault.
        self._longest = 3 * referee.limits.seconds
        self._right_seconds: dict[int, float | None] = {}
        self._clashes: list[set[Mutation]] = []
        self._proven: set[Mutation] = set()
        self._false_alarms = Counter[Mutation]()
        self._random = random.Random(0)
        self.alive = list(mutants.mutations)
        self.groups: Sequence[Group] = ()

    def kill_with(self, cases: Sequence[Case]) -> None:
        """Remove those that the data catches. Quick cases go first, where a hang costs least."""
        timed = zip(self._referee.each(self._time, cases, self.mutants.program), cases, strict=True)
        usable = sorted(((t, case) for t, case in timed if t is not None), key=lambda p: p[0])
        with bar("trying mutants", len(usable), "cases", self._referee.options.progress) as advance:
            for seconds, case in usable:
                self.regroup(together=seconds > _QUICK_SECONDS and case is not usable[0][1])
                culprits_of = partial(self._culprits, case=case)
                for culprits in self._referee.each(culprits_of, self.groups, self.mutants.program):
                    self.remove(culprits)
                advance(1)
        self.regroup()

    def try_new(self, case: Case) -> list[Group]:
        """The smallest groups that fail a new case. Any thread may call this."""
        found = [culprit for group in self.groups for culprit in self._culprits(group, case)]
        return [each for each in found if len(each) > 1 or self._is_proven(each[0], case)]

    def fails(self, group: Group, case: Case) -> bool:
        """Whether these changes fail a case that the right solution passes. A hang is cut short."""
        seconds = self._time(case)
        if seconds is None:
            return False
        limit = min(self._longest, _HANG_SECONDS + _HANG_FACTOR * seconds)
        return not self._trial(group, case, limit).passed

    def remove(self, culprits: Iterable[Group]) -> list[Mutation]:
        """Learn from the smallest groups that failed, and return the mutants that this catches."""
        caught = []
        for culprit in culprits:
            mutation, *others = culprit
            if others:
                self._clashes.append(set(culprit))
            elif mutation in self.alive:
                caught.append(mutation)
                self.alive.remove(mutation)
                self.alive += filter(None, [mutation.harder()])
        return caught

    def regroup(self, *, together: bool = True) -> None:
        """Share out the survivors anew: one change can hide another that runs with it."""
        groups: list[Group] = []
        tried = [each for each in self.alive if self._false_alarms[each] < _MOST_FALSE_ALARMS]
        for mutation in self._random.sample(tried, len(tried)):
            places = range(len(groups) if together else 0)
            place = next((i for i in places if self._fits(mutation, groups[i])), None)
            if place is None:
                groups.append((mutation,))
            else:
                groups[place] += (mutation,)
        self.groups = groups

    def _trial(self, group: Group, case: Case, seconds: float) -> Trial:
        return self.mutants.trial(self._referee.with_limits(seconds=seconds), group, case)

    def _fits(self, mutation: Mutation, group: Group) -> bool:
        """Whether a mutation can join a group: it overlaps none, and completes no known clash."""
        joined = {mutation, *group}
        overlaps = any(map(mutation.overlaps, group))
        return not (overlaps or any(each <= joined for each in self._clashes))

    def _culprits(self, group: Group, case: Case) -> list[Group]:
        """Take a group apart until the rest of it passes."""
        fails = partial(self.fails, case=case)
        found = []
        while group and fails(group):
            culprit = _smallest(fails, (), group)
            found.append(culprit)
            group = tuple(each for each in group if each != culprit[0])
            # A loop that gave up too early is tried with ever more passes.
            harder = culprit[0].harder() if len(culprit) == 1 else None
            while harder and fails((harder,)):
                found.append((harder,))
                harder = harder.harder()
        return found

    def _is_proven(self, mutation: Mutation, case: Case) -> bool:
        """Give a mutant all its time once, so that no case is added for one that is only slower."""
        if mutation not in self._proven and self._false_alarms[mutation] < _MOST_FALSE_ALARMS:
            limit = max(self._referee.limits.seconds, 2 * (self._time(case) or 0))
            if self._trial((mutation,), case, limit).passed:
                self._false_alarms[mutation] += 1
            else:
                self._proven.add(mutation)
        return mutation in self._proven

    def _time(self, case: Case) -> float | None:
        """The right solution's seconds on a case; None if the case is too much for it."""
        key = hash(case)
        if key not in self._right_seconds:
            trial = self._trial((), case, self._longest)
            run = trial.run
            if run.status not in (Status.AC, Status.TLE, Status.MLE):
                if case.name:  # The solution itself has passed this case of the data.
                    reason = f"it passes case {case.name}, but not when it is run among its mutants"
                    raise InputError(f"{reason}; is its behaviour defined?", file=self.mutants.name)
                raise InputError(
                    f"it is not right: it gets {run.status.name} ({self._referee.explain(trial)}) "
                    f"on the input {shown(case.input)}; 'cardsim stress' will find a small one",
                    file=self.mutants.name,
                )
            is_in_time = run.status is Status.AC and run.cost < self._longest / 2
            self._right_seconds[key] = run.cost if is_in_time else None
        return self._right_seconds[key]


def _smallest(fails: Callable[[Group], bool], base: Group, rest: Group) -> Group:
    """The fewest of `rest` that fail with `base`, which passes alone and fails with all of them."""
    if len(rest) == 1:
        return rest
    first = rest[: len(rest) // 2]
    second = rest[len(rest) // 2 :]
    if fails(base + first):
        return _smallest(fails, base, first)
    needed = _smallest(fails, base + first, second)
    return needed if fails(base + needed) else needed + _smallest(fails, base + needed, first)
