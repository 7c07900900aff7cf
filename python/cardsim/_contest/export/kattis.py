"""The ICPC problem package, in its legacy format."""

from __future__ import annotations

import uuid
from collections.abc import Mapping, Sequence

from cardsim._contest.export.contents import ICPC_STATUSES, Contents, SourceFile
from cardsim._contest.export.package import Package, each_use, samples, seconds
from cardsim._contest.export.statement import FullStatement
from cardsim._contest.ledger import VISIBLE
from cardsim._contest.model.cases import Case, padded
from cardsim._contest.model.comparison import Comparison
from cardsim._contest.model.problem import Model
from cardsim._contest.model.subtask import Subtask

_SECRET = "data/secret"
_VALIDATORS = "input_validators"
CHECKER = "output_validators/checker"  # Hydro knows it by this name alone.
_VERDICTS = {
    "AC": "accepted",
    "WA": "wrong_answer",
    "TLE": "time_limit_exceeded",
    "MLE": "run_time_error",
    "RE": "run_time_error",
}


def package(contents: Contents) -> Package:
    suite = contents.suite
    result = Package(folder_name="[a-z0-9]+")
    groups = result.groups(suite)
    is_scored = suite.problem._has_subtasks_
    add_tree(result, contents, groups if is_scored else {}, is_timed=False)
    result.add_text(".timelimit", f"{seconds(suite.problem)}\n")
    result.notes.append(
        f"the time limit of {seconds(suite.problem)} s is in .timelimit, "
        "but verifyproblem derives its own from the accepted solutions"
    )
    if is_scored:
        if len(each_use(suite, groups)) > len(suite):
            result.notes.append(
                "nested subtasks have copies of cases, which verifyproblem warns of"
            )
        result.notes.append(
            "BAPCtools refuses a scored package; for it, write the format domjudge to a folder "
            "and run `bt upgrade` there"
        )
    return result


def add_tree(
    result: Package,
    contents: Contents,
    groups: Mapping[Subtask, Sequence[Case]],
    *,
    is_timed: bool,
) -> FullStatement | None:
    """Add a whole problem, scored by `groups` or else pass-fail, and return its statement."""
    suite = contents.suite
    problem = suite.problem
    result.ledger = VISIBLE
    result.scanned = ["data/**/*.in"]
    full = contents.full_statement(list(groups))
    if full:
        result.add_text(f"problem_statement/problem.{full.language}.tex", full.tex())
        if full.language == "zh":
            result.notes.append("the PDF of problemtools lacks Chinese letters; its HTML has them")
    own = contents.own_validator()
    validator = own or contents.validator(list(groups), ICPC_STATUSES)
    if validator:
        result.files[f"{_VALIDATORS}/{validator.name}"] = validator.source
    if own and any(subtask.limits for subtask in groups):
        result.notes.append("your validator is not told a case's subtask; cardsim's would be")
    for solution in contents.solutions(is_timed=is_timed):
        folder = _folder(solution, problem._total_ if groups else 0)
        result.files[f"submissions/{folder}/{solution.name}"] = solution.source

    config: dict[str, object] = {
        "name": str(problem.title),
        "uuid": str(uuid.uuid5(uuid.NAMESPACE_URL, f"cardsim:{problem.name!a}")),
        **_credits(problem, result.notes),
        "limits": {"memory": problem.memory_limit},
    }
    flags = _comparing(problem)
    checker = contents.checker("c", "cpp", "py", own=["tokens", "exact"], is_icpc=True)
    if checker:
        sources = {checker.name: checker.source, **contents.testlib(checker)}
        result.files |= {f"{CHECKER}/{name}": source for name, source in sources.items()}
        config["validation"] = "custom"
    elif flags:
        config["validator_flags"] = " ".join(flags)
    if groups:
        config |= {"type": "scoring", "grading": {"show_test_data_groups": True}}
    result.add_yaml("problem.yaml", config)

    if not samples(suite):
        result.notes.append("the suite has no sample, which verifyproblem warns of")
    folders: dict[str | None, str] = {None: "data/sample"}
    if groups:
        takes_group = bool(validator and not own)
        folders |= _add_groups(result, groups, bool(samples(suite)), takes_group)
    # No two cases share a name, since Hydro imports such a package into one folder.
    for stem, case in padded(each_use(suite, groups) if groups else suite.cases):
        result.add_case(f"{folders.get(case.subtask, _SECRET)}/{stem}", case, "ans")
    return full


def _comparing(problem: Model) -> list[str]:
    """The flags of the default validator, for a package with no checker."""
    asked = problem._comparison_() or Comparison("tokens")
    flags = [] if asked.ignore_case else ["case_sensitive"]
    if asked.mode == "exact":
        flags.append("space_change_sensitive")
    if asked.tolerance is not None:
        flags.append(f"float_tolerance {float(asked.tolerance)!r}")
    return flags


def _credits(problem: Model, notes: list[str]) -> dict[str, str]:
    """The keys that say who made the problem, and who may use it."""
    given = {"author": problem.author, "source": problem.source}
    license = (problem.license or "permission").lower()
    keys = {"license": license} | {key: str(value) for key, value in given.items() if value}
    # An author or a source stands for the owner, whom these licences do not have.
    lacks_owner = len(keys) == 1 and license not in ("unknown", "public domain")
    if lacks_owner or not problem.license:
        notes.append("give the problem an author and a license: problem.yaml has placeholders")
    return keys | ({"rights_owner": "the setter"} if lacks_owner else {})


def _folder(solution: SourceFile, full_score: int) -> str:
    """The folder for a solution. One that earns only some of the points is partially accepted."""
    if solution.verdict != "AC" and 0 < (solution.score or 0) < full_score:
        return "partially_accepted"
    return _VERDICTS[solution.verdict]


def _add_groups(
    result: Package, groups: Mapping[Subtask, Sequence[Case]], has_samples: bool, takes_group: bool
) -> dict[str | None, str]:
    """Add the settings of each group, and return its folder by the name of its subtask."""
    total = sum(subtask.score for subtask in groups)
    summed = {"on_reject": "continue", "range": f"0 {total}"}
    result.add_yaml("data/testdata.yaml", summed | {"grader_flags": "ignore_sample"})
    result.add_yaml(
        f"{_SECRET}/testdata.yaml", summed | {"grader_flags": "first_error accept_if_any_accepted"}
    )
    if has_samples:
        result.add_yaml("data/sample/testdata.yaml", _all_or_nothing(0) | {"on_reject": "continue"})
    folders: dict[str | None, str] = {}
    for number, subtask in enumerate(groups, 1):
        folder = f"{_SECRET}/group{number:0{len(str(len(groups)))}}"
        folders[subtask.name] = folder
        settings = _all_or_nothing(subtask.score)
        if takes_group and subtask.limits:
            settings["input_validator_flags"] = f"--group {number}"
        result.add_yaml(f"{folder}/testdata.yaml", settings)
    return folders


def _all_or_nothing(score: int) -> dict[str, object]:
    return {
        "on_reject": "break",
        "accept_score": score,
        "range": f"0 {score}",
        "grader_flags": "min",
    }
