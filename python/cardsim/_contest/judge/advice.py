"""What a failure suggests beyond its verdict, in sentences for a report."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path

from cardsim._arguments import counted, option
from cardsim._contest.data.checking import checker_of
from cardsim._contest.judge.referee import Referee, Trial
from cardsim._contest.model.comparison import Comparison
from cardsim._contest.run.languages import language_of, python_2_advice
from cardsim._contest.run.program import Program
from cardsim._contest.run.runner import Status
from cardsim._contest.run.sources import named_files

# In characters of input. Honest work on the first is seldom slow, and any on the second may be.
_TINY = 200
_LARGE = 20_000
_SMALL_DIGITS = 4
_NO_FILE = re.compile(
    r"(?i)no such file|FileNotFound|NoSuchFile|file not found|can(?:not|'t) open"
    r"|(?m:^Runtime error 2 )"
)


def on_failure(program: Program, referee: Referee, trial: Trial) -> str:
    """The likely cause of a failed run, if it shows one."""
    run = trial.run
    if run.status is Status.TLE and run.seconds <= referee.limits.seconds:
        times = f"{run.seconds:.3f} s of CPU time in {run.clock:.3f} s on the clock"
        return f"It was asleep or blocked: it used {times}."
    if "NameError: name 'raw_input'" in run.errors:
        return python_2_advice()
    if program.is_submission and re.search("No module named|find module", run.errors):
        return "A submission sees only its own files, so those of one program need one subfolder."
    is_compared = trial.difference and not checker_of(referee.problem)
    if is_compared and not Comparison("tokens").first_difference(trial.answer.encode(), run.output):
        lenient = f", which {option('compare', 'tokens')} accepts, as some judges do"
        return f"Only the spacing is wrong{'' if referee.problem.compare else lenient}."
    is_free = program.function or referee.limits.or_streams or run.status is Status.TLE
    return "" if is_free else _on_files(program.files, referee, trial)


def on_slowness(referee: Referee, trials: Sequence[Trial]) -> str:
    """Advice for a solution whose only failures are time-outs."""
    passed = [each for each in trials if each.passed]
    late = [len(each.input) for each in trials if each.run.status is Status.TLE]
    if not late or len(passed) + len(late) < len(trials):
        return ""
    lengths = sorted(len(each.input) for each in passed)
    times = [each.run.seconds for each in passed] or [0.0]
    when_slow = referee.problem._materials_().when_slow
    # A slow program slows down by degrees, and only on much work. A hang comes out of nowhere.
    is_sudden = max(times) - min(times) < referee.limits.seconds / 10
    is_usual = min(late) <= min(max(lengths, default=0) / 2, _LARGE) and not when_slow
    if is_sudden and (is_usual or min(late) <= _TINY) and not _has_larger_number(trials):
        return "It hangs, or does far too much work, on a small input. Look for an endless loop."
    if not passed:
        return ""
    right = f"It is right on the {counted(len(passed), 'case')} that it finished"
    if min(late) <= lengths[(len(passed) - 1) // 2]:
        said = f"{right}, but too slow, or never ends, on {counted(len(late), 'other')}."
    else:
        said = f"{right}, but too slow on {counted(len(late), 'large case')}."
    return f"{said} {when_slow}".rstrip()


def _has_larger_number(trials: Sequence[Trial]) -> bool:
    """Whether each input that failed may be large by a value, however short it is."""

    def digits(trial: Trial) -> int:
        return max(map(len, re.findall(r"\b[0-9]+\b", trial.input)), default=0)

    most = max([_SMALL_DIGITS, *(digits(each) for each in trials if each.passed)])
    return all(digits(each) > most for each in trials if not each.passed)


def _on_files(paths: Sequence[Path], referee: Referee, trial: Trial) -> str:
    run = trial.run
    named = named_files(*filter(language_of, paths))
    is_silent = not run.output.strip()
    # Standard input is empty then, and many programs crash on that.
    is_starved = referee.limits.files and run.status is Status.RE
    is_suspect = named or is_starved or run.status is Status.WA
    if not (_NO_FILE.search(run.errors) or (is_silent and is_suspect)):
        return ""
    if referee.limits.files:
        source, target = referee.limits.files
        return f"It must read {source} and write {target}, not the standard streams."
    names = named or ("input.txt", "output.txt")
    return f"If it reads and writes named files, add {option('files', names)}"
