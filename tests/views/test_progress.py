"""The progress bar, as a notebook's kernel shows it."""

import nbformat
import pytest
from nbclient import NotebookClient

CELL = """
import time, cardsim
problem = cardsim.problem("hearthstone")

def slow(text):
    time.sleep(0.1)
    return problem.solve(text)

report = problem.stress(slow, cases=10, threads=1)
"""


@pytest.mark.slow
def test_a_notebook_sees_the_bar_move_and_is_left_with_nothing():
    class Client(NotebookClient):
        def process_message(self, message, cell, index):
            drawn.append(message["content"].get("data", {}).get("text/plain", ""))
            return super().process_message(message, cell, index)

    drawn, cell = [], nbformat.v4.new_code_cell(CELL)
    Client(nbformat.v4.new_notebook(cells=[cell])).execute()
    assert len({text for text in drawn if "/10 " in text}) > 1
    assert [dict(output.data) for output in cell.outputs] == [{"text/plain": "", "text/html": ""}]
