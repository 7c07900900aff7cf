"""Loading a judge's package: which of its inputs are cases, and which are samples."""

import pytest

import cardsim
from cardsim._contest.harden.harden import Request, harden_folder
from cardsim._contest.model.options import Options
from means import SMALL_AND_LARGE, TIERS, Mean, having, one, score, suite_of
from support import folder


@pytest.fixture(scope="module")
def tiered():
    return suite_of(subtasks=TIERS).add("2\n1 2\n").add("1\n9\n", subtask="all")


@pytest.mark.slow
@pytest.mark.parametrize("format", ["kattis", "polygon", "dmoj", "luogu", "uoj", "hydro-problem"])
def test_our_exports_load_with_their_samples_and_subtasks(tiered, tmp_path, format):
    def places(suite):
        assert not any(case.left_out_of for case in suite)
        return {case.input: case.subtask for case in suite}

    sample = {"1\n4\n": "short"} if format == "hydro-problem" else {}
    tiered.write(tmp_path / "mean", format)
    assert places(cardsim.Suite.load(tiered.problem, tmp_path / "mean")) == places(tiered) | sample
    apart = having(tiered, nested_subtasks=False)
    apart.write(tmp_path / "mean.zip", format)
    assert (
        places(cardsim.Suite.load(apart.problem, tmp_path / "mean.zip")) == places(apart) | sample
    )


def test_force_leaves_no_case_of_another_name_in_a_package(tiered, tmp_path):
    tiered.write(tmp_path, "kattis")
    folder(tmp_path, {"data/secret/group1/mine.in": "1\n7\n"})
    with pytest.raises(FileExistsError, match=r"group1/mine\.in, which would pass"):
        tiered.write(tmp_path, "kattis", overwrite=True)


@pytest.mark.parametrize("format", ["dmoj", "hydro", "luogu", "uoj"])
def test_a_listed_case_that_is_missing_is_an_error(tiered, tmp_path, format):
    tiered.write(tmp_path, format)
    for file in [each for each in tmp_path.iterdir() if each.read_text() == "1\n9\n"]:
        file.unlink()
    with pytest.raises(cardsim.InputError, match="is missing; put it back"):
        cardsim.Suite.load(tiered.problem, tmp_path)


@pytest.mark.parametrize(("listed", "saved"), [("", "data/"), ("data/", ""), ("./", "")])
def test_a_listed_case_is_found_in_another_folder(tiered, tmp_path, listed, saved):
    batches = f"[batched: [in: {listed}small.in], batched: [in: {listed}large.in]]"
    folder(tmp_path, {saved + name: text for name, text in SMALL_AND_LARGE.items()})
    folder(tmp_path, {"init.yml": f"test_cases: {batches}"})
    assert [case.left_out_of for case in cardsim.Suite.load(tiered.problem, tmp_path)] == [
        ("all",),
        (),
    ]


WITHOUT_GROUPS = [
    {"init.yml": "test_cases: [{in: ex_a1.in, points: 0}, {in: a1.in}, {in: a2.in}, in: ./a3.in]"},
    {"problem.conf": "input_pre a\ninput_suf in\nn_tests 3\nn_sample_tests 1\n"},
]


@pytest.mark.parametrize("settings", WITHOUT_GROUPS)
@pytest.mark.parametrize("saved", ["", "data/"])
def test_a_package_without_groups_keeps_its_samples_and_needs_its_cases(tmp_path, settings, saved):
    cases = {"ex_a1.in": "1\n5\n", "a1.in": "1\n1\n", "a2.in": "1\n2\n", "a3.in": "1\n3\n"}
    folder(tmp_path, settings | {saved + name: text for name, text in cases.items()})
    problem = Mean(name="mean")
    suite = cardsim.Suite.load(problem, tmp_path)
    assert [case.input for case in suite if case.is_sample] == ["1\n5\n"]
    (tmp_path / saved / "a2.in").unlink()
    with pytest.raises(cardsim.InputError, match=rf": {saved}a2\.in is missing"):
        cardsim.Suite.load(problem, tmp_path)


LISTS_TWO = {"init.yml": "test_cases: [{in: 0.in, points: 0}, in: 1.in, in: 2.in]"}


@pytest.mark.parametrize(
    ("saved", "missing"),
    [
        ("data/0.in data/1.in data/2.in old/1.in old/2.in", "0.in, 1.in"),
        ("data/1.in data/2.in download/0.in", "data/0.in is"),
        ("data/0.in data/1.in other/3.in", "data/2.in is"),
        ("0.in 1.in old/2.in", "2.in is"),
        ("1.in 2.in", "0.in is"),
    ],
)
def test_no_other_input_stands_in_for_a_listed_one(tiered, tmp_path, saved, missing):
    folder(tmp_path, LISTS_TWO | dict.fromkeys(saved.split(), "1\n1\n"))
    with pytest.raises(cardsim.InputError, match=f": {missing}.* missing"):
        cardsim.Suite.load(tiered.problem, tmp_path)


UOJ = "input_pre a\ninput_suf in\nn_tests 1\n"


@pytest.mark.parametrize(
    ("settings", "run", "unlisted"),
    [
        ({"init.yml": "test_cases: [in: 1.in]"}, "1.in", "2.in"),
        ({"init.yml": "test_cases: [in: 1.in]"}, "data/1.in", "other/2.in"),
        ({"p/problem.yaml": ""}, "p/testdata/1.in", "p/additional_file/2.in"),
        ({"problem.yaml": "", "testdata/config.yaml": "time: 1s"}, "testdata/1.in", "files/2.in"),
        ({"init.yml": "test_cases: [in: sample/1.in]"}, "sample/1.in", "2.in"),
        ({"init.yml": "test_cases: [in: 1.in]", "a/init.yml": "[1"}, "1.in", "a/1.in"),
        ({"config.yaml": "cases: [input: 1.in]"}, "1.in", "2.in"),
        ({"config.yaml": "subtasks: [cases: [input: 1.in]]"}, "1.in", "2.in"),
        ({"problem.yaml": "", "t/config.yaml": "cases: [input: 1.in]"}, "t/1.in", "files/2.in"),
        ({"p/problem.yaml": ""}, "p/data/secret/1.in", "p/attachments/2.in"),
        ({"problem.yaml": ""}, "data/secret/1.in", "attachments/2.in"),
        ({"problem.yaml": ""}, "data/secret/g1/1.in", "data/invalid_input/2.in"),
        ({"problem.conf": UOJ}, "a1.in", "download/ex_a1.in"),
    ],
)
def test_only_the_inputs_that_the_judge_runs_are_cases(tmp_path, settings, run, unlisted):
    folder(tmp_path, settings | {run: "1\n1\n", unlisted: "1\n2\n"})
    problem = Mean(name="mean")
    suite = cardsim.Suite.load(problem, tmp_path)
    assert [(case.input, case.is_sample) for case in suite] == [("1\n1\n", False)]
    assert any("not used" in note and unlisted in note for note in suite.notes)
    assert score(problem, one, tmp_path) == 100
    assert any(unlisted in note for note in problem.coverage(tmp_path).notes)


@pytest.mark.parametrize(
    "files",
    [
        {"config.yml": "1.in: {score: 50}", "1.in": "1\n1\n"},
        {"problem.yaml": "name: x", "secret/1.in": "1\n1\n"},
        {"backup/init.yml": "test_cases: [in: 1.in]", "backup/1.in": "1\n1\n"},
    ],
)
def test_inputs_of_which_the_settings_do_not_speak_are_cases(tmp_path, files):
    assert score(Mean(name="mean"), one, folder(tmp_path, files | {"2.in": "1\n2\n"})) == 0


@pytest.mark.slow
def test_a_hardened_case_counts_before_the_settings_list_it(tmp_path):
    folder(tmp_path, {"init.yml": "test_cases: [in: 1.in]", "1.in": "1\n1\n", "old/7.in": "1\n2\n"})
    problem = Mean(name="mean")
    [added] = harden_folder(problem, tmp_path, Request([one], None, 0, 200, None, Options())).added
    suite = cardsim.Suite.load(problem, tmp_path)
    assert [case.name for case in suite] == ["1", added.name]
    assert f"init.yml does not list {added.name}.in yet" in " ".join(suite.notes)
    assert score(problem, one, tmp_path) == 0
    folder(tmp_path, {"init.yml": f"test_cases: [in: 1.in, in: {added.name}.in]"})
    assert "yet" not in " ".join(cardsim.Suite.load(problem, tmp_path).notes)
    suite.write(tmp_path, "kattis", overwrite=True)
    assert score(problem, one, tmp_path) == 0


def test_a_listed_input_whose_answer_cannot_be_told_is_refused(tiered, tmp_path):
    settings = {"init.yml": "test_cases: [{in: q1.txt, out: a1.txt}]"}
    folder(tmp_path, settings | {"q1.txt": "1\n1\n", "a1.txt": "7\n"})
    with pytest.raises(cardsim.InputError, match=r"init\.yml.*which answer belongs to q1\.txt"):
        cardsim.Suite.load(tiered.problem, tmp_path)


@pytest.mark.parametrize("rest", ["test_cases: [points: 0, in: large.in]", "archive: d.zip"])
def test_dmojs_pretests_are_samples(tiered, tmp_path, rest):
    folder(tmp_path, {"init.yml": f"pretest_test_cases: [in: small.in, generator_args: 1]\n{rest}"})
    folder(tmp_path / "d", SMALL_AND_LARGE)
    assert [case.subtask for case in cardsim.Suite.load(tiered.problem, tmp_path)] == [None, "all"]


def test_uojs_inputs_have_its_default_names(tiered, tmp_path):
    folder(tmp_path, {"problem.conf": "n_tests 2", "input1.txt": "1\n1\n"})
    with pytest.raises(cardsim.InputError, match=r": input2\.txt is missing"):
        cardsim.Suite.load(tiered.problem, tmp_path)


@pytest.mark.parametrize("saved", [["1.in"], ["a/1.in", "sample/1.in"]])
def test_a_namesake_does_not_stand_in_for_a_missing_case(tiered, tmp_path, saved):
    folder(tmp_path, dict.fromkeys(saved, "1\n1\n"))
    folder(tmp_path, {"init.yml": "test_cases: [batched: [in: a/1.in], batched: [in: b/1.in]]"})
    with pytest.raises(cardsim.InputError, match=r"b/1\.in is missing"):
        cardsim.Suite.load(tiered.problem, tmp_path)


@pytest.mark.parametrize("subtasks", ["[id: 1, id: 1]", "[id: .inf]"])
def test_ids_that_name_no_one_subtask_are_refused(tiered, tmp_path, subtasks):
    folder(tmp_path, {"config.yaml": f"subtasks: {subtasks}"} | SMALL_AND_LARGE)
    with pytest.raises(cardsim.FormatError, match="mend the file"):
        cardsim.Suite.load(tiered.problem, tmp_path)


def test_the_name_of_a_packages_folder_makes_no_file_an_answer(tiered, tmp_path):
    tiered.write(tmp_path / "knock-out", "polygon")
    suite = cardsim.Suite.load(tiered.problem, tmp_path)
    assert {case.input for case in suite} == {case.input for case in tiered}
    assert "no answer file" not in " ".join(suite.notes)


def test_polygons_copies_of_an_example_are_not_cases(tiered, tmp_path):
    tiered.write(tmp_path, "polygon")
    (tmp_path / ".cardsim.json").unlink()
    folder(tmp_path, {"statements/english/example.01": "1\n4\n"})
    folder(tmp_path, {"statements/english/example.01.a": "Mean 4.0000000\n"})
    folder(tmp_path, {"pretests/01": "2\n4 4\n", "pretests/01.a": "Mean 4.0000000\n"})
    [result] = tiered.problem.judge(tiered.problem.solve, data=tmp_path).solutions
    assert [case.subtask for case in result.cases] == [None, "short", "short", "all"]


@pytest.mark.parametrize("name", ["init.yml", "config.yaml", "config.yml", "problem.xml"])
@pytest.mark.parametrize("text", ["", "[1", "3", pytest.param("[" * 3000, id="deep")])
def test_settings_that_are_not_understood_are_refused(tiered, tmp_path, name, text):
    with pytest.raises(cardsim.FormatError, match=f"{name}.*mend the file or remove it"):
        cardsim.Suite.load(tiered.problem, folder(tmp_path, {name: text, "1.in": "1\n1\n"}))


def test_a_fault_in_yaml_has_its_line(tiered, tmp_path):
    folder(tmp_path, {"init.yml": "archive: d.zip\npoints: a: b", "1.in": "1\n1\n"})
    with pytest.raises(cardsim.FormatError, match=r"init\.yml.*line 2, column 10"):
        cardsim.Suite.load(tiered.problem, tmp_path)


@pytest.mark.parametrize(
    "settings", [{"init.yml": "archive: d.zip"}, {"config.yaml": "subtasks: [{score: 100}]"}]
)
def test_settings_that_list_no_cases_leave_them_as_they_are(tiered, tmp_path, settings):
    data = folder(tmp_path, settings | {"1.in": "1\n1\n"})
    assert len(cardsim.Suite.load(tiered.problem, data)) == 1


@pytest.mark.parametrize("format", ["dmoj", "hydro", "luogu", "uoj", "kattis"])
def test_settings_that_are_read_are_not_called_unused(tiered, tmp_path, format):
    tiered.write(tmp_path, format)
    assert not [n for n in cardsim.Suite.load(tiered.problem, tmp_path).notes if "not used" in n]
