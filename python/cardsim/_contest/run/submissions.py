"""Find the programs in what a user names: a file, a command, a function, or a class's folder."""

from __future__ import annotations

import errno
import os
import re
import shutil
import sys
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from cardsim._arguments import counted, join_words, some_of
from cardsim._contest.files import walk
from cardsim._contest.run.languages import CPP, JAVA, SUFFIXES, C, language_of
from cardsim._contest.run.program import Program, Solution
from cardsim._contest.run.runner import MIB
from cardsim._contest.run.sources import HEADERS, read_code, without_comments
from cardsim._errors import LimitError, describe

# Each submission is copied, and its sources are read whole.
_MOST_MIB, _MOST_SOURCE_MIB = 256, 16
# What archivers, editors and build tools leave beside the sources.
_LITTER = re.compile(r"\..*|__MACOSX|__pycache__|venv|CMakeFiles|cmake-build-.*")
_OTHER_LANGUAGES = "cs|hs|ipynb|kt|lua|php|pl|rb|scala|swift|ts"
# Such a file is somebody's work, which must not go missing from the results.
_OTHER_WORK = re.compile(
    rf"(?i).*\.({_OTHER_LANGUAGES}|d|7z|bz2|t?gz|jar|rar|tar|xz|zip|docx?|odt|pdf|rtf|jpe?g|png)"
)
_EXECUTABLE_STARTS = (b"#!", b"\x7fE", b"MZ", b"\xcf\xfa")
_TEST_NAME = re.compile(r"(?i:^tests?[_.-]?|[_.-]tests?$)|Tests?$")
_TEST_LIBRARY = re.compile(r'\b(unittest|pytest|doctest|junit|gtest|node:test)\b|"testing"')
# In each match, one group holds the names of files that a source takes in.
_IMPORT = re.compile(
    r"""\b(?:include|require|import|from)[\s(]*["'](?:[^"'\n]*/)?([\w-]+)(?:\.(?!h)\w+)?["']"""
    r"|(?:^|[;:])[ \t]*(?:import +([\w., ]+)|from +([\w.]+))|\{\$[Ii]\w* (\w+)",
    re.MULTILINE,
)
_READS = re.compile(r"\binput\s*\(|\b(fileinput|stdin|open\(0)\b")
_TEXT = re.compile(r"""(["'])(?!/dev/stdin)(?:(?!\1).)*\1""")
# A line at the top level that does more than define something.
_ACTS = re.compile(
    r"(?m)^(?!(?:def|class|import|from|function|const|let|var|module|export)\b|\w+ *=)\w"
)
_START = re.compile(r"__main__|\brequire\.main\b|\b(int|void|signed)\s+main\s*\(")


def program_of(solution: Solution) -> Program:
    """The one program that a user means, after checking that there is something to run."""
    if callable(solution):
        name = str(getattr(solution, "__name__", type(solution).__name__))
        return Program(name, function=solution, is_isolated=False)
    if not isinstance(solution, str | os.PathLike):
        words = solution if isinstance(solution, list | tuple) else ()
        if not words or not all(isinstance(word, str | os.PathLike) for word in words):
            kinds = "a path, a list of words or a function"
            raise TypeError(f"a solution is {kinds}, not {solution!r}")
        name, *arguments = map(os.fspath, words)
        if not (found := shutil.which(name)):
            raise FileNotFoundError(errno.ENOENT, "no such command, or it is not executable", name)
        return Program(join_words([name, *arguments]), words=[found, *arguments], is_isolated=False)
    path, name = Path(solution), os.fspath(solution)
    if not path.exists():
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), name)
    if path.is_dir():
        if (program := program_in(path, name)).obstacle:
            raise ValueError(f"{path} is no solution: {program.obstacle}")
        return Program(name, program.files, is_isolated=False)
    if not path.is_file() or not (language_of(path) or _may_execute(path)):
        raise ValueError(
            f"{path} is neither an executable nor a source file ({SUFFIXES}); for another "
            f"language, end with -- COMMAND, as in: -- ruby my.rb (in Python, a list of words)"
        )
    return Program(name, (path.absolute(),), is_isolated=False)


def programs_of(solutions: Sequence[Solution]) -> tuple[list[Program], list[str]]:
    """The programs, with each folder's submissions in its place, and notes on the folders."""
    programs, notes = [], []
    for solution in solutions:
        if isinstance(solution, str | os.PathLike) and os.path.isdir(solution):
            found, unused = submissions(Path(solution), full_names=len(solutions) > 1)
            programs += found
            if unused:
                names = f"{counted(len(unused), 'name')} in {os.fspath(solution)}"
                notes.append(f"no program was found under {names}: {some_of(unused, 50)}")
            continue
        programs.append(program_of(solution))
        name = programs[-1].name
        if solutions[1:] and name.endswith(".py") and Path(name).stem in sys.stdlib_module_names:
            notes.append(
                f"{name} is named after a standard module, so Python programs beside it import "
                "it by mistake; judge their folder, which keeps them apart"
            )
    given = [each.name for each in programs]
    for index, each in enumerate(programs):
        if each.function and given.count(each.name) > 1:  # Such as two lambdas.
            each.name += f" #{given[: index + 1].count(each.name)}"
    return programs, notes


def submissions(folder: Path, full_names: bool = False) -> tuple[list[Program], list[str]]:
    """Return a submission for each program and each subfolder, and the names left over.

    With `full_names`, each submission's name starts with the folder's.
    """
    # What is wrong with one entry is told in that entry's row.
    with suppress(OSError, LimitError):
        if _is_one_program(folder):
            return [replace(program_in(folder, os.fspath(folder)), own=())], []
    found, unused = [], []
    for path in _entries(folder):
        name = os.fspath(path) if full_names else path.name
        try:
            if submission := _submission(path.absolute(), name):
                found.append(submission)
            else:
                unused.append(path.name)
        except (OSError, LimitError) as error:
            found.append(Program(name, obstacle=describe(error)))
    if not any(each.files for each in found):
        cause = "; ".join(f"{each.name}: {each.obstacle}" for each in found[:1])
        raise ValueError(f"{folder} holds no solution to judge{cause and f' ({cause})'}")
    # One compiler's flags would make another refuse right programs.
    if any(map(_is_c_family, found)):
        found = [replace(each, takes_flags=_is_c_family(each)) for each in found]
    return found, unused


def program_in(folder: Path, name: str) -> Program:
    """The one program that the sources in a folder and its subfolders make."""
    root = folder.absolute()
    own = _files(root)
    codes = _codes(own)
    if not codes:
        return _without_source(name, own)
    stems = {path.stem for path in codes}
    tests = {path for path, code in codes.items() if _is_test(path, code, stems)}
    mains = {path: code for path, code in codes.items() if _has_main(path, code)}
    used = _parts(root, {path: code for path, code in codes.items() if path not in tests})
    starts = [path for path in mains if path not in tests] or [*mains] or [*codes][:1]
    starts = [path for path in starts if path not in used] or starts
    # The program may be one that cardsim cannot build, and the source beside it only a tool.
    foreign = (path for path in own if re.fullmatch(_OTHER_LANGUAGES, path.suffix[1:].lower()))
    starts += (path for path in foreign if path.stem not in stems and not _is_library(path))
    starts += (p for p in own if _is_misnamed(p) and p.with_suffix("") not in codes)
    if len(starts) > 1:
        names = some_of([path.relative_to(root).as_posix() for path in starts])
        way_on = "keep one, or judge that file alone"
        return Program(name, obstacle=f"it holds several programs ({names}); {way_on}")
    language = language_of(starts[0])
    family = (C, CPP) if language is CPP else (language,)
    others = [path for path in codes if path != starts[0] and language_of(path) in family]
    others = [path for path in others if path in used or not (path in mains or path in tests)]
    if language is JAVA:
        others = _java_files_needed(starts[0], others, codes)
    elif language in (C, CPP):
        others += (path for path in own if path.suffix.lower() in HEADERS)
    return Program(name, (starts[0], *others), root=root, own=own)


def with_helpers(source: Path) -> Program:
    """A source with what it names beside it: modules, packages, headers and tables."""
    source = source.absolute()
    own, beside = [source], [path for path in _entries(source.parent) if path != source]
    for user in filter(language_of, own):
        code = read_code(user)
        imported, quoted = _imported(user, code), re.findall(r"""["'/]([^"'/\n]+)(?=["'/])""", code)
        for path in [each for each in beside if each.stem in imported or each.name in quoted]:
            beside.remove(path)
            if path.is_file():
                own.append(path)
            elif path.name in imported or any(path.glob("*.py")):
                own += _files(path)
    return Program(source.name, (source,), root=source.parent, own=tuple(own))


def _submission(path: Path, name: str) -> Program | None:
    """What one entry of a class's folder is; None if it is nobody's work."""
    if path.is_dir():
        return program_in(path, name)
    if path.is_file() and (language_of(path) or _is_executable(path)):
        return Program(name, (path,), root=path.parent, own=_within_limits((path,)))
    is_source = any(language_of(Path(f"a{suffix}")) for suffix in path.suffixes)
    return _without_source(name, ()) if is_source or _OTHER_WORK.fullmatch(path.name) else None


def _is_misnamed(path: Path) -> bool:
    """Whether this is a source that an editor has saved as war.py.txt."""
    return path.suffix.lower() == ".txt" and bool(language_of(Path(path.stem)))


def _without_source(name: str, files: tuple[Path, ...]) -> Program:
    held = f", only {some_of([path.name for path in files])}" if files else ""
    way_on = "unpack or rename it, or for another language, judge it alone with -- COMMAND"
    return Program(name, obstacle=f"no source file ({SUFFIXES}){held}; {way_on}")


def _is_test(path: Path, code: str, stems: set[str]) -> bool:
    """The name alone proves nothing, since beginners call their programs test.py."""
    subject, is_named_so = _TEST_NAME.subn("", path.stem)
    return bool(is_named_so and (subject in stems or _TEST_LIBRARY.search(code)))


def _parts(root: Path, codes: dict[Path, str]) -> set[Path]:
    """The sources that others take in.

    One with a start of its own may be the program, and its user a test or a benchmark. So it is a
    part only if that user is named main, or reads the input as the part does not.
    """

    def is_part(path: Path, user: Path) -> bool:
        if user.stem.strip("_").lower() == "main":
            return True
        reads = [bool(_READS.search(_TEXT.sub("", codes[each]))) for each in (path, user)]
        if reads[0] != reads[1] and (reads[1] or _ACTS.search(codes[path])):
            return reads[1]
        return not (_START.search(codes[path]) or _TEST_NAME.search(user.stem))

    named = defaultdict[tuple[object, str], list[Path]](list)
    for path in codes:
        # To import a package is to take in its modules.
        package = path.relative_to(root).parts[:-1] if language_of(path) is not JAVA else ()
        for name in (path.stem, *package):
            named[language_of(path), name].append(path)
    return {
        path
        for user, code in codes.items()
        for name in _imported(user, code) - {user.stem}
        for path in named[language_of(user), name]
        if is_part(path, user)
    }


def _imported(path: Path, code: str) -> set[str]:
    """The stems of the files that a source takes in. Java needs only to name a class."""
    if language_of(path) is not JAVA:
        code = " ".join(map("".join, _IMPORT.findall(code)))
    return set(re.findall(r"[\w$-]+", code))


def _java_files_needed(start: Path, others: list[Path], codes: dict[Path, str]) -> list[Path]:
    """Those whose types the program names, since unit tests and the like would not build."""
    needed = [start]
    for user in needed:
        words = set(re.findall(r"[\w$]+", codes[user]))
        for path in others:
            types = re.findall(r"\b(?:class|enum|interface|record)\s+([\w$]+)", codes[path])
            if path not in needed and words.intersection(types):
                needed.append(path)
    return needed[1:]


def _is_one_program(folder: Path) -> bool:
    """Whether a folder is plainly one submission: it has one start, which uses another file."""
    files = _files(folder)
    codes = _codes(files)
    mains = [path for path, code in codes.items() if _has_main(path, code)]
    if len(mains) != 1 or folder not in mains[0].parents[:1]:
        return False
    if language_of(mains[0]) is JAVA:
        uses = [rf"\b{re.escape(path.stem)}\b" for path in codes if path != mains[0]]
    else:
        uses = [f'{re.escape(path.name)}"' for path in files]
    return any(re.search(use, codes[mains[0]]) for use in uses) and len(codes) > 1


def _has_main(path: Path, code: str) -> bool:
    language = language_of(path)
    if language is None or not code.strip() or path.stem == "__init__":
        return False
    return re.search(language.main, code) is not None


def _is_c_family(submission: Program) -> bool:
    return any(language_of(path) in (C, CPP) for path in submission.files[:1])


def _may_execute(path: Path) -> bool:
    if sys.platform == "win32":  # It has no such bit, and grants it to every file.
        return path.suffix.lower() in (".exe", ".com", ".bat", ".cmd")
    return os.access(path, os.X_OK)


def _is_executable(path: Path) -> bool:
    """On a memory stick every file has the executable bit, so its start must agree."""
    if not (_may_execute(path) and os.access(path, os.R_OK)):
        return False
    with path.open("rb") as file:
        return file.read(2) in _EXECUTABLE_STARTS


def _is_library(path: Path) -> bool:
    return "node_modules" in path.parts


def _codes(files: tuple[Path, ...]) -> dict[Path, str]:
    """Each source's text, without its comments."""
    sources = (path for path in files if language_of(path) and not _is_library(path))
    return {path: without_comments(path) for path in sources}


def _files(folder: Path) -> tuple[Path, ...]:
    paths = (folder / name for name in walk(folder, _is_litter))
    return _within_limits(tuple(sorted(filter(Path.is_file, paths))))


def _within_limits(files: tuple[Path, ...]) -> tuple[Path, ...]:
    sources = [path for path in files if language_of(path) or path.suffix.lower() in HEADERS]
    for kind, paths, most in (("sources", sources, _MOST_SOURCE_MIB), ("files", files, _MOST_MIB)):
        if sum(path.stat().st_size for path in paths) > most * MIB:
            raise LimitError(f"the {kind} of one program may have at most {most} MiB")
    return files


def _entries(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if not _is_litter(path))


def _is_litter(path: Path) -> bool:
    return bool(_LITTER.fullmatch(path.name)) or os.path.exists(path / "pyvenv.cfg")
