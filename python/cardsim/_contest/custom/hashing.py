"""Finding out whether a setter's method follows the order of a set, which no one process can tell.

That order comes from the hashes of strings, which each process salts anew. So the class is cut
from its source, as for an export, and run in a few processes with different salts.
"""

from __future__ import annotations

import ast
import os
import pickle
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from subprocess import DEVNULL
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from cardsim._arguments import thread_count
from cardsim._contest.export import standalone
from cardsim._contest.problem import Problem
from cardsim._work import results

if TYPE_CHECKING:
    from cardsim._contest.custom.problem import CustomProblem

# Two items keep their order under all of them once in 32 times, and three once in some thousands.
_SALTS = range(1, 7)
_SETS = ("set", "frozenset", "hash", "keys")
_PROGRAM = """
import hashlib, pickle, sys, types
path, module, file, source, kind, fields, methods = pickle.load(sys.stdin.buffer)
sys.path[:], output, sys.stdout = path, sys.stdout, sys.stderr
from cardsim._core import Random
names = vars(sys.modules.setdefault(module, types.ModuleType(module)))
names["__file__"] = file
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
    if kind not in _known:
        found, is_unique = "", problem._has_("answer") and not problem._has_("check")
        methods = ["generate", "answer"][: 1 + is_unique]
        with suppress(Exception):  # A setter's fields may fail to be pickled in any way.
            found = (
                _differing(problem, methods, problem.patience)
                if _has_sets(problem, methods)
                else ""
            )
        _known[kind] = found
    return _known[kind]


def _has_sets(problem: Problem, methods: Sequence[str]) -> bool:
    parts = standalone.slices(type(problem), [*methods, "write"], keeps_doubtful=True).values()
    nodes = (node for each in parts for node in ast.walk(ast.parse(each.text)))
    holds_set = any(isinstance(value, set | frozenset) for value in problem._game_().values())
    return holds_set or any(
        isinstance(node, ast.Set | ast.SetComp)
        or getattr(node, "id", getattr(node, "attr", "")) in _SETS
        for node in nodes
    )


def _differing(problem: Problem, methods: Sequence[str], patience: float) -> str:
    kind = type(problem)
    fields = {n: v for n, v in problem._game_().items() if v is not getattr(kind, n, None)}
    source = standalone.whole_class(kind, repr(fields))
    given = pickle.dumps({"name": problem.name, "solution": problem.solution, **fields})
    file = getattr(sys.modules.get(kind.__module__), "__file__", "")
    request = pickle.dumps((sys.path, kind.__module__, file, source, kind.__name__, given, methods))

    def digests(salt: int, _stop: object) -> list[bytes]:
        command, salted = [sys.executable, "-Bc", _PROGRAM], {"PYTHONHASHSEED": str(salt)}
        return subprocess.check_output(
            command, input=request, stderr=DEVNULL, env=os.environ | salted, timeout=patience
        ).split()

    found = results((partial(digests, salt) for salt in _SALTS), thread_count(None))
    return next(
        (name for name, *each in zip(methods, *found, strict=False) if len({*each}) > 1), ""
    )
