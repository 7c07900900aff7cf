"""Small helpers that several test files share."""

import ctypes
import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
posix = pytest.mark.skipif(os.name != "posix", reason="needs the files, signals or shell of POSIX")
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
