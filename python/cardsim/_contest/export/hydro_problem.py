"""A whole problem for Hydro's problem import: a folder with the statement and the test data."""

from __future__ import annotations

from cardsim._contest.export import hydro, markup
from cardsim._contest.export.contents import Contents
from cardsim._contest.export.package import Package, samples, short_name


def package(contents: Contents) -> Package:
    suite = contents.suite
    data = hydro.test_data(contents)
    result = Package(notes=data.notes, suffix=".zip")
    folder = short_name(suite.problem)
    result.add_yaml(f"{folder}/problem.yaml", {"title": markup.line(suite.problem.title)})
    full = contents.full_statement(suite.problem.subtasks)
    if full:
        result.add_text(f"{folder}/problem_{full.language}.md", full.markdown(samples(suite)))
    result.files |= {f"{folder}/testdata/{name}": file for name, file in data.files.items()}
    # Hydro submits each file in std/, and takes its suffix for the key of its language.
    for number, program in enumerate(contents.accepted(), 1):
        suffix = program.language.replace("cpp", "cc")
        result.files[f"{folder}/std/std{number}.{suffix}"] = program.source
    result.notes.append("upload it in the problem set, under Import From Hydro")
    return result
