"""Read a folder or a zip of test data, whoever made it, and add cases to a folder."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from itertools import count

from cardsim._arguments import some_of
from cardsim._contest.data.checking import try_checker
from cardsim._contest.data.listing import MANIFEST, Listing, is_collection, listed, plain_text
from cardsim._contest.data.manifest import extended, read_manifest, subtasks_in
from cardsim._contest.data.naming import Pair, next_pair
from cardsim._contest.files import check_room, locked, write_folder
from cardsim._contest.problem import Problem
from cardsim._contest.subtask import Subtask
from cardsim._contest.suite import Case, Suite, in_judge_order, numbered
from cardsim._errors import InputError
from cardsim._source import Source, StrPath, opened

# The files in which DMOJ, Hydro, Luogu, UOJ, QDUOJ and Polygon list a problem's cases.
_SETTINGS = re.compile(r"(.*/)?((init|config|data)\.ya?ml|problem\.(conf|xml)|info)")


@dataclass(frozen=True)
class Data:
    """Cases to judge on, how they score, and what the user should know about them.

    Attributes:
        nested: Where subtasks are nested, all that each case counts for, by the case's name.
    """

    cases: tuple[Case, ...]
    subtasks: tuple[Subtask, ...]
    notes: tuple[str, ...] = ()
    seed: int | None = None
    generator: int | None = None
    nested: Mapping[str, Sequence[str]] = field(default_factory=dict)

    def counts_for(self, case: Case) -> Sequence[str]:
        """The names of the subtasks that a solution loses if it fails this case."""
        return self.nested.get(case.name) or ([case.subtask] if case.subtask else [])


def nesting(problem: Problem, cases: Iterable[Case]) -> dict[str, list[str]]:
    """`Data.nested` for a problem's cases."""
    scored = [case for case in cases if case.subtask and problem._setting_("nested_subtasks")]
    return {c.name: [*dict.fromkeys([c.subtask or "", *fits_of(problem, c.input)])] for c in scored}


def fits_of(problem: Problem, text: str) -> tuple[str, ...]:
    """The subtasks that an input fits, whatever its white space; none if it is not valid."""
    with suppress(InputError):
        return problem.validate(tidied(problem, text))
    return ()


def load(problem: Problem, data: Suite | StrPath) -> Data:
    """Return the cases of a suite, a folder or a zip."""
    if isinstance(data, str | os.PathLike):
        found = read_folder(problem, data)
        notes = [*found.notes, *_misfits(problem, found), *try_checker(problem, found.cases)]
        return replace(found, notes=tuple(notes))
    if not isinstance(data, Suite):
        raise TypeError(f"data must be a Suite or a folder or zip, not {type(data).__name__}")
    if not data.cases:
        raise InputError("no cases found: the suite is empty")
    notes = _provenance(data.problem.name, problem) + try_checker(problem, data.cases)
    nested = nesting(data.problem, data) or nesting(problem, data)
    return Data(data.cases, tuple(data.problem.subtasks), tuple(notes), nested=nested)


def read_folder(problem: Problem, path: StrPath, tidy: Callable[[str], str] = str) -> Data:
    """Read every case. An input goes through `tidy`, and gets our answer if it has none."""
    with listed(path) as listing:
        manifest = read_manifest(listing)
        subtasks = subtasks_in(manifest) if manifest else tuple(problem.subtasks)
        described = {entry["name"]: entry for entry in manifest.get("cases", ())}
        pairs = cases_of(problem, listing)
        notes = listing.account_for(pairs)
        notes += _provenance(manifest.get("problem", problem.name), problem)
        cases = []
        for pair in pairs:
            with listing.opened(pair.input) as saved:
                text = tidy(saved)
                answer = "" if pair.answer else problem.solve(text)
            if pair.answer:
                answer = listing.text(pair.answer)
                notes += _notes_on_answer(
                    problem, text, answer, listing.place(pair.answer), pair.input
                )
            if entry := described.get(pair.name):
                subtask, purpose = entry["subtask"], entry["purpose"]
            elif pair.is_sample:
                subtask, purpose = None, "sample"
            else:
                place = listing.place(pair.input)
                subtask, purpose = _placed(problem, subtasks, place, text, notes), ""
            cases.append(Case(pair.name, text, answer, subtask, purpose))
    nested = nesting(problem, cases) or {
        name: entry["counts_for"] for name, entry in described.items() if "counts_for" in entry
    }
    return Data(
        tuple(cases),
        subtasks,
        tuple(notes),
        manifest.get("seed"),
        manifest.get("generator"),
        nested,
    )


def extra_cases(problem: Problem, notes: list[str]) -> Iterator[tuple[str, str, Sequence[str]]]:
    """Each of the setter's own inputs, with its purpose and the subtasks that it fits."""
    for number, source in enumerate(problem._setting_("extra_cases"), 1):
        if isinstance(source, os.PathLike) and is_collection(source):
            with listed(source) as listing:
                pairs = cases_of(problem, listing)
                for name in (pair.input for pair in pairs):
                    with listing.opened(name) as saved:
                        text = tidied(problem, saved)
                    yield text, f"extra case {name}", problem.validate(text)
                if unused := listing.unused(pairs):
                    notes.append(f"{some_of(unused)} in {source}: not used, unless named NAME.in")
        else:
            name = os.path.basename(source) if isinstance(source, os.PathLike) else str(number)
            try:
                with given_input(problem, source) as (text, fits):
                    yield text, f"extra case {name}", fits
            except InputError as error:
                error.file = error.file or f"extra case {name}"
                raise


@contextmanager
def given_input(problem: Problem, source: Source) -> Iterator[tuple[str, tuple[str, ...]]]:
    """A valid input and the subtasks that it fits. Only a file may be as any editor saves it."""
    with opened(source) as data:
        if isinstance(source, os.PathLike):
            data = tidied(problem, plain_text(data)).encode()
        fits = problem.validate(data)
        yield data.decode(), fits


def cases_of(problem: Problem, listing: Listing) -> list[Pair]:
    """The files that are cases. Where the name leaves a doubt, the content decides."""

    def is_input(pair: Pair) -> bool:
        try:
            problem._parse_(listing.text(pair.input).encode())
        except InputError:
            return False
        return True

    return [pair for pair in listing.pairs if not pair.is_guess or is_input(pair)]


def tidied(problem: Problem, text: str) -> str:
    """Return a valid input that differs from `text` in white space at most.

    Raises:
        InputError: If there is none.
    """
    if problem._accepts_(text.encode()):
        return text
    lines = [" ".join(line.split()) + "\n" for line in text.rstrip().split("\n")]
    forms = ["".join(lines), "".join(filter(str.strip, lines))]
    with suppress(InputError):
        forms.insert(0, problem._write_(problem._parse_(text.encode())))
    for form in forms:
        if form.split() == text.split() and problem._accepts_(form.encode()):
            return form
    problem._check_("".join(lines).encode())
    return "".join(lines)


def subtask_of(subtasks: Sequence[Subtask], fits: Sequence[str]) -> str:
    """The first subtask that an input fits, or else the last: a failure must cost something."""
    return next((each.name for each in subtasks if each.name in fits), subtasks[-1].name)


def extend_folder(
    problem: Problem, folder: StrPath, old: Sequence[Case], new: Sequence[Case]
) -> tuple[list[Case], list[str]]:
    """Write `new` cases beside the `old`, all or none. Return them as they are named, and notes."""
    with locked(folder), listed(folder) as listing:
        pairs, subtasks = cases_of(problem, listing), {case.name: case.subtask for case in old}
        named = []
        files: dict[str, bytes] = {}
        for case in new:
            # Some layouts have a subfolder or a prefix for each subtask.
            alike = [each for each in pairs if subtasks.get(each.name) == case.subtask]
            pair = next_pair(pairs, alike, [*listing.names, *files])
            files |= {pair.input: case.input.encode(), str(pair.answer): case.answer.encode()}
            named.append(replace(case, name=pair.name))
        check_room([listing.root / name for name in files], overwrite=False)
        if manifest := read_manifest(listing):
            files[MANIFEST] = extended(manifest, named, nesting(problem, named))
        write_folder(folder, files, overwrite=True)
    settings = [name for name in listing.names if _SETTINGS.fullmatch(name)]
    return named, [
        f"if {listing.place(name)} lists the cases, add the new ones" for name in settings
    ]


def save_inputs(folder: StrPath, cases: Sequence[Case]) -> list[str]:
    """Add the inputs of some cases to a folder of extra cases, and return their paths."""
    with locked(folder):
        names = (f"hardened-{number:02}.in" for number in count(1))
        free = (name for name in names if not os.path.lexists(os.path.join(folder, name)))
        files = {next(free): case.input.encode() for case in cases}
        write_folder(folder, files, overwrite=False)
    return [os.path.join(folder, name) for name in files]


def _provenance(made_for: str, problem: Problem) -> list[str]:
    note = f"the data was made for {made_for}, not for {problem.name}"
    return [] if made_for == problem.name else [note]


def _misfits(problem: Problem, data: Data) -> Iterator[str]:
    """A note for each subtask whose right solutions may fail a case that counts for it."""
    for name in (each.name for each in problem.subtasks if each.limits):
        cases = (case for case in data.cases if name in data.counts_for(case))
        if misfits := [case.name for case in cases if name not in fits_of(problem, case.input)]:
            yield f"subtask {name!r} is scored on cases that do not fit it: {some_of(misfits)}"


def _notes_on_answer(problem: Problem, text: str, answer: str, file: str, input: str) -> list[str]:
    """A note if an answer file is not right."""
    try:
        ours = problem.solve(text)
        if checker := problem._checker_:
            agrees = checker(text, answer, ours) is None
        else:
            agrees = answer.encode().split() == ours.encode().split()
    except InputError as error:
        return [f"{file} was not checked, as cardsim cannot solve {input}: {error}"]
    return [] if agrees else [f"{file} is not cardsim's answer to {input}; the file was used"]


def _placed(
    problem: Problem, subtasks: Sequence[Subtask], file: str, text: str, notes: list[str]
) -> str:
    """The subtask of an input that no manifest lists, and a note if it is not valid."""
    try:
        fits = problem.validate(tidied(problem, text))
        reason = "it fits no subtask"
    except InputError as error:
        fits, reason = (), str(error)
    if (subtask := subtask_of(subtasks, fits)) not in fits:
        notes.append(f"{file} is not valid ({reason}); it counts for subtask {subtask!r}")
    return subtask


def load_cases(problem: Problem, path: StrPath) -> Data:
    """Read a folder or a zip, and refuse an input that is not valid."""
    data = read_folder(problem, path, lambda text: tidied(problem, text))
    notes = list(data.notes)
    by_input: dict[str, Case] = {}
    for case in data.cases:
        if twin := by_input.get(case.input):
            notes.append(f"case {case.name} repeats case {twin.name}, and is left out")
            continue
        subtask = case.subtask
        if subtask is not None and subtask not in (fits := problem.validate(case.input)):
            notes.append(f"case {case.name} does not fit {subtask!r}; it counts for {fits[0]!r}")
            subtask = fits[0]
        # A suite's names are written as the names of files in one folder.
        name = re.sub(r"[^\w.-]+", "-", case.name).lstrip(".-") or "case"
        by_input[case.input] = replace(case, name=name, subtask=subtask)
    are_distinct = len({case.name.lower() for case in by_input.values()}) == len(by_input)
    arrange = in_judge_order if are_distinct else numbered
    return replace(data, cases=arrange(problem, by_input.values()), notes=tuple(notes))
