"""Find the input on which a listed solution works the most."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from statistics import median
from typing import NamedTuple

from cardsim._contest.custom.reshaping import reshaped
from cardsim._contest.custom.steering import Steering
from cardsim._contest.run.counting import Meter

_INPUTS = 80
_RESHAPES = 32
# For each solution, in each of the two climbs. It is about two seconds of counting.
_BLOCKS = 500_000_000
# What a run costs besides, such as the work in Python's built-ins.
_BLOCKS_A_CHARACTER = 200
# An input is worth a case if it takes so many times the work of a usual one.
_SLOWER = 2


@dataclass
class _Climb:
    """Keeps the input with the most work, and the work of each that it has tried."""

    meter: Meter
    text: str = ""
    tried: list[int] = field(default_factory=list)
    left: int = _BLOCKS

    def rises(self, text: str) -> bool:
        count = self.meter.count(text, self.left) if self.left > 0 else None
        if not count:  # It has failed or run out of time, so this subtask is lost to it already.
            self.left = 0
            return False
        is_best = count.blocks > max(self.tried, default=0)
        self.tried.append(count.blocks)
        self.left -= count.blocks + _BLOCKS_A_CHARACTER * len(text)
        if is_best:
            self.text = text
        return is_best


class Aim(NamedTuple):
    """How to make an input on which a solution is slow.

    Attributes:
        times: Its work on the search's scale, as a multiple of that on a usual input.
        start: An input of the search.
        seeds: Those of the changes to its value.
    """

    times: float
    solution: str
    start: str
    seeds: list[int]

    def made(self, steering: Steering) -> str:
        """The input at full size."""
        text = steering.enlarged(self.start)
        for seed in self.seeds:
            text = reshaped(steering.problem, text, seed) or text
        return str(text)


def aims(steering: Steering, meters: Mapping[str, Meter]) -> list[Aim]:
    """One for each solution that can be made far slower than usual, the best first."""
    search = steering.search
    climbs = {name: _Climb(meter) for name, meter in meters.items()}
    with steering.watching():
        for _ in range(_INPUTS if climbs else 0):
            text = steering.next_input(steering.scale)
            if text and search.was_full(to_enlarge=steering.scale < 1):
                for number, climb in enumerate(climbs.values()):
                    if climb.rises(text):
                        search.credit(text, number, climb.tried[-1])
    found = []
    for name, climb in climbs.items():
        if climb.text:
            start = climb.text
            usual = median(climb.tried)
            seeds = _reshape(steering, climb)
            found.append(Aim(max(climb.tried) / usual, name, start, seeds))
    return sorted((each for each in found if each.times >= _SLOWER), key=lambda each: -each.times)


def _reshape(steering: Steering, climb: _Climb) -> list[int]:
    """Climb by changing the input's value. Return the seeds of the changes that helped."""
    climb.left = _BLOCKS
    seeds = []
    for seed in range(_RESHAPES):
        text = reshaped(steering.problem, climb.text, seed)
        if text and climb.rises(text):
            seeds.append(seed)
    return seeds
