"""Pin the cardsim that is installed. An entry never changes.

``python record.py`` pins what seeds give, as is due after raising the version.
``python record.py COMMIT`` also pins what that release stores.
"""

import base64
import json
import pickle
import sys
from pathlib import Path

import cardsim
import released
import seeds


def digests(calls):
    return {name: seeds.digest(call()) for name, call in calls.items()}


def add(name, entries):
    file = Path(__file__).parent / name
    file.parent.mkdir(exist_ok=True)
    earlier = json.loads(file.read_bytes()) if file.exists() else {}
    file.write_text(json.dumps(earlier | entries | earlier, indent=1) + "\n")


def record_stored(commit):
    timed = released.results()
    suites = released.generated_suites()
    games = released.saved_games()
    values = released.repeatable_values() | released.replays() | released.errors() | timed | suites
    values["stress failure"] = cardsim.StressFailure(timed["war report"])
    values |= {"mismatch": released.mismatch(), "random": released.used_random()}
    pickles = {name: base64.b64encode(pickle.dumps(each)).decode() for name, each in values.items()}
    add(f"{commit}/pickles.json", pickles)
    add(f"{commit}/results.json", {name: result.to_dict() for name, result in timed.items()})
    add(f"{commit}/games.json", {name: game.to_dict() for name, game in games.items()})
    add(f"{commit}/suites.json", {name: released.rows(suite) for name, suite in suites.items()})


if __name__ == "__main__":
    add("seeds.json", digests(seeds.promised()))
    add("versions.json", {cardsim.__version__: digests(seeds.versioned())})
    for commit in sys.argv[1:]:
        record_stored(commit)
