"""Add hardened cases to a folder, and keep them when the folder is written again."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path
from posixpath import join

from cardsim._contest.data.fresh import confirm
from cardsim._contest.data.given import solved
from cardsim._contest.data.listing import MANIFEST, listed
from cardsim._contest.data.loading import Data
from cardsim._contest.data.manifest import extended, read_manifest
from cardsim._contest.data.naming import next_pair
from cardsim._contest.files import check_room, locked, write_folder
from cardsim._contest.ledger import HIDDEN, VISIBLE, ledger_file, ledger_of_export
from cardsim._contest.model.cases import Case, Cases, free_names, in_judge_order
from cardsim._errors import InputError
from cardsim._source import StrPath

# The files in which DMOJ, Hydro, Luogu, UOJ, QDUOJ and Polygon list a problem's cases.
_SETTINGS = re.compile(r"(.*/)?((init|config|data)\.ya?ml|problem\.(conf|xml)|info)")


def extend_folder(folder: StrPath, old: Cases, new: Data) -> tuple[tuple[Case, ...], list[str]]:
    """Write `new` cases beside the `old`, all or none. Return them as they are named, and notes."""
    from cardsim._contest.data.groups import subtasks_of
    from cardsim._contest.data.packages import read_package

    subtasks = {case.name: case.subtask for case in old}
    named: dict[Case, Case] = {}
    files: dict[str, bytes] = {}
    hardened = {}
    with locked(folder), listed(folder, old.problem) as whole:
        listing, layout = read_package(whole)
        # Kattis has no settings to list a case in: each folder that it counts for gets a copy.
        given = {} if layout.file else subtasks_of(listing, layout, [])
        groups = {name for names in given.values() for name in names}
        for case in new:
            # Some layouts have a subfolder or a prefix for each subtask.
            own = [each for each in listing.pairs if subtasks.get(each.name) == case.subtask]
            sharing = [
                [each for each in listing.pairs if name in given.get(each.input, ())]
                for name in new.counts_for(case)
                if name in groups
            ]
            for alike in sharing or [own]:
                others = alike if sharing else listing.pairs
                pair = next_pair(others, alike, [*listing.names, *files])
                files |= {pair.input: case.input.encode(), str(pair.answer): case.answer.encode()}
                hardened[pair.input] = case.purpose
                named.setdefault(case, replace(case, name=pair.name))
        for group, setting in layout.partial.items():
            place = join("data/secret", str(group), "")
            if any(place in name for name in files):
                reason = f"a new case would change the points of {place}"
                way_on = f"first set {setting}, or harden a copy of the cases alone"
                raise InputError(f"{reason}; {way_on}", file=str(listing.root))
        check_room([listing.root / name for name in files], overwrite=False)
        ledger = ledger_of_export(listing.root)
        # Until the settings list the new cases, only the ledger shows that they are cases.
        if ledger.files or (layout.file and layout.scored):
            name = VISIBLE if VISIBLE in ledger.files else HIDDEN
            # Another's package may come to list them, so there --force must leave them.
            ours = [*ledger.files, *files] if ledger.origin else [name]
            ledger = ledger._replace(files=ours, hardened=ledger.hardened | hardened)
            files |= ledger_file(ledger, name)
        manifest = read_manifest(whole)
        if manifest:
            files[MANIFEST] = extended(manifest, named.values(), new.counts_for)
        write_folder(folder, files, overwrite=True)
    settings = map(listing.place, filter(_SETTINGS.fullmatch, listing.names))
    notes = [f"if {each} lists the cases, add the new ones" for each in settings]
    return tuple(named.values()), notes


def save_inputs(folder: StrPath, cases: Sequence[Case]) -> list[str]:
    """Add the inputs of some cases to a folder of extra cases, and return their paths."""
    with locked(folder):
        names = (f"hardened-{number:02}.in" for number in count(1))
        free = (name for name in names if not os.path.lexists(os.path.join(folder, name)))
        files = {next(free): case.input.encode() for case in cases}
        write_folder(folder, files, overwrite=False)
    return [os.path.join(folder, name) for name in files]


def with_hardened(suite: Data, purposes: Mapping[Path, str]) -> Data:
    """The suite with the hardened inputs in these files, answered by today's problem."""
    problem = suite.problem
    cases = list(suite)
    fits = dict(suite.fits)
    names = free_names(suite)
    for file, purpose in purposes.items():
        try:
            case, fitting = solved(problem, file, purpose)
        except InputError as error:
            error.reason += "; harden added this case, so --force keeps it. Mend it or delete it"
            raise
        twin = next((each for each in cases if each.input == case.input), None)
        if twin:
            cases[cases.index(twin)] = replace(twin, is_hardened=True)
        else:
            cases.append(replace(case, name=next(names), is_hardened=True))
            fits[case.input] = fitting
    confirm(problem, cases[len(suite) :])
    return replace(suite, cases=in_judge_order(problem, cases), fits=fits)
