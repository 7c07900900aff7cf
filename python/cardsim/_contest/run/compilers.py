"""Find a compiler on this machine, or say what to install."""

from __future__ import annotations

import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path

from cardsim._arguments import split_words

C_COMPILERS = ("gcc", "clang", "cc")
CPP_COMPILERS = ("g++", "clang++", "c++")
# The variable in which a user may name another, as for make.
_CHOICES = {"gcc": "CC", "g++": "CXX"}
_GCC = (
    "MinGW-w64 from winlibs.com, and add its bin folder to the PATH",
    "Apple's compiler with: xcode-select --install",
    "it, as with: sudo apt install g++",
)
# What to install on Windows, on macOS, and elsewhere.
_TO_INSTALL = {
    "gcc": _GCC,
    "g++": _GCC,
    "go": ("Go from go.dev",) * 2 + ("Go, as with: sudo apt install golang-go",),
    "javac": ("a JDK from adoptium.net",) * 2 + ("a JDK, as with: sudo apt install default-jdk",),
    "node": ("Node.js from nodejs.org",) * 2 + ("Node.js, as with: sudo apt install nodejs",),
    "fpc": ("it from freepascal.org",) * 2 + ("it, as with: sudo apt install fp-compiler",),
    "rustc": ("Rust from rustup.rs",) * 3,
}


def compiler(source: str, *names: str) -> list[str]:
    """The command that the user chose for a source, or else the first of `names` on the PATH."""
    variable = _CHOICES.get(names[0], "")
    chosen = _chosen(variable)
    for name in chosen[:1] or names:
        found = shutil.which(name)
        if found:
            return [os.path.abspath(found), *chosen[1:]]
    if chosen:
        raise FileNotFoundError(
            f"{variable} is set to {os.environ[variable]}, and there is no such program"
        )
    choice = variable and f"; or set {variable} to the path of one that you have"
    raise FileNotFoundError(
        f"{source} needs {' or '.join(names)} on the PATH. {way_to(names[0])}{choice}"
    )


def _chosen(variable: str) -> list[str]:
    # It may be a path with spaces in it, or a command such as "ccache g++".
    chosen = os.environ.get(variable, "").strip()
    with suppress(ValueError):  # A quote is not closed.
        return [chosen] if shutil.which(chosen) else split_words(chosen)
    return [chosen]


def path_for_chosen() -> dict[str, str]:
    """A PATH with the chosen compilers' folders, where Windows must look for their libraries."""
    if sys.platform != "win32":
        return {}
    words = [word for variable in _CHOICES.values() for word in _chosen(variable)[:1]]
    folders = [os.path.dirname(os.path.abspath(each)) for each in words if os.path.dirname(each)]
    path = os.pathsep.join([*folders, os.environ.get("PATH", "")])
    return {"PATH": path} if folders else {}


def way_to(name: str) -> str:
    """How to get a compiler on this system."""
    ways = _TO_INSTALL["javac" if name == "java" else name]
    return f"Install {ways[{'win32': 0, 'darwin': 1}.get(sys.platform, 2)]}"


def reachable(path: Path) -> Path:
    """A name by which GCC can open a file or a folder.

    On Windows it sees only the letters of the system's code page, so any other name must give way
    to its short form.
    """
    if sys.platform == "win32":
        import ctypes

        short = ctypes.create_unicode_buffer(2**15)
        ctypes.windll.kernel32.GetShortPathNameW(str(path), short, len(short))
        for name in filter(None, (str(path), short.value)):
            if name.encode("mbcs", "replace").decode("mbcs") == name:
                return Path(name)
        raise OSError(f"the compiler cannot open {path}; give it and its folders names in English")
    return path
