"""Seeds give the bytes that are promised, and what each release stored opens whole."""

import base64
import io
import json
import pickle
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

import cardsim
import released
import seeds

HERE = Path(__file__).parent


def recorded(file):
    """The entries of every release, by its commit and their names."""
    return {
        (path.parent.name, name): entry
        for path in sorted(HERE.glob(f"*/{file}"))
        for name, entry in json.loads(path.read_bytes()).items()
    }


SEEDS = json.loads((HERE / "seeds.json").read_bytes())
VERSIONS = json.loads((HERE / "versions.json").read_bytes())
PROMISED = seeds.promised()
VERSIONED = seeds.versioned()
PICKLES = recorded("pickles.json")
RESULTS = recorded("results.json")
GAMES = recorded("games.json")
SUITES = recorded("suites.json")
each_release = pytest.mark.parametrize("release", sorted({release for release, _ in PICKLES}))


def opened(release, name):
    return pickle.loads(base64.b64decode(PICKLES[release, name]))


def pairs(release, values):
    """Each of the values that a release has pickled, after what its pickle opens as."""
    found = [(opened(release, n), value) for n, value in values.items() if (release, n) in PICKLES]
    assert found
    return found


def has_all_of(now, then):
    """Whether JSON values are equal, but for keys that were added since."""
    if isinstance(then, dict):
        return all(has_all_of(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(has_all_of, now, then))
    return now == then


@pytest.mark.parametrize("name", PROMISED)
def test_a_seed_gives_what_it_gave_in_every_release(name):
    assert seeds.digest(PROMISED[name]()) == SEEDS[name]


@pytest.mark.slow
@pytest.mark.parametrize("name", VERSIONED)
def test_generated_data_changes_only_with_the_version(name):
    pinned = VERSIONS.get(cardsim.__version__, {}).get(name)
    assert seeds.digest(VERSIONED[name]()) == pinned, "raise the version, and run record.py"


def test_no_pin_is_lost():
    assert PROMISED.keys() == SEEDS.keys()
    assert VERSIONED.keys() == VERSIONS[cardsim.__version__].keys()


@each_release
def test_values_open_equal(release):
    for then, now in pairs(release, released.repeatable_values()):
        assert (then, type(then)) == (now, type(now))


@pytest.mark.parametrize(("release", "name"), GAMES)
def test_saved_games_open_equal(release, name):
    game = released.saved_games()[name]
    assert type(game).from_dict(GAMES[release, name]) == game


@pytest.mark.parametrize(("release", "name"), SUITES)
def test_a_generated_suite_opens_with_the_cases_that_it_had(release, name):
    suite = opened(release, name)
    assert released.rows(suite) == SUITES[release, name]
    assert suite.seed == 2
    assert suite.problem in released.unnested(
        cardsim.problem("drunkard"), *released.custom_problems()
    )


@each_release
def test_a_stored_problem_keeps_its_scoring(release):
    problem = opened(release, "problems")[1]
    suite = cardsim.Suite(problem).add("0\n").add("1\nend\n", subtask="all")
    points = []
    for each in (problem, cardsim.problem("hearthstone")):
        judged = each.judge(lambda text: "" if text == "0\n" else problem.solve(text), data=suite)
        points.append(judged.solutions[0].subtasks[-1].score)
    assert points == [problem.subtasks[-1].score, 0]


@pytest.mark.parametrize(("name", "score"), [("nested problem", 0), ("field in a body", 60)])
def test_subtasks_nest_only_where_they_did(name, score):
    problem = replace(opened("b5a8bca", name), checker=None)
    suite = cardsim.Suite(problem).add("1\n1\n", "6\n1 1 1 1 1 1\n")
    assert problem.judge(lambda text: "6", data=suite).solutions[0].score == score
    assert pickle.loads(pickle.dumps(problem)) == problem


@pytest.mark.parametrize("release", ["4223ff5", "b5a8bca"])
def test_a_stored_hardening_knows_its_cases(release):
    suite = opened(release, "hardening").suite
    assert [case.is_hardened for case in suite] == [case.input != "1\n2\n" for case in suite]


def test_a_folder_with_the_first_manifest_opens_whole_and_keeps_its_hardened_case(tmp_path):
    problem = released.Sum(name="sum", subtasks=released.custom_problems()[1].subtasks)
    folder = shutil.copytree(HERE / "b5a8bca/data", tmp_path / "data")
    suite = cardsim.Suite.load(problem, folder)
    assert [(case.name, case.subtask, case.is_hardened) for case in suite] == [
        ("01", None, False),
        ("02", "few", False),
        ("04", "few", True),
        ("03", "all", False),
    ]
    assert (suite[2].purpose, suite.notes) == ("breaks w.py", ())
    judged = problem.judge(
        lambda text: "" if text == "1\n1\n" else problem.solve(text), data=folder
    )
    assert judged.solutions[0].score == 0
    cardsim.Suite(problem).add("1\n9\n").write(folder, overwrite=True)
    assert {case.input for case in cardsim.Suite.load(problem, folder)} == {"1\n9\n", "1\n1\n"}


@each_release
def test_an_opened_suite_still_works(release, tmp_path):
    suite = opened(release, "suite").add("2\nend\nend\n")
    suite.write(tmp_path / "data")
    assert suite.problem.judge(suite.problem.solve, data=tmp_path / "data").passed


@each_release
def test_replays_open_and_play(release):
    for then, now in pairs(release, released.replays()):
        assert (str(then), then.to_html()) == (str(now), now.to_html())


@pytest.mark.parametrize(("release", "name"), RESULTS)
def test_results_open_whole(release, name):
    then = opened(release, name)
    for result in (then, pickle.loads(pickle.dumps(then))):
        assert has_all_of(result.to_dict(), RESULTS[release, name])
        assert str(result)
        assert "<div" in result._repr_html_()


@each_release
def test_errors_open_whole(release):
    for then, now in pairs(release, released.errors()):
        assert (repr(then), str(then)) == (repr(now), str(now))
    failure = opened(release, "stress failure")
    assert isinstance(failure, cardsim.StressFailure)
    assert has_all_of(failure.report.to_dict(), RESULTS[release, "war report"])


def test_a_mismatch_opens_whole():
    then, now = opened("4223ff5", "mismatch"), released.mismatch()
    for name in ("input", "step", "expected", "actual", "replay"):
        assert str(getattr(then, name)) == str(getattr(now, name))


def test_the_class_that_pickled_figures_name_is_there():
    # A whole figure opens only with the Matplotlib that pickled it.
    histogram = pickle.loads(b"ccardsim.war._plot\nHistogram\n.")
    assert [*histogram.__annotations__] == ["lengths", "games", "deck", "rules", "label", "color"]


def test_a_random_goes_on_where_it_was():
    then, now = opened("4223ff5", "random"), released.used_random()
    assert [then.randint(1, 10**9) for _ in range(3)] == [now.randint(1, 10**9) for _ in range(3)]


@pytest.mark.parametrize(("release", "name"), [key for key in PICKLES if key[1] != "random"])
def test_a_new_pickle_names_only_public_classes(release, name):
    modules = set()

    class Noting(pickle.Unpickler):
        def find_class(self, module, name):
            modules.add(module)
            return super().find_class(module, name)

    Noting(io.BytesIO(pickle.dumps(opened(release, name)))).load()
    wanted = set() if "error" in name else {"cardsim._stored"}
    assert {name for name in modules if name.startswith("cardsim.")} == wanted
