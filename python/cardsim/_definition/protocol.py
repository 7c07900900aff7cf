"""The seam between a game and the toolkit. An `Input` is whatever a game parses its inputs into."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeVar

if TYPE_CHECKING:
    from cardsim._definition.materials import Materials
    from cardsim._definition.stepping import Stepping
    from cardsim._views.replay import Replay

Input = TypeVar("Input")
Made = TypeVar("Made", covariant=True)


class Generator(Protocol[Made]):
    """One version of a problem's valid, aimed inputs. What a released one gives never changes."""

    def aims(self) -> Sequence[str]:
        """The situations that this version's suites try to reach, in a fixed order."""

    def candidates(self, seed: int, slot: int, slots: int, batch: int) -> Iterable[Made]:
        """One batch of the inputs that could be case `slot` of `slots`; later slots are larger."""

    def stress_input(self, seed: int, index: int) -> Made:
        """Input `index` of a stress run, in which sizes vary."""


class GeneratorWithEnds(Generator[Made], Protocol[Made]):
    """What a generator has from version 2, in which slots are counted within one subtask."""

    def sample(self) -> Made:
        """An input that a person can follow by hand."""

    def slowest(self, seed: int) -> Made:
        """An input that takes a solution as long as the limits allow."""


class Definition(Protocol[Input]):
    """A problem's inputs: how they are read, answered, made and made smaller.

    Attributes:
        generators: The versions that can serve the problem, oldest first.
        checker: For answers that are not unique. Given an input, an output and the answer, it
            returns why the output is wrong, or None.
        when_slow: What to tell the author of a solution that is right but too slow.
    """

    generators: Sequence[int]
    checker: Callable[[Input, str, str], str | None] | None = None
    when_slow: str = ""

    def parse(self, data: bytes) -> Input:
        """Read an input, forgiving its form."""

    def check(self, data: bytes) -> None:
        """Raise `InputError` unless `data` is valid to the byte."""

    def write(self, value: Input) -> str:
        """The reverse of `parse`."""

    def size(self, value: Input) -> str:
        """An input's size in words, such as "3 commands"."""

    def situations(self) -> Sequence[str]:
        """The names of all the situations that a solution can get wrong."""

    def reached(self, value: Input) -> Iterable[str]:
        """Those that an input reaches."""

    def traits(self, value: Input) -> Iterable[Hashable]:
        """Unnamed marks of an input, of which a suite from version 2 takes as many as it can."""
        return ()

    def generator(self, version: int) -> Generator[Input]:
        """One of the `generators`."""

    def shrink(self, value: Input, fails: Callable[[Input], bool]) -> Input:
        """Return the simplest valid input found for which `fails` holds, as it does for `value`.

        Every input that `fails` accepts is simpler than the one before, so a caller may raise
        from `fails` to stop early and keep the last.
        """

    def stepping(self) -> Stepping[Input] | None:
        """How to compare an engine's states with ours, if the game has states."""
        return None

    def line_meaning(self, value: Input, line: int) -> str:
        """What a line of the answer, counted from 1, stands for; empty if that is not known."""

    def replay(self, value: Input, line: int | None) -> tuple[str, Replay] | None:
        """The game behind that line, or behind a crash, after a caption if there are several."""

    def materials(self) -> Materials:
        """What the game brings to an export."""
        from cardsim._definition.materials import Materials

        return Materials()


class Option(NamedTuple):
    """A keyword of a game's `solve` or `replay` that the command line offers.

    Attributes:
        is_switch: Whether it takes no number.
        remark: What to tell a user who left it out, given the problem and the input.
    """

    name: str
    commands: tuple[str, ...]
    help: str
    is_switch: bool = False
    remark: Callable[[Any, bytes], str] | None = None
