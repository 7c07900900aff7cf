"""A setter's own problems get everything that the built-in ones do."""

import functools
import pickle
import runpy
from dataclasses import replace

import pytest

import cardsim
from cardsim import hearthstone, war
from models import war_outcome
from support import ROOT, cardsim_command, folder

EXAMPLES = {name: ROOT / "examples" / f"{name}.py" for name in ("big_war", "skirmish")}
BIG_WAR, SKIRMISH = (runpy.run_path(str(path))["problem"] for path in EXAMPLES.values())


class Terse(hearthstone.Problem):
    """One letter a command, no count, and only the heroes in the answer."""

    def read(self, scanner):
        while not scanner.at_end():
            kind = scanner.choice("a command", "SAE")
            numbers = [scanner.integer("a number") for _ in range({"S": 3, "A": 2, "E": 0}[kind])]
            scanner.end_line()
            yield {"S": hearthstone.Summon, "A": hearthstone.Attack, "E": hearthstone.EndTurn}[
                kind
            ](*numbers)

    def write(self, commands):
        return "".join(" ".join([str(c)[0].upper(), *str(c).split()[1:]]) + "\n" for c in commands)

    def answer(self, position):
        return f"{position.first.hero} {position.second.hero}\n"


class Counting(war.Problem):
    """UVa 1145's input with another output."""

    def answer(self, outcomes):
        return "".join(f"{outcome.flips}\n" for outcome in outcomes)


VARIANTS = [
    BIG_WAR,
    SKIRMISH,
    Terse(name="terse", commands=(1, 60)),
    Counting(name="counting", max_deals=5),
    cardsim.problem("war").variant("french", deck=war.Deck(13, 4), max_deals=30),
    cardsim.problem("cf546c").variant("twelve", deck=war.Deck(12, 1, lowest=1)),
    cardsim.problem("drunkard").variant(
        "eight", deck=war.Deck(8, 1), rules=replace(war.DRUNKARD, upset=(0, 7))
    ),
]


@pytest.mark.parametrize("problem", VARIANTS, ids=lambda problem: problem.name)
@pytest.mark.slow
def test_a_variant_generates_validates_judges_and_shrinks(problem, tmp_path):
    suite = problem.suite(seed=1)
    assert len(suite) == 20
    for case in suite:
        assert case.is_sample or case.subtask in problem.validate(case.input)
        assert problem.write(problem.parse(case.input)) == case.input
        assert problem.solve(case.input.lower().replace("\n", " \r\n")) == case.answer
    coverage = problem.coverage(suite)
    assert len(coverage.reached) > 0.75 * len(coverage.situations)
    suite.write(tmp_path / "data")
    assert problem.judge(problem.solve, data=tmp_path / "data").passed

    report = problem.stress(lambda text: "wrong\n", seed=1, check=False)
    problem.validate(report.failure.input)
    assert len(problem.parse(report.failure.input)) == 1


def test_a_variant_plays_by_its_own_rules():
    deals = war.find(
        3, deck=BIG_WAR.deck, rules=BIG_WAR.rules, tie_depth=2, verdict=war.Verdict.B_WINS
    )
    rounds = [war_outcome(*deal, war.Rules(face_down=2)).rounds for deal in deals]
    expected = "".join(f"Case {case}: B in round {each}\n" for case, each in enumerate(rounds, 1))
    assert BIG_WAR.solve(BIG_WAR.write(deals)) == expected
    assert SKIRMISH.solve("1\nend\n") == "0\n40\n0\n40\n0\n"
    with pytest.raises(cardsim.RuleError, match="row is full"):
        SKIRMISH.solve("6\n" + "summon 1 1 1\n" * 6)


@pytest.mark.parametrize(
    ("text", "error", "line", "words"),
    [
        ("E\nS 1 1\n", cardsim.FormatError, 2, "a number"),
        ("E\nE \n", cardsim.FormatError, 2, "extra space"),
        ("E\nA 1 0\n", cardsim.RuleError, 2, "attacker 1 does not exist"),
        ("S 1 101 1\n", cardsim.RuleError, 1, "0..100"),
        ("E\n" * 61, cardsim.RuleError, 62, "1..60"),
    ],
)
def test_a_layout_in_python_gets_placed_errors(text, error, line, words):
    with pytest.raises(error, match=words) as raised:
        Terse(name="terse", commands=(1, 60)).validate(text)
    assert raised.value.line == line


def limited(**limits):
    return {"subtasks": [cardsim.Subtask("part", 50, limits), cardsim.Subtask("all", 50)]}


@pytest.mark.parametrize(
    ("base", "changes", "words"),
    [
        ("war", {"face_down": 2}, "not one of the fields here: title"),
        ("war", {"deck": war.Deck(10, 1)}, "letters for 2 to 14"),
        ("drunkard", {"deck": war.Deck(5, 2, 0)}, "no answer for war.Verdict.DRAW"),
        ("codingame-war", {"endless": True}, "no answer for war.Verdict.ENDLESS"),
        ("cf546c", {"max_deals": 2}, "holds one deal"),
        ("war", limited(rules=war.SORTED), "subtask 'part': 'rules' is not one"),
        ("war", limited(deck=war.Deck(4, 4)), "its deck must be within"),
        ("war", limited(max_deals=1001), "its max_deals must be within"),
        ("hearthstone", limited(attack=(0, 101)), "its attack must be within"),
        ("hearthstone", {"deaths": False, **limited(deaths=True)}, "its deaths must be within"),
        ("hearthstone", {"subtasks": limited(commands=5)["subtasks"][:1]}, "last subtask"),
        ("hearthstone", {"samples": ["1\nfoo\n"]}, "a sample is not valid: line 2"),
    ],
)
def test_a_variant_that_contradicts_itself_is_refused(base, changes, words):
    with pytest.raises(ValueError, match=words):
        cardsim.problem(base).variant("odd", **changes).suite(0)


def test_a_subtask_may_have_a_smaller_deck_and_is_described():
    problem = cardsim.problem("cf546c").variant("parts", **limited(deck=war.Deck(5, 1, 1)))
    assert {
        int(case.input.split()[0]) <= 5 for case in problem.suite(0) if case.subtask == "part"
    } == {True}
    assert "Deck: ranks 5, suits 1" in problem.subtasks[0].description


def test_a_layout_may_yield_hands_as_words():
    class Words(war.Problem):
        def read(self, scanner):
            yield scanner.word("A's hand"), scanner.word("B's hand")
            scanner.end_line()

    problem = Words(name="words", dealing=war.Dealing.ANY_CARDS)
    assert problem.solve("a k") == "A wins\n"
    for text in ("a K\n", "A X\n"):
        with pytest.raises(cardsim.FormatError, match="line 1"):
            problem.validate(text)
    with pytest.raises(ValueError, match=r"write\(\) made is not valid"):
        problem.suite(0)


def test_programs_are_found_beside_the_setters_file(tmp_path):
    right = "import cardsim; print(cardsim.problem('drunkard').solve(open(0).read()))"
    source = (
        "import cardsim\nproblem = cardsim.problem('drunkard').variant('d', solution='right.py')"
    )
    folder(tmp_path, {"sub/right.py": right, "sub/mine.py": source})
    words = "gen", "sub/mine.py", "--seed=0", "--cases=2", "--out=d", "--format=kattis"
    assert cardsim_command(*words, cwd=tmp_path)[0] == 0
    assert [path.read_text() for path in tmp_path.glob("d/submissions/accepted/*")] == [right]


def test_a_variant_keeps_materials_only_while_they_are_true():
    statement = cardsim.Statement("Play.", "Commands.", "Heroes.")
    described = SKIRMISH.variant("described", statement=statement, solution="right.py")
    assert described.variant("slower", time_limit=5).statement == statement
    changed = described.variant("changed", rules=hearthstone.Rules(row_size=1))
    assert (changed.statement, changed.solution, changed.samples) == (None, None, ())


@pytest.mark.parametrize(
    "problem", [SKIRMISH, Terse(name="terse"), *cardsim.problems()], ids=lambda p: p.name
)
def test_a_problem_survives_pickling_after_use(problem):
    problem.coverage([])
    assert pickle.loads(pickle.dumps(problem)) == problem


@pytest.mark.parametrize("path", EXAMPLES.values(), ids=list(EXAMPLES))
@pytest.mark.slow
def test_the_command_line_takes_a_variant(path, tmp_path):
    name, data = f"{path}:problem", tmp_path / "data"
    status, _, notes = cardsim_command(
        "gen", name, "--seed=0", "--cases=4", "--out", data, "--format=kattis"
    )
    assert status == 0
    assert notes.count("the package has no") == notes.count("has no statement") == 1
    case = min(data.rglob("*.in"))
    assert cardsim_command("validate", name, case)[0] == 0
    assert cardsim_command("solve", name, case)[1] == case.with_suffix(".ans").read_text()
    assert cardsim_command("replay", name, case)[0] == 0


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("x = 1", "no problem named 'problem'"),
        ("x = (", "line 1"),
        ("\nproblem = 1 / 0", "line 2: ZeroDivisionError"),
        (
            "from cardsim import war\nclass P(war.Problem):\n"
            " def read(self, s): return {}[0]\nproblem = P(name='p')",
            "line 3: KeyError",
        ),
    ],
)
def test_a_fault_in_the_setters_file_is_told_by_line(source, words, tmp_path):
    (tmp_path / "mine.py").write_text(source)
    status, _, errors = cardsim_command("solve", "mine.py:problem", stdin="x", cwd=tmp_path)
    assert (status, words in errors) == (2, True)


def test_an_override_counts_however_it_was_made():
    class Rounds(war.Problem):
        @functools.wraps(war.Problem.answer)
        def answer(self, outcomes):
            return f"{outcomes[0].rounds}\n"

    class Hero(hearthstone.Problem):
        @functools.wraps(hearthstone.Problem.answer)
        def answer(self, position):
            return f"{position.first.hero}\n"

    assert Rounds(name="rounds").solve("AK Q7") == "2\n"
    assert Hero(name="hero").solve("0") == "30\n"
