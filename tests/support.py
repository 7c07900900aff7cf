"""Small helpers that several test files share."""

import ctypes
import importlib
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import pytest

import cardsim

ROOT = Path(__file__).parent.parent
posix = pytest.mark.skipif(os.name != "posix", reason="needs the files, signals or shell of POSIX")
linux = pytest.mark.skipif(sys.platform != "linux", reason="looks at processes through /proc")
WINE = os.name == "nt" and hasattr(ctypes.windll.ntdll, "wine_get_version")
metered = pytest.mark.skipif(WINE, reason="wine reports no CPU time or memory")


def require(condition, reason):
    """Skip for want of an outside program, except in CI, which installs them all."""
    if not condition:
        if os.environ.get("CARDSIM_NO_SKIPS"):
            pytest.fail(reason)
        pytest.skip(reason)


def cardsim_command(*arguments, stdin=b"", cwd=None):
    """Run the command line, and return its exit status, output and errors."""
    done = subprocess.run(
        [sys.executable, "-m", "cardsim", *map(str, arguments)],
        input=stdin.encode() if isinstance(stdin, str) else stdin,
        capture_output=True,
        cwd=cwd,
        check=False,
    )
    errors = done.stderr.decode()
    assert "Traceback" not in errors
    return done.returncode, done.stdout.decode(), errors


def folder(path, files):
    """Write texts or bytes under their names, and return the folder."""
    for name, content in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def tree(path):
    """The bytes of every file under a folder, by its name."""
    files = (each for each in path.rglob("*") if each.is_file())
    return {each.relative_to(path).as_posix(): each.read_bytes() for each in files}


@cache
def suite_of_seed(name, seed):
    """A built-in problem's suite, which is generated once for all the tests of a process."""
    return cardsim.problem(name).suite(seed)


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@contextmanager
def imported(file):
    """A module imported from its folder. It and the modules beside it are forgotten afterwards."""
    sys.path.insert(0, str(file.parent))
    importlib.invalidate_caches()
    try:
        yield importlib.import_module(file.stem)
    finally:
        for name, module in list(sys.modules.items()):
            names = getattr(module, "__dict__", {})
            places = [names.get("__file__"), *names.get("__path__", ())]
            if any(str(place).startswith(str(file.parent)) for place in places):
                del sys.modules[name]
        sys.path.remove(str(file.parent))


def run_alone(program, text, *arguments):
    """The exit status and the output of a program in a Python that has no packages."""
    command = [sys.executable, "-I", "-S", program, *arguments]
    done = subprocess.run(command, input=text.encode(), capture_output=True, check=False)
    assert b"Traceback" not in done.stderr
    return done.returncode, done.stdout.decode().replace("\r\n", "\n")


def one_case_each(problem, texts):
    """A suite with a case for each subtask: the first of the texts that fits, or a new one."""
    cases = []
    for subtask in problem.subtasks:
        narrowed = problem._within_(subtask)
        fitting = (text for text in texts if narrowed._accepts_(text.encode()))
        text = next(fitting, None) or narrowed._generator_().stress_input(0, 0)
        cases.append(cardsim.Case(subtask.name, text, problem.solve(text), subtask.name, ""))
    return cardsim.Suite(problem, tuple(cases))


def mismatch(problem, engine, **options):
    with pytest.raises(cardsim.EngineMismatch) as caught:
        problem.check_engine(engine, **options)
    return caught.value
