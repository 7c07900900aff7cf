"""Speed, as ratios to plain programs measured in the same run. `make bench` runs this.

It prints the table of docs/performance.md. Given words, it runs only the rows that have them all.
"""

from __future__ import annotations

import compileall
import itertools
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
from statistics import median
from typing import Any
from unittest import mock

import cardsim
from cardsim import hearthstone, war

HERE = Path(__file__).parent
sys.path.insert(0, str(HERE.parent / "tests"))

import models  # noqa: E402

CARDSIM = Path(sysconfig.get_path("scripts"), "cardsim")
REPEATS = 7
# Each side of a row of bulk play runs for about this long in each repeat.
SECONDS = 0.3
# By their names in the baseline.
RULES: dict[str, war.Rules] = {
    **{
        name: getattr(war, name)
        for name in ("CF546C", "DRUNKARD", "CODINGAME", "HS08WAR", "SORTED")
    },
    "random": war.Rules(pick_up=war.PickUp.RANDOM),
    "random, 3 face down": war.Rules(face_down=3, pick_up=war.PickUp.RANDOM),
    "won pile, 3 face down": war.Rules(face_down=3, pick_up=war.PickUp.WON_PILE),
}

Measure = Callable[[], float]
"""Does some work, and returns its items a second."""
Row = tuple[str, Measure, Measure]
"""The work, cardsim's measure and the baseline's."""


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


def timed(speed: Callable[[int], float]) -> Measure:
    """Measure work of any number of deals, with as many as its last speed makes `SECONDS`."""
    last = 0.0

    def measure() -> float:
        nonlocal last
        last = speed(int(SECONDS * (last or speed(2000))))
        return last

    return measure


def deque_loop(baseline: Path, deck: war.Deck, preset: str = "UVA1145") -> Measure:
    def speed(deals: int) -> float:
        command = map(str, (baseline, "simulate", deals, deck.ranks, deck.suits, preset))
        return deals / float(subprocess.check_output([*command]).split()[0])

    return timed(speed)


def bulk(
    call: Callable[..., object] = war.simulate, kernel: str = "", threads: int = 1, **options: Any
) -> Measure:
    def speed(games: int) -> float:
        with mock.patch.dict(os.environ, {"CARDSIM_KERNEL": kernel} if kernel else {}):
            return rate(games, partial(call, games, threads=threads, progress=False, **options))()

    return timed(speed)


def census(deck: war.Deck, ranges: int = 1, games: int | None = None) -> Measure:
    """Measure a whole census, or some ranges of `games` that are spread evenly over it."""
    starts = range(0, deck.deals, deck.deals // ranges)
    work = partial(war.census, deck, games=games, threads=1, progress=False)
    return rate(ranges * (games or deck.deals), lambda: [work(start=start) for start in starts])


def bulk_rows(baseline: Path) -> Iterator[Row]:
    piquet, french = war.Deck(8, 4), war.Deck(13, 4)
    for deck in (piquet, french, war.Deck(32, 1), war.Deck(64, 1), war.Deck(13, 8)):
        yield f"simulate, {deck.ranks}x{deck.suits}", bulk(deck=deck), deque_loop(baseline, deck)
    for name, deck in itertools.product(RULES, (piquet, french)):
        ours, plain = bulk(deck=deck, rules=RULES[name]), deque_loop(baseline, deck, name)
        yield f"simulate, {deck.ranks}x{deck.suits}, {name}", ours, plain
    usual = deque_loop(baseline, piquet)
    for kernel in (each for each in war.kernels()[1:] if each != "avx2"):
        yield f"simulate, 8x4, {kernel} kernel", bulk(kernel=kernel), usual
    narrower = ("UVA1145", "random", "won pile, 3 face down") if "avx512" in war.kernels() else ()
    for name, deck in itertools.product(narrower, (piquet, french)):
        ours = bulk(kernel="avx2", deck=deck, rules=RULES.get(name, war.UVA1145))
        yield f"simulate, {deck.ranks}x4, {name}, avx2", ours, deque_loop(baseline, deck, name)
    yield "simulate, 8x4, with ties to without", bulk(ties=True), bulk()
    yield "simulate_each, 8x4", bulk(war.simulate_each), usual
    yield (
        "simulate, 8x4, two threads to one",
        rate(2**23, partial(war.simulate, 2**23, threads=2, progress=False)),
        bulk(),
    )
    yield "census, 4x4", census(war.Deck(4, 4)), deque_loop(baseline, war.Deck(4, 4))
    twelve, thirteen = (census(war.Deck(ranks, 1), 20, 100_000) for ranks in (12, 13))
    yield "census, ranges of 13x1 to ranges of 12x1", thirteen, twelve


def command_rows(baseline: Path) -> Iterator[Row]:
    problem, deals, sample = (
        cardsim.problem("war"),
        baseline.with_name("deals"),
        baseline.with_name("sample"),
    )
    letters = (
        war.deals(10**6).tobytes().translate(bytes.maketrans(bytes(range(7, 15)), b"789TJQKA"))
    )
    deals.write_bytes(b"".join(letters[at : at + 16] + b"\n" for at in range(0, len(letters), 16)))
    sample.write_text(str(problem.samples[0]), encoding="ascii")
    ours = process(10**6, CARDSIM, "solve", "uva1145", deals)
    yield "cardsim solve, a million deals", ours, process(10**6, baseline, "solve", stdin=deals)
    ours = process(1, CARDSIM, "solve", "uva1145", sample)
    yield (
        "cardsim solve, the sample, to a bare interpreter",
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
        ours,
        rate(commands, lambda: list(map(models.solve_hearthstone, texts))),
    )
    ours = rate(10**6, lambda: [str(hearthstone.generate(1000, seed=seed)) for seed in range(1000)])
    yield (
        "Hearthstone, generating",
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
        rate(commands, partial(drive, hearthstone.Game, calls)),
        plain,
    )
    games = [(deal, war.play(*deal).rounds) for deal in map(war.deal, range(1000))]
    ours, plain = (
        rate(sum(n for _, n in games), partial(step_through, kind, games))
        for kind in (war.Game, models.WarModel)
    )
    yield "War, one step", ours, plain


def shown(speed: float) -> str:
    return f"{speed / 1e6:.3g} M" if speed >= 1e5 else f"{float(f'{speed:.2g}'):,.0f}"


def main() -> None:
    compileall.compile_dir(Path(cardsim.__file__).parent, quiet=1)  # As pip does for a wheel.
    with tempfile.TemporaryDirectory() as folder:
        baseline = Path(folder, "baseline")
        subprocess.run(["c++", "-O2", "-o", baseline, HERE / "baseline.cpp"], check=True)
        print("| Work | cardsim | Baseline | Ratio |\n|---|---|---|---|")
        rows = itertools.chain(bulk_rows(baseline), command_rows(baseline), python_rows())
        for name, ours, theirs in rows:
            if all(word in name for word in sys.argv[1:]):
                # Taking turns gives both sides of each ratio the same load.
                runs = [(ours(), theirs()) for _ in range(REPEATS)]
                fast, plain = map(median, zip(*runs, strict=True))
                ratio = median(a / b for a, b in runs)
                print(f"| {name} | {shown(fast)} | {shown(plain)} | {ratio:.3g} |", flush=True)


if __name__ == "__main__":
    main()
