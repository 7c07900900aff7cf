"""Name the misreading of the rules that a wrong solution follows, if one explains it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from cardsim._contest.judge.referee import Referee, Trial
from cardsim._contest.run.program import Program
from cardsim._contest.run.runner import Status
from cardsim._contest.run.watchdog import spent

# A misreading is named only if it foretold so many wrong outputs. Twice as many end the search.
_LEAST_FAILURES = 10
# Inputs on which it changes nothing are tried too, since the program may have a second mistake.
_OTHER_INPUTS = 30
# So many inputs are drawn to tell misreadings apart, and more while the evidence is thin.
_LEAST_DRAWN = 400
_MOST_DRAWN = 3000
_LONGEST_INPUT = 4000
# Of CPU time, for the search and for one run. Together they stay under five seconds.
_BUDGET_SECONDS = 2.5
_RUN_SECONDS = 0.5


def misreading(program: Program, referee: Referee, trials: Iterable[Trial]) -> str:
    """A sentence, or nothing. `trials` are the program's runs so far."""
    deadline = spent() + _BUDGET_SECONDS
    generator = referee.problem._within_(referee.subtasks[-1])._generator_()
    is_hurried = referee.limits.seconds > _RUN_SECONDS
    referee = referee.with_limits(seconds=min(referee.limits.seconds, _RUN_SECONDS))
    sentences = dict(enumerate(generator.misreadings()))
    failures = Counter[int]()
    tried = set()

    def learn(trial: Trial, outputs: dict[int, list[str]]) -> None:
        tried.add(trial.input)
        if trial.run.status is Status.TLE and is_hurried:
            return
        has_ended = trial.run.status in (Status.AC, Status.WA)
        for index, output in outputs.items():
            if not has_ended or output != trial.run.text.split():
                del sentences[index]
            elif output != trial.answer.split():
                failures[index] += 1

    # The short failures rule out nearly all, and then the long inputs cost little.
    for trial in sorted(trials, key=lambda each: (each.passed, len(each.input))):
        if spent() > deadline:
            return ""
        if sentences and trial.run.status is not Status.TLE and trial.input not in tried:
            learn(trial, generator.misread(trial.input, sentences))
    others = 0
    for number in range(_MOST_DRAWN):
        is_settled = all(failures[index] >= 2 * _LEAST_FAILURES for index in sentences)
        if not sentences or (is_settled and number >= _LEAST_DRAWN) or spent() > deadline:
            break
        text = generator.stress_input(0, number)
        if text in tried or len(text) > _LONGEST_INPUT:
            continue
        answer = generator.answer(text)
        outputs = generator.misread(text, sentences)
        wrong = [index for index in outputs if outputs[index] != answer.split()]
        is_disputed = len(set(map(tuple, outputs.values()))) > 1
        is_telling = is_disputed or any(failures[index] < 2 * _LEAST_FAILURES for index in wrong)
        if is_telling or (outputs and others < _OTHER_INPUTS):
            learn(referee.trial(program, text, answer), outputs)
            others += not is_telling
    best = max(sentences, key=failures.__getitem__, default=-1)
    return (
        f"Your program acts as if {sentences[best]}." if failures[best] >= _LEAST_FAILURES else ""
    )
