"""Speed, as ratios to plain programs measured in the same run. `make bench` runs this."""

from __future__ import annotations

import os
import random
import subprocess
import sys
import sysconfig
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import cardsim
from cardsim import hearthstone, war

HERE = Path(__file__).parent
sys.path.insert(0, str(HERE.parent / "tests"))

import models  # noqa: E402

CARDSIM = Path(sysconfig.get_path("scripts"), "cardsim")
REPEATS = 7

Measure = Callable[[], float]
"""Does some work, and returns its items a second."""
Row = tuple[str, float, Measure, Measure]
"""The work, the target ratio, cardsim's measure and the baseline's."""


def rate(items: int, work: Callable[[], object]) -> Measure:
    def measure() -> float:
        began = time.perf_counter()
        work()
        return items / (time.perf_counter() - began)

    return measure


def process(items: int, *command: str | Path, stdin: Path | str = os.devnull) -> Measure:
    def run() -> None:
        with open(stdin, "rb") as source:
            subprocess.run(command, stdin=source, stdout=subprocess.DEVNULL, check=True)

    return rate(items, run)


def deque_loop(baseline: Path, deals: int, deck: war.Deck, preset: str) -> Measure:
    command = [str(each) for each in (baseline, "simulate", deals, deck.ranks, deck.suits, preset)]
    return lambda: deals / float(subprocess.check_output(command).split()[0])


def simulation(games: int, kernel: str = "", threads: int = 1, **options: Any) -> Measure:
    def run() -> None:
        os.environ["CARDSIM_KERNEL"] = kernel
        war.simulate(games, threads=threads, progress=False, **options)
        del os.environ["CARDSIM_KERNEL"]

    return rate(games, run)


def bulk_rows(baseline: Path) -> Iterator[Row]:
    piquet, french, small = war.Deck(8, 4), war.Deck(13, 4), war.Deck(4, 4)
    usual = deque_loop(baseline, 300_000, piquet, "UVA1145")
    for kernel, target in [("avx512", 15), ("avx2", 7), ("portable", 2)]:
        if kernel in war.kernels():
            yield f"simulate, {kernel}", target, simulation(300_000 * target, kernel), usual
    yield "simulate, two threads to one", 1.8, simulation(10**7, threads=2), simulation(5 * 10**6)
    for preset in ("UVA1145", "CF546C", "DRUNKARD", "CODINGAME", "HS08WAR", "SORTED"):
        for deck in (piquet, french) if preset != "UVA1145" else (french,):
            deals = 10_000 if preset in ("DRUNKARD", "CODINGAME") else 50_000
            ours = simulation(3 * deals, deck=deck, rules=getattr(war, preset))
            yield (
                f"simulate, {preset}, {deck.size} cards",
                3,
                ours,
                deque_loop(baseline, deals, deck, preset),
            )
    census = rate(small.deals, partial(war.census, small, threads=1, progress=False))
    yield "census, 4 ranks in 4 suits", 10, census, deque_loop(baseline, 10**6, small, "UVA1145")


def command_rows(baseline: Path) -> Iterator[Row]:
    problem, deals, sample = (
        cardsim.problem("war"),
        baseline.with_name("deals"),
        baseline.with_name("sample"),
    )
    deals.write_text(problem.write([war.deal(index) for index in range(10**6)]), encoding="ascii")
    sample.write_text(problem.samples[0], encoding="ascii")
    ours = process(10**6, CARDSIM, "solve", "uva1145", deals)
    yield "cardsim solve, a million deals", 10, ours, process(10**6, baseline, "solve", stdin=deals)
    ours = process(1, CARDSIM, "solve", "uva1145", sample)
    yield (
        "cardsim solve, the sample, to a bare interpreter",
        0.25,
        ours,
        process(1, sys.executable, "-c", ""),
    )


def plain_game(length: int, seed: int) -> str:
    """A long Hearthstone game, generated as a script would do it."""
    draw, game, lines = (
        random.Random(seed),
        models.HearthstoneModel(hearthstone.OFFICIAL),
        [str(length)],
    )
    while len(lines) <= length:
        kind, row = draw.random(), draw.randint(1, 7)
        try:
            if kind < 0.4:
                summon = (row + 1) // 2, draw.randint(0, 100), draw.randint(1, 100)
                game.summon(*summon)
                lines.append("summon {} {} {}".format(*summon))
            elif kind < 0.85:
                attack = (row + 1) // 2, draw.randint(1, 3)
                game.attack(*attack)
                lines.append("attack {} {}".format(*attack))
            else:
                game.end_turn()
                lines.append("end")
        except ValueError:
            continue
    return "\n".join(lines) + "\n"


def drive(new_game: Callable[[], Any], scripts: list[list[tuple[str, tuple[int, ...]]]]) -> None:
    for script in scripts:
        game = new_game()
        methods = {name: getattr(game, name) for name in ("summon", "attack", "end_turn")}
        for name, numbers in script:
            methods[name](*numbers)


def step_through(new_game: Callable[..., Any], games: list[tuple[war.Deal, int]]) -> None:
    for deal, rounds in games:
        step = new_game(*deal, war.UVA1145).step
        for _ in range(rounds):
            step()


def python_rows() -> Iterator[Row]:
    problem, scripts = (
        cardsim.problem("hearthstone"),
        [hearthstone.generate(1000, seed=s) for s in range(200)],
    )
    texts, commands = list(map(str, scripts)), 1000 * len(scripts)
    ours = rate(10 * commands, lambda: list(map(problem.solve, texts * 10)))
    yield (
        "Hearthstone, solving",
        30,
        ours,
        rate(commands, lambda: list(map(models.solve_hearthstone, texts))),
    )
    ours = rate(10**6, lambda: [str(hearthstone.generate(1000, seed=seed)) for seed in range(1000)])
    yield (
        "Hearthstone, generating",
        30,
        ours,
        rate(10**5, lambda: [plain_game(1000, s) for s in range(100)]),
    )

    names = {
        hearthstone.Summon: "summon",
        hearthstone.Attack: "attack",
        hearthstone.EndTurn: "end_turn",
    }
    calls = [
        [(names[type(each)], tuple(vars(each).values())) for each in script] for script in scripts
    ]
    plain = rate(
        commands, partial(drive, partial(models.HearthstoneModel, hearthstone.OFFICIAL), calls)
    )
    yield (
        "Hearthstone, one command",
        1,
        rate(commands, partial(drive, hearthstone.Game, calls)),
        plain,
    )
    games = [(deal, war.play(*deal).rounds) for deal in map(war.deal, range(1000))]
    ours, plain = (
        rate(sum(n for _, n in games), partial(step_through, kind, games))
        for kind in (war.Game, models.WarModel)
    )
    yield "War, one step", 1, ours, plain


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        baseline = Path(folder, "baseline")
        subprocess.run(["c++", "-O2", "-o", baseline, HERE / "baseline.cpp"], check=True)
        print(f"{'work':50}{'cardsim/s':>12}{'baseline/s':>12}{'ratio':>8}{'target':>8}")
        for rows in (bulk_rows(baseline), command_rows(baseline), python_rows()):
            for name, target, ours, theirs in rows:
                if all(word in name for word in sys.argv[1:]):
                    # Taking turns gives both sides the same weather; the best run has least noise.
                    fast, plain = map(
                        max, zip(*((ours(), theirs()) for _ in range(REPEATS)), strict=True)
                    )
                    print(
                        f"{name:50}{fast:12,.0f}{plain:12,.0f}{fast / plain:8.2f}{target:8}",
                        flush=True,
                    )


if __name__ == "__main__":
    main()
