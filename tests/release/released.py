"""What a release promises to keep: seeded output, and values that users pickle.

Run with a release installed, this records both beside itself. A recorded entry never changes.
"""

import base64
import contextlib
import hashlib
import io
import json
import pickle
import tempfile
from functools import partial
from pathlib import Path

import cardsim
from cardsim import hearthstone, war
from cardsim._cli import main

HERE = Path(__file__).parent
ENDLESS = ("AJJ7Q8QQK8KKT8TT", "A7AAQJJ7K997T998")
COMMANDS = [hearthstone.Summon(1, 2, 3), hearthstone.Attack(1, 0), hearthstone.EndTurn()]


class Counted(war.Problem):
    def read(self, scanner):
        deals = scanner.integer("the number of deals", 1)
        scanner.end_line()
        for _ in range(deals):
            hands = scanner.word("A's hand"), scanner.word("B's hand")
            scanner.end_line()
            yield hands

    def write(self, deals):
        return f"{len(deals)}\n" + "".join(f"{war.letters(a)} {war.letters(b)}\n" for a, b in deals)

    def answer(self, outcomes):
        return "".join(f"{outcome.rounds}\n" for outcome in outcomes)


class Heroes(hearthstone.Problem):
    def answer(self, position):
        return f"{position.first.hero} {position.second.hero}\n"


class OwnGame(war.Game):
    pass


def own_problems():
    few = [cardsim.Subtask("few", 30, {"max_deals": 3}), cardsim.Subtask("all", 70)]
    short = [cardsim.Subtask("short", 30, {"commands": (1, 20)}), cardsim.Subtask("all", 70)]
    french = {"deck": war.Deck(13, 4), "rules": war.Rules(face_down=2), "max_deals": 40}
    small = {"rules": hearthstone.Rules(row_size=3, hero_health=9), "commands": (1, 80)}
    return [
        cardsim.problem("war").variant("french", subtasks=few, **french),
        cardsim.problem("war").variant("sorted", deck=war.Deck(4, 2), rules=war.SORTED),
        cardsim.problem("hearthstone").variant("small", subtasks=short, attack=(1, 5), **small),
        Counted(name="counted", max_deals=30, max_rounds=300, endless=False, subtasks=few),
        Heroes(name="heroes", commands=(0, 200)),
    ]


def suite(problem, seed, cases):
    made = problem.suite(seed, cases=cases)
    return [(case.name, case.input, case.answer, case.subtask, case.purpose) for case in made]


def stress_inputs(problem):
    seen = []
    problem.stress(
        lambda text: seen.append(text) or problem.solve(text), seed=7, cases=33, time_limit=600
    )
    return seen


def written(*words):
    with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stdout(io.StringIO()):
        assert main(["gen", *words, "--out", folder]) == 0
        generator = json.loads(Path(folder, "manifest.json").read_bytes())["generator"]
        return generator, [(p.name, p.read_text()) for p in sorted(Path(folder).glob("[0-9]*"))]


def seeded():
    """Calls by name, each of which must return what it did in the release."""
    calls = {}
    for problem in [*cardsim.problems(), *own_problems()]:
        for seed, cases in [(0, 20), (2**64 - 1, 5), (12345, 33)]:
            calls[f"suite {problem.name} {seed} {cases}"] = partial(suite, problem, seed, cases)
        calls[f"stress {problem.name}"] = partial(stress_inputs, problem)
    calls["suite drunkard 3 150"] = partial(suite, cardsim.problem("drunkard"), 3, 150)
    for words in ["war --cases 6", "hearthstone --seed 4 --cases 8", "cf546c --generator 1"]:
        calls[f"gen {words}"] = partial(written, *words.split())
    wishes = {
        "long": {"rounds": (700, None)},
        "draw": {"verdict": war.Verdict.DRAW, "rounds": (5, None)},
        "late cycle": {"cycle_start": (40, 60)},
        "deep tie": {"tie_depth": 4, "deck": war.Deck(13, 4), "rules": war.HS08WAR},
        "small deck": {"verdict": war.Verdict.ENDLESS, "deck": war.Deck(3, 4)},
        "upset": {"rounds": (99, None), "deck": war.Deck(10, 1), "rules": war.DRUNKARD},
        "large deck": {"verdict": war.Verdict.B_WINS, "deck": war.Deck(20, 4)},
    }
    for name, wish in wishes.items():
        for seed, count in [(0, 1), (9, 40)]:
            calls[f"find {name} {seed}"] = partial(war.find, count, seed=seed, **wish)
    for seed, deck in enumerate([war.Deck(), war.Deck(13, 4), war.Deck(7, 1), war.Deck(13, 8)]):
        calls[f"simulate {deck.size}"] = partial(simulated, seed, deck)
    orders = {
        "plain": {},
        "won": {"winner": hearthstone.Player.SECOND, "exact": True},
        "aimed": {"aimed": True, "rules": hearthstone.SHIELDED},
        "narrow": {"subtask": "no-deaths", "attack": (1, 9), "mix": (1, 5, 1)},
    }
    for name, order in orders.items():
        calls[f"generate {name}"] = partial(generated, order)
    return calls


def simulated(seed, deck):
    summary = war.simulate(3000, seed=seed, deck=deck, start=10**9, threads=1)
    return summary.lengths, summary.periods, summary.longest.hands, summary.longest.index


def generated(order):
    return [str(hearthstone.generate(n, seed=n, **order)) for n in (12, 100, 1000, 5000)]


def digest(value):
    return hashlib.sha256(repr(value).encode()).hexdigest()[:16]


def repeatable_values():
    """Values by name that come out equal whenever they are made."""
    problem = cardsim.problem("hearthstone")
    cases = cardsim.Suite(problem).add("1\nend\n", sample=True).add("1\nsummon 1 2 3\n")
    game, played = war.Game(*ENDLESS, rounds=5), hearthstone.Game()
    events = list(played.steps(COMMANDS))
    summary = war.simulate(50, seed=1, threads=1)
    run_outs = war.RunOut.LOSES, war.RunOut.DRAW
    statement = cardsim.Statement("Play.", "Deals.", "Verdicts.")
    return {
        "war values": [game, game.copy().step(), war.play(*ENDLESS), war.Deck(3, 2), war.DRUNKARD],
        "war enums": [*war.Verdict, *war.Ending, *war.Player, *run_outs, *war.Dealing],
        "summary": [summary, summary.longest],
        "game subclass": OwnGame(*ENDLESS, war.CF546C, rounds=2),
        "hearthstone values": [played, played.position, events, hearthstone.Script(COMMANDS)],
        "problems": [cardsim.problem("war"), problem, *own_problems()],
        "problem with materials": problem.variant("mine", statement=statement, solution="a.py"),
        "statement": statement,
        "subtask": cardsim.Subtask("few", 30, {"max_deals": 3}, "At most 3 deals."),
        "case": cases[0],
        "suite": cases,
        "generated suite": cardsim.problem("drunkard").suite(2, cases=3),
        "coverage": cardsim.Coverage("war", ("01",), {"a tie": ("01",), "a draw": ()}),
        "statuses": list(cardsim.Status),
    }


def replays():
    return {
        "war replay": war.Game(*ENDLESS).replay(),
        "sliced replay": war.Game([1, 30, 7], [20, 3], war.CF546C).replay()[1:3],
        "hearthstone replay": hearthstone.Game(hearthstone.SHIELDED).replay(COMMANDS),
    }


def results():
    """Results by name, which hold times and so are never made twice alike."""
    deals, game = cardsim.problem("war"), cardsim.problem("hearthstone")
    return {
        "judgement": game.judge(game.solve, int, data=game.suite(cases=5)),
        "passed report": game.stress(game.solve, seed=1, cases=2),
        "war report": deals.stress(lambda text: "A wins\n", seed=1, check=False),
        "hearthstone report": game.stress(lambda text: "0\n30\n0\n30\n0\n", seed=1, check=False),
    }


def errors():
    return {
        "input error": cardsim.FormatError("expected a card", 3, 4, "X", "deals.txt"),
        "other errors": [cardsim.UndecidedError("too long"), cardsim.NotFoundError("none")],
    }


def record():
    timed = results()
    values = {**repeatable_values(), **replays(), **timed, **errors()}
    values["stress failure"] = cardsim.StressFailure(timed["war report"])
    recorded = {
        "seeds.json": {name: digest(call()) for name, call in seeded().items()},
        "pickles.json": {k: base64.b64encode(pickle.dumps(v)).decode() for k, v in values.items()},
        "results.json": {name: result.to_dict() for name, result in timed.items()},
    }
    for file, entries in recorded.items():
        earlier = json.loads((HERE / file).read_bytes()) if (HERE / file).exists() else {}
        (HERE / file).write_text(json.dumps(entries | earlier, indent=1) + "\n")


if __name__ == "__main__":
    # Imported by its name, so that the pickles of its subclasses do not point at __main__.
    import released

    released.record()
