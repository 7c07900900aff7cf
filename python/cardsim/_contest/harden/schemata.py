"""Mutant schemata: one C or C++ source that holds every mutant, and is compiled only once.

Each change has a switch, and a run turns some switches on through its environment. With two
changes, ``hp <= 0`` becomes ``(on[4] ? (hp < 0) : on[5] ? (hp >= 0) : (hp <= 0))``.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from cardsim._contest.harden.mutation import Mutation, Role

_VARIABLE = "CARDSIM_SWITCHES"
_PRELUDE = """\
#include <stdlib.h>
static long cardsim_on[%d];
__attribute__((constructor(101))) static void cardsim_set_switches(void) {
    char *rest = getenv("%s");
    while (rest && *rest) {
        long index = strtol(rest, &rest, 10);
        cardsim_on[index] = strtol(rest, &rest, 10);
    }
}
"""


class _Wrapper(NamedTuple):
    """Text to put around a part of the source, on behalf of some mutations."""

    start: int
    end: int
    before: str
    after: str
    mutations: Sequence[Mutation]


class Schemata:
    """The `code` of a source with a switch for each of its `mutations`."""

    def __init__(self, source: bytes, mutations: Sequence[Mutation]) -> None:
        self._switches = {_switch(each): index for index, each in enumerate(mutations)}
        self._first_lines: list[int] = []
        self._owners: list[Sequence[Mutation]] = []
        code = bytearray((_PRELUDE % (len(mutations) + 1, _VARIABLE)).encode())
        done = 0
        for place, text, owners in _insertions(list(self._wrappers(mutations))):
            code += source[done:place]
            done = place
            if owners:  # On a line of its own, so that the compiler's errors tell whose they are.
                code += b"\n"
                self._first_lines.append(code.count(b"\n") + 1)
                self._owners.append(owners)
            code += text.encode(errors="surrogateescape")
        self.code = bytes(code + source[done:])

    def variables(self, mutations: Iterable[Mutation]) -> dict[str, str]:
        """The environment that turns these on. A loop's switch holds its number of passes."""
        settings = (f"{self._switches[_switch(each)]} {each.passes or 1}" for each in mutations)
        return {_VARIABLE: " ".join(settings)}

    def blamed(self, file: str, message: str, reach: int) -> set[Mutation]:
        """The mutations within `reach` places of where a compiler finds fault with `code`."""
        place = rf"{re.escape(file)}:([0-9]+):[0-9]+:"
        # An error in a template or a constant is reported elsewhere, with a note on its cause.
        lines = re.findall(rf"{place} +(?:error|required from here|.*cardsim_on)", message)
        blamed: set[Mutation] = set()
        for line in lines or re.findall(place, message):
            after = bisect_right(self._first_lines, int(line))
            blamed.update(*self._owners[max(0, after - 1 - reach) : after + reach])
        return blamed

    def _wrappers(self, mutations: Sequence[Mutation]) -> Iterator[_Wrapper]:
        places = defaultdict(list)
        for each in mutations:
            if each.role is not Role.LOOP:
                places[each.start, each.end].append(each)
                continue
            on = self._on(each)
            check = f"{{ if ({on} && ++cardsim_passes > {on}) break; "
            yield _Wrapper(each.start, each.loop_end, "{ long cardsim_passes = 0; ", "}", [each])
            yield _Wrapper(each.end, each.loop_end, check, "}", [each])
        for (start, end), here in places.items():
            if here[0].role is Role.STATEMENT:
                choices = "".join(f"if ({self._on(m)}) {{ {m.text} }} else " for m in here)
                yield _Wrapper(start, end, f"{{ {choices}{{ ", "} }", here)
            else:
                # A stream or a pointer has no type in common with 1, but its truth has.
                truth = "!!" if any(each.role is Role.CONDITION for each in here) else ""
                choices = "".join(f"{self._on(m)} ? {truth}({m.text}) : " for m in here)
                yield _Wrapper(start, end, f"({choices}{truth}(", "))", here)

    def _on(self, mutation: Mutation) -> str:
        return f"cardsim_on[{self._switches[_switch(mutation)]}]"


def _switch(mutation: Mutation) -> Mutation:
    return replace(mutation, passes=0)


def _insertions(wrappers: list[_Wrapper]) -> list[tuple[int, str, Sequence[Mutation]]]:
    """Each wrapper's two ends in the order of the source, with outer ones outside inner ones."""
    wrappers.sort(key=lambda each: (each.start, -each.end))
    closings = [(each.end, each.after, ()) for each in reversed(wrappers)]
    openings = [(each.start, each.before, each.mutations) for each in wrappers]
    return sorted([*closings, *openings], key=lambda insertion: insertion[0])
