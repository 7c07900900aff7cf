"""The seeded calls whose output a release promises to keep."""

import contextlib
import hashlib
import io
import json
import tempfile
from functools import partial
from pathlib import Path

import cardsim
from cardsim import hearthstone, war
from cardsim._cli import main
from released import WAITING, custom_problems, newer_problems, own_problems


def suite(problem, seed, cases, generator=None):
    made = problem.suite(seed, cases=cases, generator=generator)
    return [(case.name, case.input, case.answer, case.subtask, case.purpose) for case in made]


def stress_inputs(problem, cases=33, **options):
    seen = []

    def right(text):
        seen.append(text)
        return problem.solve(text)

    problem.stress(right, seed=7, cases=cases, time_limit=600, **options)
    return seen


def written(*words):
    with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stdout(io.StringIO()):
        assert main(["gen", *words, "--out", folder]) == 0
        generator = json.loads(Path(folder, "manifest.json").read_bytes())["generator"]
        return generator, [(p.name, p.read_text()) for p in sorted(Path(folder).glob("[0-9]*"))]


def seeded():
    """Calls by name, each of which must return what it did in the release."""
    return generator_1() | generator_2() | generator_3() | own_games() | draws() | random_play()


def generator_1():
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
    for problem in cardsim.problems():
        calls[f"suite {problem.name} 1 20"] = partial(suite, problem, 1, 20)
    decks = [war.Deck(2 + i, 1 + i % 4) for i in range(20)]
    calls["deals"] = lambda: [war.deal(i, seed=i % 3, deck=deck) for i, deck in enumerate(decks)]
    calls["find each verdict"] = lambda: [
        war.find(9, verdict=verdict, rounds=(60, None), seed=1) for verdict in war.Verdict
    ]
    winners = [None, *hearthstone.Player]
    calls["generate each winner"] = lambda: [
        str(hearthstone.generate(99, seed=i, winner=winners[i % 3], aimed=i > 5)) for i in range(12)
    ]
    return calls


def generator_2():
    calls = {}
    for problem in [*cardsim.problems(), *own_problems()[1:3], *newer_problems()]:
        calls[f"generator 2 suite {problem.name}"] = partial(suite, problem, 1, 20, 2)
        calls[f"generator 2 stress {problem.name}"] = partial(stress_inputs, problem, generator=2)
    for name in ("uva1145", "csp201609-3"):
        problem = cardsim.problem(name)
        calls[f"generator 2 suite {name} of 5"] = partial(suite, problem, 2**64 - 1, 5, 2)
    calls["gen hearthstone --generator 2"] = partial(written, "hearthstone", "--generator=2")
    won = {"rules": WAITING, "winner": hearthstone.Player.SECOND}
    calls["generate waiting"] = partial(generated, {"rules": WAITING, "aimed": True})
    calls["generate waiting, won"] = lambda: str(hearthstone.generate(200, **won))
    return calls


def generator_3():
    return {
        f"generator 3 suite {problem.name}": partial(suite, problem, 1, 5, 3)
        for problem in custom_problems()
    }


def own_games():
    calls = {}
    for problem in custom_problems():
        for seed, cases in [(1, 20), (2**64 - 1, 3), (5, 33)]:
            calls[f"suite {problem.name} {seed} {cases}"] = partial(suite, problem, seed, cases)
        calls[f"stress {problem.name}"] = partial(stress_inputs, problem, 100)
    calls["stress one subtask"] = partial(stress_inputs, custom_problems()[1], subtask="few")
    for name in ("cf546c", "csp201609-3"):
        for version in (1, 2):
            problem = cardsim.problem(name).variant(name, generator=version)
            calls[f"aimed {name} {version}"] = partial(aimed, problem)
    return calls


def aimed(problem):
    return [problem.write(problem.aimed(cardsim.Random(3), size)) for size in (0, 0.1, 0.5, 1)]


def draws():
    def shuffled(random):
        random.shuffle(cards := list(range(52)))
        return cards

    methods = {
        "random": lambda r: r.random(),
        "randint": lambda r: [r.randint(1, 6), r.randint(-(2**40), 2**40), r.randint(0, 10**50)],
        "randrange": lambda r: [r.randrange(7), r.randrange(3, 99, 5), r.randrange(9, -9, -2)],
        "uniform": lambda r: r.uniform(-1.5, 8),
        "choice": lambda r: r.choice("abcdefg"),
        "choices": lambda r: [r.choices(range(9), k=3), r.choices("abc", [0.5, 0, 2], k=3)],
        "shuffle": shuffled,
        "sample": lambda r: [r.sample(range(10**12), 3), r.sample("abcde", 5)],
    }

    def drawn(method):
        return [[method(r) for _ in range(50)] for r in map(cardsim.Random, (0, 7, 2**64 - 1))]

    return {f"Random.{name}": partial(drawn, method) for name, method in methods.items()}


def random_play():
    def shuffling(deck, rules):
        summary = war.simulate(2000, seed=3, deck=deck, rules=rules, start=10**9)
        each = war.simulate_each(300, seed=3, deck=deck, rules=rules)
        given = war.play_each(war.deals(99, seed=1, deck=deck), rules, seed=4, start=5)
        game = war.Game(*war.deal(deck=deck), rules, seed=8, index=2)
        columns = [{name: cells.tolist() for name, cells in t.items()} for t in (each, given)]
        return summary.lengths, summary.longest.index, columns, [game.hands for _ in game]

    def play_outs(rules):
        game, summons = hearthstone.Game(rules), [(1, 1), (3, 2), (0, 9)]
        totals = game.play_outs(500, summons, seed=2, start=9, max_commands=80)
        return tuple(totals), [str(game.play_out(index, summons, seed=2)) for index in range(5)]

    calls = {}
    for deck, face_down, run_out in [
        (war.Deck(8, 4), 0, war.RunOut.LOSES),
        (war.Deck(13, 4), 1, war.RunOut.DRAW),
        (war.Deck(13, 4), 3, war.RunOut.SHORTENS),
        (war.Deck(7, 1), 0, war.RunOut.LOSES),
        (war.Deck(9, 8), 2, war.RunOut.LOSES),
    ]:
        rules = war.Rules(face_down=face_down, pick_up=war.PickUp.RANDOM, run_out=run_out)
        calls[f"random pick-up {deck.size} {face_down}"] = partial(shuffling, deck, rules)
    for name, rules in {"official": hearthstone.OFFICIAL, "waiting": WAITING}.items():
        calls[f"play-outs {name}"] = partial(play_outs, rules)
    return calls


def simulated(seed, deck):
    summary = war.simulate(3000, seed=seed, deck=deck, start=10**9, threads=1)
    return summary.lengths, summary.periods, summary.longest.hands, summary.longest.index


def generated(order):
    return [str(hearthstone.generate(n, seed=n, **order)) for n in (12, 100, 1000, 5000)]


def digest(value):
    return hashlib.sha256(repr(value).encode()).hexdigest()[:16]
