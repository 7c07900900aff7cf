"""Every example in the manual runs, and the reference names all that is public."""

import doctest
import os
import re
import shlex
import shutil
from pathlib import Path

import pytest

import cardsim
from support import ROOT, cardsim_command, require

PAGES = [*sorted(ROOT.glob("README*.md")), *sorted((ROOT / "docs").glob("*.md"))]


def run_python(code, names, page):
    if file := re.match(r"# (\w+\.py)\n", code):
        Path(file[1]).write_text(code)
    if not code.startswith(">>>"):
        exec(compile(code, page.name, "exec"), names)
        return
    test = doctest.DocTestParser().get_doctest(code, names, page.name, page.name, 0)
    assert (
        not doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test, clear_globs=False).failed
    )
    names.update(test.globs)


def run_console(session):
    for command, expected in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", session, re.MULTILINE):
        if ".cpp" in command:
            require(shutil.which("c++"), "the example needs a C++ compiler")
        if command.startswith("cardsim "):
            status, output, errors = cardsim_command(*shlex.split(command)[1:])
            assert status == ("wrong_" in command and " harden " not in command), errors
            matches = doctest.OutputChecker().check_output(expected, output, doctest.ELLIPSIS)
            assert matches, f"{command}\n{output}"
        elif command.startswith("mkdir "):
            os.mkdir(command.removeprefix("mkdir "))
        else:
            text, file = re.fullmatch(r"echo (.*) > (\S+)", command).groups()
            with open(file, "w") as written:
                print(*shlex.split(text), file=written)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
@pytest.mark.slow
def test_examples_run(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    text, names = page.read_text(encoding="utf-8"), {"__name__": "manual"}
    for language, code in re.findall(
        r"^```(python|console)\n(.*?)^```", text, re.DOTALL | re.MULTILINE
    ):
        if language == "python":
            run_python(code, names, page)
        else:
            run_console(code)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8").lower())
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]


@pytest.mark.parametrize(
    "module", [cardsim, cardsim.war, cardsim.hearthstone], ids=lambda m: m.__name__
)
def test_the_reference_has_every_public_name(module):
    sections = (ROOT / "docs" / "api.md").read_text(encoding="utf-8").split("\n## ")
    [section] = (each for each in sections if each.startswith(f"{module.__name__}\n"))
    assert set(module.__all__) <= set(re.findall(r"`(\w+)", section))
    for name in module.__all__:
        # A dataclass or a named tuple with no docstring is given its signature as one.
        doc = getattr(module, name).__doc__
        assert doc, name
        assert not doc.startswith(f"{name}("), name
