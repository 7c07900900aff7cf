"""Loading a judge's package, with its samples and its groups."""

import pytest

import cardsim
from cardsim import Subtask
from means import Mean, having, suite_of
from support import folder

TIERS = [Subtask("short", 30, {"most": 2}), Subtask("all", 70)]


@pytest.fixture(scope="module")
def tiered():
    return suite_of(subtasks=TIERS).add("2\n1 2\n").add("1\n9\n", subtask="all")


@pytest.mark.slow
@pytest.mark.parametrize("format", ["kattis", "polygon", "dmoj", "luogu", "uoj", "hydro-problem"])
def test_our_exports_load_with_their_samples_and_subtasks(tiered, tmp_path, format):
    def places(suite):
        return {case.input: case.subtask for case in suite}

    sample = {"1\n4\n": "short"} if format == "hydro-problem" else {}
    tiered.write(tmp_path / "mean", format)
    assert places(cardsim.Suite.load(tiered.problem, tmp_path / "mean")) == places(tiered) | sample
    apart = having(tiered, nested_subtasks=False)
    apart.write(tmp_path / "mean.zip", format)
    assert (
        places(cardsim.Suite.load(apart.problem, tmp_path / "mean.zip")) == places(apart) | sample
    )


def test_kattis_groups_keep_their_cases(tiered, tmp_path):
    cases = {"g1/1.in": "1\n1\n", "g2/2.in": "1\n2\n", "g2/3.in": "1\n1\n"}
    folder(tmp_path, {f"data/secret/{name}": text for name, text in cases.items()})
    for data in (tmp_path, cardsim.Suite.load(tiered.problem, tmp_path)):
        [result] = tiered.problem.judge(lambda _: "Mean 1.0000000", data=data).solutions
        assert (result.score, len(result.cases)) == (30, 2)
    data.write(tmp_path / "again", "kattis")
    [result] = tiered.problem.judge(lambda _: "Mean 1.0000000", data=tmp_path / "again").solutions
    assert result.score == 30


def test_folders_that_give_no_order_are_not_taken_for_subtasks(tiered, tmp_path):
    folder(tmp_path, {"secret/small/1.in": "1\n1\n", "secret/large/2.in": "3\n1 1 1\n"})
    suite = cardsim.Suite.load(tiered.problem, tmp_path)
    assert [case.subtask for case in suite] == ["short", "all"]


@pytest.mark.parametrize("format", ["dmoj", "hydro"])
def test_a_subtask_worth_nothing_does_not_shift_the_others(tmp_path, format):
    subtasks = [Subtask("one", 0, {"most": 1}), *TIERS]
    suite = cardsim.Suite(Mean(name="mean", subtasks=subtasks, nested_subtasks=False))
    suite = suite.add("1\n1\n", "2\n1 1\n").add("2\n2 2\n", subtask="all")
    suite.write(tmp_path / "a.zip", format)
    loaded = cardsim.Suite.load(suite.problem, tmp_path / "a.zip")
    assert [case.subtask for case in loaded] == ["one", "short", "all"]


def test_polygons_copies_of_an_example_are_not_cases(tiered, tmp_path):
    tiered.write(tmp_path, "polygon")
    (tmp_path / ".cardsim.json").unlink()
    folder(tmp_path, {"statements/english/example.01": "1\n4\n"})
    folder(tmp_path, {"statements/english/example.01.a": "Mean 4.0000000\n"})
    folder(tmp_path, {"pretests/01": "2\n4 4\n", "pretests/01.a": "Mean 4.0000000\n"})
    folder(tmp_path, {"tests/05": "3\n5 5 5\n"})
    [result] = tiered.problem.judge(tiered.problem.solve, data=tmp_path).solutions
    assert [case.subtask for case in result.cases] == [None, "short", "short", "all", "all"]


@pytest.mark.parametrize("name", ["init.yml", "config.yaml", "config.yml", "problem.xml"])
@pytest.mark.parametrize("text", ["", "[1", "3"])
def test_settings_that_are_not_understood_are_refused(tiered, tmp_path, name, text):
    with pytest.raises(cardsim.FormatError, match=f"{name}.*mend the file or remove it"):
        cardsim.Suite.load(tiered.problem, folder(tmp_path, {name: text, "1.in": "1\n1\n"}))


@pytest.mark.parametrize(
    "settings", [{"init.yml": "archive: d.zip"}, {"config.yaml": "subtasks: [{score: 100}]"}]
)
def test_settings_that_list_no_cases_leave_them_as_they_are(tiered, tmp_path, settings):
    data = folder(tmp_path, settings | {"1.in": "1\n1\n"})
    assert len(cardsim.Suite.load(tiered.problem, data)) == 1


@pytest.mark.parametrize("format", ["dmoj", "hydro", "luogu", "uoj"])
def test_settings_that_are_read_are_not_called_unused(tiered, tmp_path, format):
    tiered.write(tmp_path, format)
    assert not [n for n in cardsim.Suite.load(tiered.problem, tmp_path).notes if "not used" in n]


def test_other_groups_are_an_error_only_where_they_decide_the_points(tiered, tmp_path):
    folder(tmp_path, {f"secret/g{n}/{n}.in": f"1\n{n}\n" for n in (1, 2, 3)})
    assert "3 groups of the data" in " ".join(cardsim.Suite.load(tiered.problem, tmp_path).notes)
    apart = having(tiered, nested_subtasks=False).problem
    with pytest.raises(cardsim.InputError, match=r"\(short, all\).*a subtask for each group"):
        apart.judge(apart.solve, data=tmp_path)
