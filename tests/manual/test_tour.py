"""The tour notebook runs from an empty folder, and shows what its prose says."""

import re

import nbformat
import pytest
from nbclient import NotebookClient

import cardsim
from support import ROOT

TOUR = ROOT / "examples" / "tour.ipynb"


@pytest.mark.slow
def test_the_tour_runs_and_shows_its_results(tmp_path):
    notebook = nbformat.read(TOUR, 4)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()

    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert not [output.text for output in outputs if output.get("name") == "stderr"]
    shown = [output.data for output in outputs if "data" in output]
    assert sum("image/png" in data for data in shown) == 1
    html = "".join(data.get("text/html", "") for data in shown)
    for phrase in [
        "A holds",
        "to move",
        "10,000,000 games",
        "cycle begins",
        "20 cases, seed 1",
        "<th>verdict</th>",
        "Input (4 commands)",
        "is laid, and the pile is []",
    ]:
        assert phrase in html
    assert re.search(r"endless</td><td class=right>[1-9]", html.partition("AS_PLAYED")[2])
    assert any("differs at step 1" in output.get("text", "") for output in outputs)
    assert not list(tmp_path.iterdir())


def test_the_mend_that_the_tour_suggests_is_the_only_one_needed():
    [cell] = (cell for cell in nbformat.read(TOUR, 4).cells if "def solution" in cell.source)
    problem = cardsim.problem("hearthstone")
    names = {"problem": problem, "suite": problem.suite(seed=1)}
    exec(cell.source.replace("if defender[1] > 0:", "if True:"), names)
    assert problem.judge(names["solution"], data=names["suite"]).passed
