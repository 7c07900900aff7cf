"""What the tools ask of a problem's generator."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from cardsim._contest.model.subtask import Subtask

# Large and odd, so that the subtasks of one seed share no stream with those of the next.
SEEDS_APART = 0x9E3779B97F4A7C15


class Draft(NamedTuple):
    """A generated input that is to become a case.

    Attributes:
        subtask: None for a sample.
        remake: Makes the input again from the problem, if a setter's code made it. It is pickled.
    """

    subtask: Subtask | None
    text: str
    purpose: str
    remake: Callable[[Any], str] | None = None


class Generator(ABC):
    """Makes valid inputs for one problem, aimed at its hard cases."""

    # What a suite has for each subtask, unless the user asks for a number of cases.
    cases_a_subtask = 5
    # Whether a subtask gets at most one of the cases left over by equal shares. Hearthstone's
    # last subtask needs them all to reach every situation.
    shares_evenly = False

    @abstractmethod
    def sample(self) -> Draft:
        """An input that a person can follow by hand."""

    @abstractmethod
    def drafts(
        self,
        seed: int,
        slots: Sequence[Subtask],
        samples: set[str],
        spare: int,
        progress: bool | None,
    ) -> tuple[list[Draft], list[str]]:
        """An input for each of `slots`, none of them among the `samples`, and notes.

        It may add up to `spare` more, if it has found more rare things than the slots can hold.
        """

    @abstractmethod
    def stress_input(self, seed: int, index: int) -> str:
        """Input `index` of an endless run, in which sizes vary."""

    @abstractmethod
    def answer(self, text: str) -> str:
        """The answer to one of its inputs, which it may know already."""

    def large_inputs(self, seed: int, index: int) -> Iterable[str]:
        """Inputs to try after stress input `index`, where most of those are small."""
        return ()

    def misreadings(self) -> Sequence[str]:
        """How people misread the rules. Each ends the sentence "Your program acts as if"."""
        return ()

    def misread(self, text: str, indices: Iterable[int]) -> dict[int, list[str]]:
        """The words of the output under each of these misreadings that the input is legal under."""
        return {}

    def credit(self, text: str, program: int, seconds: float) -> None:
        """Learn how long a program took on a recent input, to make slower ones."""
        return
