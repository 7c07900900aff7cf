"""Seeds give the bytes that they gave in the release, and its pickles open whole."""

import base64
import io
import json
import pickle

import pytest

import cardsim
import released

SEEDS, PICKLES, RESULTS = (
    json.loads((released.HERE / f"{name}.json").read_bytes())
    for name in ("seeds", "pickles", "results")
)
SEEDED = released.seeded()


def opened(name):
    return pickle.loads(base64.b64decode(PICKLES[name]))


def has_all_of(now, then):
    """Whether JSON values are equal, but for keys that were added since."""
    if isinstance(then, dict):
        return all(has_all_of(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(has_all_of, now, then))
    return now == then


@pytest.mark.slow
@pytest.mark.parametrize("name", SEEDS)
def test_a_seed_gives_what_it_gave(name):
    assert released.digest(SEEDED[name]()) == SEEDS[name]


def test_values_open_equal():
    for name, value in released.repeatable_values().items():
        assert opened(name) == value, name
        assert type(opened(name)) is type(value), name


def test_an_opened_suite_still_works(tmp_path):
    suite = opened("suite").add("2\nend\nend\n")
    suite.write(tmp_path / "data")
    assert suite.problem.judge(suite.problem.solve, data=tmp_path / "data").passed


def test_replays_open_and_play():
    for name, replay in released.replays().items():
        assert str(opened(name)) == str(replay)
        assert opened(name).to_html() == replay.to_html()


@pytest.mark.parametrize("name", RESULTS)
def test_results_open_whole(name):
    for result in (opened(name), pickle.loads(pickle.dumps(opened(name)))):
        assert has_all_of(result.to_dict(), RESULTS[name])
        assert str(result)
        assert "<div" in result._repr_html_()


def test_errors_open_whole():
    assert str(opened("input error")) == "deals.txt, line 3, column 4: expected a card (in 'X')"
    assert list(map(repr, opened("other errors"))) == list(
        map(repr, released.errors()["other errors"])
    )
    failure = opened("stress failure")
    assert isinstance(failure, cardsim.StressFailure)
    assert has_all_of(failure.report.to_dict(), RESULTS["war report"])


@pytest.mark.parametrize("name", sorted(PICKLES.keys() - {"input error", "other errors"}))
def test_a_new_pickle_names_public_classes_and_a_version(name):
    modules = set()

    class Noting(pickle.Unpickler):
        def find_class(self, module, name):
            modules.add(module)
            return super().find_class(module, name)

    pickled = pickle.dumps(opened(name))
    Noting(io.BytesIO(pickled)).load()
    assert {name for name in modules if name.startswith("cardsim.")} == {"cardsim._stored"}
