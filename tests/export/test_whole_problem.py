"""A problem's file holds all of it: nested subtasks, extra cases, points and explanations."""

import json
import pickle
import subprocess
import sys
from dataclasses import replace
from importlib.util import find_spec
from xml.etree import ElementTree

import pytest
import yaml

import cardsim
from cardsim._contest.export import markup
from own_games import Sum
from support import ROOT, cardsim_command, require
from tiered import ANY, FEW, LOW, ONE, SUBTASKS, SUM, files_of, suite_of


@pytest.fixture(autouse=True)
def brief(monkeypatch):
    monkeypatch.setattr("cardsim._contest.custom.steering.WORK_A_CASE", 100_000)


def wrong_on(bad):
    return lambda text: "" if text == bad else Sum(name="sum").solve(text)


@pytest.mark.parametrize(
    ("bad", "apart", "nested"), [(ONE, 80, 0), (FEW, 80, 30), (LOW, 70, 20), (ANY, 50, 50)]
)
def test_a_case_counts_for_every_subtask_that_it_fits(bad, apart, nested, tmp_path):
    suite = suite_of()
    suite.write(tmp_path)
    for data in (suite, tmp_path):
        judged = suite.problem.judge(wrong_on(bad), data=data)
        assert (judged.solutions[0].score, judged.notes) == (nested, ())
        unnested = replace(suite.problem, nested_subtasks=False)
        assert unnested.judge(wrong_on(bad), data=data).solutions[0].score == apart
    assert suite.harden(wrong_on(bad), cases=1).suspects[0].points == (nested, nested)


def lost_on_judge(format, files, bad):
    """The numbers of the subtasks that a judge takes away for one failed input."""
    if format == "hydro":
        subtasks = yaml.safe_load(files["config.yaml"])["subtasks"]
        groups = [([files[c["input"]] for c in s["cases"]], s.get("if", [])) for s in subtasks]
    elif format == "dmoj":
        batches = [b for b in yaml.safe_load(files["init.yml"])["test_cases"] if "batched" in b]
        groups = [
            ([files[c["in"]] for c in b["batched"]], b.get("dependencies", [])) for b in batches
        ]
    elif format == "uoj":
        conf = dict(line.split() for line in files["problem.conf"].splitlines())
        ends = [0, *(int(conf[f"subtask_end_{n}"]) for n in (1, 2, 3))]
        groups = [
            (
                [files[f"data{n + 1}.in"] for n in range(ends[k - 1], ends[k])],
                [int(v) for key, v in conf.items() if key.startswith(f"subtask_dependence_{k}_")],
            )
            for k in (1, 2, 3)
        ]
    elif format == "luogu":
        config = yaml.safe_load(files["config.yml"])
        groups = [
            ([files[n] for n in config if config[n]["subtaskId"] == k], []) for k in (1, 2, 3)
        ]
    elif format == "kattis":
        groups = [([files[n] for n in files if f"/group{k}/" in n], []) for k in (1, 2, 3)]
    else:
        root = ElementTree.fromstring(files["problem.xml"].encode())
        tests = [
            (files[f"tests/{n:02}"], t.get("group")) for n, t in enumerate(root.iter("test"), 1)
        ]
        groups = [
            (
                [text for text, name in tests if name == group.get("name")],
                [int(each.get("group")) for each in group.iter("dependency")],
            )
            for group in list(root.iter("group"))[1:]
        ]
    lost = set()
    for number, (texts, needs) in enumerate(groups, 1):
        lost |= {number} if bad in texts or lost & {*needs} else set()
    return lost


@pytest.mark.parametrize("format", ["hydro", "dmoj", "uoj", "luogu", "kattis", "polygon"])
def test_a_judge_nests_the_subtasks_as_we_do(format, tmp_path):
    files, _ = files_of(suite_of(), format, tmp_path)
    lost = [lost_on_judge(format, files, bad) for bad in (ONE, FEW, LOW, ANY)]
    assert lost == [{1, 2, 3}, {1, 3}, {2, 3}, {3}]


def test_extra_cases_join_the_generated_ones(tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "a.in").write_bytes(b"\xef\xbb\xbf2\r\n77 78 \r\n")
    (tmp_path / "b.txt").write_text("3\n7 8 9", encoding="utf-16")
    extra = [ANY, tmp_path / "mine", tmp_path / "b.txt", ANY]
    plain = Sum(name="sum", subtasks=SUBTASKS)
    suite, usual = plain.variant("sum", extra_cases=extra).suite(cases=5), plain.suite(cases=5)
    new = [c for c in suite if c.input not in {each.input for each in usual}]
    assert len(suite) == 8
    assert [(c.answer, c.subtask, c.purpose) for c in new] == [
        ("155\n", "few", "extra case a.in"),
        ("24\n", "low", "extra case b.txt"),
        ("180\n", "all", "extra case 1"),
    ]
    with pytest.raises(cardsim.InputError, match="extra case 2, line 2"):
        plain.variant("sum", extra_cases=[ONE, "1\n0\n"]).suite()
    for slip in (ONE, [5], [[7, 7]], ["mine"]):
        with pytest.raises(TypeError, match=r"extra_cases must be a (list|text .* Path)"):
            plain.variant("sum", extra_cases=slip)
    for name in ("tricky", "1.txt"):
        (tmp_path / "mine" / name).write_text("no input")
    note = plain.variant("sum", extra_cases=extra).suite(cases=2).notes[-1]
    assert all(each in note for each in ("tricky", "1.txt", "not used"))
    (tmp_path / "mine" / "a.ans").write_text("154")
    with pytest.raises(cardsim.InputError, match=r"a\.ans.* '154', but sum answers '155'"):
        plain.variant("sum", extra_cases=extra).suite(cases=2)
    for place in ("mine", "mine/data", "b.txt"):
        with pytest.raises(ValueError, match="write the suite elsewhere"):
            suite.write(tmp_path / place, overwrite=True)


def test_the_copy_of_a_small_case_gives_no_points_on_luogu(tmp_path):
    files, notes = files_of(suite_of(), "luogu", tmp_path)
    config = yaml.safe_load(files["config.yml"])
    passed = [{ONE, FEW}, {ONE, FEW, LOW}, {ONE, FEW, LOW, ANY}]
    scores = [sum(config[n]["score"] for n in config if files[n] in each) for each in passed]
    assert (scores, f"there are {len(config)} cases" in notes) == ([20, 50, 100], True)


@pytest.mark.slow
def test_harden_brings_a_solution_down_to_its_points(tmp_path):
    part = tmp_path / "part.py"
    part.write_text("n = int(input()); print(sum(map(int, input().split())) * (n == 1))")
    for nested in (False, True):
        result = suite_of(solutions={part: 0}, nested_subtasks=nested).harden(cases=40)
        [suspect] = result.suspects
        assert (suspect.points, suspect.caught_before, suspect.caught) == ((20, 0), False, True)
    assert suite_of(solutions={part: 20}).harden(cases=40).tried == 0


PROBLEM_FILE = """
from pathlib import Path
from own_games import Sum

problem = Sum(name="sum", extra_cases=[Path("mine")], solutions={"wrong.py": "WA"})
"""


@pytest.mark.slow
def test_what_harden_saves_is_in_every_later_package(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "tests"))
    (tmp_path / "sum/mine").mkdir(parents=True)
    (tmp_path / "sum/sum.py").write_text(PROBLEM_FILE)
    (tmp_path / "sum/wrong.py").write_text(
        "n = input(); print(sum(map(int, input().split())) + (n == '37'))"
    )
    gen = "gen", "sum/sum.py", "--out", "data", "--format=qduoj", "--cases=4"
    status, _, errors = cardsim_command(*gen, cwd=tmp_path)
    assert (status, (tmp_path / "data").exists()) == (1, False)
    assert "Running 1 listed solution" in errors
    assert "should get WA" in errors
    assert "Running" not in cardsim_command(*gen, "--out=x", "--skip-solutions", cwd=tmp_path)[2]
    assert (
        "hardened-01.in"
        in cardsim_command("harden", "sum/sum.py", "--cases", 3000, cwd=tmp_path)[1]
    )
    assert "5 cases" in cardsim_command(*gen, cwd=tmp_path)[1]


@pytest.mark.slow
def test_points_and_margins_are_checked(tmp_path):
    spin = "import time\nwhile time.process_time() < {}: pass\n" + SUM
    sources = {
        "brute.py": ("n = input(); print(sum(map(int, input().split())) * (int(n) < 3))", 20),
        "tight.py": (spin.format(0.3), "AC"),
        "late.py": (spin.format(0.55), "TLE"),
        "slow.py": (spin.format(2), "TLE"),
    }
    for name, (source, _) in sources.items():
        (tmp_path / name).write_text(source)
    solutions = {tmp_path / name: wish for name, (_, wish) in sources.items()}
    files, notes = files_of(suite_of(solutions=solutions, time_limit=0.5), "kattis", tmp_path)
    assert "submissions/partially_accepted/brute.py" in files
    assert "tight.py uses 6" in notes
    assert "late.py is only just too slow" in notes
    assert "brute.py" not in notes
    assert "slow.py" not in notes
    with pytest.raises(cardsim.InputError, match="should get 30 points, but gets 20"):
        suite_of(solutions={tmp_path / "brute.py": 30}).write(tmp_path / "other", "kattis")
    with pytest.raises(ValueError, match="points from 0 to 100"):
        suite_of(solutions={"a.py": 101})


@pytest.mark.parametrize("format", ["kattis", "domjudge", "polygon", "hydro-problem", "fps"])
def test_a_sample_is_explained(format, tmp_path):
    statement = cardsim.Statement(
        "Add.", "Numbers.", "A sum.", explanations=["Two alone <is> two."]
    )
    files, _ = files_of(suite_of(statement=statement, samples=["1\n2\n"]), format, tmp_path)
    assert any("Sample 1" in each and "Two alone" in each for each in files.values())
    assert not any("<is>" in each for each in files.values())
    with pytest.raises(ValueError, match="more explanations"):
        suite_of(statement=statement).write(tmp_path / "other", format)


def test_polygon_gets_what_its_tools_look_for(tmp_path):
    statement = cardsim.Statement('# A\n\nSay "a" -- b.', "In.", "Out.", markdown=True)
    files, _ = files_of(suite_of(statement=statement), "polygon", tmp_path)
    tex = files["statements/english/problem.tex"]
    assert "\\InputFile\nIn.\n\n\\OutputFile\nOut." in tex
    assert not any(command in tex for command in ("textquotedbl", "mbox", "subsection"))
    sources = ElementTree.fromstring(files["problem.xml"].encode()).findall(
        "files/executables/*/source"
    )
    assert [each.get("path") for each in sources] == ["files/check.cpp", "files/validate.py"]
    validator = [sys.executable, tmp_path / "polygon/files/validate.py"]
    assert subprocess.run(validator, input=b"1\r\n5\r\n").returncode == 0


def test_formulas_survive_or_get_a_note(tmp_path):
    assert "&amp;" not in markup.html(r"$\begin{aligned} a &= b \end{aligned}$", mathml=True)
    assert markup.html(r"\$5 for $n$", mathml=False) == "<p><span>$</span>5 for $n$</p>"
    statement = cardsim.Statement(r"$\le \unheard n$", "In.", "Out.", markdown=True)
    assert r"shows \unheard of" in files_of(suite_of(statement=statement), "domjudge", tmp_path)[1]


def test_how_cases_count_is_stored(tmp_path):
    suite = suite_of(nested_subtasks=False, extra_cases=[ONE])
    assert pickle.loads(pickle.dumps(suite)) == suite
    for each, counts_for in [(suite, ["few"]), (suite_of(), ["few", "low", "all"])]:
        each.write(tmp_path, overwrite=True)
        cases = json.loads((tmp_path / "manifest.json").read_bytes())["cases"]
        assert cases[1]["counts_for"] == counts_for


def test_dmoj_reads_the_dependencies(tmp_path, monkeypatch):
    require(find_spec("dmoj"), "needs dmoj")
    from dmoj import problem as dmoj

    problem = Sum(name="sum", subtasks=SUBTASKS[::2])
    cardsim.Suite(problem).add(ONE, ANY).write(tmp_path, "dmoj")
    monkeypatch.setattr(dmoj, "get_problem_root", lambda name: str(tmp_path))
    loaded = dmoj.Problem("sum", 1, 1024, {})
    batches = enumerate(loaded.config.test_cases, 1)
    assert [[*dmoj.BatchedTestCase(n, each, loaded, []).dependencies] for n, each in batches] == [
        [],
        [1],
    ]
