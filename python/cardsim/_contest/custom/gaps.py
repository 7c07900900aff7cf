"""Say which branches and limits of a setter's code some inputs leave out."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from cardsim._contest.custom.calls import Calls
from cardsim._contest.custom.inputs import plain_input
from cardsim._contest.custom.methods import Methods
from cardsim._contest.custom.probes import SLOWER, Probed, Site
from cardsim._contest.model.cases import LARGE
from cardsim._core import Probes
from cardsim._errors import InputError, ProblemError

_PLAIN_INPUTS = 3


def gaps(problem: Methods, inputs: Sequence[bytes]) -> list[str]:
    """A sentence for each gap."""
    # This is only advice, which must not stop a suite from being written.
    try:
        probed = Probed(problem)
        with probed.within():
            found = _Survey(problem, probed.sites, inputs, answers=problem._has_("answer"))
            excused = _of_subtasks(problem, probed.sites, inputs, found.short)
    except ProblemError as error:
        return [f"limits and branches were not looked at: with probes in it, {error.args[0]}"]
    blind = "`answer` was not watched: its source is missing, or changed after it was loaded"
    limits = (
        f"no case is at the limit `{site.code}` on {site.place}; the nearest is {distance} away"
        for site, distance in found.short.items()
        if distance and site not in excused
    )
    return [*[blind] * probed.is_blind, *found.ranges, *limits, *found.branches]


class _Survey:
    """Traces some inputs, while probes are in place.

    Attributes:
        ranges: The gaps in the ranges of numbers, in words.
        branches: The branches that were not taken, in words.
        short: For each limit that `read` tests, how far the nearest input is from it.
    """

    def __init__(
        self, problem: Methods, sites: Sequence[Site], inputs: Iterable[bytes], answers: bool
    ) -> None:
        def work(calls: Calls) -> None:
            Probes.start(True)
            # Large inputs are slow to trace. The largest are the likeliest to close the last gaps.
            for data in sorted(inputs, key=lambda each: (len(each) > LARGE, -len(each))):
                if len(data) > LARGE and calls.data and not self._has_gaps():
                    break
                calls.data = data
                with suppress(InputError):
                    value = calls.read()
                    if answers and (len(data) <= LARGE or self.branches or not self.has_answered):
                        calls.answer(value)
                        self.has_answered = True
                self._sum_up(sites)
            Probes.start(False)

        self.has_answered = False
        self.ranges: list[str] = []
        self.branches: list[str] = []
        self.short: dict[Site, int] = {}
        Calls(problem).within(work, SLOWER * problem.patience)

    def _has_gaps(self) -> bool:
        return bool(self.ranges or self.branches or any(self.short.values()))

    def _sum_up(self, sites: Sequence[Site]) -> None:
        outcomes, ranges = Probes.seen()
        outcomes += [([0, 0], None)] * (len(sites) * Probes.STRIDE - len(outcomes))
        self.ranges = [
            f"no case has {what} at its limit of {limit}; the nearest is {nearest}"
            for what, (least, most, low, high) in ranges.items()
            for limit, nearest in dict.fromkeys([(least, low), (most, high)])
            if limit != nearest and abs(limit) < 2**63 - 1
        ]
        self.branches = []
        for site, (taken, gap) in zip(sites, outcomes[:: Probes.STRIDE], strict=False):
            if site.slack is not None and gap is not None:
                self.short[site] = max(0, gap - site.slack)
            self.branches += _untaken(site, taken)


def _untaken(site: Site, taken: Sequence[int]) -> Iterator[str]:
    if site.is_case and not any(taken):
        yield f"no case takes `case {site.code}` on {site.place}"
    # A test that is never made lies in a branch that is named already.
    for side in (each for each in site.sides if any(taken) and not taken[each]):
        yield f"no case makes `{site.code}` {str(side).lower()} on {site.place}"


def _of_subtasks(
    problem: Methods, sites: Sequence[Site], inputs: Sequence[bytes], short: dict[Site, int]
) -> set[Site]:
    """The limits that a subtask sets and reaches, and that the whole problem only has for form.

    Such a limit is so wide that `generate` comes hardly nearer to it than the inputs do.
    """
    reached = set[Site]()
    for narrowed in problem._narrowed_.values() if any(short.values()) else ():
        found = _Survey(narrowed, sites, inputs, answers=False).short
        reached |= {site for site in found if short.get(site) and not found[site]}
    texts = [plain_input(problem, 0, (2 * n,), 1.0) for n in range(_PLAIN_INPUTS) if reached]
    plain = _Survey(problem, sites, map(str.encode, texts), answers=False).short
    return {site for site in reached if 8 * plain.get(site, short[site]) > 7 * short[site]}
