"""Data is held to today's problem, and writing it again loses nothing and leaves nothing stale."""

import json
import re
from dataclasses import replace

import pytest

import cardsim
from cardsim import Subtask, Suite
from cardsim._contest.export import FORMATS
from support import cardsim_command, folder, tree

SUBTASKS = [Subtask("short", 30, {"commands": (0, 1)}), Subtask("all", 70)]
PROBLEM = cardsim.problem("hearthstone").variant("mine", subtasks=SUBTASKS)
SHORT = "1\nend\n"
LONG = "2\nend\nend\n"
SUITE = Suite(PROBLEM).add(SHORT, LONG)
RIGHT = "for line in (0, 30, 0, 30, 0): print(line)"


def only_short(text):
    return PROBLEM.solve(text) if text == SHORT else ""


def no_attacks(text):
    return "" if "attack" in text else PROBLEM.solve(text)


@pytest.mark.parametrize("problem", [cardsim.problem("drunkard"), PROBLEM], ids=lambda p: p.name)
def test_a_built_in_game_draws_a_fresh_seed_that_repeats_its_suite(problem):
    first = problem.suite(cases=2)
    assert first.seed != problem.suite(cases=2).seed
    assert first == problem.suite(first.seed, cases=2)
    assert f"seed {first.seed}" in str(first)


def test_gen_shows_and_records_its_seed_with_the_version(tmp_path):
    _, output, _ = cardsim_command("gen", "drunkard", "--cases=2", "--out", tmp_path)
    seed = int(re.search(r"seed (\d+)", output)[1])
    manifest = json.loads((tmp_path / "manifest.json").read_bytes())
    assert (manifest["seed"], manifest["version"]) == (seed, cardsim.__version__)
    loaded = Suite.load(cardsim.problem("drunkard"), tmp_path)
    assert (loaded.seed, loaded.version) == (seed, cardsim.__version__)
    assert seed != 0


@pytest.mark.parametrize("option", ["--generator=2", "--strict"])
def test_the_options_that_are_gone_are_refused(tmp_path, option):
    assert cardsim_command("gen", "drunkard", "--out", tmp_path, option)[0] == 2


def test_points_and_limits_come_from_todays_problem(tmp_path):
    SUITE.write(tmp_path)
    richer = replace(PROBLEM, subtasks=[replace(SUBTASKS[0], score=60), Subtask("all", 40)])
    assert richer.judge(only_short, data=tmp_path).solutions[0].score == 60
    narrower = replace(PROBLEM, subtasks=[Subtask("short", 30, {"commands": (0, 0)}), SUBTASKS[1]])
    [result] = narrower.judge(only_short, data=tmp_path).solutions
    assert [each.cases for each in result.subtasks] == [0, 2]


def test_answers_by_other_rules_stop_every_tool(tmp_path):
    SUITE.write(tmp_path / "data")
    changed = PROBLEM.variant("mine", rules=cardsim.hearthstone.Rules(hero_health=9))
    for tool in (
        lambda: changed.judge(changed.solve, data=tmp_path / "data"),
        lambda: changed.judge(changed.solve, data=SUITE),
        lambda: Suite.load(changed, tmp_path / "data"),
        lambda: replace(SUITE, problem=changed).write(tmp_path / "out"),
        lambda: replace(changed, extra_cases=[tmp_path / "data"]).suite(0, cases=2),
    ):
        with pytest.raises(cardsim.InputError, match=r"is '30.* answers '9.*generate the data"):
            tool()


def test_a_case_that_is_no_longer_valid_cannot_score(tmp_path):
    SUITE.write(tmp_path)
    changed = PROBLEM.variant("mine", commands=(0, 1))
    with pytest.raises(cardsim.InputError, match=r"02\.in.*only a valid case can score"):
        changed.judge(changed.solve, data=tmp_path)


def test_force_removes_a_submission_that_is_no_longer_listed(tmp_path):
    folder(tmp_path, {"right.py": RIGHT, "wrong.py": "", "out/submissions/accepted/mine.c": ""})
    before = {tmp_path / "right.py": "AC", tmp_path / "wrong.py": "WA"}
    for solutions in (before, {tmp_path / "right.py": "AC"}):
        suite = replace(SUITE, problem=replace(PROBLEM, solutions=solutions))
        suite.write(tmp_path / "out", "kattis", overwrite=True)
    assert {*tree(tmp_path / "out/submissions")} == {"accepted/right.py", "accepted/mine.c"}
    assert not (tmp_path / "out/submissions/wrong_answer").exists()


def test_force_replaces_one_format_by_another(tmp_path):
    for format in FORMATS:
        SUITE.write(tmp_path / "out", format, overwrite=True)
        SUITE.write(tmp_path / format, format)
        assert tree(tmp_path / "out") == tree(tmp_path / format), format


def test_force_never_replaces_a_file_of_the_users(tmp_path):
    with pytest.raises(FileExistsError, match=r"config\.yaml"):
        SUITE.write(folder(tmp_path, {"config.yaml": "mine"}), "hydro", overwrite=True)
    assert tree(tmp_path) == {"config.yaml": b"mine"}


def test_reports_and_a_suite_may_share_a_folder(tmp_path):
    SUITE.write(tmp_path, "hydro")
    data = tree(tmp_path)
    PROBLEM.judge(only_short, data=SUITE, shrink=True).write_reports(tmp_path, overwrite=True)
    both = tree(tmp_path)
    assert data.items() < both.items()
    SUITE.write(tmp_path, "hydro", overwrite=True)
    assert tree(tmp_path) == both


@pytest.fixture(scope="module")
def hardened():
    return SUITE.harden(no_attacks, cases=50).suite


# A package of one file is replaced whole.
@pytest.mark.parametrize("format", [each for each in FORMATS if each != "fps"])
def test_force_keeps_a_hardened_case(hardened, tmp_path, format):
    added = [case.input.encode() for case in hardened if case.is_hardened]
    assert added
    hardened.write(tmp_path, format)
    for _ in range(2):
        SUITE.write(tmp_path, format, overwrite=True)
        written = b"".join(tree(tmp_path).values())
        assert all(text in written for text in added)


@pytest.mark.slow
@pytest.mark.parametrize("format", ["plain", "qduoj"])
def test_gen_keeps_what_the_command_harden_added(tmp_path, format):
    SUITE.write(tmp_path / "data", format)
    folder(tmp_path, {"lazy.py": RIGHT})
    harden = "harden", "hearthstone", "lazy.py", "--data=data", "--cases=20"
    gen = "gen", "hearthstone", "--seed=0", "--cases=2", "--out=data", "--force"
    assert cardsim_command(*harden, cwd=tmp_path)[0] == 0
    [added] = (path.read_bytes() for path in tmp_path.glob("data/*3.in"))
    assert "that harden had added" in cardsim_command(*gen, "--format", format, cwd=tmp_path)[2]
    assert added in tree(tmp_path / "data").values()
