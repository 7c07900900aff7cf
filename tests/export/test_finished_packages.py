"""What a package needs besides its cases and its checker."""

import subprocess
import sys
from pathlib import Path

import pytest
import yaml

import cardsim
from means import having, suite_of
from own_games import Sum
from support import folder


@pytest.fixture(scope="module")
def plain():
    return suite_of()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fields", "keys"),
    [
        (
            {"author": "A: b", "source": "Cup", "license": "cc0"},
            {"author": "A: b", "source": "Cup"},
        ),
        ({"license": "public domain"}, {}),
    ],
)
def test_a_kattis_package_is_finished(plain, tmp_path, fields, keys):
    notes = having(plain, time_limit=2.5, **fields).write(tmp_path / "mean", "kattis")
    settings = yaml.safe_load((tmp_path / "mean" / "problem.yaml").read_bytes())
    credits = {key: settings[key] for key in settings.keys() & {"author", "source", "rights_owner"}}
    assert (credits, settings["license"]) == (keys, fields["license"])
    assert (tmp_path / "mean" / ".timelimit").read_bytes() == b"2.5\n"
    assert not any("placeholder" in note for note in notes)


def test_a_wrong_solution_that_fails_only_the_sample_is_not_caught(plain, tmp_path):
    files = folder(tmp_path, {"wrong.py": "print('Mean 1.3333333')"})
    with pytest.raises(cardsim.InputError, match="fails only a sample"):
        having(plain, solutions={files / "wrong.py": "WA"}).write(tmp_path / "out", "hydro")


@pytest.mark.slow
def test_a_problem_in_a_timed_cell_exports(tmp_path):
    cell = "%%time\n" + Path(sys.modules[Sum.__module__].__file__).read_text()
    cell += (
        "problem = Sum(name='sum')\ncardsim.Suite(problem).add('1\\n1\\n').write('sum', 'kattis')"
    )
    script = (
        "from IPython.core.interactiveshell import InteractiveShell as Shell\n"
        f"Shell.instance().run_cell({cell!r}, store_history=True).raise_error()"
    )
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
    assert (tmp_path / "sum" / "input_validators" / "validate.py").exists()
