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
def test_generating_and_writing_each_examine_a_case_once(examined, tmp_path, field):
    file = folder(tmp_path, {"mine.in": DEAL}) / "mine.in"
    suite = WAR.variant("mine", **{field: [file]}).suite(0, cases=2)
    assert DEAL in examined
    assert len(examined) == len(set(examined))
    examined.clear()
    suite.write(tmp_path / "data")
    assert len(examined) == len(set(examined)) > 0


def test_a_changed_suite_is_checked_again(tmp_path):
    suite = WAR.suite(0, cases=2)
    wrong = replace(suite, cases=(replace(suite[1], answer="0 0\n"),))
    with pytest.raises(cardsim.InputError, match="the stored answer is"):
        wrong.write(tmp_path / "data")
