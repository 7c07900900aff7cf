"""The example games: their answers, and wrong solutions that their suites catch."""

import sys
from functools import cache
from types import ModuleType

import pytest

import cardsim
from support import ROOT
from wrong.blind import beggar, combat, taunt

MODELS = {"taunt": taunt.Right, "beggar": beggar.Right, "combat": combat.Right}
# Each wrong solution is its example with one piece of the source changed.
MISTAKES = {
    "taunt": [
        ("min(target.most, target.health + numbers[1])", "target.health + numbers[1]"),
        ("minion.health > 0", "minion.health >= 0"),
        ("own.insert(position, ", "own.insert(position if word == 'summon' else 9, "),
        ("(second <= 0) - (first <= 0)", "(second < 0) - (first <= 0)"),
    ],
    "beggar": [
        ("{held:3}", " {held}"),
        ("while hands[mover]:", "while hands[1] and hands[2]:"),
        ("while hands[mover]:", "while hands[mover] and len(seen) < 170:"),
        ("len(hands[3 - mover])", "len(hands[3 - mover]) % 51"),
    ],
    "combat": [
        ("len(a) >= x and len(b) >= y", "len(a) > x and len(b) > y"),
        ("deque(list(b)[:y])", "deque(list(b)[: y - 1] or [99])"),
        ("            return True\n        seen", "            return False\n        seen"),
        ("b += y, x", "b += max(x, y), min(x, y)"),
    ],
}


@cache
def example(name, old="", new=""):
    path = ROOT / "examples" / f"{name}.py"
    source = path.read_text(encoding="utf-8")
    assert old in source
    module = sys.modules[f"example_{name}"] = ModuleType(f"example_{name}")
    # The generator reads the source of `answer`, so the example itself keeps its file.
    exec(compile(source.replace(old, new, 1), "<wrong>" if old else path, "exec"), vars(module))
    return module.problem


@pytest.mark.slow
def test_published_answers():
    # The example of Advent of Code 2020, day 22.
    assert example("combat").answer(([9, 2, 6, 3, 1], [5, 8, 4, 7, 10])) == "306\n291\n"
    # Without its two new commands, the game is CSP 201609-3.
    for case in cardsim.problem("hearthstone").suite(0, cases=8):
        assert example("taunt").solve(case.input) == case.answer


def test_an_illegal_command_is_refused_at_its_line():
    text = "6\ntaunt 1 1 5\nend\nsummon 1 1 1\nattack 1 0\nend\nend\n"
    with pytest.raises(cardsim.RuleError, match="line 5, column 1: this attack is not legal"):
        example("taunt").validate(text)


@pytest.mark.slow
@pytest.mark.parametrize("name", MISTAKES)
def test_a_suite_agrees_with_a_plain_model_and_catches_wrong_solutions(name):
    problem = example(name)
    suite = problem.suite(seed=1)
    assert [MODELS[name].solve(case.input) for case in suite] == [case.answer for case in suite]
    for mistake in MISTAKES[name]:
        wrong = example(name, *mistake)

        def solution(text, wrong=wrong):
            return wrong.answer(problem.parse(text))

        singly = (cardsim.Suite(problem, (case,)) for case in suite)
        assert not all(problem.judge(solution, data=one, time_limit=2) for one in singly), mistake


@pytest.mark.slow
def test_commands_shrink_although_their_positions_shift():
    problem, wrong = example("taunt"), example("taunt", *MISTAKES["taunt"][0])
    report = problem.stress(lambda text: wrong.answer(problem.parse(text)), seed=1, check=False)
    assert report.failure.input == "1\nheal 0 1\n"
    # A death at exactly 0 needs two minions, a change of turn and an attack.
    lenient = example("taunt", *MISTAKES["taunt"][1])
    first = ["summon 1 5 9", "summon 1 2 7", "summon 2 3 4", "summon 1 6 6", "end"]
    second = ["summon 1 1 20", "summon 1 2 30", "summon 3 4 9", "attack 2 4", "attack 3 3", "end"]
    found = "".join(f"{line}\n" for line in [11, *first, *second])

    def solution(text):
        return lenient.answer(problem.parse(text))

    report = problem.stress(solution, input=found, check=False)
    assert len(problem.parse(report.failure.input)) <= 5 < len(problem.parse(found))
