"""Hearthstone's snapshots and play-outs, as ratios to Python in the same run."""

from __future__ import annotations

import random
import time
from collections.abc import Callable

from cardsim import hearthstone

SUMMONS = [(3, 2), (1, 5)]
REPEATS = 7


def rate(work: Callable[[], int]) -> float:
    """The best of some runs, in items a second of CPU time. `work` returns its items."""
    rates = []
    for _ in range(REPEATS):
        began = time.process_time()
        items = work()
        rates.append(items / (time.process_time() - began))
    return max(rates)


def python_play_outs(start: hearthstone.Game, games: int) -> int:
    """The same random play as `Game.play_outs`, written as a user would."""
    draw, commands = random.Random(0), 0
    for _ in range(games):
        game = start.copy()
        while legal := game.legal_commands(SUMMONS):
            game.step(draw.choice(legal))
            commands += 1
    return commands


def main() -> None:
    start, times = hearthstone.Game(), range(50_000)
    full = hearthstone.Side(30, [(3, 4)] * 7)
    game = hearthstone.Game(position=hearthstone.Position(full, full))
    rows = {
        "play-outs, to a Python loop": (
            rate(lambda: start.play_outs(10_000, SUMMONS).commands),
            rate(lambda: python_play_outs(start, 100)),
        ),
        "position and its hash, to copy()": (
            rate(lambda: sum(hash(game.position) is not None for _ in times)),
            rate(lambda: sum(game.copy() is not None for _ in times)),
        ),
    }
    print("| Work | Millions a second | Baseline | Ratio |\n|---|---|---|---|")
    for name, (ours, plain) in rows.items():
        print(
            f"| Hearthstone, {name} | {ours / 1e6:.3g} | {plain / 1e6:.3g} | {ours / plain:.3g} |"
        )


if __name__ == "__main__":
    main()
