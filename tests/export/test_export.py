"""Where an export lands, what it replaces, and what it refuses."""

import json
import shutil
import subprocess
import sys
import zipfile
from dataclasses import replace

import pytest

import cardsim
from cardsim import Case, Suite
from cardsim._contest.export import FORMATS
from cardsim._contest.ledger import HIDDEN
from support import folder, tree

PROBLEM = replace(cardsim.problem("hearthstone"), subtasks=[cardsim.Subtask("all", 100)])
SAMPLE = "1\nend\n"


def suite_of(count):
    inputs = (f"1\nsummon 1 {number} 1\n" for number in range(count))
    return Suite(PROBLEM).add(SAMPLE, sample=True).add(*inputs, purpose="炉石")


def without_ledger(files):
    return {name: data for name, data in files.items() if "cardsim" not in name}


def test_plain_is_pinned_to_the_byte(tmp_path):
    problem = PROBLEM.variant("mine", subtasks=[cardsim.Subtask("all", 7)])
    suite = Suite(problem, seed=5, version="1.2.3").add(SAMPLE, sample=True, purpose="sample")
    [note] = suite.add("0\n", purpose="炉石").write(tmp_path)
    assert "one fixed output" in note
    manifest = {
        "format": 2,
        "problem": "mine",
        "seed": 5,
        "version": "1.2.3",
        "subtasks": [{"name": "all", "score": 7}],
        "cases": [
            {
                "name": "01",
                "subtask": None,
                "purpose": "sample",
                "counts_for": [],
                "is_hardened": False,
            },
            {
                "name": "02",
                "subtask": "all",
                "purpose": "炉石",
                "counts_for": ["all"],
                "is_hardened": False,
            },
        ],
    }
    assert tree(tmp_path) == {
        "01.in": b"1\nend\n",
        "01.ans": b"0\n30\n0\n30\n0\n",
        "02.in": b"0\n",
        "02.ans": b"0\n30\n0\n30\n0\n",
        "manifest.json": (json.dumps(manifest, indent=2, ensure_ascii=False) + "\n").encode(),
    }


@pytest.mark.slow
@pytest.mark.parametrize("format", FORMATS)
def test_a_zip_and_a_folder_hold_the_same_files_each_time(tmp_path, format):
    (tmp_path / "empty").mkdir()
    for name in ("a.zip", "b.ZIP", "empty", "new/folder"):
        suite_of(3).write(tmp_path / name, format)
    assert (tmp_path / "a.zip").read_bytes() == (tmp_path / "b.ZIP").read_bytes()
    with zipfile.ZipFile(tmp_path / "a.zip") as archive:
        packed = {name: archive.read(name) for name in archive.namelist()}
    assert tree(tmp_path / "empty") == tree(tmp_path / "new/folder")
    assert packed == without_ledger(tree(tmp_path / "empty"))
    for data in packed.values():
        assert data.endswith(b"\n")
        assert not any(flaw in data for flaw in (b"\r", b" \n", b"\xef\xbb\xbf"))


def test_fps_is_one_file_at_a_path_that_ends_in_xml(tmp_path):
    assert not any("folder" in note for note in suite_of(1).write(tmp_path / "a.xml", "fps"))
    assert "end the path in .xml" in suite_of(1).write(tmp_path / "a", "fps")[-1]
    assert without_ledger(tree(tmp_path / "a")) == {
        "problem.xml": (tmp_path / "a.xml").read_bytes()
    }


def test_a_folder_that_the_judge_would_not_take_gets_a_note(tmp_path):
    assert "end the path in .zip" in suite_of(1).write(tmp_path / "a", "luogu")[-1]
    assert "rename the folder" in suite_of(1).write(tmp_path / "a-b", "kattis")[-1]
    assert "rename the folder" not in suite_of(1).write(tmp_path / "ab1", "kattis")[-1]


@pytest.mark.slow
@pytest.mark.parametrize("format", FORMATS)
def test_only_overwrite_replaces_and_other_files_stay(tmp_path, format):
    mine = {"notes.txt": b"notes", "1-mine.in": b"0\n"}
    out = tmp_path / "out"
    out.mkdir()
    for name, data in mine.items():
        (out / name).write_bytes(data)
    suite_of(2).write(out, format)
    before = tree(out)
    with pytest.raises(FileExistsError, match="--force"):
        suite_of(3).write(out, format)
    assert tree(out) == before
    suite_of(3).write(out, format, overwrite=True)
    suite_of(3).write(tmp_path / "fresh", format)
    assert tree(out) == tree(tmp_path / "fresh") | mine


@pytest.mark.parametrize("format", FORMATS)
def test_a_smaller_suite_replaces_a_larger_one(tmp_path, format):
    suite_of(100 if format == "plain" else 10).write(tmp_path / "out", format)
    with pytest.raises(FileExistsError):
        suite_of(2).write(tmp_path / "out", format)
    suite_of(2).write(tmp_path / "out", format, overwrite=True)
    suite_of(2).write(tmp_path / "fresh", format)
    assert tree(tmp_path / "out") == tree(tmp_path / "fresh")


@pytest.mark.slow
@pytest.mark.parametrize("format", sorted(set(FORMATS) - {"plain", "fps"}))
def test_stale_cases_of_which_there_is_no_record_are_refused(tmp_path, format):
    suite_of(4).write(tmp_path / "theirs.zip", format)
    shutil.unpack_archive(tmp_path / "theirs.zip", tmp_path)
    before = tree(tmp_path)
    with pytest.raises(FileExistsError, match=r"holds \S*[34](\.in|\.ans|,)"):
        suite_of(2).write(tmp_path, format, overwrite=True)
    assert tree(tmp_path) == before


@pytest.mark.parametrize(
    "manifest", [b"\xff", b"[]", b'{"format": 1}', b'{"format": 2, "cases": [{"name": "09"}]}']
)
def test_a_strange_manifest_proves_nothing(tmp_path, manifest):
    (tmp_path / "manifest.json").write_bytes(manifest)
    (tmp_path / "09.in").write_bytes(b"0\n")
    with pytest.raises(FileExistsError, match=r"holds 09\.in"):
        suite_of(1).write(tmp_path, overwrite=True)


def test_no_record_reaches_a_file_outside_its_folder(tmp_path):
    suite_of(1).write(tmp_path / "out")
    manifest = json.loads((tmp_path / "out/manifest.json").read_bytes())
    manifest["cases"].append({"name": "../a", "subtask": "all", "purpose": ""})
    ledger = {
        "format": 1,
        "files": ["../a.in", str(tmp_path / "a.in")],
        "hardened": {},
        "origin": None,
    }
    records = {"out/manifest.json": json.dumps(manifest), f"out/{HIDDEN}": json.dumps(ledger)}
    folder(tmp_path, records | {"a.in": "mine"})
    suite_of(1).write(tmp_path / "out", overwrite=True)
    assert (tmp_path / "a.in").read_bytes() == b"mine"


@pytest.mark.parametrize(
    ("suite", "format", "message"),
    [
        (suite_of(1), "Katis", "did you mean 'kattis'"),
        (suite_of(1), "target", "the formats are plain, kattis"),
        (Suite(PROBLEM), "plain", "empty"),
        (suite_of(0), "hydro", "only samples"),
        (Suite(PROBLEM, (replace(suite_of(0)[0], name="../a"),)), "plain", "file name"),
        (Suite(PROBLEM, suite_of(0).cases * 2), "plain", "distinct"),
        (Suite(PROBLEM, (replace(suite_of(0)[0], subtask="?"),)), "uoj", "unknown subtask"),
        (
            Suite(PROBLEM, (Case("1", "0\r\n", PROBLEM.solve("0"), "all", ""),)),
            "fps",
            "control character",
        ),
    ],
)
def test_a_bad_call_writes_nothing(tmp_path, suite, format, message):
    with pytest.raises(ValueError, match=message):
        suite.write(tmp_path / "out", format)
    assert not list(tmp_path.iterdir())


def test_the_list_of_formats_loads_no_writer():
    code = "import sys, cardsim._contest.export; print({'yaml', 'xml.etree'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b"set()"
