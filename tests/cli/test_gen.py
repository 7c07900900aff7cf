"""What gen says about its data, and exporting data that exists."""

import cardsim
from support import cardsim_command

VARIANT = """
import cardsim
short = cardsim.problem("war").variant("short", max_deals=2)
"""


def test_gen_names_what_is_missed(tmp_path):
    (tmp_path / "mine.py").write_text(VARIANT)
    words = "gen", "mine.py:short", "--seed", 0, "--cases", 3, "--out", "d"
    status, _, notes = cardsim_command(*words, cwd=tmp_path)
    assert status == 0
    assert "no case has" in notes


def test_gen_exports_a_folder(tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "a.in").write_bytes(b"1\r\nend\r\n")
    words = ["gen", "hearthstone", "--data", "mine", "--format", "qduoj", "--out", "out"]
    assert cardsim_command(*words, "--seed", 1, cwd=tmp_path)[0] == 2
    assert "2 cases of csp201609-3, from mine" in cardsim_command(*words, cwd=tmp_path)[1]
    assert (tmp_path / "out" / "1.in").read_text() == cardsim.problem("hearthstone").samples[0]
    assert (tmp_path / "out" / "2.in").read_bytes() == b"1\nend\n"
    assert (tmp_path / "out" / "2.out").read_bytes() == b"0\n30\n0\n30\n0\n"
