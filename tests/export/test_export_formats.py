"""Each format against its judge's documented rules."""

import re
import subprocess
import sys
from dataclasses import replace
from html import unescape
from pathlib import Path
from xml.etree import ElementTree

import pytest
import yaml

import cardsim
from cardsim import Case, Statement, Subtask, Suite
from cardsim._contest.export import FORMATS

ODD = "R&D: 100% <b>a_b</b> #1 ]]> 炉石"
PROBLEM = cardsim.problem("hearthstone").variant(
    "a/b c1-2",
    title=ODD,
    time_limit=1.1,
    memory_limit=64,
    statement=Statement(f"{ODD}\n\nsecond\x00\nparagraph", r"$x^2$ \end{document}", "a--b"),
    subtasks=[Subtask(ODD, 10, description="x_1"), Subtask("rest", 30)],
    nested_subtasks=False,
)
FIRST = [f"1\nsummon 1 {attack} 1\n" for attack in range(3)]
REST = [f"1\nsummon 1 {attack} 2\n" for attack in range(8)]
SAMPLES = ["0\n", "1\nend\n"]
SCORED = Suite(PROBLEM).add(*FIRST).add(*REST, subtask="rest")
SUITE = SCORED.add(*SAMPLES, sample=True)


class Blank(cardsim.CustomProblem):
    """An input may be empty, and every answer is."""

    def read(self, scanner):
        while not scanner.at_end():
            yield scanner.word("a word")
            scanner.end_line()

    def write(self, value):
        return "".join(f"{word}\n" for word in value)

    def answer(self, value):
        return ""

    def generate(self, random, size):
        return []


class Export:
    """An exported folder, read as a judge would."""

    def __init__(self, folder, suite, format):
        self.folder = folder
        self.notes = "\n".join(suite.write(folder, format))
        self.names = sorted(path.name for path in folder.iterdir() if "cardsim" not in path.name)

    def text(self, name):
        return (self.folder / name).read_text(encoding="utf-8")

    def yaml(self, name):
        return yaml.safe_load(self.text(name))

    def input(self, name, answer_name):
        assert self.text(answer_name) == PROBLEM.solve(self.text(name))
        return self.text(name)

    def inputs(self, place):
        paths = sorted((self.folder / place).glob("*.in"))
        return [self.input(path, path.with_suffix(".ans")) for path in paths]


@pytest.fixture
def export(tmp_path):
    return lambda format, suite=SUITE: Export(tmp_path / format, suite, format)


def test_kattis(export):
    out = export("kattis")
    config = out.yaml("problem.yaml")
    assert (config["name"], config["type"], config["limits"]) == (ODD, "scoring", {"memory": 64})
    assert out.inputs("data/sample") == SAMPLES
    for group, inputs, score in [("group1", FIRST, 10), ("group2", REST, 30)]:
        assert out.inputs(f"data/secret/{group}") == inputs
        assert out.yaml(f"data/secret/{group}/testdata.yaml")["accept_score"] == score
    assert "1.1 s is in .timelimit" in out.notes


def test_text_stays_text_in_tex(export):
    tex = export("kattis").text("problem_statement/problem.en.tex")
    assert tex.startswith(r"\problemname{R\&D: 100\% \textless")
    assert f"\n%% plainproblemname: {ODD}\n" in tex
    assert "\n\nsecond paragraph\n\n" in tex
    assert r"\$x\textasciicircum{}2\$ \textbackslash{}end\{document\}" in tex
    assert r"a-\mbox{}-b" in tex
    assert r"score 10. x\_1" in tex
    assert "Group 2 (rest), score 30. No further limits." in tex


def test_domjudge(export):
    out = export("domjudge")
    assert out.text("domjudge-problem.ini") == "timelimit=1.1\n"
    assert "type" not in out.yaml("problem.yaml")
    assert out.inputs("data/secret") == FIRST + REST
    assert "Scoring" not in out.text("problem_statement/problem.en.tex")
    assert unescape(re.search("<h1>([^<]*)</h1>", out.text("problem.html"))[1]) == ODD
    assert "subtasks and scores are dropped" in out.notes


def test_dmoj(export):
    out = export("dmoj")
    tests = out.yaml("init.yml")["test_cases"]
    assert [
        (test["points"], [out.input(c["in"], c["out"]) for c in test.get("batched", [test])])
        for test in tests
    ] == [(10, FIRST), (30, REST), (0, SAMPLES[:1]), (0, SAMPLES[1:])]
    assert "1.1 s and 64 MiB" in out.notes


def test_hydro(export):
    out = export("hydro")
    config = out.yaml("config.yaml")
    assert (config["type"], config["time"], config["memory"]) == ("default", "1100ms", "64m")
    assert [
        (s["id"], s["score"], s["type"], [out.input(c["input"], c["output"]) for c in s["cases"]])
        for s in config["subtasks"]
    ] == [(1, 10, "min", SAMPLES + FIRST), (2, 30, "min", REST)]
    assert "by default" not in out.notes


def test_hydro_keeps_a_sample_out_of_subtasks_that_it_does_not_fit(export):
    fight = "2\nsummon 1 1 1\nattack 1 0\n"
    subtasks = [Subtask("calm", 1, {"attacks": False}), Subtask("all", 1)]
    suite = Suite(replace(PROBLEM, subtasks=subtasks)).add(fight, sample=True).add("0\n")
    out = export("hydro", suite.add("1\nend\n", subtask="all"))
    groups = [each["cases"] for each in out.yaml("config.yaml")["subtasks"]]
    inputs = [[out.text(case["input"]) for case in cases] for cases in groups]
    assert inputs == [["0\n"], [fight, "1\nend\n"]]


def test_a_judges_own_limits_get_notes(export):
    many = SUITE.add(*(f"1\nsummon 1 {attack} 3\n" for attack in range(47)))
    notes = export("hydro", many).notes
    assert "121 files" in notes
    assert "add up to 66 s" in notes
    assert "more cases than points" in export("luogu", many).notes


def test_hydro_notes_a_memory_limit_that_it_cannot_give(export):
    for memory, format in [(512, "hydro"), (513, "hydro-problem")]:
        suite = replace(SUITE, problem=replace(PROBLEM, memory_limit=memory))
        assert ("more than 512" in export(format, suite).notes) == (memory > 512)


def test_hydro_problem(export):
    out, data = export("hydro-problem"), export("hydro")
    assert out.names == ["a-b-c1-2"]
    assert out.yaml("a-b-c1-2/problem.yaml") == {"title": ODD}
    for name in data.names:
        assert out.text(f"a-b-c1-2/testdata/{name}") == data.text(name)
    statement = out.text("a-b-c1-2/problem_en.md")
    headings = ["Description", "Input", "Output", "Samples", "Scoring"]
    assert re.findall("(?m)^## (.*)", statement) == headings
    assert "```input2\n1\nend\n```\n\n```output2\n0\n30\n" in statement
    assert "Import From Hydro" in out.notes
    assert "hydro-problem" in data.notes


@pytest.mark.parametrize("format", ["kattis", "domjudge"])
def test_no_two_cases_share_a_name_for_hydro_to_confuse(export, format):
    names = [path.name for path in export(format).folder.glob("data/**/*.in")]
    assert len(set(names)) == len(SUITE)


def test_polygon(export):
    out = export("polygon")
    root = ElementTree.parse(out.folder / "problem.xml").getroot()
    assert root.find("names/name").attrib == {"language": "english", "value": ODD}
    testset = root.find("judging/testset")
    limits = [testset.findtext(name) for name in ("time-limit", "memory-limit", "test-count")]
    assert limits == ["1100", str(64 * 2**20), "13"]
    patterns = [testset.findtext(f"{side}-path-pattern") for side in ("input", "answer")]
    tests = list(enumerate(testset.findall("tests/test"), 1))
    found = []
    for group in testset.findall("groups/group"):
        own = [(n, test) for n, test in tests if test.get("group") == group.get("name")]
        assert sum(int(test.get("points")) for _, test in own) == int(group.get("points"))
        assert {test.get("sample") for _, test in own} == {None if found else "true"}
        inputs = [out.input(*(pattern % n for pattern in patterns)) for n, _ in own]
        found.append((group.get("points"), inputs))
    assert found == [("0", SAMPLES), ("10", FIRST), ("30", REST)]
    paths = [each.get("path") for each in root.iterfind(".//*[@path]")]
    assert len({*paths}) == 5
    assert all(out.text(path) for path in paths)


@pytest.mark.parametrize("format", FORMATS)
def test_file_names_are_carried_or_refused(export, format, tmp_path):
    suite = replace(SUITE, problem=replace(PROBLEM, files=("war.in", "war.out")))
    if not format.startswith(("plain", "hydro", "polygon", "qduoj", "fps")):
        with pytest.raises(cardsim.InputError, match="no place for the problem's named files"):
            export(format, suite)
        assert not list(tmp_path.iterdir())
        return
    out = export(format, suite)
    assert ("war.in and war.out" in out.notes) == (format in ("qduoj", "fps"))
    if format == "hydro":
        assert out.yaml("config.yaml")["filename"] == "war"
    if format == "polygon":
        judging = ElementTree.parse(out.folder / "problem.xml").find("judging")
        assert judging.attrib == {"input-file": "war.in", "output-file": "war.out"}
        (out.folder / "war.in").write_text(FIRST[0])
        subprocess.run([sys.executable, "solutions/solution.py"], cwd=out.folder, check=True)
        assert out.input("war.in", "war.out") == FIRST[0]


def test_hydro_takes_only_file_names_with_one_stem(export):
    problem = replace(PROBLEM, files=("input.txt", "output.txt"))
    with pytest.raises(cardsim.InputError, match=r"not input\.txt and output\.txt"):
        export("hydro", replace(SUITE, problem=problem))


def test_luogu(export):
    out = export("luogu")
    config = out.yaml("config.yml")
    assert out.names == sorted([*config, *(n[:-2] + "out" for n in config), "config.yml"])
    assert all(len(re.findall("[0-9]+", name)) == 1 for name in config)
    assert {(c["timeLimit"], c["memoryLimit"]) for c in config.values()} == {(1100, 65536)}
    for subtask, (inputs, score) in enumerate([(SAMPLES, 0), (FIRST, 10), (REST, 30)]):
        names = [name for name in config if config[name]["subtaskId"] == subtask]
        assert [out.input(name, name[:-2] + "out") for name in names] == inputs
        assert sum(config[name]["score"] for name in names) == score


def test_uoj(export):
    out = export("uoj")
    config = dict(line.split(" ") for line in out.text("problem.conf").splitlines())

    def inputs(prefix, count):
        name = prefix + "{%s_pre}{0}.{%s_suf}"
        names = [name % (side, side) for side in ("input", "output")]
        numbers = range(1, int(config[count]) + 1)
        return [out.input(*(name.format(n, **config) for name in names)) for n in numbers]

    assert inputs("", "n_tests") == FIRST + REST
    assert inputs("ex_", "n_ex_tests") == inputs("ex_", "n_sample_tests") == SAMPLES
    assert {key: int(value) for key, value in config.items() if "subtask" in key} == {
        "n_subtasks": 2,
        "subtask_end_1": 3,
        "subtask_score_1": 25,
        "subtask_end_2": 11,
        "subtask_score_2": 75,
    }
    assert (config["time_limit"], config["memory_limit"]) == ("2", "64")
    assert config["use_builtin_checker"] == "wcmp"
    assert "rounded up to 2 s" in out.notes
    assert "scaled to [25, 75]" in out.notes


def test_qduoj(export):
    out = export("qduoj")
    assert [out.input(f"{n}.in", f"{n}.out") for n in range(1, 14)] == SAMPLES + FIRST + REST
    assert len(out.names) == 26
    assert "1.1 s and 64 MiB" in out.notes


def test_fps(export):
    out = export("fps")
    root = ElementTree.parse(out.folder / "problem.xml").getroot()
    assert (root.tag, root.attrib) == ("fps", {"version": "1.2"})
    (item,) = root
    title, time, memory, description, _, _, *data = item
    assert title.text == ODD
    assert (time.text, time.get("unit")) == ("1100", "ms")
    assert (memory.text, memory.get("unit")) == ("64", "mb")
    paragraphs = re.findall("<p>([^<]*)</p>", description.text)
    assert list(map(unescape, paragraphs)) == [ODD, "second paragraph"]
    assert [(element.tag, element.text) for element in data] == [
        pair
        for kind, inputs in [("sample", SAMPLES), ("test", SAMPLES + FIRST + REST)]
        for text in inputs
        for pair in [(f"{kind}_input", text), (f"{kind}_output", PROBLEM.solve(text))]
    ]
    assert "only the first sample" in out.notes


@pytest.mark.parametrize("statement", [None, Statement("", " ", "\n")])
def test_fps_has_no_empty_part(export, statement):
    out = export("fps", Suite(Blank(name="mine", statement=statement)).add(""))
    (item,) = ElementTree.parse(out.folder / "problem.xml").getroot()
    assert all(item.findtext(part).strip() for part in ("description", "input", "output"))
    assert item.findtext("test_output") == "\n"
    assert "empty answer" in out.notes


@pytest.mark.parametrize("format", ["kattis", "dmoj", "hydro", "luogu", "uoj", "polygon"])
@pytest.mark.parametrize("is_nested", [False, True])
def test_a_subtask_with_no_cases_is_refused(export, format, is_nested, tmp_path):
    subtasks = [Subtask("void", 5, {"commands": (0, 0)}), *PROBLEM.subtasks]
    problem = replace(PROBLEM, subtasks=subtasks, nested_subtasks=is_nested)
    with pytest.raises(cardsim.InputError, match="'void' has no case"):
        export(format, replace(SUITE, problem=problem))
    assert not list(tmp_path.iterdir())
    export("plain", replace(SUITE, problem=problem))


@pytest.mark.parametrize("format", FORMATS)
def test_no_sample_an_empty_input_and_unwritable_text(export, format):
    text = "a\x00\x1b\ud800\r\n\u2028b"
    subtasks = [Subtask(text, 1), Subtask("b", 1)]
    problem = Blank(name=text, statement=Statement(text, text, text), subtasks=subtasks)
    out = export(
        format, Suite(problem, (Case("1", "", "", text, ""), Case("2", "a\n", "", "b", "")))
    )
    for path in filter(Path.is_file, out.folder.rglob("*")):
        content = out.text(path)
        assert "\x00" not in content
        if path.suffix == ".xml":
            assert not ElementTree.parse(path).findtext("item/test_input")
    assert ("empty" in out.notes) == (format in ("luogu", "fps"))
    assert ("no sample" in out.notes) == (format in ("kattis", "domjudge"))
