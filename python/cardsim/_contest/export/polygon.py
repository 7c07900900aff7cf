"""A full package of Codeforces Polygon, as p2d and the importers of other judges read it."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from xml.etree.ElementTree import Element, SubElement

from cardsim._contest.export import markup
from cardsim._contest.export.contents import Contents, SourceFile
from cardsim._contest.export.package import (
    Package,
    each_use,
    milliseconds,
    samples,
    seconds,
    shares,
    short_name,
)
from cardsim._contest.export.statement import FullStatement
from cardsim._contest.model.cases import Case, Cases
from cardsim._contest.model.subtask import Subtask, bundled

_LANGUAGES = {"en": "english", "zh": "chinese"}
_MARKS = {
    "input": r"\InputFile",
    "output": r"\OutputFile",
    "scoring": r"\Scoring",
    "notes": r"\Note",
}
_TESTLIB_STATUSES = (0, 3)
_TAGS = {
    "AC": "accepted",
    "WA": "wrong-answer",
    "TLE": "time-limit-exceeded",
    "MLE": "memory-limit-exceeded",
    "RE": "rejected",  # Polygon has no tag for a crash.
}
_TYPES = {
    "c": "c.gcc",
    "cpp": "cpp.g++17",
    "java": "java11",
    "pas": "pas.fpc",
    "py": "python.3",
    "rs": "rust",
}


def package(contents: Contents) -> Package:
    suite = contents.suite
    problem = suite.problem
    result = Package()
    groups = result.groups(suite, depends=True)
    scored = groups if problem._has_subtasks_ else {}
    full = contents.full_statement(list(scored))
    language = _LANGUAGES[full.language if full else "en"]

    root = Element("problem", {"revision": "1", "short-name": short_name(problem)})
    title = markup.line(problem.title)
    SubElement(SubElement(root, "names"), "name", language=language, value=title)
    statements = SubElement(root, "statements")
    if full:
        _add_statement(result, statements, full, suite)
    source, target = contents.files() or ("", "")
    judging = SubElement(root, "judging", {"input-file": source, "output-file": target})
    _add_tests(result, SubElement(judging, "testset", name="tests"), suite, scored)
    _add_programs(
        result, SubElement(root, "files"), SubElement(root, "assets"), contents, list(scored)
    )
    result.add_xml("problem.xml", root)
    result.notes.append(
        "this is for tools and judges that import Polygon packages, such as p2d; "
        "on Polygon itself, add the tests and the programs to a new problem"
    )
    return result


def _add_statement(result: Package, parent: Element, full: FullStatement, suite: Cases) -> None:
    problem = suite.problem
    language = _LANGUAGES[full.language]
    title = _plain_tex(markup.tex_text(full.title))
    parts = {name: _plain_tex(markup.tex(text)) for name, text in full.parts.items()}
    parts["legend"] = parts.pop("description")
    for name, text in {"name": title, **parts}.items():
        if text:
            result.add_text(f"statement-sections/{language}/{name}.tex", f"{text}\n")
    source, target = problem.files or ("stdin", "stdout")
    properties = {
        **parts,
        "name": full.title,
        "language": language,
        "scoring": parts["scoring"] or None,
        "authorName": problem.author or "",
        "interaction": None,
        "tutorial": "",
        "inputFile": source,
        "outputFile": target,
        "timeLimit": milliseconds(problem),
        "memoryLimit": problem.memory_limit << 20,
        "sampleTests": [{"input": case.input, "output": case.answer} for case in samples(suite)],
    }
    listed = json.dumps(properties, indent=2, ensure_ascii=False)
    result.add_text(f"statements/{language}/problem-properties.json", f"{listed}\n")

    streams = problem.files or ("standard input", "standard output")
    limits = f"{seconds(problem)} s", f"{problem.memory_limit} MiB"
    head = "".join(f"{{{markup.tex_text(each)}}}" for each in (full.title, *streams, *limits))
    body = [
        parts["legend"],
        *(f"{mark}\n{parts[name]}" for name, mark in _MARKS.items() if parts[name]),
    ]
    tex = "\n\n".join([f"\\begin{{problem}}{_plain_tex(head)}", *body, "\\end{problem}\n"])
    for path, kind, text in [
        (f"statements/{language}/problem.tex", "application/x-tex", tex),
        (f"statements/.html/{language}/problem.html", "text/html", full.page()),
    ]:
        result.add_text(path, text)
        SubElement(parent, "statement", charset="UTF-8", language=language, path=path, type=kind)


def _plain_tex(tex: str) -> str:
    """Replace the TeX commands that Polygon does not know."""
    tex = tex.replace(r"\textquotedbl{}", '"').replace(r"\mbox{}", "{}")
    return tex.replace(r"\subsection*{", r"\textbf{")


def _add_tests(
    result: Package, testset: Element, suite: Cases, groups: Mapping[Subtask, Sequence[Case]]
) -> None:
    cases = each_use(suite, groups) if groups else suite.cases
    settings = {
        "time-limit": milliseconds(suite.problem),
        "memory-limit": suite.problem.memory_limit << 20,
        "test-count": len(cases),
        "input-path-pattern": "tests/%02d",
        "answer-path-pattern": "tests/%02d.a",
    }
    for name, value in settings.items():
        SubElement(testset, name).text = str(value)
    tests = SubElement(testset, "tests")
    worth = _add_groups(SubElement(testset, "groups"), cases, result.needs) if groups else {}
    for number, case in enumerate(cases, 1):
        path = f"tests/{number:02}"
        result.add_text(path, case.input)
        result.add_text(f"{path}.a", case.answer)
        # p2d takes any value of "sample" for true, so other tests must not have one.
        marks = worth.get(case, {}) | ({"sample": "true"} if case.is_sample else {})
        SubElement(tests, "test", marks, description=markup.line(case.purpose), method="manual")


def _add_groups(
    parent: Element, tests: Sequence[Case], needs: Mapping[Subtask, Sequence[int]]
) -> dict[Case, dict[str, str]]:
    """Add the samples as group 0 and then each subtask, and return the attributes of each test."""
    policies = {"feedback-policy": "complete", "points-policy": "complete-group"}
    scored = [(None, 0, []), *((each.name, each.score, needs[each]) for each in needs)]
    worth = {}
    for number, (name, score, earlier) in enumerate(scored):
        cases = [case for case in tests if case.subtask == name]
        if cases:
            group = SubElement(parent, "group", policies, name=str(number), points=str(score))
            if earlier:
                listed = [Element("dependency", group=str(each)) for each in earlier]
                SubElement(group, "dependencies").extend(listed)
            # Some readers give a group the sum of its tests' points.
            for case, points in zip(cases, shares(score, [1] * len(cases)), strict=True):
                worth[case] = {"group": str(number), "points": str(points)}
    return worth


def _add_programs(
    result: Package,
    files: Element,
    assets: Element,
    contents: Contents,
    subtasks: Sequence[Subtask],
) -> None:
    def add(parent: Element, folder: str, program: SourceFile) -> None:
        path = f"{folder}/{program.name}"
        kind = _TYPES.get(program.language, program.language)
        result.files[path] = program.source
        SubElement(parent, "source", path=path, type=kind)
        if folder == "files":  # polygon-cli uploads only those that are listed here too.
            SubElement(SubElement(executables, "executable"), "source", path=path, type=kind)

    problem = contents.suite.problem
    resources = SubElement(files, "resources")
    executables = SubElement(files, "executables")
    checker = SubElement(assets, "checker", type="testlib")
    program = contents.checker(*_TYPES, own=["tokens"])
    if not program:
        checker.set("name", "std::wcmp.cpp")
        program = SourceFile("check.cpp", bundled(__package__, "words.cpp").encode())
    add(checker, "files", program)
    for name, source in contents.testlib(program).items():
        path = f"files/{name}"
        result.files[path] = source
        SubElement(resources, "file", path=path, type="h.g++")
    if program.language != "cpp":
        result.notes.append("CMS ignores a checker that is not in C++, and VNOJ refuses it")
    if program.language not in ("c", "cpp", "py"):
        result.notes.append("after p2d, DOMjudge cannot run this checker; write domjudge for it")
    if subtasks:
        result.notes.append("CMS ignores the groups: set its scoring yourself")
    validator = contents.validator(subtasks, _TESTLIB_STATUSES, crlf=True)
    if validator:
        add(SubElement(SubElement(assets, "validators"), "validator"), "files", validator)
    if problem.validator is not None:
        result.notes.append("your validator is left out: it exits 42 where Polygon needs 0")
    solutions = SubElement(assets, "solutions")
    for number, each in enumerate(contents.solutions(is_timed=True)):
        tag = "main" if (number, each.verdict) == (0, "AC") else _TAGS[each.verdict]
        add(SubElement(solutions, "solution", {"tag": tag}), "solutions", each)
