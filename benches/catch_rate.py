"""The share of the wrong solutions in tests/ that suites catch, beside uniform random data.

python benches/catch_rate.py [SEEDS] [PROBLEM...]
"""

from __future__ import annotations

import random
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import cardsim
from cardsim import hearthstone, war

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

import wrong


def random_commands(problem: hearthstone.Problem, length: int, draw: random.Random) -> str:
    """Uniform legal play, until the length is reached or a hero dies."""
    game, commands = hearthstone.Game(problem.rules), list[hearthstone.Command]()
    while len(commands) < length and not game.winner:
        stats = draw.randint(*problem.attack), draw.randint(*problem.health)
        kinds: list[list[hearthstone.Command]] = [
            [hearthstone.Summon(position, *stats) for position in game.legal_summons()],
            [hearthstone.Attack(*pair) for pair in game.legal_attacks()],
            [hearthstone.EndTurn()],
        ]
        commands.append(draw.choice(draw.choice([kind for kind in kinds if kind])))
        game.step(commands[-1])
    return problem.write(commands)


def random_deal(problem: war.Problem, draw: random.Random) -> war.Deal:
    while True:
        a, b = war.deal(draw.getrandbits(63), deck=problem.deck)
        split = (
            draw.randrange(1, len(a + b)) if problem.dealing is war.Dealing.ANY_SPLIT else len(a)
        )
        hands = (a + b)[:split], (a + b)[split:]
        if problem.endless or not war.play(*hands, problem.rules).cycle:
            return hands


def random_like(problem: cardsim.Problem, text: str, draw: random.Random) -> str:
    """A uniform random input that is asked to be as large as `text`."""
    if isinstance(problem, hearthstone.Problem):
        return random_commands(problem, len(problem.parse(text)), draw)
    assert isinstance(problem, war.Problem)
    return problem.write([random_deal(problem, draw) for _ in problem.parse(text)])


def lines(output: str) -> list[str]:
    return [line.rstrip() for line in output.rstrip().split("\n")]


def passes(solution: Callable[[str], str], cases: list[tuple[str, str]]) -> bool:
    try:
        return all(lines(solution(text)) == lines(answer) for text, answer in cases)
    except Exception:
        return False


def uncaught(
    problem: cardsim.Problem, inputs: Iterable[str], mistakes: Mapping[str, Callable[[str], str]]
) -> list[str]:
    """The names of the wrong solutions that pass these inputs."""
    cases = [(text, problem.solve(text)) for text in sorted(inputs, key=len)]
    return [name for name, solution in mistakes.items() if passes(solution, cases)]


def print_shares(name: str, mistakes: int, missed: Mapping[str, list[list[str]]]) -> None:
    """Print what each way to make data catches. `missed` has its survivors for each seed."""
    for way, seeds in missed.items():
        shares = [1 - len(each) / mistakes for each in seeds]
        figures = f"mean {sum(shares) / len(shares):6.1%}, worst seed {min(shares):6.1%}"
        names = Counter(mistake for each in seeds for mistake in each)
        listed = "" if way == "plain" else f"; missed {dict(names) or 'none'}"
        print(f"{name:14}{way:9}{figures} of {mistakes}{listed}", flush=True)


def survivors(name: str, seed: int) -> tuple[list[str], list[str]]:
    """The mistakes that pass the suite of a seed, and those that pass random data of its sizes."""
    problem = cardsim.problem(name)
    draw = random.Random(seed)
    aimed = [case.input for case in problem.suite(seed)]
    uniform = [random_like(problem, text, draw) for text in aimed]
    mistakes = wrong.WRONG[name]
    return uncaught(problem, aimed, mistakes), uncaught(problem, uniform, mistakes)


def main() -> None:
    seeds = int(sys.argv[1]) if sys.argv[1:] else 100
    print(f"{'problem':22}{'mistakes':>9}{'suite':>9}{'random':>9}  survivors of the suite")
    with ProcessPoolExecutor() as pool:
        for name in sys.argv[2:] or wrong.WRONG:
            mistakes = len(wrong.WRONG[name])
            results = zip(*pool.map(survivors, [name] * seeds, range(seeds)), strict=True)
            aimed, uniform = (Counter(each for one in kind for each in one) for kind in results)
            shares = "".join(
                f"{1 - kind.total() / (mistakes * seeds):9.2%}" for kind in (aimed, uniform)
            )
            print(f"{name:22}{mistakes:9}{shares}  {dict(aimed) or 'none'}", flush=True)


if __name__ == "__main__":
    main()
