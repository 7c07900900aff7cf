"""Find the programs in a folder: a class's submissions, or the files of one program."""

from __future__ import annotations

import os
import re
from dataclasses import dataclass, replace
from pathlib import Path

from cardsim._files import some_of
from cardsim._judging.languages import CPP, JAVA, C, language_of
from cardsim._judging.sources import HEADERS, read_code, without_comments

# What archivers, editors and build tools leave beside the sources.
_LITTER = re.compile(r"\..*|__MACOSX|__pycache__|node_modules|CMakeFiles|cmake-build-.*")
# Such a file is somebody's work, which must not go missing from the results.
_OTHER_WORK = re.compile(
    r"(?i).*\.(7z|cs|d|gz|hs|ipynb|jar|kt|lua|php|pl|rar|rb|scala|swift|ts|zip)"
)
_EXECUTABLE_STARTS = (b"#!", b"\x7fE", b"MZ", b"\xcf\xfa")


@dataclass(frozen=True)
class Submission:
    """One program in a folder.

    Attributes:
        files: The one that it starts in, and then the others.
        obstacle: Why it cannot be judged, if it cannot.
        takes_flags: Whether the user's flags are meant for its compiler.
    """

    name: str
    files: tuple[Path, ...] = ()
    obstacle: str = ""
    takes_flags: bool = True


def submissions(folder: Path, full_names: bool = False) -> tuple[list[Submission], list[str]]:
    """Return a submission for each program and each subfolder with one, and the names left over.

    With `full_names`, each submission's name starts with the folder's.
    """
    if _is_one_program(folder):
        return [program_in(folder, os.fspath(folder))], []
    found, unused = [], []
    for path in _entries(folder):
        name = os.fspath(path) if full_names else path.name
        if path.is_dir() and any(map(language_of, _files(path))):
            found.append(program_in(path, name))
        elif path.is_file() and (language_of(path) or _is_executable(path)):
            found.append(Submission(name, (path.absolute(),)))
        elif any(_OTHER_WORK.fullmatch(each.name) for each in (path, *_files(path))):
            obstacle = "it is an archive, or in a language that cardsim does not build"
            found.append(Submission(name, obstacle=obstacle))
        else:
            unused.append(path.name)
    if not any(each.files for each in found):
        cause = "; ".join(f"{each.name}: {each.obstacle}" for each in found[:1])
        raise ValueError(f"{folder} holds no solution to judge{cause and f' ({cause})'}")
    # One compiler's flags would make another refuse right programs.
    if any(map(_is_c_family, found)):
        found = [replace(each, takes_flags=_is_c_family(each)) for each in found]
    return found, unused


def program_in(folder: Path, name: str) -> Submission:
    """The one program that the sources in a folder and its subfolders make."""
    codes = _codes(folder.absolute())
    if not codes:
        return Submission(name, obstacle="it holds no source file")
    mains = [path for path, code in codes.items() if _has_main(path, code)]

    def is_used(path: Path) -> bool:
        pattern = rf"\b{re.escape(path.stem if language_of(path) not in (C, CPP) else path.name)}\b"
        return any(re.search(pattern, code) for other, code in codes.items() if other != path)

    starts = mains or list(codes)[:1]
    # A script beside a compiled program is a tool of its author's.
    starts = [path for path in starts if path.suffix.lower() != ".py"] or starts
    starts = [path for path in starts if path.stem.strip("_").lower() == "main"] or starts
    starts = [path for path in starts if not is_used(path)] or starts
    if len(starts) > 1:
        names = some_of([path.relative_to(folder.absolute()).as_posix() for path in starts])
        return Submission(name, obstacle=f"it holds several programs ({names}); keep one")
    language = language_of(starts[0])
    family = (C, CPP) if language is CPP else (language,)
    # Another file with a start of its own is an earlier attempt, unless this program uses it.
    others = [path for path in codes if path != starts[0] and language_of(path) in family]
    others = [path for path in others if path not in mains or is_used(path)]
    if language is JAVA:
        others = _java_files_needed(starts[0], others, codes)
    elif language in (C, CPP):
        others += (path for path in _files(folder.absolute()) if path.suffix.lower() in HEADERS)
    return Submission(name, (starts[0], *others))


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
    codes = _codes(folder)
    mains = [path for path, code in codes.items() if _has_main(path, code)]
    if len(mains) != 1 or folder not in mains[0].parents[:1]:
        return False
    if language_of(mains[0]) is JAVA:
        uses = [rf"\b{re.escape(path.stem)}\b" for path in codes if path != mains[0]]
    else:
        uses = [f'{re.escape(path.name)}"' for path in _files(folder)]
    return any(re.search(use, codes[mains[0]]) for use in uses) and len(codes) > 1


def _has_main(path: Path, code: str) -> bool:
    language = language_of(path)
    return language is not None and re.search(language.main, code) is not None


def _is_c_family(submission: Submission) -> bool:
    return any(language_of(path) in (C, CPP) for path in submission.files[:1])


def _is_executable(path: Path) -> bool:
    """On a memory stick every file has the executable bit, so its start must agree."""
    if not os.access(path, os.X_OK | os.R_OK):
        return False
    with path.open("rb") as file:
        return file.read(2) in _EXECUTABLE_STARTS


def _codes(folder: Path) -> dict[Path, str]:
    """Each source's text, without comments in the style of C."""
    sources = filter(language_of, _files(folder))
    return {path: without_comments(read_code(path)) for path in sources}


def _files(folder: Path) -> list[Path]:
    found: list[Path] = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not _LITTER.fullmatch(name)]
        found += (Path(parent, name) for name in names if not _LITTER.fullmatch(name))
    return sorted(filter(Path.is_file, found))


def _entries(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if not _LITTER.fullmatch(path.name))
