"""What gen says about its data, and exporting data that exists."""

import pytest

from support import cardsim_command

VARIANTS = """
import cardsim
plain = cardsim.problem("war").variant("short", max_deals=2)
pinned = plain.variant("pinned", generator=1)
"""


@pytest.mark.slow
def test_gen_names_what_is_missed_and_when_generator_2_would_do_better(tmp_path):
    (tmp_path / "mine.py").write_text(VARIANTS)

    def notes(*words):
        words = "gen", *words, "--cases", 3, "--out", "d", "--force"
        status, _, errors = cardsim_command(*words, cwd=tmp_path)
        assert status == 0
        return errors

    assert "--generator 2" in notes("mine.py:plain")
    assert "no case has" in notes("mine.py:plain")
    assert "--generator 2" not in notes("mine.py:plain", "--generator", 1)
    assert "--generator 2" not in notes("mine.py:pinned")
    assert "--generator 2" not in notes("drunkard")


def test_gen_exports_a_folder(tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "a.in").write_bytes(b"1\r\nend\r\n")
    words = ["gen", "hearthstone", "--data", "mine", "--format", "qduoj", "--out", "out"]
    assert cardsim_command(*words, "--seed", 1, cwd=tmp_path)[0] == 2
    assert "1 case of csp201609-3, from mine" in cardsim_command(*words, cwd=tmp_path)[1]
    assert (tmp_path / "out" / "1.in").read_bytes() == b"1\nend\n"
    assert (tmp_path / "out" / "1.out").read_bytes() == b"0\n30\n0\n30\n0\n"
