"""The bundled validators and solutions agree with the engine, and go only where they are true."""

import random
import re
import subprocess
import sys
from dataclasses import replace

import pytest

import cardsim
from cardsim import InputError, Statement, Suite

VALIDATOR = "input_validators/validate.py"
SOLUTION = "submissions/accepted/solution.py"
STATEMENT = "problem_statement/problem.en.tex"
HEARTHSTONE = cardsim.problem("hearthstone")

STRAYS = ["", " ", "\n", "\r", "\t", "\x0c", "\x00", "0", "1", "+", "-", "a", "T", "\uff11"]
WORDS = ["0", "1", "2", "7", "8", "9", "10", "11", "100", "101", "end", "1S", "10H", "AS", "TS"]
DEAL = "JJ7TQ7A9QJ9KA88A\nKAKQ79TKJ7T98QT8\n"
ENDLESS = "3\n2S\n4S\n3S\n1\n5S\n"
BOUNDARIES = [
    "",
    DEAL * 1001,
    "789TJQKA789TJQKA\n" * 2000,
    "789TJQKA789TJQKA7\n89TJQKA789TJQKA\n",
    *(f"{n}\n" + "end\n" * n for n in (1000, 1001)),
    *(f"{n}\n" + "summon 1 1 1\n" * n for n in (7, 8)),
    "3\nsummon 1 30 1\nattack 1 0\nend\n",
    "2\nsummon 1 0 1\nattack 1 0\n",
    "4\nsummon 1 1 1\nend\nsummon 1 1 1\nattack 1 0\n",
    *(f"{n}\n" + "AS\n" * n + "1\n2S\n" for n in (0, 999, 1000)),
    ENDLESS,
    "1\n0\n1 1\n",
    "2\n2 1 2\n0\n",
    "11\n1 11\n10 1 2 3 4 5 6 7 8 9 10\n",
]


@pytest.fixture(scope="module", params=cardsim.problems(), ids=lambda problem: problem.name)
def exported(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("package")
    suite = request.param.suite(seed=3)
    assert "has no" not in " ".join(suite.write(folder, "kattis"))
    return suite, folder


def mutated(text, draw):
    """Change one character, word or line."""
    kind = draw.randrange(4)
    parts = [list(text), re.split(r"(\s)", text), text.splitlines(keepends=True)][min(kind, 2)]
    at, other = draw.randrange(len(parts)), draw.randrange(len(parts))
    if kind == 0:
        parts[at] = draw.choice([parts[at], ""]) + draw.choice(STRAYS)
    elif kind == 1:
        parts[at] = draw.choice([*WORDS, parts[other]])
    elif kind == 2:
        parts[at], parts[other] = parts[other], parts[at]
    else:
        parts[at] *= draw.choice([0, 2])
    return "".join(parts)


def run(program, data):
    """Run a program with no site packages, so with no cardsim."""
    command = [sys.executable, "-I", "-S", program]
    done = subprocess.run(command, input=data, capture_output=True, check=False)
    assert done.stderr == b""
    return done.returncode, done.stdout.decode().replace("\r\n", "\n")


def test_the_programs_run_on_their_own(exported):
    suite, folder = exported
    case = suite[-1]
    data = case.input.encode()
    assert run(folder / SOLUTION, data) == (0, case.answer)
    assert run(folder / VALIDATOR, data) == (42, "")
    for bad in (b"\xff", data.replace(b"\n", b"\r\n")):
        assert run(folder / VALIDATOR, bad)[0] == 43


def test_the_programs_agree_with_the_engine(exported):
    suite, folder = exported
    problem = suite.problem
    # Without its ending, a program is a function, and thousands of calls are cheap.
    source, _ = (folder / SOLUTION).read_text(encoding="utf-8").split("\nwith open(0")
    assert (folder / VALIDATOR).read_text(encoding="utf-8").startswith(source)
    program = {"__name__": __name__}
    exec(source, program)

    valid = [case.input for case in suite]
    short = [text for text in valid if len(text) < 400]
    draw = random.Random(0)
    texts = valid + BOUNDARIES + [mutated(draw.choice(short), draw) for _ in range(2000)]
    refused = 0
    for text in texts:
        try:
            problem.validate(text)
        except InputError:
            refused += 1
            with pytest.raises(ValueError, match=r"\w"):
                program["answer"](text)
        else:
            assert program["answer"](text) + "\n" == problem.solve(text), text
    assert 100 < refused < len(texts) - 100


def test_the_codingame_validator_refuses_an_endless_game(tmp_path):
    problem = cardsim.problem("codingame-war")
    Suite(problem).add("1\nAS\n1\n2S\n").write(tmp_path, "kattis")
    assert run(tmp_path / VALIDATOR, ENDLESS.encode()) == (43, "the game never ends\n")


def package(problem, folder, format="kattis", **options):
    notes = Suite(problem).add("0\n").write(folder, format, **options)
    return " ".join(notes), {p.relative_to(folder).as_posix() for p in folder.rglob("*.*")}


@pytest.mark.parametrize("name", ["csp201609-3", "csp201609-3-shielded"])
def test_only_the_shielded_problem_mentions_its_rule(tmp_path, name):
    package(cardsim.problem(name), tmp_path)
    for file, words in [(STATEMENT, "only while its own row"), (VALIDATOR, "guard the hero")]:
        text = (tmp_path / file).read_text(encoding="utf-8")
        assert (words in text) == name.endswith("shielded")
        assert "# only" not in text


def test_other_limits_of_time_keep_the_materials(tmp_path):
    _, names = package(HEARTHSTONE.variant("mine", time_limit=3), tmp_path)
    assert names >= {STATEMENT, VALIDATOR, SOLUTION}


class OtherLayout(type(HEARTHSTONE)):
    pass


OTHER_RULES = [HEARTHSTONE.variant("mine", commands=(0, 50)), OtherLayout(name=HEARTHSTONE.name)]


@pytest.mark.parametrize("problem", OTHER_RULES)
@pytest.mark.parametrize("format", ["kattis", "domjudge", "fps"])
def test_other_rules_get_notes_and_no_materials(tmp_path, problem, format):
    notes, names = package(problem, tmp_path, format)
    assert not names & {STATEMENT, VALIDATOR, SOLUTION, "problem.html"}
    assert not any(b"minion" in (tmp_path / name).read_bytes() for name in names)
    lacking = ["statement"] if format == "fps" else ["statement", "validator", "solution"]
    assert re.findall(r"the package has no (\w+)", notes) == lacking


def test_materials_of_other_rules_cannot_stay_behind(tmp_path):
    package(HEARTHSTONE, tmp_path)
    with pytest.raises(FileExistsError, match=re.escape(f"{VALIDATOR}, {STATEMENT}, {SOLUTION}")):
        package(OTHER_RULES[0], tmp_path, overwrite=True)


def test_the_setters_own_materials_win(tmp_path):
    (tmp_path / "Main.java").write_bytes(b"solution")
    (tmp_path / "my check.cpp").write_bytes(b"validator")
    problem = replace(
        HEARTHSTONE,
        statement=Statement("Mine.", "In.", "Out."),
        solution=tmp_path / "Main.java",
        validator=str(tmp_path / "my check.cpp"),
    )
    out = tmp_path / "out"
    _, names = package(problem, out)
    assert not names & {VALIDATOR, SOLUTION}
    assert (out / "submissions/accepted/Main.java").read_bytes() == b"solution"
    assert (out / "input_validators/validate.cpp").read_bytes() == b"validator"
    assert b"\nMine.\n" in (out / STATEMENT).read_bytes()


def test_a_missing_program_is_named(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"the solution of .*absent\.py"):
        package(replace(HEARTHSTONE, solution=tmp_path / "absent.py"), tmp_path / "out")
    assert not list(tmp_path.iterdir())
