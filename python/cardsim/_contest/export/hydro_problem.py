"""A whole problem for Hydro's problem import: a folder with the statement and the test data."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from cardsim._contest.export import hydro, markup
from cardsim._contest.export.contents import Contents
from cardsim._contest.export.package import Package, flat_cases, samples, short_name
from cardsim._contest.suite import Suite


def package(suite: Suite, contents: Contents) -> Package:
    data, subtasks = hydro.test_data(suite, contents)
    result = Package(notes=data.notes, suffix=".zip", suspects=_suspects, carries=data.carries)
    folder = short_name(suite.problem)
    result.add_yaml(f"{folder}/problem.yaml", {"title": markup.line(suite.problem.title)})
    if full := contents.full_statement(subtasks):
        statement = full.markdown(samples(suite))
        result.files[f"{folder}/problem_{full.language}.md"] = statement.encode()
    result.files |= {f"{folder}/testdata/{name}": file for name, file in data.files.items()}
    # Hydro submits each file in std/, and takes its suffix for the key of its language.
    for number, program in enumerate(contents.accepted(), 1):
        result.files[f"{folder}/std/std{number}.{program.language.replace('cpp', 'cc')}"] = (
            program.source
        )
    result.notes.append("upload it in the problem set, under Import From Hydro")
    return result


def _suspects(folder: Path) -> Iterator[Path]:
    for data in folder.glob("*/testdata"):
        yield from flat_cases(data)
    yield from folder.glob("*/problem_??.md")
    yield from folder.glob("*/std/std*")
