"""Data is read as people have it, and whatever is left out or missing is said."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from collections.abc import Sequence

import pytest

import cardsim
from cardsim._contest.data.naming import next_pair, pair
from own_games import Sum
from support import cardsim_command, folder, posix

PROBLEM = cardsim.problem("drunkard")
SUITE = PROBLEM.suite(1, cases=4)
ONE = SUITE[0]
LAYOUTS = [
    ("{}.in", "{}.ans"),
    ("{}.IN", "{}.OUT"),
    ("0{}", "0{}.a"),
    ("00{}.dat", "00{}.ans"),
    ("{}.txt", "{}.out"),
    ("input{}.txt", "output{}.txt"),
    ("in_{}.txt", "expected_out_{}.txt"),
    ("testInput{}.txt", "testOutput{}.txt"),
    ("{}.in.txt", "{}.out.txt"),
    ("war.in.{}", "war.out.{}"),
    ("input/{}.txt", "output/{}.txt"),
    ("in/{}.in", "out/{}.out"),
    ("Inputs/input0{}.txt", "Outputs/output0{}.txt"),
    ("test{}/input.txt", "test{}/output.txt"),
    ("secret/in-hand-{}.in", "secret/in-hand-{}.ans"),
    ("数据{}.in", "数据{}.out"),
]


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def judged(data):
    return PROBLEM.judge(PROBLEM.solve, data=data)


@pytest.mark.parametrize("store", [folder, zipped])
@pytest.mark.parametrize(("inputs", "answers"), LAYOUTS)
def test_each_input_meets_its_own_answer(tmp_path, store, inputs, answers):
    files = {inputs.format(n): case.input for n, case in enumerate(SUITE, 1)}
    files |= {answers.format(n): case.answer for n, case in enumerate(SUITE, 1)}
    data = store(tmp_path / "data.zip", files)
    judgement = judged(data)
    assert [case.status.name for case in judgement.solutions[0].cases] == ["AC"] * 4
    assert not judgement.notes
    coverage = PROBLEM.coverage(data)
    assert (coverage.reached, coverage.notes) == (PROBLEM.coverage(SUITE).reached, ())
    store(data, files | {answers.format(3): "not that\n"})
    with pytest.raises(cardsim.InputError, match=f"'not that', .* '{SUITE[2].answer.strip()}'"):
        judged(data)


@pytest.mark.parametrize(("inputs", "answers"), LAYOUTS)
def test_a_new_case_is_named_like_the_others(inputs, answers):
    names = [pattern.format(number) for number in (1, 2) for pattern in (inputs, answers)]
    new = next_pair(pair(names), [], names)
    assert (new.input, new.answer) == (inputs.format(3), answers.format(3))
    assert pair([*names, new.input, new.answer])[-1] == new


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ("09.in 09.ans 10.out", "11.in 11.ans"),
        ("1.in", "2.in 2.ans"),
        ("big.in big.out", "hardened1.in hardened1.out"),
        ("group1/big.in group1/big.a", "group1/hardened1.in group1/hardened1.a"),
        ("input.txt output.txt", "hardened1.input.txt hardened1.output.txt"),
        ("1-tiny.in 1-tiny.ans 2-full-row.in 2-full-row.ans", "3-hardened.in 3-hardened.ans"),
        ("ex_1.in ex_2.in ex_2.out data1.in data1.out", "data2.in data2.out"),
        ("sample/1.in sample/2.in secret/1.in secret/1.ans", "secret/2.in secret/2.ans"),
    ],
)
def test_a_new_case_in_an_irregular_folder(names, expected):
    new = next_pair(pair(names.split()), [], names.split())
    assert [new.input, new.answer] == expected.split()
    assert new in pair([*names.split(), *expected.split()])


def test_inputs_are_in_natural_order_and_hidden_files_are_no_data(tmp_path):
    names = ["1.in", "2.IN", "10.in", "group2/a.b.in", "group10/a.in"]
    files = dict.fromkeys([*names, "._1.in", ".git/x.in", "__MACOSX/1.in"], ONE.input)
    cases = judged(folder(tmp_path, files)).solutions[0].cases
    assert [case.name for case in cases] == [name[:-3] for name in names]


def test_what_is_not_used_and_what_has_no_answer_is_counted(tmp_path):
    cases = {"1.in": ONE.input, "1.ans": ONE.answer, "2.in": ONE.input, "input3.txt": ONE.input}
    strays = dict.fromkeys(["1.out", "9.ans", "input/gen.py", "input_format.txt"], "words")
    folder(tmp_path, cases | strays)
    for notes in (judged(tmp_path).notes, PROBLEM.coverage(tmp_path).notes):
        assert notes[0].endswith("4 files not used: 1.out, 9.ans, input/gen.py and 1 more")
        assert "2 cases with no answer file" in notes[1]
    assert "4 files not used" in cardsim_command("coverage", "drunkard", tmp_path)[1]


def test_a_folder_without_cases_says_what_it_has(tmp_path):
    with pytest.raises(cardsim.InputError, match=r"no cases found.*input1\.txt.*only a\.cpp"):
        judged(folder(tmp_path, {"a.cpp": ""}))


@posix
@pytest.mark.parametrize(("link", "target"), [("elsewhere/back", "../data"), ("data/up", "..")])
def test_links_are_followed_but_a_loop_is_refused(tmp_path, link, target):
    folder(tmp_path, {"data/1.in": ONE.input, "elsewhere/2.in": ONE.input})
    (tmp_path / "data/more").symlink_to("../elsewhere")
    assert [case.name for case in judged(tmp_path / "data").solutions[0].cases] == ["1", "more/2"]
    (tmp_path / link).symlink_to(target)
    with pytest.raises(cardsim.LimitError, match=f"{link.split('/')[1]}: this link leads back"):
        judged(tmp_path / "data")


def test_a_zip_of_the_folder_itself_keeps_its_manifest(tmp_path):
    SUITE.write(tmp_path / "data")
    archive = shutil.make_archive(tmp_path / "all", "zip", tmp_path, "data")
    assert cardsim.Suite.load(PROBLEM, archive) == SUITE


def test_a_zip_from_windows_has_backslashes(tmp_path):
    path = zipped(tmp_path / "a.zip", {"input\\1.txt": ONE.input, "output\\1.txt": "wrong"})
    with pytest.raises(cardsim.InputError, match=r"output.1\.txt: the stored answer is 'wrong'"):
        judged(path)


@pytest.mark.parametrize("damage", [lambda b: b[:-30], lambda b: b[:34] + b"\xff" * 8 + b[42:]])
def test_a_damaged_zip_is_named(tmp_path, damage):
    path = zipped(tmp_path / "a.zip", {"1.in": ONE.input})
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(cardsim.FormatError, match=r"a\.zip.*can be read"):
        judged(path)


def test_a_listed_case_that_is_missing_is_no_pass(tmp_path):
    SUITE.write(tmp_path)
    (tmp_path / "02.in").unlink()
    with pytest.raises(cardsim.InputError, match="case 02 is in the manifest"):
        judged(tmp_path)
    assert "case 02 is in the manifest" in PROBLEM.coverage(tmp_path).notes[-1]


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda m: m.update(format=3), "its format is 3"),
        (lambda m: m.update(problem=None), "'problem' of the manifest must be text, not null"),
        (lambda m: m.update(cases=None), "'cases' of the manifest must be a list"),
        (lambda m: m["cases"].append(m["cases"][1]), "case '02' is listed twice"),
        (lambda m: m["cases"].append(None), "case 5 has no 'name'"),
        (lambda m: m["cases"][1].update(purpose=None), "'purpose' of case 02 must be text"),
    ],
)
def test_a_damaged_manifest_is_explained(tmp_path, damage, message):
    SUITE.write(tmp_path)
    manifest = json.loads((tmp_path / "manifest.json").read_bytes())
    damage(manifest)
    (tmp_path / "manifest.json").write_text(json.dumps(manifest))
    with pytest.raises(cardsim.FormatError, match=rf"manifest\.json.*{message}"):
        judged(tmp_path)


def test_subtasks_and_points_come_from_the_problem_and_not_from_the_manifest(tmp_path):
    SUITE.write(tmp_path)
    manifest = json.loads((tmp_path / "manifest.json").read_bytes())
    manifest["subtasks"] = [{"name": "gone", "score": -1}]
    manifest["cases"][1] |= {"subtask": "gone", "counts_for": ["gone"]}
    (tmp_path / "manifest.json").write_text(json.dumps(manifest))
    [subtask] = judged(tmp_path).solutions[0].subtasks
    assert (subtask.name, subtask.score, subtask.cases) == ("all", 100, 3)


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.encode("utf-8-sig").rstrip(),
        lambda text: text.replace("\n", " \t\n\n").encode(),
        lambda text: text.replace(" ", "  ").encode(),
    ],
)
def test_a_suite_takes_files_as_they_are_saved(tmp_path, save):
    folder(tmp_path, {"my tests/big.in": save(ONE.input)})
    [added] = cardsim.Suite(PROBLEM).add(tmp_path / "my tests/big.in")
    [loaded] = cardsim.Suite.load(PROBLEM, tmp_path)
    assert (added.input, added.answer) == (loaded.input, loaded.answer) == (ONE.input, ONE.answer)
    assert loaded.name == "my-tests-big"


def test_a_suite_refuses_an_invalid_file_and_drops_a_repeat(tmp_path):
    suite = cardsim.Suite.load(PROBLEM, folder(tmp_path, {"1.in": ONE.input, "2.in": ONE.input}))
    assert len(suite) == 1
    assert "Note: case 2 repeats case 1" in str(suite)
    folder(tmp_path, {"2.in": "1 1 1 1 1\n2 2 2 2 2\n", "2.ans": "second 5\n"})
    with pytest.raises(cardsim.InputError, match=r"2\.in, line 1"):
        cardsim.Suite.load(PROBLEM, tmp_path)


def test_joined_suites_have_each_input_once():
    other = PROBLEM.suite(2, cases=4)
    joined = SUITE + other
    assert sorted(c.input for c in joined) == sorted({c.input for c in (*SUITE, *other)})
    assert [case.name for case in joined] == [f"0{n + 1}" for n in range(len(joined))]
    with pytest.raises(ValueError, match="different problems"):
        SUITE + cardsim.problem("cf546c").suite(0, cases=2)


@pytest.mark.parametrize("case", SUITE)
def test_a_case_gives_its_name_to_a_test(case, request):
    assert request.node.name.endswith(f"[{case.name}]")


def test_a_suite_is_a_sequence_as_pytest_wants():
    assert isinstance(SUITE, Sequence)
    assert ONE in SUITE


def test_force_says_what_it_removed(tmp_path):
    SUITE.write(tmp_path)
    _, _, errors = cardsim_command(
        "gen", "drunkard", "--out", tmp_path, "--seed=0", "--cases=3", "--force"
    )
    assert "removed 2 files of the earlier suite: 04.in, 04.ans" in errors


@posix
@pytest.mark.slow
@pytest.mark.parametrize(
    "command",
    [
        "solve drunkard @/bad.in",
        "solve drunkard @/none.in",
        "solve drunkard @/bad.in @",
        "coverage drunkard --all @/good.in",
        "coverage drunkard @",
        "gen drunkard --cases=2 --out @/new",
        "replay drunkard @/good.in --html @/good.in",
        "judge drunkard @/none.py",
        "stress drunkard @/good.in",
        "solve @/none.py",
        "validate drunkard @/good.in",
        "validate drunkard @/bad.in",
        "judge drunkard @/broken.py --data @",
        "judge drunkard @/broken.py",
        "stress drunkard @/broken.py",
        "harden drunkard @/broken.py --data @",
    ],
)
def test_file_names_are_escaped_on_the_terminal(tmp_path, command):
    path = folder(tmp_path / "a\x1b[2J\nb", {"good.in": ONE.input, "bad.in": "?", "broken.py": "?"})
    _, output, errors = cardsim_command(*(w.replace("@", str(path)) for w in command.split()))
    assert "\x1b" not in output + errors
    assert r"a\x1b[2J\nb" in output + errors


TIERS = Sum(
    name="sum", subtasks=[cardsim.Subtask("few", 3, {"most": 2}), cardsim.Subtask("all", 7)]
)


@pytest.mark.parametrize(
    "text", ["2\n5 6", "2 \n5 6 \n\n", "\n2\n\n5\t6\n", "2 5 6\n", " 2\r\n5\xa0 6\r\n"]
)
def test_a_subtask_does_not_depend_on_white_space(tmp_path, text):
    data = folder(tmp_path, {"1.in": text, "1.ans": "11", "2.in": "3\n1 2 3\n", "2.ans": "6"})
    judgement = TIERS.judge(TIERS.solve, data=data)
    assert [case.subtask for case in judgement.solutions[0].cases] == ["few", "all"]
    assert not judgement.notes


def test_cases_in_a_folder_of_samples_stay_samples(tmp_path):
    SUITE.write(tmp_path / "package", "kattis")
    loaded = cardsim.Suite.load(PROBLEM, tmp_path / "package")
    assert [(c.input, c.subtask) for c in loaded] == [(c.input, c.subtask) for c in SUITE]


def many_bytes(path):
    with zipfile.ZipFile(path, "w") as archive:
        for number in range(12):
            archive.writestr(f"{number}.in", "1")
            archive.getinfo(f"{number}.in").file_size = 100 << 20


def many_files(path):
    zipped(path, {f"{number}.in": "" for number in range(100_001)})


def sparse(path):
    for name in ("1.in", "2.in"):
        os.truncate(folder(path, {name: ""}) / name, 600 << 20)


def links_that_multiply(path):
    for level in range(30):
        (path / str(level)).mkdir(parents=True)
        for name in "ab":
            (path / str(level) / name).symlink_to(f"../{level + 1}")


@posix
@pytest.mark.slow
@pytest.mark.parametrize(
    ("make", "limit"),
    [
        (many_bytes, "1 GiB"),
        (sparse, "1 GiB"),
        (many_files, "100,000 files"),
        (links_that_multiply, "100,000 files"),
        (lambda path: folder(path, {"d/" * 40 + "1.in": ""}), "32 folders"),
        (lambda path: zipped(path, {"d/" * 9000 + "1.in": ""}), "32 folders"),
    ],
)
def test_outsize_data_is_refused_under_a_cap_on_memory_and_time(tmp_path, make, limit):
    make(tmp_path / "data")
    capped = 'ulimit -v 500000 -t 30; exec "$0" -m cardsim gen drunkard --data data --out out'
    done = subprocess.run(
        ["bash", "-c", capped, sys.executable], cwd=tmp_path, capture_output=True, check=False
    )
    assert f"data: it holds more than the limit of {limit}" in done.stderr.decode()
