"""Finding out whether a setter's method follows the order of a set, which no one process can tell.

That order comes from the hashes of strings, which each process salts anew. So the class is cut
from its source, as for an export, and run in a few processes with different salts. They run in an
empty folder, and only if the code that the class needs has nothing to do with files.
"""

from __future__ import annotations

import ast
import os
import pickle
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from cardsim._contest.export import standalone
from cardsim._contest.problem import Problem

if TYPE_CHECKING:
    from cardsim._contest.custom.problem import CustomProblem

# Two items keep their order under all of them once in 32 times, and three once in some thousands.
_SALTS = range(1, 7)
# Set in those processes, in case a module that they import makes a suite.
_INSIDE = "CARDSIM_TRIES_A_SALT"
_SETS = ("set", "frozenset", "hash", "keys")
_PROGRAM = """
import hashlib, pickle, sys, types
path, module, source, kind, fields, methods = pickle.loads(bytes.fromhex(input()))
sys.path[:], output, sys.stdout = path, sys.stdout, sys.stderr
from cardsim._core import Random
names = vars(sys.modules.setdefault(module, types.ModuleType(module)))
exec("from __future__ import annotations\\n" + source, names)
problem, texts = names[kind](**pickle.loads(fields)), []
for seed, size in enumerate([0.0, 0.01, 0.1, 0.03] * 8 + [0.5, 1.0]):
    if sum(map(len, texts)) < 10**5:
        texts.append(problem.write(problem.generate(Random(seed), size)))
answers = [problem.solve(text) for text in texts if "answer" in methods]
print(*(hashlib.sha256(ascii(each).encode()).hexdigest() for each in (texts, answers)), file=output)
"""

_known = WeakKeyDictionary[type, str]()


def follows_a_set(problem: CustomProblem) -> str:
    """The first of "generate" and "answer" that does. Empty also for a class with no source."""
    kind = type(problem)
    if kind not in _known and _INSIDE not in os.environ:
        found, is_unique = "", problem._has_("answer") and not problem._checker_
        methods = ["generate", "answer"][: 1 + is_unique]
        with suppress(Exception):  # A setter's fields may fail to be pickled in any way.
            found = (
                _differing(problem, methods, problem.patience)
                if _has_sets(problem, methods)
                else ""
            )
        _known[kind] = found
    return _known.get(kind, "")


def _has_sets(problem: Problem, methods: Sequence[str]) -> bool:
    parts = standalone.slices(type(problem), [*methods, "write"]).values()
    if any(each.reaches_outside for each in parts):
        return False
    nodes = (node for each in parts for node in ast.walk(ast.parse(each.text)))
    holds_set = any(isinstance(value, set | frozenset) for value in problem._game_().values())
    return holds_set or any(
        isinstance(node, ast.Set | ast.SetComp)
        or getattr(node, "id", getattr(node, "attr", "")) in _SETS
        for node in nodes
    )


def _differing(problem: Problem, methods: Sequence[str], patience: float) -> str:
    from cardsim._contest.judge.referee import Referee
    from cardsim._contest.run.program import Program
    from cardsim._contest.run.runner import Limits, Status

    kind = type(problem)
    fields = {n: v for n, v in problem._game_().items() if v is not getattr(kind, n, None)}
    source = standalone.whole_class(kind, repr(fields))
    given = pickle.dumps({"name": problem.name, "solution": "unused", **fields})
    path, limits = [*map(os.path.abspath, sys.path)], Limits(patience, 4096)
    request = pickle.dumps((path, kind.__module__, source, kind.__name__, given, methods)).hex()

    def digests(salt: int) -> list[bytes]:
        run = program.run(request, limits, {"PYTHONHASHSEED": str(salt), _INSIDE: "1"})
        return run.output.split() if run.status is Status.AC else []

    with Program("salted", words=[sys.executable, "-Bc", _PROGRAM]).built(limits) as program:
        found = list(Referee.of(problem).each(digests, _SALTS, program))
    return next(
        (name for name, *each in zip(methods, *found, strict=False) if len({*each}) > 1), ""
    )
