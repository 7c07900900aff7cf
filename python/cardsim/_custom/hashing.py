"""Finding out whether a generator follows the order of a set, which no one process can tell.

That order comes from the hashes of strings, which each process salts anew. So the generator is cut
from its source, as for an export, and run in a few processes with different salts.
"""

from __future__ import annotations

import ast
import os
import pickle
import subprocess
import sys
from contextlib import suppress
from weakref import WeakKeyDictionary

from cardsim._definition.base import ProblemBase
from cardsim._export import standalone

# Two items keep their order under all of them once in 32 times, and three once in some thousands.
_SALTS = range(1, 7)
_SETS = ("set", "frozenset", "hash", "keys")
_PROGRAM = """
import pickle, sys, types
path, module, source, kind, fields = pickle.load(sys.stdin.buffer)
sys.path[:], output, sys.stdout = path, sys.stdout.buffer, sys.stderr
import cardsim
names = vars(sys.modules.setdefault(module, types.ModuleType(module)))
exec("from __future__ import annotations\\n" + source, names)
problem, written = names[kind](**pickle.loads(fields)), 0
for seed, size in enumerate([0.0, 0.01, 0.1, 0.03] * 8 + [0.5, 1.0]):
    if written < 10**5:
        value = problem.generate(cardsim.Random(seed), size)
        written += output.write(problem.write(value).encode())
"""
_known = WeakKeyDictionary[type, bool]()


def depends_on_hashing(problem: ProblemBase, patience: float) -> bool:
    """False also where that cannot be tried, as for a class with no source."""
    kind = type(problem)
    if kind not in _known:
        differs = False
        with suppress(Exception):  # A setter's fields may fail to be pickled in any way.
            differs = _may_use_sets(problem) and _differs(problem, patience)
        _known[kind] = differs
    return _known[kind]


def _may_use_sets(problem: ProblemBase) -> bool:
    parts = standalone.excerpts(type(problem), ["generate", "write"]).values()
    nodes = (node for each in parts for node in ast.walk(ast.parse(each.text)))
    holds_set = any(isinstance(value, set | frozenset) for value in problem._game().values())
    return holds_set or any(
        isinstance(node, ast.Set | ast.SetComp)
        or getattr(node, "id", getattr(node, "attr", "")) in _SETS
        for node in nodes
    )


def _differs(problem: ProblemBase, patience: float) -> bool:
    kind = type(problem)
    fields = {n: v for n, v in problem._game().items() if v is not getattr(kind, n, None)}
    source = standalone.whole_class(kind, repr(fields))
    given = pickle.dumps({"name": problem.name, "solution": problem.solution, **fields})
    request = pickle.dumps((sys.path, kind.__module__, source, kind.__name__, given))
    outputs = (
        subprocess.run(
            [sys.executable, "-B", "-c", _PROGRAM],
            input=request,
            capture_output=True,
            env={**os.environ, "PYTHONHASHSEED": str(salt)},
            timeout=patience,
            check=True,
        ).stdout
        for salt in _SALTS
    )
    first = next(outputs)
    return any(other != first for other in outputs)
