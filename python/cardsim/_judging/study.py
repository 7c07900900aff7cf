"""Turn a failed run into the `Failure` of a report."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from cardsim._arguments import counted
from cardsim._errors import InputError
from cardsim._judging.referee import Referee, Trial
from cardsim._judging.report import Failure
from cardsim._judging.shrinking import Shrinker
from cardsim._judging.status import Status

# An input of more words than this takes a while to follow by hand.
_FEW_WORDS = 10


def study(shrinker: Shrinker, usual_seconds: float, others: Iterable[str]) -> Failure:
    """Shrink a failure. If it stays large and is no wrong answer, look for a smaller one that is.

    Args:
        usual_seconds: The time of a good run.
        others: Inputs to try for a wrong answer, if shrinking meets none.
    """
    failure = _shrunk(shrinker, usual_seconds)
    words = len(failure.input.split())
    if shrinker.best.run.status is Status.WA or words <= _FEW_WORDS:
        return failure
    if wrong := shrinker.find_wrong_answer(others):
        smaller = _shrunk(Shrinker(shrinker.runner, shrinker.referee, wrong), usual_seconds)
        if len(smaller.input.split()) < words:
            return replace(failure, smaller=smaller)
    return failure


def as_found(referee: Referee, trial: Trial) -> Failure:
    """A failure on the input as it stands, which cardsim may be unable to read."""
    definition, wrong = referee.problem._definition, trial.difference
    caption, replay = "", None
    with suppress(InputError):
        value = definition.parse(trial.input.encode())
        caption, replay = definition.replay(value, wrong.answer_line if wrong else None) or (
            "",
            None,
        )
    return Failure(
        input=trial.input,
        expected=trial.answer,
        output=trial.run.output.decode(errors="backslashreplace"),
        errors=trial.run.errors,
        size=_size(referee, trial),
        found_size=_size(referee, trial),
        shrunk=False,
        reruns=0,
        repeats=0,
        play="" if replay is None else f"{caption}\n{replay}".lstrip("\n"),
        _caption=caption,
        _replay=replay,
        message=referee.explain(trial),
        line=wrong.line if wrong else None,
        expected_line=wrong.answer_line + wrong.is_extra if wrong else None,
    )


def _shrunk(shrinker: Shrinker, usual_seconds: float) -> Failure:
    found_size = _size(shrinker.referee, shrinker.best)
    shrunk = shrinker.shrink(usual_seconds)
    reruns, repeats = shrinker.repeat()
    failure = as_found(shrinker.referee, shrinker.best)
    return replace(failure, found_size=found_size, shrunk=shrunk, reruns=reruns, repeats=repeats)


def _size(referee: Referee, trial: Trial) -> str:
    definition = referee.problem._definition
    try:
        return definition.size(definition.parse(trial.input.encode()))
    except InputError:
        return counted(len(trial.input.splitlines()), "line")
