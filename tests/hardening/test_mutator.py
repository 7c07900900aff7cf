"""The mutator makes the slips that people make, and its quick ways to run them change nothing."""

import os
import shutil
import subprocess
from contextlib import ExitStack
from dataclasses import replace

import pytest

import cardsim
from cardsim._contest.harden.mutants import mutate
from cardsim._contest.harden.mutation import Role, applied
from cardsim._contest.harden.mutator import mutations
from cardsim._contest.judge.referee import Referee
from cardsim._contest.model.options import Options
from support import require

PROBLEM = cardsim.problem("drunkard")
REFEREE = Referee.of(PROBLEM, Options(time_limit=5))


def changed_lines(code, is_python):
    source = code.encode()
    return {each.describe(source)[2] for each in mutations(source, is_python=is_python)}


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("x = a < b", ["x = a <= b", "x = a > b", "pass"]),
        ("x -= a + 7", ["x += a + 7", "x = a + 7", "x -= a - 7", "x -= a + 8", "x -= a + 6"]),
        ("if a and not b: f()", ["if True: f()", "if a or not b: f()", "if a and b: f()"]),
        ("x = a if b else c", ["x = a if False else c"]),
        ("x = min(a, b)", ["x = max(a, b)", "x = (a)", "x = (b)"]),
        ("for x in row: break", ["for x in [*row][:-1]: break", "for x in row: continue"]),
        ("ROW = 7\nf(ROW)", ["ROW = 8", "f((ROW - 1))"]),
        ("if a: f()\nif b: g()", ["elif b: g()"]),
        ("seen.add((tuple(a), tuple(b)))", ["seen.add((tuple(a), tuple(a)))"]),
        ("for x in row: f()", ["(gives up after 10 passes)"]),
        ("while a: f()", ["(gives up after 10 passes)"]),
    ],
)
def test_python_slips(code, expected):
    assert set(expected) <= changed_lines(code, is_python=True)


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("if (a >= b) x++;", ["if (a > b) x++;", "if (0) x++;", "if (a >= b) ;"]),
        ("x = a && b && c;", ["x = (a || b) && c;", "x = a && 1 && c;"]),
        ("for (i = 0; i < n; i++) {}", ["for (i = 0; i < n - 1; i++) {}"]),
        ("q.push_back(5LL);", ["q.push_front(5LL);", "q.push_back(6LL);"]),
        ("rep(i, n) a[i] = HERO;", ["rep(i, n) ;", "rep(i, n) a[i] = (HERO + 1);"]),
        ("x = " + "f(), " * 30 + "a < b;", ["..., " + "f(), " * 6 + "a <= b;"]),
        ("done = TRUE; p = NULL;", ["done = FALSE; p = NULL;"]),
        ("rep(i, f(a, b)) g();", ["rep(i, f(a, b) - 1) g();", "(gives up after 10 passes)"]),
        ("each(i) break;", ["each(i) continue;", "(gives up after 10 passes)"]),
        ("for (;;) f();", ["(gives up after 10 passes)"]),
    ],
)
def test_c_slips(code, expected):
    macros = "#define HERO 30\n#define each(i) rep(i, 9)\n#define rep(i, n) for (i = 0; i < n; i++)"
    source = f"{macros}\nint main() {{\n{code}\n}}"
    assert set(expected) <= changed_lines(source, is_python=False)


@pytest.mark.parametrize(
    ("code", "is_python"),
    [
        ('"""a < 1"""\n# b + 2\ndef main():\n    return f"{a < 1}" "x - 3"  # if c == 4', True),
        ('/* a < 1; */ // b++;\nconst char *main() { return R"(a + 1)" "if (x < 2)"; }', False),
        ("int never_called(int a) { return a + 1; }", False),
        ("def never_called(a):\n    return a + 1", True),
        ("#include <a+1>\nconst int N = 9;\nvector<array<int, 2>> a[5];\nchar c = '1';", False),
    ],
)
def test_comments_strings_types_and_unused_functions_are_left_alone(code, is_python):
    assert not changed_lines(code, is_python)


C_PROGRAM = r"""
#include <stdio.h>
#define rep(i, n) for (int i = 0; i < (n); i++)
int total = 3;
int main(void) {
    int a, b;
    if (scanf("%d %d", &a, &b) != 2) return 1;
    rep(i, 4) if (a < i || b == i) total += i;
    if (a > 1) total *= 2; // a comment
    if (b > 1) total -= a
                      - b;
    else switch (b) { case 1: total++; break; default: total = 0; }
    printf("%d\n", total);
}
"""


def run_alone(tmp_path, name, source, text):
    """The plain way: a compile, and a process, for one mutant."""
    (file := tmp_path / name).write_bytes(source)
    subprocess.run(["cc", "-w", file, "-o", tmp_path / "alone"], check=True)
    return subprocess.run([tmp_path / "alone"], input=text, capture_output=True, check=False).stdout


@pytest.mark.slow
def test_a_switch_does_what_the_edit_does(tmp_path):
    require(shutil.which("cc"), "needs a C compiler")
    (tmp_path / "right.c").write_text(C_PROGRAM)
    case = cardsim.Case("1", "2 1\n", "", "all", "")
    with ExitStack() as cleanup:
        mutants = mutate(REFEREE, tmp_path / "right.c", case, cleanup)
        # A global's value must be known when it is compiled, so those two are dropped.
        assert len(mutations(mutants.source, is_python=False)) - len(mutants.mutations) == 2
        outputs = set()
        assert mutants.notes == [f"{tmp_path / 'right.c'}: 2 mutants did not compile, on line 4"]
        [loop] = (each for each in mutants.mutations if each.role is Role.LOOP)
        assert mutants.trial(REFEREE, (replace(loop, passes=1),), case).run.output == b"7\n"
        for each in set(mutants.mutations) - {loop}:
            alone = run_alone(tmp_path, "alone.c", applied(mutants.source, [each]), b"2 1\n")
            if mutants.line(each) != 7:  # Without scanf, the numbers are whatever was there.
                assert mutants.trial(REFEREE, (each,), case).run.output == alone, each
            outputs.add(alone)
    assert len(outputs) > 8


@pytest.mark.parametrize(
    "code",
    [
        "n = 0\nwhile n < 99:\n    n += 1\nprint(n)\nexit()",
        "import sys, threading\ndef main():\n    n = 0\n    while n < 99: n += 1\n"
        "    sys.stdout.buffer.write(b'%d' % n)\nthreading.Thread(target=main).start()",
        "from beside import n\nout = open(1, 'w')\nif __name__ == '__main__':\n"
        "    open(0).read()\n    while n < 99: n += 1\n    print(n, file=out)",
    ],
)
@pytest.mark.parametrize("forks", [True, False])
def test_a_python_mutant_runs_as_a_script_does(tmp_path, monkeypatch, code, forks):
    if not forks:
        monkeypatch.delattr("os.fork", raising=False)
    (tmp_path / "beside.py").write_text("n = 0")
    (tmp_path / "right.py").write_text(code, encoding="utf-16")
    case = cardsim.Case("1", "", "99", "all", "")
    with ExitStack() as cleanup:
        mutants = mutate(REFEREE, tmp_path / "right.py", case, cleanup)
        [loop] = (each for each in mutants.mutations if each.role is Role.LOOP)
        assert mutants.trial(REFEREE, (), case).run.status is cardsim.Status.AC
        assert mutants.trial(REFEREE, (loop,), case).run.output.split() == [b"10"]
        assert (mutants.program.supervisor.name == "launcher.py") == hasattr(os, "fork")
