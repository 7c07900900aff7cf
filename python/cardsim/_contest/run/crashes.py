"""Read from a program's errors why it crashed, and where in its own source."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path

from cardsim._contest.run.start import is_installed

# Each language's way to say what was raised. Python's and Java's last one is the one that counts.
_RAISED = re.compile(
    r"""(?mx)
    ^Traceback\ \(most.*\n(?:\ .*\n)+(\S.*)
    | ^Exception\ in\ thread\ ".*?"\ (?:\w+\.)*(.*)
    | ^(?:Uncaught\ )?(\w*Error\b.*)\n\s+at\s
    | ^(?:panic|fatal\ error):\ (.*)
    | ^thread\ .*panicked\ at\ .*\n(.*)
    | ^(Runtime\ error\ \d+|E[A-Z]\w+:\ .*)
    | (?:an\ instance\ of|exception\ of\ type)\ '?([\w:]*\w)
    | (Assertion\b.*\bfailed|^AssertionError\b.*)
    """
)
# What Python, Java, Node, Go, Pascal and Rust say when they crash with a plain exit status. It is
# stricter than `_RAISED`, since a checker's own words, such as "ERROR: too few", are no crash.
_CRASH = re.compile(
    r"(?m)^(Traceback \(most recent|Exception in thread |Node\.js v|goroutine \d|Runtime error \d"
    r"|An unhandled exception|index out of bounds|attempt to )"
)
_ASSERTION = re.compile(r"(?i)^E?Assertion|assertion\b.*\bfailed|^Runtime error 227")
_LIBRARYS_ASSERTION = re.compile(r"(malloc|glibc|include/c\+\+).*[Aa]ssertion")
_PYTHON_FRAME = re.compile(r'(?m)^  File "([^<].*)", line (\d+)(?=.*\n *(raise\b))?')
_LONGEST = 120


def exception_in(errors: str) -> str:
    """What was raised, with its message; empty if the errors do not say."""
    found = ["".join(groups).strip() for groups in _RAISED.findall(errors)]
    return found[-1][:_LONGEST] if found else ""


def place_in(errors: str, files: Sequence[Path]) -> str:
    """The innermost line of a stack trace that is in the program's own `files`, in words."""
    frames = [each for each in _PYTHON_FRAME.findall(errors) if not is_installed(each[0])]
    if frames:
        file, line, _ = frames[-1]
        return f"line {line} of {Path(file).name}" if files else f"line {line}"
    names = "|".join(re.escape(path.name) for path in files)
    own = rf"(?m)^(?!\s*at java\.).*?(?:(?<![\w.-])({names}):(\d+)|line (\d+) of (?:.*/)?({names}))"
    found = re.search(own, errors) if files else None
    return f"line {found[2] or found[3]} of {found[1] or found[4]}" if found else ""


def is_handled(errors: str, exit_status: int) -> bool:
    """Whether Python only printed a traceback, and went on."""
    # An exception that ends a program gives status 1. A function has no status, and so 0.
    return exit_status not in (0, 1) and bool(_PYTHON_FRAME.search(errors))


def has_crashed(errors: str, exit_status: int) -> bool:
    """Whether a signal, a fault on Windows or an exception ended a run."""
    return not 0 <= exit_status < 2**31 or bool(_CRASH.search(errors))


def is_on_purpose(errors: str) -> bool:
    """Whether a crash came from the program's own assertion, or from a `raise` in its Python."""
    frames = _PYTHON_FRAME.findall(errors)[-1:]
    if any(raises and not is_installed(file) for file, _, raises in frames):
        return True
    return bool(_ASSERTION.search(exception_in(errors))) and not _LIBRARYS_ASSERTION.search(errors)


def crash_in(errors: str, files: Sequence[Path]) -> str:
    """What was raised and where, in one line; empty if the errors do not say."""
    exception = exception_in(errors)
    place = place_in(errors, files)
    return f"{exception}, on {place}" if exception and place else exception
