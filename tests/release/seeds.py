"""Seeded calls: those whose output never changes, and those that one version keeps."""

import contextlib
import hashlib
import io
import tempfile
from functools import partial
from pathlib import Path

import cardsim
from cardsim import hearthstone, war
from cardsim._cli import main
from released import WAITING, custom_problems, newer_problems, own_problems, rows


def suite(problem, seed, cases):
    return rows(problem.suite(seed, cases=cases))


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
        return [(path.name, path.read_bytes()) for path in sorted(Path(folder).iterdir())]


def promised():
    """Calls by name, each of which returns the same in every release."""
    return bulk_play() | draws() | random_play()


def versioned():
    """Calls by name, each of which returns the same until cardsim's version is raised."""
    return suites() | searches()


def suites():
    sum_problem, dealt = custom_problems()
    calls = {}
    for problem in [*cardsim.problems(), own_problems()[2], newer_problems()[0], dealt]:
        calls[f"suite {problem.name}"] = partial(suite, problem, 2**64 - 1, 5)
        calls[f"stress {problem.name}"] = partial(stress_inputs, problem)
    calls["suite sum"] = partial(suite, sum_problem, 1, 3)
    calls["stress one subtask"] = partial(stress_inputs, dealt, 100, subtask="few")
    calls["gen hearthstone"] = partial(written, "hearthstone", "--seed=4")
    calls["gen cf546c"] = partial(written, "cf546c", "--seed=4")
    for name in ("cf546c", "csp201609-3"):
        calls[f"aimed {name}"] = partial(aimed, cardsim.problem(name))
    return calls


def searches():
    wishes = {
        "long": {"rounds": (700, None)},
        "draw": {"verdict": war.Verdict.DRAW, "rounds": (5, None)},
        "late cycle": {"cycle_start": (40, 60)},
        "deep tie": {"tie_depth": 4, "deck": war.Deck(13, 4), "rules": war.HS08WAR},
        "upset": {"rounds": (99, None), "deck": war.Deck(10, 1), "rules": war.DRUNKARD},
    }
    orders = {
        "plain": {},
        "won": {"winner": hearthstone.Player.SECOND, "exact": True},
        "narrow": {"subtask": "no-deaths", "attack": (1, 9), "mix": (1, 5, 1)},
        "waiting": {"rules": WAITING, "aimed": True},
    }
    calls = {f"find {name}": partial(war.find, 9, seed=9, **wish) for name, wish in wishes.items()}
    for name, order in orders.items():
        calls[f"generate {name}"] = partial(generated, order)
    return calls


def bulk_play():
    decks = [war.Deck(2 + i, 1 + i % 4) for i in range(20)]
    calls = {"deals": lambda: [war.deal(i, seed=i % 3, deck=deck) for i, deck in enumerate(decks)]}
    for seed, deck in enumerate([war.Deck(), war.Deck(13, 4), war.Deck(7, 1), war.Deck(13, 8)]):
        calls[f"simulate {deck.size}"] = partial(simulated, seed, deck)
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
    for run_out in (war.RunOut.LOSES, war.RunOut.LAST_CARD):
        rules = war.Rules(face_down=3, pick_up=war.PickUp.WON_PILE, run_out=run_out)
        calls[f"won pile {run_out.name}"] = partial(shuffling, war.Deck(13, 4), rules)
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
