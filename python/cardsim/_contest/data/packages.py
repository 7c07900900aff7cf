"""Read from a judge's package which of its cases are samples, and which group each is in."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from posixpath import commonpath, dirname, join, normpath, split
from typing import Any

from cardsim._arguments import some_of
from cardsim._contest.data.listing import Listing
from cardsim._contest.ledger import OF_EXPORTS, read_ledger
from cardsim._contest.model.subtask import by_worth
from cardsim._errors import FormatError, InputError

_MISREADINGS = (SyntaxError, ValueError, LookupError, TypeError, AttributeError, OverflowError)


@dataclass
class Layout:
    """What a package says of its inputs, by the names of their files.

    Attributes:
        file: The settings that say it, if the package has any.
        groups: The inputs of each group, in the package's order, by its name there.
        ungrouped: The inputs that score, each by itself.
        tests: The cases that the package lists, if it may hold others too.
        are_scored_first: Whether subtasks worth nothing come last, if at all.
        needs: The groups on which each depends.
    """

    samples: list[str] = field(default_factory=list)
    groups: dict[Any, list[str]] = field(default_factory=lambda: defaultdict(list))
    ungrouped: list[str] = field(default_factory=list)
    tests: list[str] = field(default_factory=list)
    needs: dict[Any, list[Any]] = field(default_factory=dict)
    are_scored_first: bool = False
    file: str = ""

    @property
    def scored(self) -> set[str]:
        return set(self.ungrouped).union(*self.groups.values())


def layout_of(listing: Listing) -> Layout:
    """The layout of a folder or a zip; empty if it is no package that we know."""
    for name in listing.names:
        folder, file = split(name)
        if file in _READERS and name.count("/") < 2:
            import yaml

            try:
                layout = _READERS[file](listing.text(name), folder + "/" * bool(folder))
                return _located(replace(layout, file=name), {p.input for p in listing.pairs})
            except (yaml.YAMLError, *_MISREADINGS):
                reason = "a judge's settings have this name, but these cannot be read"
                way_on = "they say which cases score, so mend the file or remove it"
                raise FormatError(f"{reason}; {way_on}", file=listing.place(name)) from None
    layout = Layout()
    for each in listing.pairs:
        group = re.match(r"(?:.*/)?secret/([^/]+)/", each.input)
        if group:
            layout.groups[group[1]].append(each.input)
    return layout


def _located(layout: Layout, inputs: set[str]) -> Layout:
    """Follow the listed inputs if all have moved to one other folder, as by unpacking them."""
    lists = (layout.samples, layout.ungrouped, *layout.groups.values())
    for names in lists:
        names[:] = map(normpath, names)
    listed = layout.scored.union(layout.samples)
    if not layout.scored or not inputs or listed & inputs:
        return layout
    said = commonpath([dirname(name) for name in listed])
    found = commonpath([dirname(name) for name in inputs])
    moved = {name: join(found, name.removeprefix(f"{said}/")) for name in listed}
    # If one is lost and another input is there, that may be the same one, misplaced.
    if inputs.issuperset(moved.values()) or inputs.issubset(moved.values()):
        for names in lists:
            names[:] = [moved[name] for name in names]
    return layout


def subtasks_of(listing: Listing, layout: Layout, notes: list[str]) -> dict[str, list[str]]:
    """For each input in a group, the problem's subtasks that it is given for, its own first."""
    given = defaultdict(list)
    for name, inputs in _by_subtask(listing, layout, notes).items():
        for each in inputs:
            given[each].append(name)
    # A case that several groups share does not show which it was made for, but our ledger does.
    for ledger in OF_EXPORTS:
        for each, name in read_ledger(listing.root, ledger).subtasks.items():
            given[each].insert(0, name)
    return given


def whole_groups(listing: Listing, layout: Layout) -> dict[str, set[str]]:
    """The inputs that count for each subtask on the judge, with those of the groups it needs."""
    groups = dict(layout.groups)
    for name in groups:
        needed = (groups.get(each, ()) for each in layout.needs.get(name, ()))
        groups[name] = list(set(groups[name]).union(*needed))
    by_subtask = _by_subtask(listing, replace(layout, groups=groups), [])
    return {name: set(inputs) for name, inputs in by_subtask.items()}


def _by_subtask(listing: Listing, layout: Layout, notes: list[str]) -> dict[str, list[str]]:
    """The inputs of each group by its subtask; none if the groups are not the subtasks."""
    groups = layout.groups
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
        groups = {number: groups[number] for number in sorted(groups, key=int)}
    elif groups.keys() <= {*names}:
        return groups
    if is_ordered and len(names) == len(groups):
        return dict(zip(names, groups.values(), strict=True))
    if len(names) > 1:
        fault = f"the {len(groups)} groups of the data are not the problem's subtasks"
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


def _yaml(text: str) -> Any:
    import yaml

    return yaml.safe_load(text)


def _are_scored_first(points: list[Any]) -> bool:
    return points == sorted(points, key=bool, reverse=True)


def _dmoj(text: str, folder: str) -> Layout:
    layout = Layout()
    points = []
    cases = _yaml(text).get("test_cases") or {}
    # Without a list, the judge finds the cases by their names.
    for each in () if isinstance(cases, dict) else cases:
        if "batched" in each:
            number = len(layout.groups) + 1
            layout.needs[number] = list(map(int, each.get("dependencies") or ()))
            layout.groups[number] = [folder + case["in"] for case in each["batched"]]
            points.append(each.get("points"))
        elif each.get("points") == 0:
            layout.samples.append(folder + each["in"])
        elif each.get("in"):
            layout.ungrouped.append(folder + str(each["in"]))
    return replace(layout, are_scored_first=_are_scored_first(points))


def _hydro(text: str, folder: str) -> Layout:
    layout = Layout()
    points = {}
    for place, each in enumerate(_yaml(text).get("subtasks", ()), 1):
        number = place if each.get("id") is None else int(each["id"])
        if number in layout.groups:
            raise ValueError("two subtasks have one id")
        layout.needs[number] = list(map(int, each.get("if") or ()))
        layout.groups[number] = [folder + case["input"] for case in each.get("cases", ())]
        points[number] = each.get("score")
    return replace(layout, are_scored_first=_are_scored_first([points[n] for n in sorted(points)]))


def _luogu(text: str, folder: str) -> Layout:
    layout = Layout()
    for name, each in _yaml(text).items():
        number = each.get("subtaskId", 0)
        is_sample = number == 0 and each.get("score") == 0
        (layout.samples if is_sample else layout.groups[number]).append(folder + name)
    return layout


def _polygon(text: str, folder: str) -> Layout:
    from xml.etree.ElementTree import fromstring

    layout = Layout()
    testset: Any = fromstring(text).find("judging/testset[@name='tests']")
    for number, test in enumerate(testset.iterfind("tests/test"), 1):
        name = folder + testset.findtext("input-path-pattern") % number
        layout.tests.append(name)
        if test.get("sample") == "true":
            layout.samples.append(name)
        elif test.get("group"):
            layout.groups[test.get("group")].append(name)
    for group in testset.iterfind("groups/group"):
        layout.needs[group.get("name")] = [each.get("group") for each in group.iter("dependency")]
    return layout


def _uoj(text: str, folder: str) -> Layout:
    settings = {"input_pre": "input", "input_suf": "txt"}
    settings.update(re.findall(r"(\S+)[ \t]+(\S+)", text))

    def inputs(prefix: str, start: int, end: int) -> list[str]:
        stem = folder + prefix + settings["input_pre"]
        return [f"{stem}{n + 1}.{settings['input_suf']}" for n in range(start, min(end, 10**5))]

    layout = Layout(inputs("ex_", 0, int(settings.get("n_sample_tests", 0))))
    for number in range(1, int(settings.get("n_subtasks", 0)) + 1):
        start = int(settings.get(f"subtask_end_{number - 1}", 0))
        layout.groups[number] = inputs("", start, int(settings[f"subtask_end_{number}"]))
        needs = re.findall(rf"subtask_dependence_{number}(?:_\d+)?[ \t]+(\d+)", text)
        layout.needs[number] = list(map(int, needs))
    if not layout.groups:
        layout.ungrouped = inputs("", 0, int(settings.get("n_tests", 0)))
    return layout


_READERS: dict[str, Callable[[str, str], Layout]] = {
    "init.yml": _dmoj,
    "config.yaml": _hydro,
    "config.yml": _luogu,
    "problem.xml": _polygon,
    "problem.conf": _uoj,
}
