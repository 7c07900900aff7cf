"""A field that is set in the body of a subclass takes effect, for every kind of problem."""

import pickle
from dataclasses import dataclass, field, replace
from typing import ClassVar

import pytest

import cardsim
from cardsim import Subtask, hearthstone, war
from own_games import Sum

each_kind = pytest.mark.parametrize("base", [war.Problem, hearthstone.Problem, Sum])


class Two(war.Problem):
    rules = war.Rules(face_down=2)


class Weak(hearthstone.Problem):
    rules = hearthstone.Rules(hero_health=5)


def test_the_rules_in_a_body_are_played_by_and_stored():
    assert Two(name="two").rules.face_down == 2
    assert Weak(name="weak").solve("0") == "0\n5\n0\n5\n0\n"
    assert pickle.loads(pickle.dumps(Two(name="two"))) == Two(name="two")


@each_kind
def test_a_body_may_hold_lists_and_dicts_and_an_argument_wins(base):
    class Mine(base):
        name = "mine"
        time_limit = 3
        nested_subtasks = False
        subtasks = [Subtask("whole", 7)]  # noqa: RUF012
        solutions = {"a.py": "WA"}  # noqa: RUF012

    class Child(Mine):
        memory_limit: int = 64

    for problem in (Mine(), Child(), Child().variant("other")):
        assert (problem.time_limit, problem.nested_subtasks) == (3, False)
        assert (problem.subtasks[0].score, problem.solutions) == (7, {"a.py": "WA"})
        assert hash(problem) == hash(replace(problem))
    assert (Child(time_limit=5).time_limit, Child().memory_limit) == (5, 64)
    assert base(name="base").time_limit == 1


@each_kind
def test_a_mixin_sets_a_field(base):
    class Slow:
        time_limit = 9

    class Mine(Slow, base):
        pass

    assert Mine(name="mine").time_limit == 9


@each_kind
def test_a_decorated_subclass_sets_fields_too(base):
    @dataclass(frozen=True, kw_only=True)
    class Mine(base):
        time_limit = 3
        memory_limit: int = 64
        jokers: list = field(default_factory=list, hash=False)

    problem = Mine(name="mine")
    assert (problem.time_limit, problem.memory_limit, problem.jokers) == (3, 64, [])


@each_kind
def test_a_class_variable_is_no_field(base):
    class Mine(base):
        SUITS: ClassVar[list] = ["clubs"]
        jokers: int = 2

    assert Mine(name="mine", jokers=3).SUITS == ["clubs"]
    with pytest.raises(TypeError, match="SUITS"):
        Mine(name="mine", SUITS=[])


@each_kind
def test_a_wrong_value_in_a_body_is_refused(base):
    class Mine(base):
        time_limit = -1

    with pytest.raises(ValueError, match="time_limit"):
        Mine(name="mine")


def test_a_method_may_not_hide_a_field():
    with pytest.raises(TypeError, match="name it `check`"):
        type("Mine", (Sum,), {"checker": lambda self: None})


def test_extra_cases_in_a_body_join_the_suite():
    class Mine(hearthstone.Problem):
        extra_cases = ["1\nsummon 1 77 78\n"]  # noqa: RUF012

    assert "1\nsummon 1 77 78\n" in [case.input for case in Mine(name="mine").suite(0, cases=2)]


def test_no_extra_cases_can_be_hashed():
    problem = cardsim.problem("war")
    assert {problem.variant("mine", extra_cases=[])} == {problem.variant("mine")}


def test_new_limits_give_a_subtask_a_new_description_unless_it_has_its_own():
    subtask = Subtask("short", 30, {"max_cards": 10})
    for each in (subtask, pickle.loads(pickle.dumps(subtask))):
        assert replace(each, limits={"max_cards": 50}).description == "Cards: at most 50."
    worded = replace(subtask, description="Short.")
    assert replace(worded, limits={"max_cards": 50}).description == "Short."


def test_a_game_that_a_cutoff_stops_does_not_print_as_a_draw():
    class Told(war.Problem):
        def answer(self, outcomes):
            return str(outcomes[0])

    told = Told(name="told").solve("AK7 Q8J", cutoff=1)
    assert "stopped" in told
    assert "draw" not in told
