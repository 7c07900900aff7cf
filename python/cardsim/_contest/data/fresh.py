"""Check that fresh processes give the same inputs and answers as this one."""

from __future__ import annotations

import decimal
import faulthandler
import json
import os
import pickle
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from operator import methodcaller
from pathlib import Path
from typing import Any, NamedTuple

from cardsim._arguments import shown, some_of, thread_count
from cardsim._contest.model.cases import LARGE, Case
from cardsim._contest.model.problem import Model
from cardsim._errors import ProblemError
from cardsim._public import public_name
from cardsim._work import results

Call = Callable[[Model], str]

# Each process hashes strings differently. A set of two keeps its order in all once in 64 times.
_PROCESSES = 6
_LOAD_SECONDS = 10
_UNSTEADY = (
    "random numbers from Python or NumPy (use only the `random` that generate is given)",
    "the order of a set (use sorted)",
    "state that outlives a call, such as a list on the class, a `memo={}` or a cache over a global",
)
_UNCHECKED = (
    "no fresh process could load {}, so its cases were only made again in this one; "
    "define it at the top level, and make the problem after its last definition"
)


class _Claim(NamedTuple):
    """What a method gave here for a case, and the call that must give the same.

    Attributes:
        is_put_off: Whether the result is only the search's, as the call is slow to make here.
    """

    case: Case
    method: str
    call: Call
    result: str
    is_put_off: bool = False


def confirm(
    problem: Model,
    cases: Iterable[Case],
    remakes: Mapping[str, Call | None] | None = None,
    threads: int | None = None,
) -> list[str]:
    """Make and answer a setter's cases again. Return a note if no fresh process could.

    Args:
        remakes: For each generated input, the call that makes it again.

    Raises:
        ProblemError: On any difference.
    """
    kind = type(problem)
    if public_name(kind):
        return []
    making = []
    answering = []
    for case in cases:
        remake = (remakes or {}).get(case.input)
        if remake:
            # Probes put sets in order, so this process may make another input than the search did.
            # A large one is made here only if a fresh process disagrees.
            is_put_off = len(case.input) >= LARGE and not case.is_sample
            here = case.input if is_put_off else remake(problem)
            making.append(_Claim(case, "generate", remake, here, is_put_off))
        answering.append(_Claim(case, "answer", methodcaller("solve", case.input), case.answer))
    # A reference program gets a new process for each input, wherever it is called from.
    claims = making if problem._materials_().is_answered_by_program else making + answering
    stopped: list[str] = []
    fresh = _fresh_results(problem, claims, stopped, thread_count(threads))
    for claim in making + answering[::-1]:
        for result in fresh.get(claim) or [claim.call(problem)]:
            if result != claim.result and not (claim.is_put_off and result == claim.call(problem)):
                raise _difference(kind, claim, result, stopped)
    return [] if all(map(fresh.get, claims)) else [_UNCHECKED.format(kind.__name__)]


def _difference(kind: type, claim: _Claim, result: str, stopped: list[str]) -> ProblemError:
    causes = _UNSTEADY if claim.method == "generate" else _UNSTEADY[::-1]
    case = f"case {claim.case.name}" if claim.case.name else "an input"
    reason = (
        f"{kind.__name__}.{claim.method} gave {shown(claim.result)} for {case}, but "
        f"{shown(result)} when it was called afresh. The likely cause is {'; or '.join(causes)}. "
        "If you have edited its source or changed its globals since it was loaded, load it again"
    )
    if stopped:
        skipped = some_of([shown(each) for each in stopped])
        reason += f". The fresh process did not repeat {skipped}, which writes or starts something"
        reason += "; if that also sets up the rules, split it in two"
    return ProblemError(reason, claim.method, claim.case.input)


def _fresh_results(
    problem: Model, claims: Sequence[_Claim], stopped: list[str], threads: int
) -> dict[_Claim, list[str]]:
    """What each call gives in one or more processes. A call that cannot run there has none.

    `stopped` gains the setter's statements that were not run again.
    """
    from cardsim._contest.run.own_code import own_code
    from cardsim._contest.run.program import Program
    from cardsim._contest.run.runner import Limits

    code = claims and own_code(type(problem))
    if not code:
        return {}
    try:
        fields = pickle.dumps(problem._arguments())
    except Exception:  # A setter's fields may fail to be pickled in any way.
        return {}
    seconds = getattr(problem, "patience", _LOAD_SECONDS)
    limits = Limits(seconds=10**6, memory=2**14, output=2**30)
    settings = decimal.getcontext(), sys.getrecursionlimit()
    found: dict[_Claim, list[str]] = {claim: [] for claim in claims}

    salts = _PROCESSES if claims[0].method == "generate" else min(_PROCESSES, len(claims))

    def ask(salt: int, _stop: object) -> None:
        # Every process gets one call to generate, where a set's order mostly matters.
        batch = dict.fromkeys([claims[0], *claims[salt::_PROCESSES]])
        calls = [each.call for each in batch]
        request = pickle.dumps((code, sys.argv, sys.path, seconds, settings, fields, calls))
        lines = program.run(
            request.hex(), limits, {"PYTHONHASHSEED": str(salt)}
        ).output.splitlines()
        for claim, (reply, skipped) in zip(batch, map(json.loads, lines), strict=False):
            found[claim] += reply
            stopped[:] = skipped

    # The setter's folder joins the path later, or a file there could hide a standard module.
    home = str(Path(__file__).parents[3])
    script = f"import sys\nsys.path.append({home!r})\nimport {__name__}\n{__name__}.serve()\n"
    program = Program("check", words=[sys.executable, "-B"], script=script, in_place=True)
    with program.built(limits):
        tasks = (partial(ask, salt) for salt in range(salts))
        list(results(tasks, threads, on_error=[program.close]))
    return found


def serve() -> None:
    """Reply to one request, with a line of JSON for each call."""
    from cardsim._contest.run.materials.loader import Loader

    request = pickle.loads(bytes.fromhex(input()))
    code, sys.argv, sys.path, seconds, (arithmetic, depth), fields, calls = request
    output = os.dup(1)
    os.dup2(2, 1)
    loader = Loader(code.modules, code.kind)

    def load() -> Any:
        faulthandler.dump_traceback_later(seconds, exit=True)
        kind = loader.load(code.module)
        faulthandler.cancel_dump_traceback_later()
        decimal.setcontext(arithmetic)
        sys.setrecursionlimit(depth)
        return kind(**pickle.loads(fields))

    def reply(call: Call, problem: Model) -> None:
        try:
            result = [call(problem)]
        except Exception as error:
            # A statement that was left out may be the cause, and then this proves nothing.
            cause = error.__cause__
            is_lack = isinstance(cause, NameError | ImportError | OSError | None)
            is_whole = all(isinstance(each, NameError) for each in loader.errors)
            result = [repr(cause)] if is_whole and not is_lack else []
        with open(output, "w", closefd=False) as stream:
            print(json.dumps([result, loader.stopped]), file=stream)

    if sys.platform == "win32":
        for call in calls:
            reply(call, load())
    else:
        problem = load()
        for call in calls:
            if not os.fork():
                reply(call, problem)
                os._exit(0)
            if os.wait()[1]:
                break
    os._exit(0)  # The setter's atexit handlers must not run again.
