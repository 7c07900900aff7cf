"""Start a Python program, with its own modules compiled from their source.

Python trusts bytecode whose source has the same size and second, so a quick edit would go unseen.
This runs as a script, without cardsim.
"""

import os
import sys
from importlib.machinery import SourceFileLoader
from types import CodeType, ModuleType

_INSTALLED = tuple(
    os.path.join(folder, "")
    for folder in (os.path.dirname(os.__file__), os.path.abspath(f"{__file__}/../../.."))
)
_PACKAGES = {"site-packages", "dist-packages"}


def is_installed(file: str) -> bool:
    """Whether a file belongs to Python, to a package or to cardsim, and so is not the user's."""
    return file.startswith(_INSTALLED) or not _PACKAGES.isdisjoint(file.split(os.sep))


def ignore_own_bytecode() -> None:
    """From now on, neither read nor write bytecode for the user's own modules."""
    usual = SourceFileLoader.path_stats

    def path_stats(loader: SourceFileLoader, path: str) -> object:
        if is_installed(path):
            return usual(loader, path)
        raise OSError  # That is how a loader says that it keeps no bytecode.

    type.__setattr__(SourceFileLoader, "path_stats", path_stats)


def run(code: CodeType, file: str, *arguments: str) -> None:
    """Run compiled code as Python runs the script `file`."""
    main = ModuleType("__main__")
    main.__file__ = file
    sys.modules["__main__"] = main
    sys.argv = [file, *arguments]
    sys.path.insert(0, os.path.dirname(os.path.realpath(file)))
    exec(code, vars(main))


def _report(kind: type[BaseException], error: BaseException, frames: object) -> None:
    """Print a traceback without this file's frames."""
    own = error.__traceback__
    while own and own.tb_frame.f_code.co_filename == __file__:
        own = own.tb_next
    sys.__excepthook__(kind, error.with_traceback(own), own)


if __name__ == "__main__":
    # The source may be a copy, and still imports what is beside the original.
    _, source, sys.path[0], *arguments = sys.argv
    sys.excepthook = _report
    ignore_own_bytecode()
    with open(source, "rb") as stream:
        compiled = compile(stream.read(), source, "exec")
    run(compiled, source, *arguments)
