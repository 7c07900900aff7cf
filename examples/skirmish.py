"""A variant of Hearthstone: five slots, 40 health, and other ranges, subtasks and limits.

cardsim gen examples/skirmish.py:problem --out data
"""

import cardsim
from cardsim import hearthstone

problem = cardsim.problem("hearthstone").variant(
    "skirmish",
    title="Skirmish",
    rules=hearthstone.Rules(row_size=5, hero_health=40),
    commands=(1, 500),
    attack=(1, 50),
    health=(1, 50),
    time_limit=2,
    subtasks=[
        cardsim.Subtask("short", 30, {"commands": (1, 20)}, "There are at most 20 commands."),
        cardsim.Subtask("all", 70),
    ],
)
