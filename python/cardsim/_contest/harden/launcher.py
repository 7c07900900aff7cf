"""Run a Python mutant as if it were the original. This is a script, which runs without cardsim.

Given a mutant, it runs that. Otherwise it is a supervisor that forks itself for each run, which
takes a fraction of the time that a new interpreter needs to start and to import.
"""

from __future__ import annotations

import atexit
import os
import re
import signal
import site
import sys
from contextlib import suppress
from functools import cache, lru_cache, partial
from types import CodeType
from typing import TYPE_CHECKING, NoReturn

if TYPE_CHECKING or __package__:
    from cardsim._contest.run import start, supervisor
else:
    sys.path.append(os.path.join(os.path.dirname(os.path.dirname(__file__)), "run"))
    import start
    import supervisor

    del sys.path[-1], sys.modules["start"], sys.modules["supervisor"]

VARIABLE = "CARDSIM_MUTANT"


@lru_cache(maxsize=64)
def compiled(mutant: str) -> CodeType:
    with open(mutant, encoding="utf-8") as file:  # Whatever the original declared.
        return compile(file.read(), mutant, "exec", dont_inherit=True)


@cache
def import_ahead(original: str) -> None:
    """Import the installed modules that a solution names, so that every fork has them."""
    with open(original, errors="replace") as file:
        lines = re.findall(r"(?m)^(?:from|import) +([\w., ]+?)(?: import\b| as\b|;|$)", file.read())
    for name in re.findall(r"[\w.]+", " ".join(lines)):
        with suppress(Exception):  # The run will meet the same error, and report it.
            __import__(name)


def run_in_fork(code: CodeType, original: str, streams: list[int]) -> NoReturn:
    """Start and end as a new interpreter would, and never return to the supervisor's code."""
    status = 1
    try:
        os.setpgid(0, 0)
        signal.set_wakeup_fd(-1)
        for number, stream in enumerate(streams):
            os.dup2(stream, number)
        stream_at = partial(open, encoding="utf-8", closefd=False)
        sys.stdin = stream_at(0)
        sys.stdout = stream_at(1, "w")
        try:
            start.run(code, original)
        except SystemExit as ending:
            if ending.code:
                raise
        threading = sys.modules.get("threading")
        if threading:
            threading._shutdown()
        atexit._run_exitfuncs()
        vars(sys.modules["__main__"]).clear()  # This closes the files that were left open.
        if not sys.stdout.closed:
            sys.stdout.flush()
        status = 0
    finally:
        os._exit(status)


def supervise() -> None:
    class Forking(supervisor.System):
        def spawn(self, command: list[str], streams: list[int], environment: dict[str, str]) -> int:
            original = command[-1]
            import_ahead(original)
            code = compiled(environment[VARIABLE])
            return os.fork() or run_in_fork(code, original, streams)

    site.main()  # A supervisor starts without installed packages, and without exit().
    supervisor.main(Forking())


if __name__ == "__main__":
    sys.dont_write_bytecode = True
    if VARIABLE in os.environ:
        del sys.path[0]
        start.run(compiled(os.environ[VARIABLE]), sys.argv[1])
    else:
        import warnings

        warnings.simplefilter("ignore")  # The compiler's would reach the user's terminal.
        supervise()
