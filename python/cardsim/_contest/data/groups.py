"""Take the groups of a judge's package for the problem's subtasks."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from cardsim._arguments import some_of
from cardsim._contest.data.given import tidied
from cardsim._contest.data.listing import Listing
from cardsim._contest.data.settings import Layout
from cardsim._contest.model.problem import Model
from cardsim._contest.model.subtask import by_worth
from cardsim._errors import InputError

_OR_COPY = (
    "Or copy the cases alone into one folder, under distinct names, to score them by the problem"
)


def subtasks_of(listing: Listing, layout: Layout, notes: list[str]) -> dict[str, list[str]]:
    """For each input in a group, the subtasks of its groups, then of those that need them.

    Raises:
        InputError: If the subtasks cannot score as the groups do.
    """
    names = _subtask_names(listing, layout, notes)
    _refuse_partial(listing, layout, names)
    subtasks = defaultdict(list)
    for group, name in names.items():
        for each in layout.groups[group]:
            subtasks[each].append(name)
    whole = {group: set(inputs) for group, inputs in layout.groups.items()}
    for group, name in names.items():
        needed = {each for other in layout.needs.get(group, ()) for each in whole.get(other, ())}
        whole[group] |= needed
        for each in needed:
            subtasks[each].append(name)
    return dict(subtasks)


def check_groups(
    problem: Model,
    given: Mapping[str, Mapping[str, str]],
    fits: Mapping[str, Sequence[str]],
    is_ours: bool,
) -> str:
    """Check the subtasks for which each input is given, each with the file that gives it.

    Our own export may be of an older problem, so there a misfit is returned. Empty if all fit.

    Raises:
        InputError: If the subtasks cannot keep the groups of another's package.
    """
    for text, fitting in fits.items():
        for name, file in given[text].items():
            if name in fitting:
                continue
            fault = f"does not fit subtask {name!r}, for which the package counts it"
            if is_ours:
                return f"{file} {fault}"
            way_on = "Give the problem the package's subtasks, with their limits and in their order"
            raise InputError(f"this case {fault}. {way_on}. {_OR_COPY}", file=file)
    for text in fits:
        if len(given[text]) > 1 and not (is_ours or problem.nested_subtasks):
            reason = f"the package counts this case for {some_of([*given[text]])}"
            way_on = "set nested_subtasks=True, so that subtasks can share it"
            raise InputError(f"{reason}; {way_on}", file=next(iter(given[text].values())))
    return ""


def _subtask_names(listing: Listing, layout: Layout, notes: list[str]) -> dict[Any, str]:
    """The subtask of each group; none if the groups are not the subtasks."""
    groups = list(layout.groups)
    if not groups:
        return {}
    subtasks = listing.problem.subtasks
    if layout.are_scored_first:
        scored, unscored = by_worth(subtasks)
        subtasks = scored + unscored if len(scored) < len(groups) else scored
    names = [each.name for each in subtasks]
    is_ordered = bool(layout.file) or all(re.search("[0-9]", each) for each in groups)
    is_numbered = bool(layout.file) and all(str(each).isdecimal() for each in groups)
    if is_numbered and len(names) == len(groups):
        groups.sort(key=int)
    elif {*groups} <= {*names}:
        return {name: name for name in groups}
    if len(names) == len(groups) and layout.is_scoring is not False:
        if is_ordered:
            return dict(zip(groups, names, strict=True))
        if layout.is_scoring:
            by_fit = {group: _first_fit(listing, layout.groups[group]) for group in groups}
            if {*by_fit.values()} == {*names}:
                return by_fit
    if len(names) > 1:
        fault = f"the {len(groups)} groups of the data are not the problem's subtasks"
        if layout.is_scoring is False:
            fault = f"problem.yaml lacks 'type: scoring', and {fault}"
        # With nested subtasks, a case's input alone says what it counts for.
        if len(groups) > 1 and not listing.problem.nested_subtasks:
            raise InputError(
                f"{fault} ({some_of(names)}), so it is not known which one each case counts for. "
                "Give the problem a subtask for each group, in their order or with their names, "
                "or set nested_subtasks=True",
                file=listing.place(layout.file),
            )
        notes.append(f"{fault}, so each case goes to the first that it fits")
    return {}


def _refuse_partial(listing: Listing, layout: Layout, names: Mapping[Any, str]) -> None:
    """Refuse subtasks that would pass for the judge's groups, and give other points."""
    scored = {each.name for each in listing.problem.subtasks if each.score}
    for group, setting in layout.partial.items():
        if len(scored) > 1 and names.get(group) in scored and len(layout.groups[group]) > 1:
            raise InputError(
                f"group {group!r} gives points for some of its cases, but subtask "
                f"{names[group]!r} is all or nothing, so the points would not be the judge's. "
                f"To make the group all or nothing, set {setting}. {_OR_COPY}",
                file=listing.place(layout.file),
            )


def _first_fit(listing: Listing, inputs: list[str]) -> str:
    """The first subtask that all these inputs fit; empty if there is none."""
    problem = listing.problem
    names = [each.name for each in problem.subtasks]
    for each in inputs:
        with suppress(InputError):  # Loading the case will say what is wrong with it.
            fits = problem.validate(tidied(problem, listing.text(each)))
            names = [name for name in names if name in fits]
    return next(iter(names), "")
