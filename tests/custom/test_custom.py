"""A setter's own game: four methods get every tool, and each optional one adds its part."""

import dataclasses
import decimal
import os
import pickle
import shutil
import sys
import threading

import pytest

import cardsim
from cardsim import Subtask, war
from cardsim._contest.export import FORMATS
from own_games import Sum
from support import cardsim_command, folder, require

SUBTASKS = [Subtask("few", 40, {"most": 5}), Subtask("all", 60)]
SUM = Sum(name="sum", subtasks=SUBTASKS)


def test_both_readings_name_the_place():
    assert SUM.solve("\ufeff 2\r\n3   4") == "7\n"
    assert SUM.parse("2 3 4") == [3, 4]
    assert SUM.validate("2\n3 4\n") == ("few", "all")
    assert SUM.validate("6\n1 1 1 1 1 1\n") == ("all",)
    with pytest.raises(cardsim.FormatError, match=r"line 2, column 3: .*extra space"):
        SUM.validate("2\n3  4\n")
    with pytest.raises(cardsim.InputError, match=r"line 2, column 3: .*101"):
        SUM.solve("2\n3 101\n")
    with pytest.raises(cardsim.FormatError, match=r"line 2, column 3: .*end of the input"):
        SUM.solve("1\n3 4\n")


def test_a_suite_runs_from_tiny_to_each_subtasks_limits():
    suite = SUM.suite(3, cases=12)
    assert len({case.input for case in suite}) == 12
    lengths = {
        name: [len(SUM.parse(c.input)) for c in suite if c.subtask == name]
        for name in ("few", "all")
    }
    assert (min(lengths["few"]), max(lengths["few"])) == (1, 5)
    assert min(lengths["all"]) > 5
    assert max(lengths["all"]) == 200
    assert all(case.answer == f"{sum(SUM.parse(case.input))}\n" for case in suite)


def test_a_problem_with_few_inputs_gets_them_all_once():
    assert len(Sum(name="tiny", most=1, highest=5).suite(cases=20)) == 5


def test_seeds_differ_and_the_usual_one_is_0():
    assert SUM.suite(cases=3) == SUM.suite(0, cases=3)
    assert SUM.suite(cases=3).cases != SUM.suite(1, cases=3).cases


def test_fields_work_with_the_decorator_too_and_survive_a_pickle():
    @dataclasses.dataclass(frozen=True)
    class Offset(Sum):
        offset: int = 0

        def answer(self, value):
            return f"{sum(value) + self.offset}"

    assert Offset(name="offset", offset=5).solve("1 1") == "6\n"
    assert pickle.loads(pickle.dumps(SUM.suite(cases=3))) == SUM.suite(cases=3)
    assert SUM.variant("wide", highest=500).solve("1 500") == "500\n"
    with pytest.raises(ValueError, match="'mots' is not one of the fields here: most, highest"):
        Sum(name="sum", subtasks=[Subtask("few", 1, {"mots": 5}), Subtask("all", 1)])


def test_a_subclass_may_just_assign_a_field():
    class Short(Sum):
        most = 2
        time_limit = 3
        patience = 30

    short = Short(name="short")
    assert (short.most, short.time_limit, short.patience) == (2, 3, 30)


def test_a_subtask_wider_than_the_problem_is_named():
    class Bounded(Sum):
        max_sum: int = 50

    with pytest.raises(ValueError, match="subtask 'wide': its max_sum must be within"):
        Bounded(name="b", subtasks=[Subtask("wide", 1, {"max_sum": 51}), Subtask("all", 1)])
    wide = Sum(name="b", subtasks=[Subtask("wide", 1, {"highest": 999}), Subtask("all", 1)])
    with pytest.raises(ValueError, match="subtask 'wide' made an input"):
        wide.suite(cases=8)


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("2\n2 1 2\n1 0\n", "line 3, column 3"),
        ("3\n2 1 2\n3 3 4 4\n1 9\n", "line 3, column 7"),
        ("2\n\n3 5 5 6\n1 9\n", "line 3, column 5"),
        ("1\n4 1 2  2 2\n", "line 2, column 8"),
    ],
)
def test_what_answer_refuses_is_placed_in_the_input(text, place):
    class Rising(Sum):
        def read(self, scanner):
            for _ in range(scanner.integer("the number of games", 1)):
                scanner.end_line()
                yield {"cards": [scanner.integer("a card") for _ in range(scanner.integer("n"))]}
            scanner.end_line()

        def write(self, games):
            rows = [[len(games)], *([len(each["cards"]), *each["cards"]] for each in games)]
            return "".join(" ".join(map(str, row)) + "\n" for row in rows)

        def answer(self, games):
            if any(each["cards"] != sorted({*each["cards"]} - {0}) for each in games):
                raise cardsim.RuleError("the cards must rise")
            return "ok"

    with pytest.raises(cardsim.RuleError, match=f"{place}: the cards must rise"):
        Rising(name="rising").solve(text)


def test_a_method_may_use_up_its_value():
    class Popping(Sum):
        def answer(self, value):
            return f"{sum(value.pop() for _ in range(len(value)))}\n"

    suite = Popping(name="sum").suite(cases=5)
    assert [case.answer for case in suite] == [SUM.solve(case.input) for case in suite]
    assert max(len(SUM.parse(case.input)) for case in suite) == 200


@pytest.fixture(scope="module")
def suite():
    statement = cardsim.Statement("Add.", "Numbers.", "Their sum.")
    return dataclasses.replace(SUM, statement=statement).suite(cases=4)


@pytest.mark.slow
@pytest.mark.parametrize("format", FORMATS)
def test_every_export_takes_it(format, suite, tmp_path):
    suite.write(tmp_path / "sum", format)
    written = b"".join(p.read_bytes() for p in tmp_path.rglob("*") if p.is_file())
    assert suite[3].input.encode() in written


def test_situations_steer_the_suite_and_are_reported():
    class Aimed(Sum):
        def situations(self, value):
            return {"a multiple of 97": sum(value) % 97 == 0, "negative": sum(value) < 0}

    problem = Aimed(name="aimed")
    assert problem.coverage(problem.suite(cases=5)).missed == ("negative",)
    assert problem.coverage("1\n97\n").reached == ("a multiple of 97",)


def test_situations_may_be_just_the_names_reached():
    class Named(Sum):
        def situations(self, value):
            yield "odd" if sum(value) % 2 else "even"
            if value == [77, 78, 79]:
                yield "never generated"

    assert Named(name="named").coverage("1\n3\n").missed == ("even",)
    assert "never generated" in Named(name="named").coverage("3\n77 78 79\n").reached


def test_steps_make_the_replay_and_stay_text():
    class Told(Sum):
        def steps(self, value):
            return (f"add <b>{number}</b>" for number in value)

    replay = Told(name="told").replay("2 3 4")
    assert len(replay) == 2
    assert "add <b>4</b>" in str(replay)
    assert "<b>4</b>" not in replay.to_html()
    assert "add <b>" in Told(name="told").stress(lambda text: "", check=False).failure.play
    with pytest.raises(ValueError, match="give Sum a steps method"):
        SUM.replay("1 1")


def test_a_checker_decides():
    class Near(Sum):
        def check(self, value, output, answer):
            return abs(float(output) - float(answer)) < 0.5

    near = Near(name="near")
    judged = near.judge(
        lambda text: f"{int(SUM.solve(text)) + 0.25}",
        lambda text: f"{int(SUM.solve(text)) + 1}",
        lambda text: "no number",
        data=near.suite(cases=3),
    )
    assert [each.status.name for each in judged.solutions] == ["AC", "WA", "WA"]
    assert "the first difference is on line 1" in judged.solutions[1].message


REFERENCES = {
    "py": "n, *a = map(int, open(0).read().split())\nassert 13 not in a[5:]\nprint(sum(a))\n",
    "cpp": '#include <cassert>\n#include <cstdio>\nint main() { int n, a, s = 0; scanf("%d", &n);'
    ' for (int i = 0; i < n; i++) { scanf("%d", &a); assert(i < 5 || a != 13); s += a; }'
    ' printf("%d\\n", s); }',
}


@pytest.mark.slow
@pytest.mark.parametrize("language", REFERENCES)
def test_a_program_may_give_the_answers(language, tmp_path):
    require(language == "py" or shutil.which("c++"), "needs a C++ compiler")

    class Unanswered(cardsim.CustomProblem):
        most: int = 6
        highest: int = 13
        read, write, generate = Sum.read, Sum.write, Sum.generate

    (path := tmp_path / f"right.{language}").write_text(REFERENCES[language])
    problem = Unanswered(name="sum", solution=path)
    assert problem.solve("2  3 4") == "7\n"
    with pytest.raises(cardsim.RuleError, match="refuses it"):
        problem.validate("6\n1 1 1 1 1 13\n")
    short = problem.variant("short", most=5)
    assert short.judge(SUM.solve, data=short.suite(cases=3)).passed
    with pytest.raises(TypeError, match="needs an answer method"):
        Unanswered(name="sum")


@pytest.mark.parametrize("name", ["war", "hearthstone"])
def test_a_new_question_draws_the_aimed_games(name):
    base = cardsim.problem(name)
    small, large = (base.aimed(cardsim.Random(1), size) for size in (0.0, 1.0))
    assert len(small) < 10 < 900 < len(large)
    assert base.validate(base.write(large))
    assert large == base.aimed(cardsim.Random(1), 1.0)
    if name == "war":
        assert {war.play(*deal).verdict for deal in large} == set(war.Verdict)


@pytest.mark.slow
def test_new_writes_a_problem_that_works(tmp_path):
    assert cardsim_command("new", "my game.py", cwd=tmp_path)[0] == 0
    assert cardsim_command("new", "my game.py", cwd=tmp_path)[0] == 1
    assert cardsim_command("new", "game", cwd=tmp_path)[0] == 2
    assert cardsim_command("gen", "my game.py:problem", "--out", "data", cwd=tmp_path)[0] == 0
    assert (
        cardsim_command("solve", "my game.py", stdin="2\n3 5\n3 1\n", cwd=tmp_path)[1] == "12 0\n"
    )


@pytest.mark.parametrize("threads", [1, 2])
def test_methods_and_functions_see_the_callers_context(threads, tmp_path):
    class Third(Sum):
        def answer(self, value):
            return f"{decimal.Decimal(1) / 3}\n"

    problem, third = Third(name="third"), f"0.{'3' * 50}\n"
    (tmp_path / "third.py").write_text(f"print('{third.strip()}')")
    assert problem.solve("1 1") != third
    with decimal.localcontext(decimal.Context(prec=50)):
        assert problem.solve("1 1") == third
        assert problem.stress(problem.answer, cases=2)
        problem.judge(
            lambda text: setattr(decimal.getcontext(), "prec", 4), data=problem.suite(cases=2)
        )
        assert problem.solve("1 1") == third
        assert problem.stress(tmp_path / "third.py", cases=2, threads=threads)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("main", "part", "text"),
    [
        ("a.py", "a.py", "print({})"),
        ("b.py", "rules.py", "print({})"),
        ("c.c", "rules.h", "int answer = {};"),
    ],
)
def test_an_edited_program_gives_its_new_answer(tmp_path, monkeypatch, main, part, text):
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    require(main != "c.c" or shutil.which("cc"), "needs a C compiler")

    class Unanswered(cardsim.CustomProblem):
        most = highest = 9
        read, write, generate = Sum.read, Sum.write, Sum.generate

    (tmp_path / "b.py").write_text("import rules")
    program = '#include <stdio.h>\n#include "rules.h"\nint main() { printf("%d", answer); }'
    (tmp_path / "c.c").write_text(program)
    problem = Unanswered(name="sum", solution=tmp_path / main)
    for answer in (1, 2):
        (tmp_path / part).write_text(text.format(answer))
        os.utime(tmp_path / part, (10**9, 10**9))  # As two edits within one tick of the clock.
        assert problem.solve("1 1") == f"{answer}\n"


@pytest.mark.parametrize(
    "check",
    [
        lambda output: round(float(output)) > 0,
        lambda output: 1 / (output != "inf") > 0,
        lambda output: output != "inf" or sys.exit(0),
        lambda output: output != "inf" or None,
        lambda output: output != "inf" or threading.Event().wait(3),
    ],
)
def test_whatever_a_checker_does_on_an_output_fails_that_solution_alone(check):
    methods = {
        "check": lambda self, value, output, answer: (
            output.strip() in ("5", "inf") and check(output)
        ),
        "patience": 0.5,
    }
    problem = type("Mine", (Sum,), methods)(name="mine")
    data = cardsim.Suite(problem).add("1\n5\n")
    judged = problem.judge(lambda text: "inf", problem.solve, data=data)
    assert [each.status.name for each in judged.solutions] == ["WA", "AC"]


def zipped(self, value, output, answer):
    return all(a == b for a, b in zip(output.split(), answer.split(), strict=False))


def not_far(self, value, output, answer):
    return not abs(float(output) - float(answer)) > 1e-6


@pytest.mark.parametrize(("check", "junk"), [(zipped, "an empty output"), (not_far, "nan")])
def test_a_checker_that_accepts_junk_on_every_case_is_an_error(check, junk, tmp_path):
    problem = type("Lax", (Sum,), {"check": check})(name="lax")
    suite = cardsim.Suite(problem).add("1\n5\n", "2\n3 4\n")
    data = folder(tmp_path / "data", {"1.in": "1\n5\n"})
    for tool in (
        lambda: suite.write(tmp_path / "out"),
        lambda: suite.write(tmp_path / "out", "hydro"),
        lambda: problem.judge(problem.solve, data=suite),
        lambda: problem.judge(problem.solve, data=data),
        lambda: suite.harden(problem.solve, cases=1),
        lambda: problem.stress(problem.solve, seed=0, cases=9),
    ):
        with pytest.raises(cardsim.ProblemError, match=f"accepts {junk} .*on every case"):
            tool()
    assert not (tmp_path / "out").exists()


def test_a_checker_that_accepts_junk_on_one_case_gets_a_note(tmp_path):
    class Lax(Sum):
        def check(self, value, output, answer):
            return value == [5] or output == answer

    notes = cardsim.Suite(Lax(name="lax")).add("1\n5\n", "2\n3 4\n").write(tmp_path)
    assert "the checker accepts an empty output, as on case 01" in notes
