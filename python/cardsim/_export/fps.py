"""Free Problem Set, HUSTOJ's XML, in the version that QDUOJ reads too."""

from __future__ import annotations

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from cardsim._definition.cases import SuiteBase
from cardsim._export import markup, materials
from cardsim._export.package import Package, milliseconds, samples


def package(suite: SuiteBase) -> Package:
    problem = suite.problem
    result = Package(suffix=".xml", suspects=lambda folder: ())
    root = Element("fps", version="1.2")
    item = SubElement(root, "item")
    SubElement(item, "title").text = markup.printable(problem.title)
    time = milliseconds(problem)
    value, unit = (time, "ms") if time % 1000 else (time // 1000, "s")  # QDUOJ reads no fraction.
    SubElement(item, "time_limit", unit=unit).text = str(value)
    SubElement(item, "memory_limit", unit="mb").text = str(problem.memory_limit)
    if statement := materials.statement(problem):
        for part in ("description", "input", "output"):
            SubElement(item, part).text = markup.html(getattr(statement, part))
    else:
        result.notes.append(materials.missing("statement"))
    for kind, cases in (("sample", samples(suite)), ("test", suite.cases)):
        for case in cases:
            for side, text in (("input", case.input), ("output", case.answer)):
                if markup.printable(text) != text:
                    raise ValueError(f"case {case.name} has a control character, which fps loses")
                SubElement(item, f"{kind}_{side}").text = text
    indent(root)
    result.files["problem.xml"] = tostring(root, encoding="UTF-8", xml_declaration=True) + b"\n"
    if len(problem.subtasks) > 1:
        result.notes.append("subtasks and scores are dropped")
    if len(samples(suite)) > 1:
        result.notes.append("HUSTOJ shows only the first sample; all of them are tests too")
    if not all(case.input and case.answer for case in suite):
        result.notes.append("a case has an empty input or answer, for which QDUOJ writes no file")
    return result
