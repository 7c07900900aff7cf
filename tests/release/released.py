"""Problems and values of every kind that a release lets users keep. Pickles name this module."""

from dataclasses import replace

import cardsim
from cardsim import hearthstone, war

ENDLESS = ("AJJ7Q8QQK8KKT8TT", "A7AAQJJ7K997T998")
COMMANDS = [hearthstone.Summon(1, 2, 3), hearthstone.Attack(1, 0), hearthstone.EndTurn()]
WAITING = hearthstone.Rules(row_size=9, attacks_per_turn=2, summoning_sickness=True)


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


class Sum(cardsim.CustomProblem):
    most: int = 200
    highest: int = 100

    def read(self, scanner):
        count = scanner.integer("n", 1, self.most)
        scanner.end_line()
        numbers = [scanner.integer("a number", 1, self.highest) for _ in range(count)]
        scanner.end_line()
        return numbers

    def write(self, value):
        return f"{len(value)}\n{' '.join(map(str, value))}\n"

    def answer(self, value):
        return f"{sum(value)}\n"

    def generate(self, random, size):
        count = random.randint(1, max(1, round(size * self.most)))
        return [random.randint(1, self.highest) for _ in range(count)]


class Dealt(Sum):
    """It has every optional method, and uses every kind of draw."""

    def generate(self, random, size):
        count = random.randrange(1, max(1, round(size * self.most)) + 1)
        cards = random.sample(range(1, 101), 9) + random.choices([1, 2, 97], [3, 1, 1], k=count)
        cards += [random.choice([5, 50]), random.randint(1, 9), int(random.uniform(1, 99))]
        random.shuffle(cards)
        return sorted(cards[:count]) if random.random() < 0.2 else cards[:count]

    def answer(self, value):
        return f"{'odd' if sum(value) % 2 else 'even'} {value[0] - value[-1]}\n{max(value)}\n"

    def situations(self, value):
        return {"a multiple of 13": sum(value) % 13 == 0, "equal ends": value[0] == value[-1]}

    def steps(self, value):
        return (f"{number} is dealt" for number in value)

    def check(self, value, output, answer):
        return output.lower().split() == answer.split()


def unnested(*problems):
    """The problems as they were by default up to 0.1.0, which their pickles must stay."""
    return [replace(each, nested_subtasks=False) for each in problems]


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


def newer_problems():
    graded = [
        cardsim.Subtask("one", 20, {"max_deals": 1, "endless": False}),
        cardsim.Subtask("short", 20, {"max_rounds": 40, "endless": False}),
        cardsim.Subtask("finite", 30, {"endless": False}),
        cardsim.Subtask("all", 30),
    ]
    shortened = war.Rules(face_down=2, run_out=war.RunOut.SHORTENS)
    as_played = war.Rules(pick_up=war.PickUp.AS_PLAYED)
    return [
        war.Problem(name="graded", deck=war.Deck(4, 3), max_deals=100, subtasks=graded),
        war.Problem(name="sampled", deck=war.Deck(5, 4), rules=war.HS08WAR, max_deals=200),
        war.Problem(name="shortened", deck=war.Deck(3, 4), rules=shortened, max_deals=50),
        war.Problem(name="as played", deck=war.Deck(4, 2), rules=as_played, max_deals=9),
        war.Problem(name="uneven", deck=war.Deck(4, 2), dealing=war.Dealing.ANY_SPLIT),
        cardsim.problem("hearthstone").variant("waiting", rules=WAITING, commands=(0, 100)),
    ]


def custom_problems():
    few = [cardsim.Subtask("few", 40, {"most": 5}), cardsim.Subtask("all", 60)]
    return [Sum(name="sum"), Dealt(name="dealt", subtasks=few, samples=["1\n7\n"])]


def repeatable_values():
    """Values by name that come out equal whenever they are made."""
    [problem] = unnested(cardsim.problem("hearthstone"))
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
        "problems": unnested(cardsim.problem("war"), problem, *own_problems()),
        "problem with materials": problem.variant("mine", statement=statement, solution="a.py"),
        "statement": statement,
        "subtask": cardsim.Subtask("few", 30, {"max_deals": 3}, "At most 3 deals."),
        "case": cases[0],
        "suite": cases,
        "coverage": cardsim.Coverage("war", ("01",), {"a tie": ("01",), "a draw": ()}),
        "statuses": list(cardsim.Status),
        **newer_values(),
        **scoring_values(),
    }


def newer_values():
    shuffling = war.Rules(pick_up=war.PickUp.RANDOM, run_out=war.RunOut.SHORTENS)
    waiting = hearthstone.Game(WAITING)
    list(waiting.steps([COMMANDS[0], COMMANDS[2], COMMANDS[2], COMMANDS[1], COMMANDS[0]]))
    statement = cardsim.Statement("玩 $n$ 局。", "牌。", "结果。", language="zh", markdown=True)
    fields = {"files": ("a.in", "a.out"), "solutions": {"slow.py": "TLE"}, "nested_subtasks": False}
    return {
        "house rules": [*list(war.PickUp)[:6], *list(war.RunOut)[:3], shuffling],
        "shuffling game": war.Game(*ENDLESS, shuffling, rounds=9, seed=3, index=4),
        "waiting game": [waiting, waiting.position, WAITING],
        "play-outs": waiting.play_outs(9, [(1, 1)]),
        "newer problems": unnested(cardsim.problem("codingame-war-52"), *newer_problems()),
        "problem with every field": cardsim.problem("war").variant(
            "a", statement=statement, **fields
        ),
        "worded subtask": cardsim.Subtask("few", 30, {"max_deals": 3}),
        "custom problems": unnested(*custom_problems()),
        "coverage with notes": cardsim.Coverage("war", ("01",), {"a tie": ()}, ("a note",)),
        "suspect": cardsim.Suspect("a.py", False, True, (100, 40)),
    }


class Nesting(Sum):
    """Up to 0.1.0, such a field in a class's body did nothing."""

    nested_subtasks = True


def scoring_values():
    few = [cardsim.Subtask("few", 40, {"most": 5}), cardsim.Subtask("all", 60)]
    fields = {"nested_subtasks": True, "extra_cases": ["1\n3\n"], "checker": "check.cpp"}
    statement = cardsim.Statement("Add.", "Numbers.", "A sum.", explanations=["One number."])
    return {
        "nested problem": Sum(name="nested", subtasks=few, **fields),
        "field in a body": Nesting(name="nesting", subtasks=few, nested_subtasks=False),
        "stopped summary": war.simulate(50, seed=1, threads=1, max_rounds=40),
        "explained statement": statement,
        "coverage with gaps": cardsim.Coverage("sum", ("01",), {}, (), ("a gap",)),
    }


def generated_suites():
    """Suites by name, whose cases differ from one release to the next."""
    drunkard, dealt = unnested(cardsim.problem("drunkard"), custom_problems()[1])
    return {"generated suite": drunkard.suite(2, cases=3), "custom suite": dealt.suite(2, cases=3)}


def rows(suite):
    return [[case.name, case.input, case.answer, case.subtask, case.purpose] for case in suite]


def saved_games():
    """Games that users keep as dicts."""
    values = repeatable_values()
    names = ("war values", "hearthstone values", "waiting game")
    return {name: values[name][0] for name in names} | {"shuffling": values["shuffling game"]}


def used_random():
    random = cardsim.Random(5)
    random.randint(1, 9)
    return random


def replays():
    return {
        "war replay": war.Game(*ENDLESS).replay(),
        "sliced replay": war.Game([1, 30, 7], [20, 3], war.CF546C).replay()[1:3],
        "hearthstone replay": hearthstone.Game(hearthstone.SHIELDED).replay(COMMANDS),
        "shuffling replay": newer_values()["shuffling game"].replay(),
        "custom replay": custom_problems()[1].replay("2\n3 4\n"),
    }


def results():
    """Results by name, which hold times and so are never made twice alike."""
    deals, game = cardsim.problem("war"), cardsim.problem("hearthstone")
    own = custom_problems()[1]
    return {
        "shrunk judgement": own.judge(own.solve, str.upper, data=own.suite(cases=3), shrink=True),
        "hardening": cardsim.Suite(own).add("1\n2\n").harden(lambda text: "even 0 2", cases=5),
        "judgement": game.judge(game.solve, int, data=game.suite(0, cases=5)),
        "passed report": game.stress(game.solve, seed=1, cases=2),
        "war report": deals.stress(lambda text: "A wins\n", seed=1, check=False),
        "hearthstone report": game.stress(lambda text: "0\n30\n0\n30\n0\n", seed=1, check=False),
    }


def errors():
    return {
        "input error": cardsim.FormatError("expected a card", 3, 4, "X", "deals.txt"),
        "problem error": cardsim.ProblemError("Sum.read raised", "read", "1\n"),
        "other errors": [cardsim.UndecidedError("too long"), cardsim.NotFoundError("none")],
    }


def mismatch():
    try:
        cardsim.problem("cf546c").check_engine(lambda a, b: [(a, b)])
    except cardsim.EngineMismatch as error:
        return error
