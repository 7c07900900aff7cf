"""Take cases from a suite, a folder or a zip, and check them against today's problem."""

from __future__ import annotations

import os
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from cardsim._arguments import expect
from cardsim._contest.data.checking import check_answer
from cardsim._contest.data.fresh import confirm
from cardsim._contest.data.given import tidied
from cardsim._contest.data.listing import listed
from cardsim._contest.data.manifest import case_of, read_manifest
from cardsim._contest.ledger import ledger_of_export
from cardsim._contest.model.cases import Case, Cases, in_judge_order, numbered
from cardsim._contest.model.problem import Model
from cardsim._errors import InputError
from cardsim._source import StrPath

# The subtask of a case that no manifest lists, until the case is placed.
_UNPLACED = ""


@dataclass(frozen=True, repr=False)
class Data(Cases):
    """Cases whose answers and subtasks are checked.

    Attributes:
        fits: The names of the subtasks that each input fits.
    """

    fits: Mapping[str, Sequence[str]] = field(default_factory=dict)

    def counts_for(self, case: Case) -> Sequence[str]:
        """The names of the subtasks that a solution loses if it fails this case."""
        if case.subtask is None:
            return []
        if not self.problem.nested_subtasks:
            return [case.subtask]
        left_out_of = set(case.left_out_of) - {case.subtask}
        return [name for name in self.fits[case.input] if name not in left_out_of]

    def cases_of(self, subtask: str) -> list[Case]:
        """The cases that count for a subtask."""
        return [case for case in self if subtask in self.counts_for(case)]

    def has_own_case(self, subtask: str) -> bool:
        """Whether a subtask has a case of its own, and not only those of narrower ones."""
        return any(subtask in (case.subtask, *self.counts_for(case)[:1]) for case in self)


def load(problem: Model, source: Cases | StrPath, *, tidy: bool = False) -> Data:
    """Return the cases of a suite, a folder or a zip. With `tidy`, every input must be valid.

    Raises:
        InputError: If an answer is wrong, or a case that scores is not valid.
    """
    intake = _Intake(problem)
    if isinstance(source, str | os.PathLike):
        return intake.folder(source, tidy)
    expect("data", source, Cases, "Suite or a folder or zip")
    if not source.cases:
        raise InputError("no cases found: the suite is empty")
    # A user's suite is checked again, as the problem's code may have changed since.
    checked = source.fits if isinstance(source, Data) and source.problem is problem else {}
    for case in source:
        place = f"case {case.name}"
        if case.input in checked:
            intake.keep(case, checked[case.input])
        else:
            intake.add(case, place, place)
    return intake.data(source.problem.name, source.seed, source.version)


def load_valid(problem: Model, path: StrPath) -> Data:
    """The distinct cases of a folder or a zip, in a judge's order, with names fit for files."""
    data = load(problem, path, tidy=True)
    notes = list(data.notes)
    by_input: dict[str, Case] = {}
    for case in data:
        if case.input in by_input:
            twin = by_input[case.input]
            notes.append(f"case {case.name} repeats case {twin.name}, and is left out")
        else:
            name = re.sub(r"[^\w.-]+", "-", case.name).lstrip(".-") or "case"
            by_input[case.input] = replace(case, name=name)
    are_distinct = len({case.name.lower() for case in by_input.values()}) == len(by_input)
    arrange = in_judge_order if are_distinct else numbered
    return replace(data, cases=arrange(problem, by_input.values()), notes=tuple(notes))


class _Intake:
    """Checks cases one by one, and collects them."""

    def __init__(self, problem: Model) -> None:
        self._problem = problem
        self._cases: list[Case] = []
        self._fits: dict[str, Sequence[str]] = {}
        self._notes: list[str] = []

    def folder(self, path: StrPath, tidy: bool) -> Data:
        from cardsim._contest.data.groups import check_groups, subtasks_of
        from cardsim._contest.data.packages import notes_on, read_package

        problem = self._problem
        answered = []
        with listed(path, problem) as whole:
            manifest = read_manifest(whole)
            entries = {entry["name"]: entry for entry in manifest.get("cases", ())}
            listing, layout = read_package(whole)
            ledger = ledger_of_export(listing.root)
            self._notes += notes_on(listing, layout, ledger)
            given = subtasks_of(listing, layout, self._notes)
            scored = layout.scored
            grouped = scored.difference(layout.ungrouped)
            # The subtasks that each input is given for, and the file that gives it for each.
            groups = defaultdict[str, dict[str, str]](dict)
            for pair in listing.pairs:
                subtasks = given.get(pair.input, [])
                with listing.opened(pair.input) as saved:
                    text = tidied(problem, saved) if tidy else saved
                    is_copy = text in groups and pair.input in grouped
                    if pair.input in grouped:
                        groups[text] |= dict.fromkeys(subtasks, listing.place(pair.input))
                    if is_copy:
                        continue
                    answer = "" if pair.answer else problem.solve(text)
                if pair.name in entries:
                    case = case_of(entries[pair.name], text, answer)
                elif (pair.is_sample or pair.input in layout.samples) and pair.input not in scored:
                    case = Case(pair.name, text, answer, None, "sample")
                else:
                    # A shared case does not show which group it was made for, but our ledger does.
                    subtask = ledger.subtasks.get(pair.input, next(iter(subtasks), _UNPLACED))
                    case = Case(pair.name, text, answer, subtask, "")
                place = listing.place(pair.input)
                if pair.answer:
                    stored = replace(case, answer=listing.text(pair.answer))
                    self.add(stored, place, listing.place(pair.answer))
                else:
                    answered.append(case)
                    self.add(case, place)
        misfit = check_groups(problem, groups, self._fits, is_ours=bool(ledger.subtasks))
        if misfit:
            self._notes.append(f"{misfit}, so the package's groups are not kept")
        elif problem.nested_subtasks:
            self._group(groups)
        confirm(problem, answered)
        made_for = manifest.get("problem", problem.name)
        return self.data(made_for, manifest.get("seed"), manifest.get("version"))

    def keep(self, case: Case, fits: Sequence[str]) -> None:
        """Add a case that has just been checked."""
        self._cases.append(case)
        self._fits[case.input] = fits

    def add(self, case: Case, input_place: str, answer_place: str = "") -> None:
        """Add a case, and check its answer if `answer_place` names where that is stored."""
        place = input_place
        try:
            answer = None
            if case.subtask is not None:
                case, answer = self._placed(case, place)
            ours = self._solved(case, place, answer) if answer_place else None
            place = answer_place
            if ours:
                check_answer(self._problem, ours, case.answer)
                # The right words in other spacing would fail a right solution.
                if case.answer.split() == ours.answer.split():
                    case = ours
        except InputError as error:
            error.file = place
            raise
        self._cases.append(case)

    def data(self, made_for: str, seed: int | None, version: str | None) -> Data:
        problem = self._problem
        if made_for != problem.name:
            self._notes.append(f"the data was made for {made_for}, not for {problem.name}")
        cases = tuple(self._cases)
        notes = tuple(self._notes)
        return Data(problem, cases, self._fits, seed=seed, version=version, notes=notes)

    def _group(self, own: Mapping[str, Mapping[str, str]]) -> None:
        """Leave each case out of the groups that are not its input's `own`."""
        groups = {name for text in self._fits for name in own[text]}
        for index, case in enumerate(self._cases):
            if own[case.input] and not case.is_sample:
                fits = self._fits[case.input]
                others = tuple(name for name in fits if name in groups.difference(own[case.input]))
                subtask = next(name for name in (case.subtask, *fits) if name not in others)
                self._cases[index] = replace(case, subtask=subtask, left_out_of=others)

    def _placed(self, case: Case, place: str) -> tuple[Case, str | None]:
        """The case in a subtask that it fits, and the answer if the check has given that."""
        problem = self._problem
        answer = None
        try:
            try:
                answer, fits = problem._examined_(case.input.encode())
            except InputError:
                fits = problem.validate(tidied(problem, case.input))
        except InputError as error:
            # A real judge's data may go beyond its statement, and still decides there.
            if case.subtask != _UNPLACED or not problem._materials_().original:
                error.reason += "; only a valid case can score, so mend it or take it out"
                raise
            fits = (problem.subtasks[-1].name,)
            self._notes.append(f"{place} is not valid ({error}); it counts for subtask {fits[0]!r}")
        self._fits[case.input] = fits
        if case.subtask in fits:
            return case, answer
        if case.subtask != _UNPLACED:
            moved = f"does not fit {case.subtask!r}; it counts for {fits[0]!r}"
            self._notes.append(f"case {case.name} {moved}")
        return replace(case, subtask=fits[0]), answer

    def _solved(self, case: Case, place: str, answer: str | None) -> Case | None:
        try:
            return replace(case, answer=answer or self._problem.solve(case.input))
        except InputError as error:
            reason = f"was not checked, as cardsim cannot solve it: {error}"
            self._notes.append(f"the answer to {place} {reason}")
            return None
