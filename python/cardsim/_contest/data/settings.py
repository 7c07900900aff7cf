"""Read each judge's settings: which inputs it runs, which are samples, and the group of each."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from posixpath import commonpath, dirname, join, normpath, split
from typing import Any

from cardsim._contest.data.listing import Listing
from cardsim._errors import FormatError

# Kattis and Hydro have this file at the top, and their cases in a subfolder.
_ABOUT = "problem.yaml"
_GRADING = {"grader_flags", "accept_score", "range", "on_reject"}
_MISREADINGS = (SyntaxError, ValueError, LookupError, TypeError, AttributeError, OverflowError)


@dataclass
class Layout:
    """What a package says of its inputs, by the names of their files.

    Attributes:
        file: The settings that say it, if the package has any.
        groups: The inputs of each group, in the package's order, by its name there.
        ungrouped: The inputs that score, each by itself.
        scope: The start of the names among which only listed inputs are run; None if all are.
        are_scored_first: Whether subtasks worth nothing come last, if at all.
        needs: The groups on which each depends.
        partial: The groups that give points without all their cases, each with the setting that
            would make it all or nothing. Kattis's cases in no group have the empty name.
        grading: The files in which a Kattis package says how it gives points.
        is_scoring: Whether a Kattis package gives points; None if nothing says.
    """

    samples: list[str] = field(default_factory=list)
    groups: dict[Any, list[str]] = field(default_factory=lambda: defaultdict(list))
    ungrouped: list[str] = field(default_factory=list)
    scope: str | None = ""
    needs: dict[Any, list[Any]] = field(default_factory=dict)
    partial: dict[Any, str] = field(default_factory=dict)
    grading: list[str] = field(default_factory=list)
    are_scored_first: bool = False
    is_scoring: bool | None = None
    file: str = ""

    @property
    def scored(self) -> set[str]:
        return set(self.ungrouped).union(*self.groups.values())


def layout_of(listing: Listing) -> Layout:
    """What the files of a folder say of its inputs.

    Raises:
        FormatError: If a judge's settings cannot be read.
    """
    layout = _as_listed(listing)
    if listing.top + _ABOUT in listing.names and not layout.scored:
        # With no list, Hydro runs what it finds in this folder.
        folder = f"{listing.top}testdata/"
        inputs = [each.input for each in listing.pairs if each.input.startswith(folder)]
        layout = replace(layout, ungrouped=inputs, scope="")
    return layout


def _as_listed(listing: Listing) -> Layout:
    near = (name for name in listing.names if name.removeprefix(listing.top).count("/") < 2)
    found = [name for name in near if split(name)[1] in _READERS]
    if not found:
        return _kattis(listing)
    name = min(found, key=lambda each: each.count("/"))
    file = split(name)[1]
    folder = name.removesuffix(file)
    with _settings(listing, name) as text:
        layout = _READERS[file](text, folder)
        _locate(layout, listing.names)
    layout.file = name
    if layout.scope is not None and listing.top + _ABOUT not in listing.names:
        layout.scope = folder
    return layout


@contextmanager
def _settings(listing: Listing, name: str) -> Iterator[str]:
    """Yield the text of a judge's settings, and blame them for what then goes wrong."""
    import yaml

    try:
        yield listing.text(name)
    except (yaml.YAMLError, RecursionError, *_MISREADINGS) as error:
        reason = "this file has the name of a judge's settings, but cannot be read as such"
        way_on = "they say which cases score, so mend the file or remove it"
        mark = getattr(error, "problem_mark", None)
        line, column = (mark.line + 1, mark.column + 1) if mark else (None, None)
        raise FormatError(f"{reason}; {way_on}", line, column, file=listing.place(name)) from None


def _locate(layout: Layout, files: Collection[str]) -> None:
    """Follow the listed inputs if they are in just one other folder, as after unpacking them."""
    lists = (layout.samples, layout.ungrouped, *layout.groups.values())
    for names in lists:
        names[:] = map(normpath, names)
    wanted = layout.scored or {*layout.samples}
    if not wanted or wanted.intersection(files):
        return
    said = commonpath([dirname(name) for names in lists for name in names]) + "/"
    tails = {name.removeprefix(said) for name in wanted}
    cuts = ((name, each.end()) for name in files for each in re.finditer("^|/", name))
    folders = [*{name[:cut] for name, cut in cuts if name[cut:] in tails}]
    if len(folders) == 1:
        for names in lists:
            names[:] = [folders[0] + name.removeprefix(said) for name in names]


def _yaml(text: str) -> Any:
    import yaml

    return yaml.safe_load(text)


def _are_scored_first(points: list[Any]) -> bool:
    return points == sorted(points, key=bool, reverse=True)


def _dmoj(text: str, folder: str) -> Layout:
    layout = Layout()
    points = []
    settings = _yaml(text)
    for each in settings.get("pretest_test_cases") or ():
        pretests = each.get("batched", [each])
        layout.samples += (folder + case["in"] for case in pretests if case.get("in"))
    cases = settings.get("test_cases") or {}
    # Without a list, the judge finds the cases by their names.
    for each in () if isinstance(cases, dict) else cases:
        if "batched" in each:
            number = len(layout.groups) + 1
            layout.needs[number] = list(map(int, each.get("dependencies") or ()))
            layout.groups[number] = [folder + case["in"] for case in each["batched"]]
            points.append(each.get("points"))
        elif each.get("in"):
            kind = layout.samples if each.get("points") == 0 else layout.ungrouped
            kind.append(folder + str(each["in"]))
    return replace(layout, are_scored_first=_are_scored_first(points))


def _hydro(text: str, folder: str) -> Layout:
    layout = Layout()
    points = {}
    settings = _yaml(text)
    if not settings.get("subtasks"):
        layout.ungrouped = [folder + case["input"] for case in settings.get("cases") or ()]
    for place, each in enumerate(settings.get("subtasks", ()), 1):
        number = place if each.get("id") is None else int(each["id"])
        if number in layout.groups:
            raise ValueError("two subtasks have one id")
        layout.needs[number] = list(map(int, each.get("if") or ()))
        layout.groups[number] = [folder + case["input"] for case in each.get("cases", ())]
        points[number] = each.get("score")
        if each.get("type") in ("sum", "max"):
            layout.partial[number] = "'type: min'"
    return replace(layout, are_scored_first=_are_scored_first([points[n] for n in sorted(points)]))


def _kattis(listing: Listing) -> Layout:
    inputs = [each.input for each in listing.pairs]
    layout = Layout(scope=None)
    top = "(?:.*/)?"
    about, data = listing.top + _ABOUT, f"{listing.top}data/"
    if about in listing.names and any(each.startswith(f"{data}secret/") for each in inputs):
        with _settings(listing, about) as text:
            layout = Layout(is_scoring="scoring" in str((_yaml(text) or {}).get("type")))
        top = re.escape(data)
    for name in inputs:
        found = re.match(rf"{top}(?:(sample)|secret(?:/([^/]+))?)/", name)
        if found and found[1]:
            layout.samples.append(name)
        elif found:
            (layout.groups[found[2]] if found[2] else layout.ungrouped).append(name)
    if layout.is_scoring:
        files = ("/testdata.yaml", "/test_group.yaml")
        layout.grading = [name for name in listing.names if name.endswith(files)]
        inherited = _mapping(listing, f"{data}testdata.yaml")
        inherited |= _mapping(listing, f"{data}secret/testdata.yaml")
        for group, names in (layout.groups or {"": layout.ungrouped}).items():
            folder = join(data, "secret", group, "")
            for setting in _kattis_mends(listing, folder, names, inherited):
                layout.partial.setdefault(group, setting)
    return layout


def _mapping(listing: Listing, name: str) -> dict[str, Any]:
    """The settings in a YAML file; none if it is missing."""
    if name not in listing.names:
        return {}
    with _settings(listing, name) as text:
        return dict(_yaml(text) or {})


def _kattis_mends(
    listing: Listing, folder: str, inputs: list[str], inherited: dict[str, Any]
) -> Iterator[str]:
    """Yield the settings that a group and its subgroups lack to be all or nothing."""
    # The format of 2025 has this file, and inherits nothing.
    if _mapping(listing, f"{folder}test_group.yaml").get("score_aggregation") == "sum":
        yield f"'score_aggregation: min' in {folder}test_group.yaml"
    own = _mapping(listing, f"{folder}testdata.yaml")
    if "sum" in str(own.get("scoring")):  # The draft of 2023.
        yield f"'aggregation: min' in {folder}testdata.yaml"
    settings = inherited | own
    # What a package's own grader does is not known, nor is it where nothing speaks of points.
    is_known = settings.get("grading") != "custom" and not _GRADING.isdisjoint(settings)
    *_, mode = "sum", *re.findall("sum|avg|max|min", str(settings.get("grader_flags")))
    items = {folder + re.sub("/.*", "/", name.removeprefix(folder)) for name in inputs}
    subgroups = sorted(items.difference(inputs))
    has_shares = len(items) > 1 if subgroups else settings.get("accept_score") not in (0, "0")
    if is_known and mode != "min" and has_shares:
        yield f"'grader_flags: min' in {folder}testdata.yaml, with its points as 'accept_score'"
    for each in subgroups:
        inside = [name for name in inputs if name.startswith(each)]
        if len(inside) > 1:
            yield from _kattis_mends(listing, each, inside, settings)


def _luogu(text: str, folder: str) -> Layout:
    layout = Layout(scope=None)
    for name, each in _yaml(text).items():
        number = each.get("subtaskId", 0)
        is_sample = number == 0 and each.get("score") == 0
        (layout.samples if is_sample else layout.groups[number]).append(folder + name)
    return layout


def _polygon(text: str, folder: str) -> Layout:
    from xml.etree.ElementTree import fromstring

    layout = Layout()
    testset: Any = fromstring(text).find("judging/testset[@name='tests']")
    tests = testset.findall("tests/test")
    paid = {test.get("group") for test in tests if float(test.get("points", 0))}
    all_or_nothing = set()
    for group in testset.iterfind("groups/group"):
        name = group.get("name")
        layout.needs[name] = [each.get("group") for each in group.iter("dependency")]
        is_paid = name in paid or float(group.get("points", 0))
        if is_paid and group.get("points-policy") == "complete-group":
            all_or_nothing.add(name)
        elif is_paid and group.get("points-policy") == "each-test":
            layout.partial[name] = 'points-policy="complete-group"'
    unpaid = []
    for number, test in enumerate(tests, 1):
        name = folder + testset.findtext("input-path-pattern") % number
        group = test.get("group")
        is_sample = test.get("sample") == "true"
        if is_sample:
            layout.samples.append(name)
        if not is_sample or group in all_or_nothing or float(test.get("points", 0)):
            (layout.groups[group] if group else layout.ungrouped).append(name)
        else:
            unpaid.append((group, name))
    for group, name in unpaid:
        for other in layout.groups:
            if group in layout.needs.get(other, ()):
                layout.groups[other].append(name)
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
    # An extra test costs 3 points of full marks, which no subtask can say; the last is nearest.
    last = layout.groups[len(layout.groups)] if layout.groups else layout.ungrouped
    last += inputs("ex_", len(layout.samples), int(settings.get("n_ex_tests", 0)))
    return layout


_READERS: dict[str, Callable[[str, str], Layout]] = {
    "init.yml": _dmoj,
    "config.yaml": _hydro,
    "config.yml": _luogu,
    "problem.xml": _polygon,
    "problem.conf": _uoj,
}
