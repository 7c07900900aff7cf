"""The stand-alone validators and solutions of the built-in games agree with the engine."""

import random
import re
import subprocess
import sys
from dataclasses import replace
from functools import partial

import pytest
import yaml

import cardsim
from cardsim import InputError, Statement, Subtask, Suite, hearthstone, war
from models import FIXED_ORDERS
from support import one_case_each, suite_of_seed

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
    suite = suite_of_seed(request.param.name, 1)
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


def run(program, data, *arguments):
    """Run a program with no site packages, so with no cardsim."""
    command = [sys.executable, "-I", "-S", program, *arguments]
    done = subprocess.run(command, input=data, capture_output=True, check=False)
    assert b"Traceback" not in done.stderr
    return done.returncode, (done.stdout + done.stderr).decode().replace("\r\n", "\n")


@pytest.mark.slow
def test_the_programs_run_on_their_own(exported):
    suite, folder = exported
    case = suite[-1]
    data = case.input.encode()
    assert run(folder / SOLUTION, data) == (0, case.answer)
    assert run(folder / VALIDATOR, data) == (42, "")
    for bad in (b"\xff", data.replace(b"\n", b"\r\n")):
        assert run(folder / VALIDATOR, bad)[0] == 43


def loaded(validator):
    """A validator's problem, its groups and its check, as thousands of calls are then cheap."""
    source, call = validator.read_text(encoding="utf-8").rsplit("\nrun_validator(", 1)
    names = {"__name__": __name__}
    exec(source, names)
    problem, groups = eval(f"(lambda problem, groups, **_: (problem, groups))({call}", names)
    return problem, groups, partial(names["input_fault"], only_reads=False)


def assert_agreement(suite, folder, texts):
    """Return how many of the texts are refused."""
    problem = suite.problem
    alone, groups, fault = loaded(folder / VALIDATOR)
    subtasks = [each for each in problem.subtasks if any(c.subtask == each.name for c in suite)]
    refused = 0
    for text in texts:
        try:
            fits = problem.validate(text)
        except InputError:
            refused += 1
            assert fault(alone, text, {}), text
            continue
        assert alone.solve(text) == problem.solve(text), text
        for number, subtask in enumerate(subtasks, 1):
            if subtask.limits:
                assert (not fault(alone, text, groups[str(number)])) == (subtask.name in fits), text
    return refused


@pytest.mark.slow
def test_the_programs_agree_with_the_engine(exported):
    suite, folder = exported
    valid = [case.input for case in suite]
    short = [text for text in valid if len(text) < 400]
    draw = random.Random(0)
    texts = valid + BOUNDARIES + [mutated(draw.choice(short), draw) for _ in range(1500)]
    assert 100 < assert_agreement(suite, folder, texts) < len(texts) - 100


def war_variant(draw):
    """Any rules, in any layout and way of dealing that can hold them."""
    rules = war.Rules(
        face_down=draw.randrange(4),
        pick_up=draw.choice(FIXED_ORDERS),
        run_out=draw.choice(list(war.RunOut)),
        upset=draw.choice([None, (2, 4)]),
    )
    layout = draw.choice(["uva1145", "cf546c", "drunkard", "codingame-war"])
    is_lettered = layout in ("uva1145", "codingame-war")
    dealing = draw.choice(list(war.Dealing)[: 3 if is_lettered else 2])
    deck = war.Deck(draw.randint(3, 7), draw.randint(2, 3) if is_lettered else 1, lowest=2)
    narrow = {"max_rounds": 6, "endless": False}
    if dealing is not war.Dealing.HALVES:
        narrow = draw.choice([narrow, {"max_hand": 3}, {"deck": replace(deck, ranks=2)}])
    return war.Problem(
        name="variant",
        rules=rules,
        layout=layout,
        dealing=dealing,
        deck=deck,
        max_hand=12,
        max_deals=3 if layout == "uva1145" else 1,
        endless=layout != "codingame-war",
        subtasks=[Subtask("narrow", 1, narrow), Subtask("all", 1)],
    )


def war_input(problem, draw):
    """Often valid, and otherwise near to it."""
    deck, deals = problem.deck, []
    for _ in range(draw.randint(1, 4) if problem.max_deals > 1 else 1):
        ranks = deck.ranks if draw.random() < 0.6 else draw.randint(2, deck.ranks)
        cards = list(range(2, 2 + ranks)) * deck.suits
        draw.shuffle(cards)
        cut = (len(cards) + 1) // 2 if draw.random() < 0.6 else draw.randrange(1, len(cards))
        deals.append((cards[:cut], cards[cut:]))
    return replace(problem, dealing=war.Dealing.ANY_SPLIT, subtasks=[Subtask("all", 1)]).write(
        deals
    )


def hearthstone_variant(draw):
    def coin():
        return draw.random() < 0.3

    rules = hearthstone.Rules(
        hero_health=4,
        row_size=2,
        shielded=coin(),
        lenient=coin(),
        attacks_per_turn=draw.choice([None, 1, 2]),
        summoning_sickness=coin(),
    )
    narrow = [{"append_only": True}, {"attacks": False}, {"deaths": False}, {"commands": (2, 5)}]
    narrow += [{"attack": (1, 2)}, {"health": (2, 3)}]
    return hearthstone.Problem(
        name="variant",
        rules=rules,
        commands=(1, 14),
        attack=(0, 3),
        health=(1, 4),
        subtasks=[Subtask("narrow", 1, draw.choice(narrow)), Subtask("all", 1)],
    )


def hearthstone_input(problem, draw):
    """A legal game, and then perhaps one command more."""
    lines = []
    for _ in range(draw.randrange(1, 40)):
        summon = f"summon {draw.randint(0, 3)} {draw.randint(0, 4)} {draw.randint(1, 4)}"
        attack = f"attack {draw.randint(1, 2)} {draw.randint(0, 2)}"
        longer = [*lines, draw.choice([summon, summon, attack, attack, attack, "end"])]
        text = "\n".join([str(len(longer)), *longer, ""])
        lines = longer if problem._accepts_(text.encode()) else lines
    return text


@pytest.mark.slow
@pytest.mark.parametrize(
    ("variant", "make_input"), [(war_variant, war_input), (hearthstone_variant, hearthstone_input)]
)
def test_the_programs_follow_any_rules_and_limits(tmp_path, variant, make_input):
    draw, refused, tried = random.Random(1), 0, 0
    for number in range(60):
        problem = variant(draw)
        texts = [make_input(problem, draw) for _ in range(60)]
        suite = one_case_each(problem, texts)
        suite.write(tmp_path / str(number), "kattis")
        texts += [mutated(text, draw) for text in texts[:15]]
        refused += assert_agreement(suite, tmp_path / str(number), texts)
        tried += len(texts)
    assert tried / 5 < refused < tried * 4 / 5


def test_a_validator_checks_the_limits_of_a_cases_group(tmp_path):
    HEARTHSTONE.suite(0, cases=5).write(tmp_path, "kattis")
    fight = b"2\nsummon 1 1 1\nattack 1 0\n"
    verdicts = []
    for group in sorted(tmp_path.glob("data/secret/group*")):
        settings = yaml.safe_load((group / "testdata.yaml").read_bytes())
        flags = settings.get("input_validator_flags", "").split()
        verdicts.append(run(tmp_path / VALIDATOR, fight, *flags))
    assert verdicts == [(43, "line 3: nobody may attack\n")] * 2 + [(42, "")] * 2


def test_the_codingame_validator_refuses_an_endless_game(tmp_path):
    problem = cardsim.problem("codingame-war")
    Suite(problem).add("1\nAS\n1\n2S\n").write(tmp_path, "kattis")
    assert run(tmp_path / VALIDATOR, ENDLESS.encode()) == (43, "line 6: the game never ends\n")


def package(problem, folder, format="kattis", **options):
    problem = replace(problem, subtasks=[Subtask("all", 100)])
    notes = Suite(problem).add("0\n").write(folder, format, **options)
    return " ".join(notes), {p.relative_to(folder).as_posix() for p in folder.rglob("*.*")}


def test_other_limits_of_time_keep_the_materials(tmp_path):
    _, names = package(HEARTHSTONE.variant("mine", time_limit=3), tmp_path)
    assert names >= {STATEMENT, VALIDATOR, SOLUTION}


OTHER_RANGES = HEARTHSTONE.variant("mine", commands=(0, 50))


@pytest.mark.parametrize("format", ["kattis", "domjudge", "fps", "polygon", "hydro-problem"])
def test_other_ranges_lose_only_the_statement(tmp_path, format):
    notes, names = package(OTHER_RANGES, tmp_path, format)
    assert not any(
        b"Two players" in path.read_bytes() for path in tmp_path.rglob("*.*") if path.is_file()
    )
    assert re.findall(r"the package has no (\w+)", notes) == ["statement"]
    assert (names >= {VALIDATOR, SOLUTION}) == (format in ("kattis", "domjudge"))


def test_a_statement_of_other_rules_does_not_stay_behind(tmp_path):
    package(HEARTHSTONE, tmp_path)
    assert STATEMENT not in package(OTHER_RANGES, tmp_path, overwrite=True)[1]


@pytest.mark.slow
def test_the_setters_own_materials_win(tmp_path):
    (tmp_path / "Main.java").write_bytes(b"solution")
    (tmp_path / "my check.py").write_bytes(b"raise SystemExit(42)")
    problem = replace(
        HEARTHSTONE,
        statement=Statement("Mine.", "In.", "Out."),
        solution=tmp_path / "Main.java",
        validator=str(tmp_path / "my check.py"),
    )
    out = tmp_path / "out"
    _, names = package(problem, out, run_solutions=False)
    assert SOLUTION not in names
    assert (out / "submissions/accepted/Main.java").read_bytes() == b"solution"
    assert [each.read_bytes() for each in out.glob("input_validators/*")] == [
        b"raise SystemExit(42)"
    ]
    assert b"\nMine.\n" in (out / STATEMENT).read_bytes()


def test_a_missing_program_is_named(tmp_path):
    problem = replace(HEARTHSTONE, solution=tmp_path / "absent.py")
    with pytest.raises(InputError, match=r"absent\.py was not checked"):
        package(problem, tmp_path / "out")
    with pytest.raises(FileNotFoundError, match=r"the solution of .*absent\.py"):
        package(problem, tmp_path / "out", run_solutions=False)
    assert not list(tmp_path.iterdir())
