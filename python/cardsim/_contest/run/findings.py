"""Build a program in C or C++ again, to hear what the compiler and its sanitizers find."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from cardsim._contest.run.crashes import exception_in, place_in
from cardsim._contest.run.languages import CompileError
from cardsim._contest.run.program import Program
from cardsim._contest.run.runner import Limits

_WARNING = ("-O0", "-g", "-Wall", "-Wextra", "-Wlogical-op", "-Wno-error")
_SANITIZING = ("-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-D_GLIBCXX_ASSERTIONS")
# With these, an uncaught exception or a failed assertion gets a stack trace too.
_SETTINGS = {"ASAN_OPTIONS": "detect_leaks=0:handle_abort=1", "UBSAN_OPTIONS": "print_stacktrace=1"}
_SECONDS = 2
_MEBIBYTES = 2048
_FINDING = re.compile(r"runtime error: (.*)|ERROR: AddressSanitizer: (?!ABRT)([\w-]+)")
# The warnings of GCC and Clang that suggest a mistake. Most others are about style.
_SUSPECT = re.compile(
    r"""(?x)warning:\ (
    (?:.*assignment.*(?:truth\ value|condition) | .*mathematical\ meaning | .*around\ comparison
      | no\ return\ statement | control\ reaches\ end | non-void\ .*does\ not\ return
      | .*lower\ precedence | format.*expects.*\*['\u2019],\ but).*?
    | .*?(?=\ \[-W(?:uninitialized|sometimes-uninitialized|empty-body|multichar
      |unused-value|unused-comparison|tautological-|bool-compare|logical-op\]|type-limits|address
      |string-compare|sequence-point|unsequenced|div-by-zero|overflow|constant-conversion
      |return-local-addr|return-stack-address))
    )\ \[-W"""
)


def finding(program: Program, text: str, limits: Limits, flags: Sequence[str]) -> str:
    """The first thing that the sanitizers find on an input, or else a warning, as a sentence."""
    if not program.is_c:
        return ""
    limits = replace(limits, seconds=_SECONDS, memory=max(limits.memory, _MEBIBYTES))
    for sanitizing in (_SANITIZING, ()):
        # This build gives no verdict, so whatever stops it costs only the clue.
        with suppress(CompileError, OSError):
            with replace(program).built(limits, [*flags, *_WARNING, *sanitizing]) as checked:
                errors = checked.run(text, limits, _SETTINGS).errors if sanitizing else ""
            return _of_sanitizers(errors, program) or _of_compiler(checked.warnings, program)
    return ""


def _of_sanitizers(errors: str, program: Program) -> str:
    found = _FINDING.search(errors)
    what = (found[1] or found[2]) if found else exception_in(errors)
    if not found and re.search(r"\.\w+:\d+: .*Assertion `", errors):
        return ""  # The program's own assertion has named its line.
    place = place_in(
        errors[errors.rfind("\n", 0, found.start()) + 1 if found else 0 :], program.files
    )
    if not (what and place):
        return ""
    if not found and " " not in what:
        return f"On {place}, {what} is thrown."
    # An address differs from run to run.
    return f"On {place}, the sanitizers find: {re.sub(' 0x[0-9a-f]+', '', what)}."


def _of_compiler(warnings: Sequence[str], program: Program) -> str:
    for line in warnings:
        found = _SUSPECT.search(line)
        place = place_in(line, program.files)
        if found and place:
            return f"On {place}, the compiler warns: {found[1]}."
    return ""
