"""Which Python runs a solution, and what its source does not suggest."""

import shutil
from dataclasses import replace

import pytest

from means import suite_of
from support import folder, require


@pytest.fixture(scope="module")
def plain():
    return suite_of()


def test_the_problem_chooses_its_python(plain, tmp_path):
    source = "import sys\nprint('Mean', '1.3333333' * (sys.implementation.name == 'pypy'))"
    path = folder(tmp_path, {"which.py": source}) / "which.py"
    data = replace(plain, cases=plain.cases[1:])
    with pytest.raises(FileNotFoundError, match="needs no-such-python on the PATH"):
        replace(plain.problem, python="no-such-python").judge(path, data=data)
    require(shutil.which("pypy3"), "needs pypy3")
    assert replace(plain.problem, python="pypy3").judge(path, data=data).passed


def test_a_time_out_gets_no_hint_about_files(plain, tmp_path):
    source = "def local():\n    open('in.txt'), open('out.txt', 'w')\nwhile True: pass"
    path = folder(tmp_path, {"endless.py": source}) / "endless.py"
    [result] = plain.problem.judge(path, data=plain, time_limit=0.1).solutions
    assert (result.status.name, "--files" in result.hint) == ("TLE", False)
