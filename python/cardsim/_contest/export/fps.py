"""Free Problem Set, HUSTOJ's XML, in the version that QDUOJ reads too."""

from __future__ import annotations

from xml.etree.ElementTree import Element, SubElement

from cardsim._contest.export import markup
from cardsim._contest.export.contents import Contents
from cardsim._contest.export.package import Package, milliseconds, samples
from cardsim._source import plain_text

# QDUOJ refuses the whole file if a part of the statement or an answer is empty.
_NO_TEXT = "<p>-</p>"
_NO_ANSWER = "\n"
_SWAP = """\
/* Written by cardsim. HUSTOJ names the answer before the output, and testlib after it. */
__attribute__((constructor)) static void cardsim_swap(int argc, char **argv) {
    if (argc > 3) { char *answer = argv[2]; argv[2] = argv[3]; argv[3] = answer; }
}
"""
_LANGUAGES = {
    "c": "C",
    "cpp": "C++",
    "go": "Go",
    "java": "Java",
    "js": "JavaScript",
    "pas": "Pascal",
    "py": "Python",
}


def package(contents: Contents) -> Package:
    suite = contents.suite
    problem = suite.problem
    result = Package(suffix=".xml")
    root = Element("fps", version="1.2")
    item = SubElement(root, "item")
    SubElement(item, "title").text = markup.xml_safe(problem.title)
    time = milliseconds(problem)
    value, unit = (time, "ms") if time % 1000 else (time // 1000, "s")  # QDUOJ reads no fraction.
    SubElement(item, "time_limit", unit=unit).text = str(value)
    SubElement(item, "memory_limit", unit="mb").text = str(problem.memory_limit)
    full = contents.full_statement()
    for part in ("description", "input", "output"):
        text = markup.html(full.parts[part], mathml=False) if full else ""
        SubElement(item, part).text = text or _NO_TEXT
    for kind, cases in (("sample", samples(suite)), ("test", suite.cases)):
        for case in cases:
            for side, text in (("input", case.input), ("output", case.answer or _NO_ANSWER)):
                if markup.xml_safe(text) != text:
                    raise ValueError(f"case {case.name} has a control character, which fps loses")
                SubElement(item, f"{kind}_{side}").text = text
    if full and full.parts["notes"]:
        SubElement(item, "hint").text = markup.html(full.parts["notes"], mathml=False)
    credit = ", ".join(filter(None, [problem.source, problem.author]))
    if credit:
        SubElement(item, "source").text = markup.xml_safe(credit)
    if contents.asks_for("lines"):
        result.notes.append("QDUOJ rejects a space at the end of a line, but for the last")
    checker = contents.checker("c", "cpp", own=["lines"])
    if checker:
        code = markup.xml_safe(plain_text(contents.whole(checker), lossy=True))
        SubElement(item, "spj", language=_LANGUAGES[checker.language]).text = _SWAP + code
        result.notes.append(
            "on HUSTOJ, compile the checker to spj, or every output is rejected; "
            "it fails on QDUOJ, which gives it no answer file, and Hydro ignores it"
        )
    for program in contents.accepted():
        code = plain_text(program.source, lossy=True)
        language = _LANGUAGES.get(program.language)
        if language and "\ufffd" not in code and markup.xml_safe(code) == code:
            SubElement(item, "solution", language=language).text = code
        else:
            result.notes.append(f"{program.name} is left out: fps lacks its language or encoding")
    result.add_xml("problem.xml", root)
    if problem._has_subtasks_:
        result.notes.append("subtasks and scores are dropped")
    if len(samples(suite)) > 1:
        result.notes.append("HUSTOJ shows only the first sample; all of them are tests too")
    if not all(case.input for case in suite):
        result.notes.append("a case has an empty input, on which QDUOJ's import stops")
    if not all(case.answer.strip() for case in suite):
        result.notes.append("an empty answer is written as a line feed; Hydro may drop its case")
    files = contents.files()
    if files:
        where = "input.name and output.name beside the data"
        result.notes.append(f"on HUSTOJ, put the names {' and '.join(files)} in {where}")
    result.notes.append("upload the file with the FPS import of HUSTOJ, QDUOJ or Hydro")
    return result
