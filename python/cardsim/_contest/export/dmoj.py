"""DMOJ's problem folder: the cases, and init.yml with a batch for each subtask."""

from __future__ import annotations

from cardsim._contest.export.contents import Contents
from cardsim._contest.export.package import Package, limits, samples
from cardsim._contest.model.subtask import by_worth

_LANGUAGES = {
    "c": "C",
    "cpp": "CPP17",
    "go": "GO",
    "java": "JAVA",
    "pas": "PAS",
    "py": "PY3",
    "rs": "RUST",
}


def package(contents: Contents) -> Package:
    suite = contents.suite
    result = Package()
    files = result.add_cases(suite, "in", "out")
    # Failing a case worth nothing skips all later ones, which would cost a partial solution
    # its score. So subtasks without points come last, and then the samples.
    scored, worthless = by_worth(suite.problem.subtasks)
    batches = [
        {"points": subtask.score, "batched": [files[case] for case in cases]}
        | ({"dependencies": result.needs[subtask]} if result.needs[subtask] else {})
        for subtask, cases in result.groups(suite, scored + worthless, depends=True).items()
    ]
    unscored = [{**files[case], "points": 0} for case in samples(suite)]
    ordered = batches + unscored if len(batches) > 1 else unscored + batches
    config: dict[str, object] = {"test_cases": ordered}
    if contents.asks_for("exact"):
        config["checker"] = "identical"
    checker = contents.checker(*_LANGUAGES, own=["exact"])
    if checker:
        sources = {checker.name: checker.source, **contents.testlib(checker)}
        result.files |= sources
        names = [*sources] if len(sources) > 1 else checker.name
        arguments = {"files": names, "lang": _LANGUAGES[checker.language], "type": "testlib"}
        config["checker"] = {"name": "bridged", "args": arguments}
    result.add_yaml("init.yml", config)
    result.notes += [
        f"set the statement and the limits ({limits(suite.problem)}) on the site",
        "put the folder among the judge server's problems, named as the problem's code",
    ]
    return result
