"""Turn a source file into a command."""

from __future__ import annotations

import re
import shutil
import sys
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from cardsim._judging.runner import Limits, ProgramRunner
from cardsim._judging.status import Status

_COMPILER_LIMITS = Limits(seconds=120, memory=4096)
_JVM_OWN_MEMORY = 128
_JAVA_COMMENT_OR_LITERAL = r"""(?s)//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'"""


class CompileError(Exception):
    """Holds the compiler's own message."""


@dataclass(frozen=True)
class Program:
    """A command, and the mebibytes that its runtime may use beyond the memory limit."""

    command: Sequence[str]
    extra_memory: int = 0


@dataclass(frozen=True)
class Build:
    """A source file to be compiled into `folder`."""

    source: Path
    folder: Path
    flags: Sequence[str]
    memory_limit: int

    def compile(self, *command: str | Path) -> None:
        with closing(ProgramRunner(list(map(str, command)), self.folder)) as runner:
            run = runner.run("", _COMPILER_LIMITS)
        if run.status is not Status.AC:
            said = (run.errors + run.output.decode(errors="replace")).rstrip()
            raise CompileError(said or f"{command[0]}: {run.message}")

    def tool(self, *names: str) -> str:
        for name in names:
            if found := shutil.which(name):
                return found
        raise FileNotFoundError(f"{self.source.name} needs {' or '.join(names)} on the PATH")

    def native(self, *command: str | Path) -> Program:
        # Windows needs the suffix, and other systems do not mind it.
        executable = str(self.folder / "solution.exe")
        self.compile(*command, "-o", executable)
        return Program([executable])


def _c(build: Build) -> Program:
    compiler = build.tool("gcc", "clang", "cc")
    return build.native(compiler, "-O2", "-DONLINE_JUDGE", build.source, *build.flags, "-lm")


def _cpp(build: Build) -> Program:
    compiler = build.tool("g++", "clang++", "c++")
    defaults = ("-O2", "-std=gnu++17", "-DONLINE_JUDGE")
    return build.native(compiler, *defaults, build.source, *build.flags)


def _rust(build: Build) -> Program:
    # rustc refuses a second edition, and a crate named after a file such as "my try.rs".
    chosen = any(flag.startswith("--edition") for flag in build.flags)
    defaults = ["-Copt-level=2", "--crate-name=solution", *([] if chosen else ["--edition=2021"])]
    return build.native(build.tool("rustc"), *defaults, build.source, *build.flags)


def _python(build: Build) -> Program:
    check = "import py_compile, sys; sys.exit(not py_compile.compile(*sys.argv[1:]))"
    build.compile(
        sys.executable, "-IS", "-Xutf8", "-c", check, build.source, build.folder / "check.pyc"
    )
    return Program([sys.executable, str(build.source)])


def _java(build: Build) -> Program:
    # javac wants a file named after its public class, so it gets a copy.
    code = build.source.read_bytes().decode("utf-8-sig", errors="replace")
    name = _public_class(code) or "Main"
    copy, classes = build.folder / f"{name}.java", build.folder / "classes"
    copy.write_bytes(code.encode())
    classes.mkdir()
    try:
        build.compile(build.tool("javac"), "-encoding", "UTF-8", "-d", classes, *build.flags, copy)
    except CompileError as error:
        raise CompileError(str(error).replace(str(copy), str(build.source))) from None
    # A class file holds each method's name after two bytes of length.
    mains = [path for path in classes.rglob("*.class") if b"\0\4main" in path.read_bytes()]
    if not mains:
        raise CompileError(f"{build.source}: no class has a main method")
    main = min(mains, key=lambda path: (path.stem != name, path))
    options = [f"-Xmx{build.memory_limit}m", "-Xss64m", "-XX:+UseSerialGC", "-XX:-UsePerfData"]
    entry = ".".join(main.relative_to(classes).with_suffix("").parts)
    command = [build.tool("java"), *options, "-DONLINE_JUDGE=true", "-cp", str(classes), entry]
    return Program(command, _JVM_OWN_MEMORY)


def _public_class(code: str) -> str | None:
    outline, bodies = re.sub(_JAVA_COMMENT_OR_LITERAL, " ", code), 1
    while bodies:
        outline, bodies = re.subn(r"\{[^{}]*\}", ";", outline)
    found = re.search(r"\bpublic\s[^;]*?\b(?:class|enum|interface|record)\s+([\w$]+)", outline)
    return found[1] if found else None


LANGUAGES: dict[str, Callable[[Build], Program]] = {
    ".c": _c,
    ".cc": _cpp,
    ".cpp": _cpp,
    ".cxx": _cpp,
    ".C": _cpp,
    ".CPP": _cpp,
    ".java": _java,
    ".py": _python,
    ".rs": _rust,
}
