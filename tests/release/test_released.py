"""Seeds give the bytes that they gave in the release, and its pickles open whole."""

import base64
import io
import json
import pickle
from pathlib import Path

import pytest

import cardsim
import released
import seeds

HERE = Path(__file__).parent


def recorded(file):
    """The entries of every release, by its commit and their names."""
    return {
        (path.parent.name, name): entry
        for path in sorted(HERE.glob(f"*/{file}"))
        for name, entry in json.loads(path.read_bytes()).items()
    }


SEEDS, SEEDED = json.loads((HERE / "seeds.json").read_bytes()), seeds.seeded()
PICKLES, RESULTS, GAMES = map(recorded, ("pickles.json", "results.json", "games.json"))
each_release = pytest.mark.parametrize("release", sorted({release for release, _ in PICKLES}))


def opened(release, name):
    return pickle.loads(base64.b64decode(PICKLES[release, name]))


def pairs(release, values):
    """Each of the values that a release has pickled, after what its pickle opens as."""
    found = [(opened(release, n), value) for n, value in values.items() if (release, n) in PICKLES]
    assert found
    return found


def has_all_of(now, then):
    """Whether JSON values are equal, but for keys that were added since."""
    if isinstance(then, dict):
        return all(has_all_of(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(has_all_of, now, then))
    return now == then


@pytest.mark.slow
@pytest.mark.parametrize("name", SEEDED)
def test_a_seed_gives_what_it_gave(name):
    assert seeds.digest(SEEDED[name]()) == SEEDS[name]


def test_no_pin_is_lost():
    assert SEEDED.keys() == SEEDS.keys()


@each_release
def test_values_open_equal(release):
    for then, now in pairs(release, released.repeatable_values()):
        assert (then, type(then)) == (now, type(now))


@pytest.mark.parametrize(("release", "name"), GAMES)
def test_saved_games_open_equal(release, name):
    game = released.saved_games()[name]
    assert type(game).from_dict(GAMES[release, name]) == game


@each_release
def test_an_opened_suite_still_works(release, tmp_path):
    suite = opened(release, "suite").add("2\nend\nend\n")
    suite.write(tmp_path / "data")
    assert suite.problem.judge(suite.problem.solve, data=tmp_path / "data").passed


@each_release
def test_replays_open_and_play(release):
    for then, now in pairs(release, released.replays()):
        assert (str(then), then.to_html()) == (str(now), now.to_html())


@pytest.mark.parametrize(("release", "name"), RESULTS)
def test_results_open_whole(release, name):
    then = opened(release, name)
    for result in (then, pickle.loads(pickle.dumps(then))):
        assert has_all_of(result.to_dict(), RESULTS[release, name])
        assert str(result)
        assert "<div" in result._repr_html_()


@each_release
def test_errors_open_whole(release):
    for then, now in pairs(release, released.errors()):
        assert (repr(then), str(then)) == (repr(now), str(now))
    failure = opened(release, "stress failure")
    assert isinstance(failure, cardsim.StressFailure)
    assert has_all_of(failure.report.to_dict(), RESULTS[release, "war report"])


def test_a_mismatch_opens_whole():
    then, now = opened("4223ff5", "mismatch"), released.mismatch()
    for name in ("input", "step", "expected", "actual", "replay"):
        assert str(getattr(then, name)) == str(getattr(now, name))


def test_the_class_that_pickled_figures_name_is_there():
    # A whole figure opens only with the Matplotlib that pickled it.
    histogram = pickle.loads(b"ccardsim.war._plot\nHistogram\n.")
    assert [*histogram.__annotations__] == ["lengths", "games", "deck", "rules", "label", "color"]


def test_a_random_goes_on_where_it_was():
    then, now = opened("4223ff5", "random"), released.used_random()
    assert [then.randint(1, 10**9) for _ in range(3)] == [now.randint(1, 10**9) for _ in range(3)]


@pytest.mark.parametrize(("release", "name"), [key for key in PICKLES if key[1] != "random"])
def test_a_new_pickle_names_only_public_classes(release, name):
    modules = set()

    class Noting(pickle.Unpickler):
        def find_class(self, module, name):
            modules.add(module)
            return super().find_class(module, name)

    Noting(io.BytesIO(pickle.dumps(opened(release, name)))).load()
    wanted = set() if "error" in name else {"cardsim._stored"}
    assert {name for name in modules if name.startswith("cardsim.")} == wanted
