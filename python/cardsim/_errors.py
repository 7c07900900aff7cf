"""The exceptions that cardsim raises."""

from cardsim._core import register_errors

_INPUT_LINES = 40


class InputError(ValueError):
    """An input was refused.

    Attributes:
        reason: What is wrong, and what was allowed.
        file: The input's file, if it came from one.
        line: The line, counted from 1; None when no text was being read.
        column: The column, in characters, counted from 1.
        text: The offending text; empty where something is missing.
    """

    __module__ = "cardsim"

    def __init__(
        self,
        reason: str,
        line: int | None = None,
        column: int | None = None,
        text: str = "",
        file: str | None = None,
    ) -> None:
        super().__init__(reason)
        self.reason = reason
        self.line = line
        self.column = column
        self.text = text
        self.file = file

    def __str__(self) -> str:
        place = [self.file] if self.file else []
        if self.line is not None:
            place.append(f"line {self.line}, column {self.column}")
        # A reason that quotes an unprintable text has escaped it.
        quoted = self.text.strip() and self.text.isprintable() and self.text not in self.reason
        message = f"{self.reason} (in {self.text!r})" if quoted else self.reason
        return f"{', '.join(place)}: {message}" if place else message


class FormatError(InputError):
    """A syntax error: the text is not laid out as the problem says."""

    __module__ = "cardsim"


class RuleError(InputError):
    """The input is well formed, but breaks a rule of the game or a range of the statement."""

    __module__ = "cardsim"


class LimitError(InputError):
    """The input is beyond one of cardsim's own limits."""

    __module__ = "cardsim"


class UndecidedError(LimitError):
    """A game of War was neither over nor proven endless within the budget."""

    __module__ = "cardsim"


class NotFoundError(ValueError):
    """A generator could not meet the request."""

    __module__ = "cardsim"


class ProblemError(ValueError):
    """A method of a `CustomProblem` has a mistake.

    Attributes:
        method: Its name.
        input: The input that it was working on, if there was one yet.
        seed: The seed of the suite or the stress run that met the mistake, if one did.
        size: The size that `generate` was given then.
    """

    __module__ = "cardsim"

    def __init__(self, reason: str, method: str = "", input: str | None = None) -> None:
        super().__init__(reason)
        self.method = method
        self.input = input
        self.seed: int | None = None
        self.size: float | None = None

    def __str__(self) -> str:
        lines = [f"a mistake in the problem's own code: {self.args[0]}"]
        if self.seed is not None:
            size = "" if self.size is None else f", and the size {self.size:.3g}"
            lines.append(f"The seed was {self.seed}{size}.")
        if self.input is not None:
            shown = self.input.splitlines()
            if len(shown) > _INPUT_LINES:
                shown[_INPUT_LINES:] = [f"... {len(shown) - _INPUT_LINES} more lines"]
            lines += ["The input was:", *(f"    {repr(line[:200])[1:-1]}" for line in shown)]
        return "\n".join(lines)


class ScoreError(ProblemError):
    """A checker gives a partial score."""


def register() -> None:
    """Give the engine the classes of its errors."""
    register_errors(FormatError, RuleError, LimitError, UndecidedError, NotFoundError)


def describe(error: Exception) -> str:
    """An error in one line, with no error number."""
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return str(error) or "out of memory"
