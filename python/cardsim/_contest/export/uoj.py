"""UOJ's test data: the cases, the samples as extra tests, and problem.conf."""

from __future__ import annotations

import math
from itertools import accumulate, chain

from cardsim._contest.export.contents import Contents
from cardsim._contest.export.package import Package, samples, shares

_FULL_SCORE = 100
_OUTPUT_MEGABYTES = 64


def package(contents: Contents) -> Package:
    suite = contents.suite
    problem = suite.problem
    result = Package()
    groups = result.groups(suite, depends=True)
    tests = list(chain(*groups.values()))
    shown = samples(suite)
    for prefix, cases in (("data", tests), ("ex_data", shown)):
        for number, case in enumerate(cases, 1):
            result.add_case(f"{prefix}{number}", case)
    seconds = math.ceil(problem.time_limit)
    config = {
        "use_builtin_judger": "on",
        "use_builtin_checker": "wcmp",
        "n_tests": len(tests),
        "n_ex_tests": len(shown),
        "n_sample_tests": len(shown),
        "input_pre": "data",
        "input_suf": "in",
        "output_pre": "data",
        "output_suf": "out",
        "time_limit": seconds,
        "memory_limit": problem.memory_limit,
        "output_limit": _OUTPUT_MEGABYTES,
        "n_subtasks": len(groups),
    }
    wanted = [subtask.score for subtask in groups]
    scores = shares(_FULL_SCORE, wanted)
    ends = accumulate(map(len, groups.values()))
    for number, (end, score) in enumerate(zip(ends, scores, strict=True), 1):
        config |= {f"subtask_end_{number}": end, f"subtask_score_{number}": score}
    for number, needs in enumerate(result.needs.values(), 1):
        key = f"subtask_dependence_{number}"
        if needs:
            config[key] = "many"
        config |= {f"{key}_{n}": each for n, each in enumerate(needs, 1)}
    if contents.asks_for("exact"):
        config["use_builtin_checker"] = "bcmp"
    checker = contents.checker("cpp", own=["tokens", "exact"], is_cpp14=True)
    if checker:
        # UOJ's own testlib is too old for many checkers.
        result.files["chk.cpp"] = contents.whole(checker)
        del config["use_builtin_checker"]
    lines = (f"{key} {value}\n" for key, value in config.items())
    result.add_text("problem.conf", "".join(lines))
    result.notes.append("set the statement on the site, and upload a zip as the problem's data")
    if seconds != problem.time_limit:
        result.notes.append(f"the time limit is rounded up to {seconds} s: UOJ takes whole seconds")
    if scores != wanted:
        result.notes.append(f"the scores are scaled to {scores}: UOJ marks out of {_FULL_SCORE}")
    return result
