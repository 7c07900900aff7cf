"""One call checks each case once. A later call checks it again, as the problem may have changed."""

from dataclasses import replace

import pytest

import cardsim
from support import folder

WAR = cardsim.problem("cf546c")
DEAL = "2\n1 1\n1 2\n"


@pytest.fixture
def examined(monkeypatch):
    """Gains each input that is answered and placed in its subtasks."""
    inputs = []
    usual = type(WAR)._subtasks_of_

    def counting(problem, data):
        inputs.append(data.decode())
        return usual(problem, data)

    monkeypatch.setattr(type(WAR), "_subtasks_of_", counting)
    return inputs


@pytest.mark.parametrize("field", ["samples", "extra_cases"])
def test_each_case_of_a_new_suite_is_examined_once(examined, tmp_path, field):
    file = folder(tmp_path, {"mine.in": DEAL}) / "mine.in"
    WAR.variant("mine", **{field: [file]}).suite(0, cases=2)
    assert DEAL in examined
    assert len(examined) == len(set(examined))


def test_a_changed_suite_is_checked_again(tmp_path):
    suite = WAR.suite(0, cases=2)
    wrong = replace(suite, cases=(replace(suite[1], answer="0 0\n"),))
    with pytest.raises(cardsim.InputError, match="the stored answer is"):
        wrong.write(tmp_path / "data")
