"""Say which branches and limits of a setter's code some inputs leave out."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from cardsim._contest.custom.calls import Calls
from cardsim._contest.custom.inputs import plain_input
from cardsim._contest.custom.methods import Methods
from cardsim._contest.custom.probes import SLOWER, Probed, Site
from cardsim._contest.model.cases import LARGE
from cardsim._core import Probes
from cardsim._errors import InputError, ProblemError

_PLAIN_INPUTS = 3


class _Missed(NamedTuple):
    """What a trace has not reached.

    Attributes:
        distances: For each limit that `read` tests, how far the nearest input is from it.
        branches: Whether each branch is untaken, by the sentence that would say so.
    """

    ranges: list[str]
    distances: dict[Site, int]
    branches: dict[str, bool]


def gaps(problem: Methods, inputs: Sequence[bytes]) -> list[str]:
    """A sentence for each gap."""
    # This is only advice, which must not stop a suite from being written.
    try:
        probed = Probed(problem)
        with probed.within():
            ranges, distances, branches = _traced(problem, probed.sites, inputs, answers=True)
            untaken = _untaken(problem, probed.sites, inputs, branches)
            short = {site: distance for site, distance in distances.items() if distance}
            excused = _of_subtasks(problem, probed.sites, inputs, short) if short else ()
    except ProblemError as error:
        return [f"limits and branches were not looked at: with probes in it, {error.args[0]}"]
    blind = "`answer` was not watched: its source is missing, or changed after it was loaded"
    limits = (
        f"no case is at the limit `{site.code}` on {site.place}; the nearest is {short[site]} away"
        for site in short
        if site not in excused
    )
    return [*[blind] * probed.is_blind, *ranges, *limits, *untaken]


def _traced(
    problem: Methods, sites: Sequence[Site], inputs: Iterable[bytes], answers: bool = False
) -> _Missed:
    def work(calls: Calls) -> _Missed:
        Probes.start(True)
        # Large inputs are slow to trace, so they come last, and only while they may close a gap.
        for data in sorted(inputs, key=lambda each: (len(each) > LARGE, -len(each))):
            needs_answer = True
            if calls.data and len(data) > LARGE:
                ranges, distances, branches = _missed(sites)
                needs_answer = any(branches.values())
                if not (ranges or needs_answer or any(distances.values())):
                    break
            calls.data = data
            with suppress(InputError):
                value = calls.read()
                if answers and needs_answer and problem._has_("answer"):
                    calls.answer(value)
        missed = _missed(sites)
        Probes.start(False)
        return missed

    return Calls(problem).within(work, SLOWER * problem.patience)


def _missed(sites: Sequence[Site]) -> _Missed:
    outcomes, numbers = Probes.seen()
    outcomes += [([0, 0], None)] * (len(sites) * Probes.STRIDE - len(outcomes))
    ranges = [
        f"no case has {what} at its limit of {limit}; the nearest is {nearest}"
        for what, (least, most, low, high) in numbers.items()
        for limit, nearest in dict.fromkeys([(least, low), (most, high)])
        if limit != nearest and abs(limit) < 2**63 - 1
    ]
    distances = {}
    branches = {}
    for site, (taken, gap) in zip(sites, outcomes[:: Probes.STRIDE], strict=False):
        if site.slack is not None and gap is not None:
            distances[site] = max(0, gap - site.slack)
        if site.is_case:
            branches[f"no case takes `case {site.code}` on {site.place}"] = not any(taken)
        # A test that is never made lies in a branch that is named already.
        for side in site.sides if any(taken) else ():
            gap_text = f"no case makes `{site.code}` {str(side).lower()} on {site.place}"
            branches[gap_text] = branches.get(gap_text) or not taken[side]
    return _Missed(ranges, distances, branches)


def _untaken(
    problem: Methods, sites: Sequence[Site], inputs: Sequence[bytes], branches: dict[str, bool]
) -> list[str]:
    """The gaps among the branches, but for those that are taken under a subtask's limits."""
    untaken = [gap for gap, is_open in branches.items() if is_open]
    small = [each for each in inputs if len(each) <= LARGE]
    for narrowed in problem._narrowed_.values() if untaken else ():
        fitting = [each for each in small if _fits(narrowed, each)]
        there = _traced(narrowed, sites, fitting, answers=True).branches
        untaken = [gap for gap in untaken if there.get(gap, True)]
    return untaken


def _fits(problem: Methods, data: bytes) -> bool:
    """Whether `read` and `answer` take an input, however it is spaced."""

    def work(calls: Calls) -> None:
        value = calls.read()
        if problem._has_("answer"):
            calls.answer(value)

    try:
        Calls(problem, data).within(work, SLOWER * problem.patience)
    except InputError:
        return False
    return True


def _of_subtasks(
    problem: Methods, sites: Sequence[Site], inputs: Sequence[bytes], short: dict[Site, int]
) -> set[Site]:
    """The limits that a subtask sets and reaches, and that the whole problem only has for form.

    Such a limit is so wide that `generate` comes hardly nearer to it than the inputs do.
    """
    narrowed = (_traced(each, sites, inputs).distances for each in problem._narrowed_.values())
    reached = {site for distances in narrowed for site in short if distances.get(site) == 0}
    texts = [plain_input(problem, 0, (2 * n,), 1.0) for n in range(_PLAIN_INPUTS) if reached]
    plain = short | _traced(problem, sites, map(str.encode, texts)).distances
    return {site for site in reached if 8 * plain[site] > 7 * short[site]}
