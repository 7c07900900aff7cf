"""Pin the release that is installed: ``python record.py COMMIT``. An entry never changes."""

import base64
import json
import pickle
import sys
from pathlib import Path

import cardsim
import released
import seeds


def record(commit):
    timed = released.results()
    values = {**released.repeatable_values(), **released.replays(), **timed, **released.errors()}
    values["stress failure"] = cardsim.StressFailure(timed["war report"])
    values |= {"mismatch": released.mismatch(), "random": released.used_random()}
    recorded = {
        "seeds.json": {name: seeds.digest(call()) for name, call in seeds.seeded().items()},
        f"{commit}/pickles.json": {
            name: base64.b64encode(pickle.dumps(value)).decode() for name, value in values.items()
        },
        f"{commit}/results.json": {name: result.to_dict() for name, result in timed.items()},
        f"{commit}/games.json": {
            name: game.to_dict() for name, game in released.saved_games().items()
        },
    }
    for name, entries in recorded.items():
        file = Path(__file__).parent / name
        file.parent.mkdir(exist_ok=True)
        earlier = json.loads(file.read_bytes()) if file.exists() else {}
        file.write_text(json.dumps(earlier | entries | earlier, indent=1) + "\n")


if __name__ == "__main__":
    record(*sys.argv[1:])
