"""Choose a suite: of many candidates, those that reach the most situations."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple, TypeAlias

from cardsim._contest.model.subtask import Subtask

# The situations that one or more cases reach, and that two or more do, as bits.
Reach: TypeAlias = tuple[int, int]

_MOST_BATCHES = 24
_STALLED_BATCHES = 5
_PASSES_A_BATCH = 6
_PASSES_REMEMBERED = 24


class Candidate(NamedTuple):
    """An input, and the situations that it reaches: their indices, and the same as bits."""

    text: str
    reached: list[int]
    bits: int


def choose(
    slots: Sequence[Subtask],
    offer: Callable[[int, int], list[Candidate]],
    situations: int,
    samples: set[str],
) -> list[tuple[Subtask, Candidate]]:
    """Add batches from ``offer(slot, batch)``, and swap better ones in, until nothing is missed."""
    pools: list[list[Candidate]] = [[] for _ in slots]
    chosen: list[Candidate | None] = [None] * len(slots)
    everything = (1 << situations) - 1
    # What recent passes missed counts for more, which shakes the choice out of a dead end.
    misses: deque[int] = deque(maxlen=_PASSES_REMEMBERED)
    best = list(chosen)
    least_lack = math.inf
    improved = 0
    for turn in range(_MOST_BATCHES * _PASSES_A_BATCH):
        batch, is_old = divmod(turn, _PASSES_A_BATCH)
        if not least_lack or batch > improved + _STALLED_BATCHES:
            break
        if not is_old:
            for slot, pool in enumerate(pools):
                pool += offer(slot, batch)
        misses.append(everything & ~_improve(chosen, pools, misses, samples))
        lack = misses[-1].bit_count() + chosen.count(None)
        if lack < least_lack:
            best = list(chosen)
            least_lack = lack
            improved = batch
    return [(subtask, each) for subtask, each in zip(slots, best, strict=True) if each]


def _improve(
    chosen: list[Candidate | None],
    pools: Sequence[list[Candidate]],
    misses: Iterable[int],
    samples: set[str],
) -> int:
    """Choose each case anew in the light of the others, and return what they then reach."""
    before = list(accumulate(chosen, _with, initial=(0, 0)))
    after = (0, 0)
    taken = samples | {each.text for each in chosen if each}
    # Large cases first: they take what is common, and leave the small ones what is rare.
    for slot in reversed(range(len(chosen))):
        last = chosen[slot]
        if last:
            taken.remove(last.text)
        best = _best(pools[slot], _joined(before[slot], after), misses, taken)
        chosen[slot] = best
        if best:
            taken.add(best.text)
        after = _with(after, best)
    return after[0]


def _joined(one: Reach, other: Reach) -> Reach:
    return one[0] | other[0], one[1] | other[1] | (one[0] & other[0])


def _with(reach: Reach, candidate: Candidate | None) -> Reach:
    return _joined(reach, (candidate.bits, 0)) if candidate else reach


def _best(
    pool: list[Candidate], others: Reach, misses: Iterable[int], taken: set[str]
) -> Candidate | None:
    """The candidate that adds most to the other cases, and is none of them."""
    once, twice = others
    wanted = [bits for bits in (~once, *(missed & ~once for missed in misses)) if bits]

    def worth(candidate: Candidate) -> tuple[int, int]:
        added = sum((candidate.bits & bits).bit_count() for bits in wanted)
        return added, (candidate.bits & ~twice).bit_count()

    return max((each for each in pool if each.text not in taken), key=worth, default=None)
