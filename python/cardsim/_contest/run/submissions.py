"""Find the programs in what a user names: a file, a command, a function, or a class's folder."""

from __future__ import annotations

import errno
import os
import re
import shutil
import sys
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from cardsim._arguments import as_command, counted, join_words, some_of
from cardsim._contest.files import walk
from cardsim._contest.run.languages import CPP, JAVA, SUFFIXES, C, language_of
from cardsim._contest.run.parts import files_of, java_files_of
from cardsim._contest.run.program import Program, Solution
from cardsim._contest.run.runner import KEPT_BYTES, MIB
from cardsim._contest.run.sources import HEADERS, without_comments
from cardsim._errors import LimitError, describe
from cardsim._source import plain_text

# Each submission is copied, and its sources are read whole.
_MOST_MIB = 256
_MOST_SOURCE_MIB = 16
# What archivers, editors and build tools leave beside the sources.
_LITTER = re.compile(
    r"\..*|__MACOSX|__pycache__|venv|CMakeFiles|cmake-build-.*|tempCodeRunnerFile\..*"
)
_OURS = "|".join(SUFFIXES.split(", ")).replace(".", "")
# A source that cardsim cannot build: in another language, or saved as war.py.txt.
_FOREIGN = re.compile(rf"(?i).*\.(cs|hs|ipynb|kt|lua|php|pl|rb|scala|swift|ts|({_OURS})\.txt)")
_PACKED = re.compile(r"(?i).*\.(7z|bz2|t?gz|jar|rar|tar|xz|zip|docx?|odt|pdf|rtf|jpe?g|png)")
_NO_WORK = re.compile(
    r"(?i).*(\.([ct]sv|xlsx?|md|json|html?|log|in|out|ans|h|hpp|o|obj|class|pyc)"
    r"|(makefile|readme|license|cmakelists)(\.txt)?)"
)
TEST = re.compile(r"^tests?_|_tests?$|.Tests?$")
_EXECUTABLE_STARTS = (b"#!", b"\x7fE", b"MZ", b"\xcf\xfa")


def program_of(solution: Solution) -> Program:
    """The one program that a user means, after checking that there is something to run."""
    if callable(solution):
        name = str(getattr(solution, "__name__", type(solution).__name__))
        return Program(name, function=solution)
    if not isinstance(solution, str | os.PathLike):
        words = solution if isinstance(solution, list | tuple) else ()
        if not words or not all(isinstance(word, str | os.PathLike) for word in words):
            kinds = "a path, a list of words or a function"
            raise TypeError(f"a solution is {kinds}, not {solution!r}")
        name, *arguments = map(os.fspath, words)
        found = shutil.which(name)
        if not found:
            raise FileNotFoundError(errno.ENOENT, "no such command, or it is not executable", name)
        return Program(join_words([name, *arguments]), words=[found, *arguments], in_place=True)
    path = Path(solution)
    name = os.fspath(solution)
    path.stat()  # Its error names the path.
    if path.is_dir():
        program = _program_in(path, name)
        if program.obstacle:
            raise ValueError(f"{path} is no solution: {program.obstacle}")
        return program
    if not path.is_file() or not (language_of(path) or _may_execute(path)):
        raise ValueError(
            f"{path} is neither an executable nor a source file ({SUFFIXES}); for another "
            f"language, give its command, as in: {as_command('ruby', 'my.rb')}"
        )
    files = files_of(path.absolute()) if language_of(path) else [path.absolute()]
    return Program(name, tuple(files))


def programs_of(solutions: Sequence[Solution]) -> tuple[list[Program], list[str]]:
    """The programs, with each folder's submissions in its place, and notes on the folders."""
    programs = []
    notes = []
    for solution in solutions:
        if isinstance(solution, str | os.PathLike) and os.path.isdir(solution):
            found, unused = submissions(Path(solution), full_names=len(solutions) > 1)
            programs += found
            if unused:
                names = f"{counted(len(unused), 'name')} in {os.fspath(solution)}"
                notes.append(f"no program was found under {names}: {some_of(unused, 50)}")
        else:
            programs.append(program_of(solution))
    given = [each.name for each in programs]
    starts = [path for each in programs if not each.own for path in each.files[:1]]
    # A solution named random.py must not be what the solutions beside it import.
    hiding = {p for p in starts if p.suffix == ".py" and p.stem in sys.stdlib_module_names}
    for index, each in enumerate(programs):
        if each.function and given.count(each.name) > 1:  # Such as two lambdas.
            each.name += f" #{given[: index + 1].count(each.name)}"
        elif hiding and each.files and not each.own and each.files[0].suffix == ".py":
            programs[index] = with_own_files(each, hiding)
    return programs, notes


def with_own_files(program: Program, without: Collection[Path] = ()) -> Program:
    """A source that is built from a copy of itself and of what it names in its folder."""
    source = program.files[0]
    named = (path for path in files_of(source, data=True)[1:] if source.parent in path.parents)
    own = (source, *(path for path in named if path not in without))
    return replace(program, files=(source,), root=source.parent, own=own)


def submissions(folder: Path, full_names: bool = False) -> tuple[list[Program], list[str]]:
    """Return a submission for each entry that may be somebody's work, and the names left over.

    With `full_names`, each submission's name starts with the folder's.
    """
    # What is wrong with one entry is told in that entry's row.
    with suppress(OSError, LimitError):
        whole = _program_in(folder, os.fspath(folder))
        if _is_one_program(whole):
            return [whole], []
    entries = sorted(path.absolute() for path in folder.iterdir() if not _is_litter(path))
    found = []
    unused = []
    for path in entries:
        name = os.fspath(folder / path.name) if full_names else path.name
        try:
            submission = _submission(path, name, entries)
        except (OSError, LimitError) as error:
            submission = Program(name, obstacle=describe(error))
        if submission:
            found.append(replace(submission, is_submission=True))
        else:
            unused.append(path.name)
    if not any(each.files for each in found):
        cause = "".join(f" ({each.name}: {each.obstacle})" for each in found[:1])
        raise ValueError(f"{folder} holds no solution to judge{cause}")
    # One compiler's flags would make another refuse right programs.
    if any(each.is_c for each in found):
        found = [replace(each, takes_flags=each.is_c) for each in found]
    return found, unused


def _submission(path: Path, name: str, entries: Sequence[Path]) -> Program | None:
    """The submission for one entry of a class's folder; None if it is nobody's work."""
    if path.is_dir():
        return _program_in(path, name)
    start = b""
    if path.is_file():
        with path.open("rb") as file:
            start = file.read(KEPT_BYTES)
        # On a memory stick every file has the executable bit, so its start must agree.
        if language_of(path) or (_may_execute(path) and start[:2] in _EXECUTABLE_STARTS):
            own = _within_limits([path])
            return Program(name, own, root=path.parent, own=own, classmates=entries)
    is_named_so = language_of(path) or _FOREIGN.fullmatch(name) or _PACKED.fullmatch(name)
    # Every program calls something, and a list of names does not.
    calls = re.search(r"\w\(|\)\s*[{:;]", plain_text(start, lossy=True))
    if is_named_so or (calls and not _NO_WORK.fullmatch(name)):
        return _without_source(name, ())
    return None


def _program_in(folder: Path, name: str) -> Program:
    """The program that a folder holds. If several sources can start one, it has `rivals`."""
    root = folder.absolute()
    paths = (root / each for each in walk(root, _is_litter))
    own = _within_limits(sorted(filter(Path.is_file, paths)))
    written = [path for path in own if "node_modules" not in path.parts]
    sources = list(filter(language_of, written))
    if not sources:
        return _without_source(name, own)
    stems = {path.stem for path in sources}
    names = (path.name for path in written if path.name.partition(".")[0] not in stems)
    foreign = list(filter(_FOREIGN.fullmatch, names))
    if foreign:  # That may be the program, and the source beside it only a tool.
        return Program(name, obstacle=several([*foreign, sources[0].name]))
    starts = list(filter(_can_start, sources)) or sources[:1]
    starts.sort(key=lambda path: ("test" in path.name.lower(), path.stem.lower() != "main"))
    parts = [path for path in written if path not in starts and not TEST.search(path.stem)]
    first, *rivals = (_with_parts(start, parts, sources) for start in starts)
    return Program(name, first, root=root, own=own, rivals=rivals)


def _with_parts(start: Path, parts: list[Path], sources: list[Path]) -> tuple[Path, ...]:
    """A source that can start a program, and the files to build it with."""
    language = language_of(start)
    if language is JAVA:
        return tuple(java_files_of(start, [p for p in sources if language_of(p) is JAVA]))
    family = (C, CPP) if language is CPP else (language,)
    linked = [path for path in parts if language_of(path) in family]
    if language in (C, CPP):
        linked += (path for path in parts if path.suffix.lower() in HEADERS)
    named = [path for path in files_of(start) if path in sources]
    return tuple(dict.fromkeys([start, *named, *linked]))


def several(names: Sequence[str]) -> str:
    """The message for a folder with several programs."""
    return f"it holds several programs ({some_of(names)}); keep one, or judge that file alone"


def scattered(program: Program) -> str:
    """The message for a Java file that needs others in the class's folder; empty if none."""
    java = [path for path in program.classmates if language_of(path) is JAVA and path.is_file()]
    source = program.files[0]
    if source not in java:
        return ""
    kin = java_files_of(source, java)[1:]
    if not _can_start(source):
        kin += [path for path in java if source in java_files_of(path, [source])[1:]]
    way_on = "put each student's files in a subfolder of their own"
    return f"it belongs with {some_of([path.name for path in kin])}; {way_on}" if kin else ""


def _without_source(name: str, files: tuple[Path, ...]) -> Program:
    held = f", only {some_of([path.name for path in files])}" if files else ""
    command = as_command("ruby", "my.rb")
    way_on = f"unpack or rename it, or for another language, judge it alone, as in: {command}"
    return Program(name, obstacle=f"no source file ({SUFFIXES}){held}; {way_on}")


def _is_one_program(program: Program) -> bool:
    """Whether a folder is plainly one submission: it has one start, which uses another file."""
    if program.rivals or len(program.files) < 2:
        return False
    start = program.files[0]
    return start.parent == program.root and (language_of(start) is JAVA or len(files_of(start)) > 1)


def _can_start(source: Path) -> bool:
    language = language_of(source)
    code = without_comments(source)
    return bool(language and code.strip() and re.search(language.main, code))


def _may_execute(path: Path) -> bool:
    if sys.platform == "win32":  # It has no such bit, and grants it to every file.
        return path.suffix.lower() in (".exe", ".com", ".bat", ".cmd")
    return os.access(path, os.X_OK)


def _within_limits(files: list[Path]) -> tuple[Path, ...]:
    sources = [path for path in files if language_of(path) or path.suffix.lower() in HEADERS]
    for kind, paths, most in (("sources", sources, _MOST_SOURCE_MIB), ("files", files, _MOST_MIB)):
        if sum(path.stat().st_size for path in paths) > most * MIB:
            raise LimitError(f"the {kind} of one program may have at most {most} MiB")
    return tuple(files)


def _is_litter(path: Path) -> bool:
    return bool(_LITTER.fullmatch(path.name)) or os.path.exists(path / "pyvenv.cfg")
