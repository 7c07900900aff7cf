"""Taking the groups of a judge's package for the problem's subtasks."""

import pickle

import pytest

import cardsim
from cardsim import Subtask
from cardsim._contest.harden.harden import Request, harden_folder
from cardsim._contest.model.options import Options
from means import SMALL_AND_LARGE, TIERS, Mean, having, one, score, suite_of
from support import folder


@pytest.fixture(scope="module")
def tiered():
    return suite_of(subtasks=TIERS).add("2\n1 2\n").add("1\n9\n", subtask="all")


@pytest.fixture
def package(tmp_path):
    """The mean is 1 throughout the first group, but not in a case that would fit it."""
    cases = {"g1/1.in": "1\n1\n", "g2/2.in": "1\n2\n", "g2/3.in": "1\n1\n"}
    return folder(tmp_path / "theirs", {f"data/secret/{n}": text for n, text in cases.items()})


def test_kattis_groups_keep_their_cases(tiered, package):
    problem = tiered.problem
    suite = cardsim.Suite.load(problem, package)
    assert [case.left_out_of for case in suite] == [(), ("short",)]
    changed = suite.add("2\n1 1\n"), suite + cardsim.Suite(problem).add("2\n1 1\n")
    for data in (package, suite, pickle.loads(pickle.dumps(suite)), *changed):
        assert score(problem, one, data) == 30


@pytest.mark.slow
@pytest.mark.parametrize("format", ["plain", "kattis", "polygon", "dmoj", "luogu", "uoj", "hydro"])
def test_groups_are_kept_when_written_again(tiered, package, tmp_path, format):
    suite = cardsim.Suite.load(tiered.problem, package)
    suite.write(tmp_path / "again.zip", format)
    assert cardsim.Suite.load(tiered.problem, tmp_path / "again.zip")[-1].left_out_of == ("short",)
    assert score(tiered.problem, one, tmp_path / "again.zip") == 30


UOJ = "input_pre a\ninput_suf in\nn_subtasks 2\nsubtask_end_1 1\nsubtask_end_2 2\n"


@pytest.mark.parametrize(
    ("settings", "left_out_of"),
    [("", ("all",)), ("subtask_dependence_2 none", ("all",)), ("subtask_dependence_2 1", ())],
)
def test_a_case_counts_for_the_groups_that_depend_on_its_own(tmp_path, settings, left_out_of):
    folder(tmp_path, {"problem.conf": UOJ + settings, "a1.in": "1\n1\n", "a2.in": "3\n1 1 1\n"})
    small, _ = cardsim.Suite.load(Mean(name="mean", subtasks=TIERS), tmp_path)
    assert small.left_out_of == left_out_of


@pytest.mark.parametrize("format", ["domjudge", "qduoj"])
def test_a_package_without_groups_leaves_no_case_out(tiered, tmp_path, format):
    tiered.write(tmp_path, format)
    assert not any(case.left_out_of for case in cardsim.Suite.load(tiered.problem, tmp_path))


def test_groups_that_are_not_the_subtasks_leave_no_case_out(tiered, tmp_path):
    tiered.write(tmp_path, "kattis")
    subtasks = [TIERS[0], Subtask("longer", 30, {"most": 3}), Subtask("all", 40)]
    problem = having(tiered, subtasks=subtasks).problem
    [result] = problem.judge(problem.solve, data=tmp_path).solutions
    assert (result.score, len(result.cases)) == (100, len(tiered))


@pytest.mark.parametrize(
    "files",
    [
        {"secret/1-large/a.in": "3\n1 1 1\n", "secret/2-small/b.in": "1\n1\n"},
        {"secret/1/a.in": "3\n1 1 1\n", "secret/1/b.in": "1\n2\n", "secret/2/c.in": "1\n1\n"},
        {"init.yml": "test_cases: [batched: [in: large.in], batched: [in: small.in]]"},
    ],
)
@pytest.mark.parametrize("nested", [True, False])
def test_a_case_that_does_not_fit_its_group_is_refused(tiered, tmp_path, files, nested):
    problem = having(tiered, nested_subtasks=nested).problem
    with pytest.raises(cardsim.InputError, match=r"(a|large)\.in.*does not fit subtask 'short'"):
        cardsim.Suite.load(problem, folder(tmp_path, files | SMALL_AND_LARGE))


@pytest.mark.parametrize("format", ["kattis", "dmoj"])
def test_our_export_of_an_older_problem_is_scored_by_todays(tiered, tmp_path, format):
    tiered.write(tmp_path, format)
    problem = having(tiered, subtasks=[Subtask("short", 30, {"most": 1}), TIERS[1]]).problem

    def only_one(text):
        return problem.solve(text) if text.startswith("1\n") else ""

    assert score(problem, only_one, tmp_path) == 30


@pytest.mark.parametrize(
    "settings",
    [
        {"config.yml": "{large.in: {subtaskId: 10}, small.in: {subtaskId: 9}}"},
        {
            "config.yaml": "subtasks:\n- {id: 3, cases: [input: large.in]}\n"
            "- {id: , cases: [input: small.in]}"
        },
    ],
)
def test_numbered_groups_go_by_their_numbers(tiered, tmp_path, settings):
    small, _ = cardsim.Suite.load(tiered.problem, folder(tmp_path, settings | SMALL_AND_LARGE))
    assert (small.name, small.subtask, small.left_out_of) == ("small", "short", ("all",))


def test_no_case_is_left_out_of_a_group_that_has_none(tiered, tmp_path):
    settings = {"config.yaml": "subtasks: [score: 30, cases: [input: small.in, input: large.in]]"}
    data = folder(tmp_path, settings | SMALL_AND_LARGE)
    assert score(tiered.problem, tiered.problem.solve, data) == 100


def test_uojs_extra_tests_join_the_last_group(tiered, tmp_path):
    conf = f"{UOJ}n_ex_tests 2\nn_sample_tests 1"
    cases = {"a1": "1\n1\n", "a2": "3\n1 1 1\n", "ex_a1": "1\n4\n", "ex_a2": "1\n2\n"}
    folder(tmp_path, {"problem.conf": conf} | {f"{n}.in": text for n, text in cases.items()})
    suite = cardsim.Suite.load(tiered.problem, tmp_path)
    assert [case.name for case in suite if case.is_sample] == ["ex_a1"]
    assert score(tiered.problem, one, tmp_path) == 30


@pytest.mark.parametrize(
    ("group", "points", "expected"),
    [
        ('points="30" points-policy="complete-group"', 0, 70),
        ("", 10, 70),
        ('points-policy="each-test"', 0, 100),
    ],
)
def test_polygons_sample_scores_if_points_hang_on_it(tiered, tmp_path, group, points, expected):
    settings = f"""<problem><judging><testset name="tests">
        <input-path-pattern>tests/%02d</input-path-pattern>
        <tests><test sample="true" group="1" points="{points}"/>
        <test group="1" points="20"/><test group="2" points="70"/></tests>
        <groups><group name="1" {group}/></groups></testset></judging></problem>"""
    cases = {"tests/01": "1\n4\n", "tests/02": "1\n1\n", "tests/03": "3\n1 1 1\n"}
    folder(tmp_path, {"problem.xml": settings} | cases)
    for data in (tmp_path, cardsim.Suite.load(tiered.problem, tmp_path)):
        assert score(tiered.problem, one, data) == expected


@pytest.mark.parametrize("subtasks", [TIERS, [Subtask("all", 100)]])
@pytest.mark.parametrize(("needed", "expected"), [("0", 0), ("none", 100)])
def test_polygons_sample_scores_if_groups_need_it(tmp_path, subtasks, needed, expected):
    settings = f"""<problem><judging><testset name="tests">
        <input-path-pattern>tests/%02d</input-path-pattern>
        <tests><test sample="true" group="0"/><test group="1"/><test group="2"/></tests><groups>
        <group name="1"><dependencies><dependency group="{needed}"/></dependencies></group>
        <group name="2"><dependencies><dependency group="1"/></dependencies></group>
        </groups></testset></judging></problem>"""
    cases = {"tests/01": "1\n4\n", "tests/02": "1\n1\n", "tests/03": "3\n1 1 1\n"}
    folder(tmp_path, {"problem.xml": settings} | cases)
    assert score(Mean(name="mean", subtasks=subtasks), one, tmp_path) == expected


@pytest.mark.parametrize("format", ["hydro", "hydro-problem"])
@pytest.mark.parametrize("name", ["a", "a.zip"])
def test_on_hydro_no_subtask_depends_on_a_sample_that_it_does_not_fit(tmp_path, format, name):
    subtasks = [TIERS[0], Subtask("low", 20, {"highest": 2}), Subtask("all", 50)]
    suite = cardsim.Suite(Mean(name="mean", subtasks=subtasks)).add("1\n4\n", sample=True)
    suite.add("2\n1 1\n", "3\n1 1 1\n", "3\n5 5 5\n").write(tmp_path / name, format)
    assert score(suite.problem, one, tmp_path / name) == 50


def test_a_sample_that_is_also_in_a_batch_scores(tiered, tmp_path):
    listed = "[{in: small.in, points: 0}, batched: [in: small.in], batched: [in: large.in]]"
    folder(tmp_path, {"init.yml": f"test_cases: {listed}"} | SMALL_AND_LARGE)
    assert score(tiered.problem, tiered.problem.solve, tmp_path) == 100


THREE = {"g1/1.in": "1\n1\n", "g2/2.in": "3\n1 1 1\n", "g2/3.in": "3\n2 2 2\n"}


def kattis(**settings):
    places = {
        "top": "data",
        "secret": "data/secret",
        "g1": "data/secret/g1",
        "g2": "data/secret/g2",
    }
    files = {f"{places[each]}/testdata.yaml": text for each, text in settings.items()}
    cases = {f"data/secret/{name}": text for name, text in THREE.items()}
    return {"problem.yaml": "type: scoring"} | files | cases


def subgroups(first, second, **flags):
    """A package whose second group has its two cases in these subgroups, which may be one."""
    files = kattis(top="grader_flags: ignore_sample")
    for subgroup, name in ((first, "2.in"), (second, "3.in")):
        files[f"data/secret/g2/{subgroup}/{name}"] = files.pop(f"data/secret/g2/{name}")
    for place, mode in flags.items():
        path = place if place == "g2" else f"g2/{place}"
        files[f"data/secret/{path}/testdata.yaml"] = f"grader_flags: {mode}"
    return files


def kattis_2025(aggregation):
    return kattis() | {"data/secret/g2/test_group.yaml": f"score_aggregation: {aggregation}"}


def hydro(first, second):
    return THREE | {
        "config.yaml": f"subtasks:\n- {{type: {first}, cases: [input: g1/1.in]}}\n"
        f"- {{type: {second}, cases: [input: g2/2.in, input: g2/3.in]}}"
    }


def polygon(policy, points):
    settings = f"""<problem><judging><testset name="tests">
        <input-path-pattern>tests/%d</input-path-pattern>
        <tests><test group="1"/>{f'<test group="2" points="{points}"/>' * 2}</tests>
        <groups><group name="2" points-policy="{policy}"/></groups></testset></judging></problem>"""
    cases = {f"tests/{number}": text for number, text in enumerate(THREE.values(), 1)}
    return {"problem.xml": settings} | cases


IN_G2 = "'grader_flags: min' in data/secret/g2/testdata.yaml, with its points as 'accept_score'"


@pytest.mark.parametrize(
    ("files", "mend"),
    [
        (kattis(g2="grader_flags: first_error min sum"), IN_G2),
        (kattis(g2="accept_score: 35"), IN_G2),
        (kattis(secret="on_reject: continue"), IN_G2),
        (kattis(secret="grader_flags: min", g2="grader_flags: avg"), IN_G2),
        (kattis(top="grader_flags: ignore_sample", g1="grader_flags: min"), IN_G2),
        (subgroups("a", "b", a="min", b="min"), IN_G2),
        (subgroups("a", "b", a="min", b="min") | {"data/testdata.yaml": "accept_score: 0"}, IN_G2),
        (subgroups("a", "a", g2="min", a="sum"), "'grader_flags: min' in data/secret/g2/a/"),
        (kattis_2025("sum"), "'score_aggregation: min' in data/secret/g2/test_group.yaml"),
        (
            kattis(g2="scoring: {score: 70, aggregation: sum}"),
            "'aggregation: min' in data/secret/g2",
        ),
        (hydro("min", "sum"), "'type: min'"),
        (hydro("min", "max"), "'type: min'"),
        (polygon("each-test", 35), 'points-policy="complete-group"'),
    ],
)
def test_a_group_that_scores_case_by_case_is_no_subtask(tiered, tmp_path, files, mend):
    with pytest.raises(cardsim.InputError, match=f"group .*2.* subtask 'all' .* set {mend}"):
        cardsim.Suite.load(tiered.problem, folder(tmp_path / "whole", files))
    assert score(Mean(name="mean"), one, tmp_path / "whole") == 0
    assert len(tiered.problem.coverage(tmp_path / "whole").inputs) == 3


@pytest.mark.parametrize(
    "files",
    [
        kattis(g1="grader_flags: sum", g2="grader_flags: min"),
        kattis(secret="grader_flags: min", g2="accept_score: 70"),
        kattis(secret="grader_flags: sum", g2="grader_flags: first_error min"),
        kattis(top="output_validator_flags: case_sensitive", g2=""),
        kattis(secret="grading: custom", g2="grader_flags: all 70"),
        subgroups("a", "a", a="min"),
        subgroups("a", "b", g2="min", a="sum"),
        kattis(g2="scoring: {score: 70, aggregation: min}"),
        kattis(g2="accept_score: '0'"),
        kattis_2025("pass-fail"),
        hydro("sum", "min"),
        polygon("complete-group", 35),
        polygon("each-test", 0),
    ],
)
def test_a_group_that_needs_all_its_cases_is_a_subtask(tiered, tmp_path, files):
    assert score(tiered.problem, one, folder(tmp_path, files)) == 30
    assert "secret/" not in " ".join(
        note for note in cardsim.Suite.load(tiered.problem, tmp_path).notes if "not used" in note
    )


@pytest.mark.slow
@pytest.mark.parametrize("place", ["data/secret/", "data/secret/g/"])
def test_harden_adds_no_case_to_a_group_whose_points_would_grow(tmp_path, place):
    def harden(settings):
        folder(tmp_path, {f"{place}testdata.yaml": settings})
        request = Request([one], None, 0, 200, None, Options())
        return harden_folder(Mean(name="mean"), tmp_path, request)

    folder(tmp_path, {"problem.yaml": "type: scoring", f"{place}1.in": "1\n1\n"})
    with pytest.raises(cardsim.InputError, match=f"change the points of {place}; first set"):
        harden("accept_score: 70")
    assert [case.name for case in harden("accept_score: 0").added] == [f"{place}2"]


def test_a_package_with_no_ledger_gets_a_note_on_its_points(tiered, package, tmp_path):
    def is_noted(data):
        return "all or nothing" in " ".join(cardsim.Suite.load(tiered.problem, data).notes)

    tiered.write(tmp_path / "ours", "kattis")
    assert not is_noted(package)
    assert is_noted(folder(package, {"problem.yaml": "type: scoring"}))
    assert not is_noted(tmp_path / "ours")


def test_numbers_name_the_subtasks_if_some_have_no_group(tiered, tmp_path):
    subtasks = [Subtask("1", 30, {"most": 2}), Subtask("2", 70)]
    problem = Mean(name="mean", subtasks=subtasks, nested_subtasks=False)
    cardsim.Suite(problem).add(*SMALL_AND_LARGE.values()).write(tmp_path / "a.zip", "polygon")
    subtasks.insert(0, Subtask("0", 0, {"most": 1}))
    problem = Mean(name="mean", subtasks=subtasks, nested_subtasks=False)
    assert [case.subtask for case in cardsim.Suite.load(problem, tmp_path / "a.zip")] == ["1", "2"]


def test_numbers_of_groups_are_not_taken_for_names_of_subtasks(tiered, tmp_path):
    problem = Mean(name="mean", subtasks=[Subtask("2", 30, {"most": 2}), Subtask("1", 70)])
    cardsim.Suite(problem).add(*SMALL_AND_LARGE.values()).write(tmp_path / "a.zip", "polygon")
    assert [case.subtask for case in cardsim.Suite.load(problem, tmp_path / "a.zip")] == ["2", "1"]


def test_a_first_batch_worth_nothing_is_the_first_subtask(tmp_path):
    batches = "[{points: 0, batched: [in: small.in]}, {points: 100, batched: [in: large.in]}]"
    folder(tmp_path, {"init.yml": f"test_cases: {batches}"} | SMALL_AND_LARGE)
    subtasks = [Subtask("short", 0, {"most": 2}), Subtask("all", 100)]
    suite = cardsim.Suite.load(
        Mean(name="mean", subtasks=subtasks, nested_subtasks=False), tmp_path
    )
    assert {case.name: case.subtask for case in suite} == {"small": "short", "large": "all"}


def test_a_case_that_is_taken_out_of_its_own_group_no_longer_counts_there(tiered, tmp_path):
    tiered.write(tmp_path, "kattis")
    for file in (tmp_path / "data/secret/group1").glob("*.in"):
        if file.read_text() == "2\n1 2\n":
            file.unlink()
    suite = cardsim.Suite.load(tiered.problem, tmp_path)
    [case] = [each for each in suite if each.input == "2\n1 2\n"]
    assert (case.subtask, case.left_out_of) == ("all", ("short",))


@pytest.mark.slow
@pytest.mark.parametrize("prefix", ["", "example"])
def test_a_hardened_case_joins_each_of_kattis_groups_that_it_counts_for(tiered, package, prefix):
    problem = tiered.problem
    for file in list(package.glob("data/secret/g2/*")):
        file.rename(file.with_name(prefix + file.name))

    def wrong_on_two(text):
        return "" if text.startswith("2\n") else problem.solve(text)

    assert score(problem, wrong_on_two, package) == 100
    request = Request([wrong_on_two], None, 0, 200, None, Options())
    [added] = harden_folder(problem, package, request).added
    assert added.name == "data/secret/g1/2"
    assert score(problem, wrong_on_two, package) == 0


def test_folders_that_give_no_order_are_not_taken_for_subtasks(tiered, tmp_path):
    folder(tmp_path, {"secret/small/1.in": "1\n1\n", "secret/large/2.in": "3\n1 1 1\n"})
    suite = cardsim.Suite.load(tiered.problem, tmp_path)
    assert [case.subtask for case in suite] == ["short", "all"]


@pytest.mark.parametrize(
    ("kind", "small", "large", "expected"),
    [("scoring", "small", "large", 30), ("pass-fail", "2", "1", 0), ("pass-fail", "1", "2", 0)],
)
def test_kattis_folders_are_subtasks_if_they_score(tiered, tmp_path, kind, small, large, expected):
    cases = {f"{small}/1": "1\n1\n", f"{large}/2": "1\n2\n", f"{large}/3": "3\n1 1 1\n"}
    folder(tmp_path, {f"data/secret/{name}.in": text for name, text in cases.items()})
    folder(tmp_path, {"problem.yaml": f"type: {kind}"})
    assert score(tiered.problem, one, tmp_path) == expected


def test_kattis_groups_that_fit_one_subtask_are_not_the_subtasks(tiered, tmp_path):
    cases = {"data/secret/odd/1.in": "1\n1\n", "data/secret/even/2.in": "1\n2\n"}
    suite = cardsim.Suite.load(
        tiered.problem, folder(tmp_path, cases | {"problem.yaml": "type: scoring"})
    )
    assert "are not the problem's subtasks" in " ".join(suite.notes)


@pytest.mark.parametrize("format", ["kattis", "uoj"])
def test_a_shared_case_needs_nested_subtasks(tiered, tmp_path, format):
    tiered.write(tmp_path / "a.zip", format)
    apart = having(tiered, nested_subtasks=False).problem
    with pytest.raises(cardsim.InputError, match="for short, all; set nested_subtasks=True"):
        cardsim.Suite.load(apart, tmp_path / "a.zip")


@pytest.mark.parametrize("format", ["dmoj", "hydro"])
def test_a_subtask_worth_nothing_does_not_shift_the_others(tmp_path, format):
    subtasks = [Subtask("one", 0, {"most": 1}), *TIERS]
    suite = cardsim.Suite(Mean(name="mean", subtasks=subtasks, nested_subtasks=False))
    suite = suite.add("1\n1\n", "2\n1 1\n").add("2\n2 2\n", subtask="all")
    for name in ("a", "a.zip"):
        suite.write(tmp_path / name, format)
        loaded = cardsim.Suite.load(suite.problem, tmp_path / name)
        # Hydro runs no case of that subtask, and a zip has no ledger that would name it.
        first = [] if (format, name) == ("hydro", "a.zip") else ["one"]
        assert [case.subtask for case in loaded] == [*first, "short", "all"]


def test_other_groups_are_an_error_only_where_they_decide_the_points(tiered, tmp_path):
    folder(tmp_path, {f"secret/g{n}/{n}.in": f"1\n{n}\n" for n in (1, 2, 3)})
    assert "3 groups of the data" in " ".join(cardsim.Suite.load(tiered.problem, tmp_path).notes)
    apart = having(tiered, nested_subtasks=False).problem
    with pytest.raises(cardsim.InputError, match=r"\(short, all\).*a subtask for each group"):
        apart.judge(apart.solve, data=tmp_path)
