"""Judging: comparison, verdicts, scores, folders of data, and the command."""

import json
import pickle
import sys

import pytest

import cardsim
import wrong
from cardsim._contest.model.comparison import Comparison
from cardsim._contest.run.runner import Status
from cardsim._views.table import Table
from support import cardsim_command, folder, suite_of_seed

HEARTHSTONE = cardsim.problem("hearthstone")
RIGHT = wrong.RIGHT[HEARTHSTONE.name]
SUMMON = "1\nsummon 1 2 3\n"
SUMMON_ANSWER = "0\n30\n1 3\n30\n0\n"
ATTACK = "2\nsummon 1 2 3\nattack 1 0\n"


def fails_on_attacks(text):
    return "9\n" if "attack" in text else RIGHT(text)


@pytest.fixture(scope="module")
def suite():
    return suite_of_seed(HEARTHSTONE.name, 0)


@pytest.mark.parametrize(
    ("output", "accepted_by"),
    [
        (b"1 2\n3\n", "tokens lines exact"),
        (b"1 2 \n3\t\n", "tokens lines"),
        (b"1 2\r\n3\r\n", "tokens lines"),
        (b"1 2\n3", "tokens lines"),
        (b"1 2\n3\n\n \n", "tokens lines"),
        (b"1 2 3\n", "tokens"),
        (b"1  2\n3\n", "tokens"),
        (b" 1 2\n3\n", "tokens"),
        (b"1 2\n\n3\n", "tokens"),
        (b"12\n3\n", ""),
        (b"1 2\n", ""),
        (b"1 2\n3\n4\n", ""),
        (b"1 2\n3\0\n", ""),
        (b"", ""),
    ],
)
def test_comparisons(output, accepted_by):
    modes = ("tokens", "lines", "exact")
    assert [
        m for m in modes if not Comparison(m).first_difference(b"1 2\n3\n", output)
    ] == accepted_by.split()


@pytest.mark.parametrize(
    ("output", "compare", "message"),
    [
        (b"1 2\n4\n", "lines", "line 2: expected '3', got '4'"),
        (b"1\n2\n\n4\n", "tokens", "line 4: expected '3', got '4'"),
        (b"1 2\n3", "exact", r"line 2: expected '3\n', got '3'"),
        (b"1 2\n", "lines", "line 2: expected '3', got the end of the output"),
        (b"1 2\n3\n\xff\x1b", "lines", "line 3: expected the end of the output, got '\ufffd\\x1b'"),
    ],
)
def test_the_first_difference_is_described(output, compare, message):
    assert Comparison(compare).first_difference(b"1 2\n3\n", output).message == message


def test_a_long_line_is_quoted_around_the_difference():
    message = Comparison().first_difference(b"a" * 999 + b"X" + b"a" * 999, b"a" * 1999).message
    assert "aXa" in message
    assert len(message) < 200


def test_a_right_solution_scores_everything_on_the_default_suite(suite):
    judgement = HEARTHSTONE.judge(RIGHT)
    (result,) = judgement.solutions
    assert (judgement.passed, result.status, result.score) == (True, Status.AC, 100)
    assert [case.name for case in result.cases] == [case.name for case in suite]
    assert not judgement.notes


def test_a_subtask_scores_only_if_all_its_cases_pass(suite):
    last = suite[-1]
    judgement = HEARTHSTONE.judge(lambda t: "" if t == last.input else RIGHT(t), data=suite)
    (result,) = judgement.solutions
    assert not judgement
    assert (result.status, result.cases[-1].line) == (Status.WA, 1)
    assert result.score == 100 - HEARTHSTONE.subtasks[-1].score
    assert result.subtasks[-1].passed == result.subtasks[-1].cases - 1 > 0


def test_a_failed_sample_costs_no_points_but_is_no_pass(suite):
    judgement = HEARTHSTONE.judge(lambda t: "" if t == suite[0].input else RIGHT(t), data=suite)
    assert (judgement.passed, judgement.solutions[0].score) == (False, 100)


def test_several_solutions_show_which_case_catches_which(tmp_path):
    folder(tmp_path, {"a.in": SUMMON, "b.in": ATTACK, "bad.py": "def"})
    judgement = HEARTHSTONE.judge(RIGHT, fails_on_attacks, tmp_path / "bad.py", data=tmp_path)
    assert [each.status.name for each in judgement.solutions] == ["AC", "WA", "CE"]
    rows = judgement._tables()[0].rows
    assert [(row[0], *row[2:]) for row in rows] == [("a", "AC", "AC"), ("b", "AC", "WA")]
    assert "SyntaxError" in str(judgement)
    assert pickle.loads(pickle.dumps(judgement)) == judgement
    assert json.loads(json.dumps(judgement.to_dict())) == judgement.to_dict()


@pytest.mark.parametrize("threads", [1, 4])
def test_each_verdict_stays_with_its_case_in_parallel(tmp_path, threads):
    actions = {
        "AC": "print('ok')",
        "WA": r"open(1, 'wb').write(b'\xff')",
        "RE": "print('ok'); 1 / 0",
        "MLE": "b'x' * 2**60",
        "OLE": "while True: print('x' * 10**6)",
    }
    for name, code in actions.items():
        folder(tmp_path, {f"{name}.in": code, f"{name}.ans": "ok\n"})
    command = [sys.executable, "-S", "-c", "exec(input())"]
    judgement = HEARTHSTONE.judge(command, data=tmp_path, threads=threads, time_limit=60)
    verdicts = {case.name: case.status.name for case in judgement.solutions[0].cases}
    assert verdicts == {name: name for name in actions}


def test_a_subtask_without_cases_is_not_awarded(tmp_path):
    judgement = HEARTHSTONE.judge(RIGHT, data=folder(tmp_path, {"1.in": ATTACK}))
    assert judgement.passed
    assert [each.score for each in judgement.solutions[0].subtasks] == [0, 0, 20, 40]
    assert sum("has no cases" in note for note in judgement.notes) == 2
    assert "untested" in str(judgement)


def test_a_written_suite_is_judged_as_the_suite_is(tmp_path, suite):
    suite.write(tmp_path)
    direct, written = (HEARTHSTONE.judge(fails_on_attacks, data=d) for d in (suite, tmp_path))
    assert written.solutions[0].subtasks == direct.solutions[0].subtasks
    assert not written.notes


@pytest.mark.parametrize("text", ["", "[]", "{}", '{"format": 2}', b"\x80"])
def test_a_broken_manifest_is_named(tmp_path, text):
    folder(tmp_path, {"1.in": SUMMON, "manifest.json": text})
    with pytest.raises(cardsim.InputError, match=r"manifest\.json"):
        HEARTHSTONE.judge(RIGHT, data=tmp_path)


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.encode("utf-16-le"),
        lambda text: text.encode("utf-16-be"),
        lambda text: text.encode() + b"\x1a",
    ],
)
def test_how_a_file_was_saved_fails_no_correct_program(tmp_path, save):
    folder(tmp_path, {"1.in": save(SUMMON), "1.out": save(SUMMON_ANSWER)})
    assert HEARTHSTONE.judge({SUMMON: SUMMON_ANSWER}.get, data=tmp_path, compare="exact").passed


def test_a_wrong_answer_file_stops_the_judging(tmp_path):
    with pytest.raises(cardsim.InputError, match=r"1\.ans: the stored answer is '', but .* '0"):
        HEARTHSTONE.judge(RIGHT, data=folder(tmp_path, {"1.in": SUMMON, "1.ans": ""}))


def test_an_answer_file_in_other_spacing_fails_no_right_solution(tmp_path):
    folder(tmp_path, {"1.in": SUMMON, "1.ans": " ".join(SUMMON_ANSWER.split())})
    assert HEARTHSTONE.judge(RIGHT, data=tmp_path).passed


def test_subtasks_that_have_only_narrower_cases_get_a_note(tmp_path):
    judgement = HEARTHSTONE.judge(RIGHT, data=folder(tmp_path, {"1.in": SUMMON}))
    assert judgement.solutions[0].score == 100
    assert any("'all'" in note for note in judgement.notes)


def test_an_invalid_input_counts_for_the_last_subtask(tmp_path):
    judgement = HEARTHSTONE.judge(RIGHT, data=folder(tmp_path, {"1.in": "1\nsummon 1 2 999\n"}))
    assert judgement.solutions[0].cases[0].subtask == HEARTHSTONE.subtasks[-1].name
    assert "1.in is not valid" in judgement.notes[1]


def test_many_notes_are_cut_in_the_text(tmp_path):
    files = {f"{number}.in": "1\nsummon 1 2 999\n" for number in range(50)}
    judgement = HEARTHSTONE.judge(RIGHT, data=folder(tmp_path, files))
    assert str(judgement).count("Note:") == 19
    assert str(judgement).endswith(f"and {len(judgement.notes) - 19} more notes")


def test_an_input_that_has_no_answer_and_cannot_be_solved_is_an_error(tmp_path):
    with pytest.raises(cardsim.InputError, match=r"1\.in, line 2"):
        HEARTHSTONE.judge(RIGHT, data=folder(tmp_path, {"1.in": "1\nattack 1 0\n"}))


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"data": "."}, cardsim.InputError, "no cases found"),
        ({"data": cardsim.Suite(HEARTHSTONE)}, cardsim.InputError, "no cases found"),
        ({"data": "missing"}, FileNotFoundError, "missing"),
        ({"data": [SUMMON]}, TypeError, "a Suite or a folder"),
        ({"compare": "words"}, ValueError, "tokens, lines, exact"),
        ({"time_limit": float("nan")}, ValueError, "time_limit"),
        ({"memory_limit": 0}, ValueError, "memory_limit"),
        ({"threads": 0}, ValueError, "threads"),
    ],
)
def test_a_wrong_call_is_never_a_pass(tmp_path, monkeypatch, options, error, message):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(error, match=message):
        HEARTHSTONE.judge(RIGHT, **options)


def test_a_table_aligns_wide_letters_and_disarms_escapes():
    table = Table("Title", ("a", "b"), [("炉石", 1), ("\x1b", 2)])
    assert str(table) == "Title\na     b\n炉石  1\n\\x1b  2"


@pytest.mark.slow
def test_the_command(tmp_path):
    folder(tmp_path, {"data/1.in": SUMMON, "right.py": f"print({SUMMON_ANSWER!r})"})
    start = ("judge", "hearthstone", "right.py", "--data", "data")
    status, output, errors = cardsim_command(*start, cwd=tmp_path)
    assert (status, errors) == (0, "")
    assert "right.py  AC" in output

    command = ("--", sys.executable, "-c", "print(1)")
    status, output, _ = cardsim_command(*start, "--json", *command, cwd=tmp_path)
    right, other = json.loads(output)["solutions"]
    assert (status, right["status"], other["cases"][0]["line"]) == (1, "AC", 1)

    assert cardsim_command(*start, "--compare=exact", cwd=tmp_path)[0] == 1
    assert cardsim_command("judge", "hearthstone")[0] == 2


def test_a_case_never_counts_for_a_subtask_that_it_does_not_fit(tmp_path):
    cardsim.Suite(HEARTHSTONE).add(SUMMON, "0\n", subtask="no-attacks").write(tmp_path)
    folder(tmp_path, {"01.in": ATTACK, "01.ans": RIGHT(ATTACK)})
    judgement = HEARTHSTONE.judge(fails_on_attacks, data=tmp_path)
    assert [each.score for each in judgement.solutions[0].subtasks] == [20, 20, 0, 0]
    assert "case 01 does not fit 'no-attacks'; it counts for 'no-deaths'" in judgement.notes
