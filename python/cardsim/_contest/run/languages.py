"""Turn source files into a command."""

from __future__ import annotations

import errno
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from cardsim._arguments import as_command, option
from cardsim._contest.run import start
from cardsim._contest.run.compilers import C_COMPILERS, CPP_COMPILERS, compiler, reachable, way_to
from cardsim._contest.run.parts import included_by
from cardsim._contest.run.runner import MIB, Limits, Runner, Status, temporary_fault, with_originals
from cardsim._contest.run.sources import (
    COMMENT_OR_LITERAL,
    HEADERS,
    encoding_advice,
    is_wide,
    portable_source,
    read_code,
)
from cardsim._source import StrPath

_COMPILER_LIMITS = Limits(seconds=120, memory=4096)
# In a Windows executable: where its header's place stands, and the stack's size in that header. A
# 32-bit program may not start with more than the most.
_PE_HEADER_AT = 0x3C
_PE_STACK_AT = 96
_PE_MOST_MIB = 520
_MACOS_MOST_MIB = 512
# Running a file is stricter about its encoding than compiling its bytes is.
_PYTHON_CHECK = """
import sys
sys.tracebacklimit = 0
code = open(sys.argv[1], "rb").read()
if not code.isascii():
    import tokenize
    tokenize.open(sys.argv[1]).read()
compile(code, sys.argv[1], "exec")
"""
# Judges that run JavaScript without Node give it these three functions.
_NODE_PRELUDE = """
let lines, next = 0;
globalThis.readline = () => (lines ??= require("fs").readFileSync(0, "utf8").split("\\n"))[next++];
globalThis.print = console.log;
globalThis.printErr = console.error;
"""
# A compiler indents the code that it quotes, and its driver only says that the linker failed.
_ERROR = re.compile(
    r"(?im)^(?!\s|collect2|clang\S*: error: linker).*?(?:\.go:[\d:]+ |(?=undefined reference"
    r"|multiple definition|\b(?:\w*error|fatal)(?:\[\w+\])?: ))(.+)"
)
_PLACE = re.compile(r'([^/\\"\n]+\.[\w+]+)(?::|\(|", line )(\d+)')
_PLAIN_LINE = re.compile(r"(?im)^(?![\s#]|.*(?:warning:|note:|:$))(.+)")
_ENCODING_ERROR = re.compile(
    r"(?i)utf-?8|unicode|encoding|stray .\\|(illegal|invalid|extended) char|invalid or unexpected"
)


class CompileError(Exception):
    """Holds the compiler's own message, and then the `advice`, if there is any."""

    def __init__(self, said: str, advice: str = "") -> None:
        super().__init__(f"{said}\n{advice}" if advice else said)
        self.advice = advice


def python_2_advice() -> str:
    return f"This looks like Python 2. Give its command, as in: {as_command('python2', 'my.py')}"


def located_error(said: str) -> str:
    """A compiler's first real message, after its line and file if it names them."""
    found = _ERROR.search(said)
    error = first_error(said)
    # Python and Node name the place first, and Rust on the next line.
    before = said[: found.start()] if found and re.match(r"\w+Error:", error) else ""
    after = re.match(r"\n *--> .*", said[found.end() :]) if found else None
    place = _PLACE.search(before + "".join(each[0] for each in (found, after) if each))
    if found and "/include/" in found[0]:
        # A library's template has failed. The mistake is where the program uses it.
        use = re.search(r"(?m)^(?!.*/include/).*(?:required from|requested) here", said)
        place = _PLACE.search(use[0]) if use else place
    return f"line {place[2]} of {place[1]}: {error}" if place else error


def first_error(said: str) -> str:
    """A compiler's first real message, in one short line."""
    found = _ERROR.search(said) or _PLAIN_LINE.search(said)
    return (found[1] if found else said.partition("\n")[0]).strip()[:200]


@dataclass(frozen=True)
class Build:
    """A source file to be compiled into `folder`, with the `others` of the same program.

    Attributes:
        private: Whether to hide the current folder, where javac and fpc look for sources.
        originals: What each copy was made from.
        python: As in `Limits`.
        warnings: Gains the lines that a compiler prints when it succeeds.
    """

    source: Path
    folder: Path
    flags: Sequence[str]
    memory_limit: int
    others: Sequence[Path] = ()
    private: bool = False
    originals: dict[Path, Path] = field(default_factory=dict)
    python: StrPath | None = None
    warnings: list[str] = field(default_factory=list)

    def compile(self, *command: str | Path) -> None:
        words = list(map(str, command))
        with closing(Runner(words, self.folder, private=self.private)) as runner:
            run = runner.run("", _COMPILER_LIMITS)
        said = with_originals((run.errors + run.text).rstrip(), self.originals)
        if run.status is not Status.AC:
            if run.machine_fault:
                raise run.machine_fault
            raise CompileError(said or f"{words[0]}: {run.message}")
        self.warnings.extend(said.splitlines())

    def tool(self, *names: str) -> list[str]:
        return compiler(self.source.name, *names)

    def native(self, *command: str | Path) -> list[str]:
        self.compile(*command, "-o", self.executable)
        return self.linked()

    def linked(self) -> list[str]:
        """Give the executable as much stack as the memory limit, and return its command."""
        # On Windows only its header sets that, and each linker has another flag for it.
        if sys.platform == "win32":
            with open(self.executable, "r+b") as file:
                file.seek(_PE_HEADER_AT)
                file.seek(int.from_bytes(file.read(4), "little") + _PE_STACK_AT)
                file.write((min(self.memory_limit + 8, _PE_MOST_MIB) * MIB).to_bytes(4, "little"))
        return [self.executable]

    @property
    def executable(self) -> str:
        # Windows needs the suffix, and other systems do not mind it.
        return str(self.folder / "solution.exe")

    def copy(self, original: Path, name: str | Path) -> Path:
        """Put a source in the folder, as UTF-8."""
        copy = self.folder / "sources" / name
        copy.parent.mkdir(parents=True, exist_ok=True)
        # Python heeds a source's own word on its encoding. The compilers are told UTF-8.
        is_python = copy.suffix == ".py"
        copy.write_bytes(portable_source(original) if is_python else read_code(original).encode())
        self.originals[copy] = original
        return copy

    def main_source(self) -> Path:
        """The file to give a compiler that finds the others by itself."""
        return self.readable()[0]

    def readable(self) -> list[Path]:
        """The main source and the others: themselves, or copies if a tool would refuse one."""
        paths = [self.source, *self.others]
        main = self.source.with_suffix(self.source.suffix.lower())
        if main.name == self.source.name and not any(map(is_wide, paths)):
            return paths
        root = os.path.commonpath([path.parent for path in paths])
        names = (path.relative_to(root) for path in (main, *self.others))
        return list(map(self.copy, paths, names))


def _linking(memory_limit: int) -> list[str]:
    """The flags with which a C compiler links a program on this system."""
    # Windows would take the first libstdc++-6.dll on the PATH, which may be another compiler's.
    # macOS lets only the linker raise the stack.
    stack = min(memory_limit + 8, _MACOS_MOST_MIB) * MIB
    return {"win32": ["-static"], "darwin": [f"-Wl,-stack_size,{stack:#x}"]}.get(sys.platform, [])


def _c_family(build: Build, kind: str, *command: str) -> list[str]:
    main, *others = build.readable()
    names = {Path(name).name for path in (main, *others) for name in included_by(path)}
    units = [p for p in others if p.suffix.lower() not in HEADERS and p.name not in names]
    folders = dict.fromkeys(f"-iquote{reachable(p.parent)}" for p in (main, *others, build.source))
    sources = {reachable(path): path for path in (main, *units)}
    build.originals.update({name: path for name, path in sources.items() if name != path})
    options = ("-O2", "-DONLINE_JUDGE", *folders, *_linking(build.memory_limit))
    # These compilers do not search the current folder, and the user's flags may hold paths in it.
    return replace(build, private=False).native(
        *command, *options, f"-x{kind}", *sources, "-xnone", *build.flags, "-lm"
    )


def _c(build: Build) -> list[str]:
    return _c_family(build, "c", *build.tool(*C_COMPILERS))


def _cpp(build: Build) -> list[str]:
    command = build.tool(*CPP_COMPILERS)
    # An old compiler refuses this standard even if another follows it.
    if not any(word.startswith("-std=") for word in (*command, *build.flags)):
        # The other two let clang and its library take what GCC still does.
        command += [
            "-std=gnu++17",
            "-Wno-register",
            "-D_LIBCPP_ENABLE_CXX17_REMOVED_RANDOM_SHUFFLE",
        ]
    # Searched last, so that our bits/stdc++.h serves only where there is no other.
    return _c_family(build, "c++", *command, "-idirafter", str(Path(__file__).with_name("assets")))


def _rust(build: Build) -> list[str]:
    # rustc refuses a second edition, and a crate named after a file such as "my try.rs".
    chosen = any(flag.startswith("--edition") for flag in build.flags)
    defaults = ["-Copt-level=2", "--crate-name=solution", *([] if chosen else ["--edition=2021"])]
    if sys.platform == "darwin":
        defaults += (f"-Clink-arg={flag}" for flag in _linking(build.memory_limit))
    return build.native(*build.tool("rustc"), *defaults, build.main_source(), *build.flags)


def _go(build: Build) -> list[str]:
    # Go reads meaning into names such as "_try.go" and "war_test.go", so it gets copies.
    copies = [build.copy(p, f"part{n}.go") for n, p in enumerate([build.source, *build.others])]
    # Its messages give the way to them from where it runs.
    build.originals.update({Path("../../sources", c.name): build.originals[c] for c in copies})
    options = ("-o", build.executable, *build.flags)
    replace(build, private=True).compile(*build.tool("go"), "build", *options, *copies)
    return [build.executable]


def _pascal(build: Build) -> list[str]:
    options = ["-O2", "-gl", "-Sgic", "-l-", "-v0eb", "-dONLINE_JUDGE", f"-Fu{build.source.parent}"]
    options += [f"-FE{build.folder}", f"-o{build.executable}", *build.flags]
    refusals = []
    # Judges differ in their dialect, and a source does not say which it was written for.
    for dialect in (("-Mobjfpc", "-Sh"), ("-Mdelphi",), ("-Mfpc",)):
        try:
            build.compile(*build.tool("fpc"), *dialect, *options, build.main_source())
            return build.linked()
        except CompileError as error:
            refusals.append(error)
    raise refusals[0]


def _javascript(build: Build) -> list[str]:
    [node] = build.tool("node", "nodejs")
    main = build.main_source()
    prelude = build.folder / "io.cjs"
    build.compile(node, "--check", main)
    prelude.write_bytes(_NODE_PRELUDE.encode())
    memory = build.memory_limit
    options = [f"--max-old-space-size={memory}", f"--stack-size={min(memory, 1024) * 1024}"]
    return [node, *options, "--require", str(prelude), str(main)]


def _python(build: Build) -> list[str]:
    main = build.main_source()
    python = shutil.which(build.python) if build.python else sys.executable
    if not python:
        way_on = "install it, or change the problem's `python`"
        raise FileNotFoundError(f"{build.source.name} needs {build.python} on the PATH; {way_on}")
    build.compile(os.path.abspath(python), "-IS", "-Xutf8", "-c", _PYTHON_CHECK, main)
    return [os.path.abspath(python), "-B", start.__file__, str(main), str(build.source.parent)]


def _java(build: Build) -> list[str]:
    # javac wants a file named after its public class, so it gets copies.
    paths = [build.source, *build.others]
    classes = build.folder / "classes"
    names = [_public_class(read_code(path)) or f"Main{n or ''}" for n, path in enumerate(paths)]
    copies = [build.copy(path, f"{n}/{names[n]}.java") for n, path in enumerate(paths)]
    # A stack trace gives only the name of a file.
    build.originals.update(
        {Path(f"({c.name}"): Path(f"({build.originals[c].name}") for c in copies}
    )
    classes.mkdir()
    build.compile(*build.tool("javac"), "-encoding", "UTF-8", "-d", classes, *build.flags, *copies)
    # A class file holds each method's name after two bytes of length.
    mains = [path for path in classes.rglob("*.class") if b"\0\4main" in path.read_bytes()]
    if not mains:
        raise CompileError(f"{build.source}: no class has a main method")
    main = min(mains, key=lambda path: (path.stem != names[0], path))
    stack = min(max(build.memory_limit, 64), 1024)
    options = [
        f"-Xmx{build.memory_limit}m",
        f"-Xss{stack}m",
        "-XX:+UseSerialGC",
        "-XX:-UsePerfData",
        "-Dfile.encoding=UTF-8",
        "-Dstdout.encoding=UTF-8",
    ]
    entry = ".".join(main.relative_to(classes).with_suffix("").parts)
    return [*build.tool("java"), *options, "-DONLINE_JUDGE=true", "-cp", str(classes), entry]


def _public_class(code: str) -> str | None:
    outline = re.sub(COMMENT_OR_LITERAL, " ", code)
    bodies = 1
    while bodies:
        outline, bodies = re.subn(r"\{[^{}]*\}", ";", outline)
    found = re.search(r"\bpublic\s[^;]*?\b(?:class|enum|interface|record)\s+([\w$]+)", outline)
    return found[1] if found else None


@dataclass(frozen=True)
class Language:
    """How to build a language.

    Attributes:
        make: Compiles a source, and returns the command that runs it.
        least: A program that any working compiler takes.
        main: A pattern that the file with a program's start has, if the language marks it.
        advice: Patterns in the compiler's message, each with what words the way on from there.
        extra_memory: The mebibytes that its runtime may use beyond the memory limit.
    """

    suffixes: tuple[str, ...]
    make: Callable[[Build], list[str]]
    least: str = ""
    main: str = ""
    advice: Sequence[tuple[str, Callable[[], str]]] = ()
    extra_memory: int = 0


def _gets_advice(standard: str) -> str:
    return f"Newer standards have no gets. To compile it, add {option('flags', [standard])}"


_ONLY_GCC = "Only GCC has that header. On a Mac, run brew install gcc, and set CXX to its g++-NN."
C = Language(
    (".c",),
    _c,
    "int main(void) {}",
    r"\bmain\s*\(",
    ((r"error.*\bgets\b", partial(_gets_advice, "-std=gnu99")),),
)
CPP = Language(
    (".cpp", ".cc", ".cxx", ".c++", ".C"),
    _cpp,
    "#include <cstdio>\nint main() {}",
    C.main,
    (
        (r"error.*\bgets\b", partial(_gets_advice, "-std=gnu++11")),
        (r"'(ext|bits|tr1)/\S+' file not found", lambda: _ONLY_GCC),
    ),
)
JAVA = Language(
    (".java",),
    _java,
    "class A { public static void main(String[] a) {} }",
    C.main,
    extra_memory=128,
)
PYTHON = Language(
    (".py", ".py3"), _python, advice=((r"Missing parentheses in call", python_2_advice),)
)
LANGUAGES = (
    C,
    CPP,
    Language((".go",), _go, "package main\nfunc main() {}", C.main),
    JAVA,
    Language((".js", ".cjs", ".mjs"), _javascript, extra_memory=64),
    Language((".pas", ".pp", ".dpr", ".lpr"), _pascal, "begin end.", r"(?ims)\A(?!.*^\s*unit\s)"),
    PYTHON,
    Language((".rs",), _rust, "fn main() {}", C.main),
)
SUFFIXES = ", ".join(language.suffixes[0] for language in LANGUAGES)


def language_of(path: Path) -> Language | None:
    """A file's language, by its suffix in either case. ``.C`` is C++."""
    suffixes = (path.suffix, path.suffix.lower())
    return next((each for s in suffixes for each in LANGUAGES if s in each.suffixes), None)


def compiled(language: Language, build: Build) -> list[str]:
    """Compile a program, and return the command that runs it.

    Raises:
        CompileError: If the source is at fault.
        OSError: If the machine is.
    """
    try:
        return language.make(build)
    except CompileError as error:
        said = str(error)
    _check_machine(language, build, said)
    # Most compilers take any bytes in a comment, so another encoding need not be the cause.
    suspects = (build.source, *build.others) if _ENCODING_ERROR.search(first_error(said)) else ()
    advice = [encoding_advice(path) for path in suspects]
    advice += (way_on() for pattern, way_on in language.advice if re.search(pattern, said))
    raise CompileError(said, " ".join(filter(None, advice)))


def _check_machine(language: Language, build: Build, said: str) -> None:
    """Raise if a compiler's refusal is due to a full disk, or if it refuses every program."""
    for number in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        words = os.strerror(number).lower()
        if words in said.lower() and words not in read_code(build.source).lower():
            raise temporary_fault(number, build.folder)
    killed = re.search(r"(?m)^\S+: .* signal terminated program .*", said)
    if killed:
        raise OSError(f"the compiler of {build.source.name} was stopped: {killed[0]}")
    folder = Path(tempfile.mkdtemp(dir=build.folder))
    least = folder / f"least{language.suffixes[0]}"
    least.write_bytes(language.least.encode())
    standards = [flag for flag in build.flags if flag.startswith("-std=") and language in (C, CPP)]
    try:
        language.make(Build(least, folder, standards, build.memory_limit))
    except CompileError as error:
        if any(flag in str(error) for flag in standards):
            return
        reason = f"the compiler for {build.source.name} fails even on an empty program"
        reason += f": {first_error(str(error)).rstrip('.?')}"
        if "gnu++17" in str(error):  # That of Dev-C++ is too old for it.
            reason += f". Try {option('flags', ['-std=c++11'])}"
        if language in (C, CPP):  # A Mac has a g++ even with no compiler behind it.
            reason += f". {way_to('g++')}"
        raise FileNotFoundError(reason) from None
