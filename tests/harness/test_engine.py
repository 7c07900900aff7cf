"""`Problem.check_engine`, on plain engines with and without a fault."""

import pickle
import random
from collections import deque
from functools import partial

import pytest

import cardsim
from cardsim import hearthstone, war
from cardsim.hearthstone import Attack, Side, Summon
from own_games import Sum
from support import mismatch

HEARTHSTONE, WAR = cardsim.problem("hearthstone"), cardsim.problem("war")


def war_engine(a, b, fault=None):
    """Yields the same two deques each time, as a harness would."""
    a, b = deque(a), deque(b)
    while a and b:
        pairs = []
        while not pairs or pairs[0][0] == pairs[0][1]:
            if not (a and b) and fault != "pops nothing":
                return
            pairs.insert(0, (a.popleft(), b.popleft()))
        winner = a if pairs[0][0] > pairs[0][1] else b
        if fault == "oldest tie first":
            pairs[1:] = pairs[:0:-1]
        for pair in pairs:
            winner.extend(sorted(pair, reverse=fault != "loser first"))
        yield a, b


def hearthstone_engine(commands, fault=None):
    heroes, rows, mover = [30, 30], [[], []], 0
    for command in commands:
        own, enemy = rows[mover], rows[1 - mover]
        if isinstance(command, Summon):
            place = len(own) if fault == "appends" else command.position - 1
            own.insert(place, [command.attack, command.health])
            del own[6 if fault == "six places" else 7 :]
        elif not isinstance(command, Attack):
            mover = 1 - mover
        elif not command.defender:
            heroes[1 - mover] -= own[command.attacker - 1][0]
        else:
            attacker, defender = own[command.attacker - 1], enemy[command.defender - 1]
            attacker[1] -= defender[0]
            defender[1] -= attacker[0]
            least = 0 if fault == "lives at 0" else 1
            rows = [[minion for minion in row if minion[1] >= least] for row in rows]
        yield zip(heroes, rows, strict=True)


def test_right_engines_pass_and_are_given_as_many_games_as_asked():
    for problem, engine in [(WAR, war_engine), (HEARTHSTONE, hearthstone_engine)]:
        given = []

        def watched(*game, engine=engine, given=given):
            given.append(game)
            return engine(*game)

        problem.check_engine(watched, games=150)
        assert len(given) == 150


@pytest.mark.parametrize("problem", cardsim.problems(), ids=lambda problem: problem.name)
def test_our_own_games_pass_as_engines(problem):
    def rounds(a, b):
        game = war.Game(a, b, problem.rules)
        return (game.hands for _ in game)

    def positions(commands):
        game = hearthstone.Game(problem.rules)
        return (game.position for _ in game.steps(commands))

    problem.check_engine(rounds if isinstance(problem, war.Problem) else positions, games=20)


@pytest.mark.parametrize(("fault", "step"), [("appends", 2), ("lives at 0", 4), ("six places", 7)])
def test_a_hearthstone_fault_shrinks_to_the_fewest_commands(fault, step):
    error = mismatch(HEARTHSTONE, partial(hearthstone_engine, fault=fault))
    script = HEARTHSTONE.parse(error.input)
    assert error.step == len(script) == len(error.replay) == step
    ours, (*_, theirs) = hearthstone.play(script), hearthstone_engine(script, fault)
    assert error.expected == (ours.first, ours.second) != error.actual
    assert error.actual == tuple(Side(*side) for side in theirs)
    for side in [*error.expected, *error.actual]:
        assert str(side) in str(error)


@pytest.mark.parametrize("fault", ["loser first", "oldest tie first"])
def test_a_war_fault_is_reported_at_its_first_round(fault):
    error = mismatch(WAR, partial(war_engine, fault=fault))
    [deal] = WAR.parse(error.input)
    assert error.step == 1
    assert error.expected == war.Game(*deal, rounds=1).hands != error.actual
    assert error.actual == tuple(map(tuple, next(war_engine(*deal, fault))))


def test_an_exception_is_shrunk_too_and_is_the_cause():
    error = mismatch(WAR, partial(war_engine, fault="pops nothing"))
    outcome = war.play(*WAR.parse(error.input)[0])
    assert (outcome.ending, outcome.rounds) == (war.Ending.RAN_OUT, error.step)
    assert isinstance(error.__cause__, IndexError)
    assert "it raised IndexError('pop from an empty deque')" in str(error)
    copy = pickle.loads(pickle.dumps(error))
    assert (str(copy), copy.step, str(copy.replay)) == (str(error), error.step, str(error.replay))


def test_an_engine_must_stop_when_the_game_does_and_no_sooner():
    def one_more(commands):
        yield from hearthstone_engine([*commands, hearthstone.EndTurn()])

    error = mismatch(HEARTHSTONE, one_more)
    assert (error.input, error.step, error.expected) == ("0\n", 1, None)
    error = mismatch(HEARTHSTONE, lambda commands: hearthstone_engine(commands[:3]))
    assert (error.step, error.actual) == (4, None)
    assert "it stopped" in str(error)


@pytest.mark.parametrize(
    ("engine", "message"),
    [
        (lambda a, b: None, "must yield its state after each step"),
        (lambda a, b: [[1, 2, 3]], "A state is A's hand and B's"),
        (lambda a, b: [None], "it yielded None"),
        (lambda text: [], "positional argument"),
    ],
)
def test_an_engine_of_the_wrong_shape_is_told_so(engine, message):
    assert message in str(mismatch(WAR, engine))


def test_a_game_of_ones_own_is_pointed_to_stress():
    with pytest.raises(TypeError, match="use stress"):
        Sum(name="sum").check_engine(war_engine)


def test_the_seed_chooses_the_games():
    def games(seed):
        given = []
        WAR.check_engine(lambda *deal: given.append(deal) or war_engine(*deal), seed=seed, games=9)
        return given

    assert games(1) == games(1) != games(2)
    with pytest.raises(ValueError, match="games"):
        WAR.check_engine(war_engine, games=0)
    with pytest.raises(TypeError, match="generator function"):
        WAR.check_engine("solution.cpp")


def test_an_engine_cannot_end_the_check():
    def engine(a, b):
        raise SystemExit(0)

    with pytest.raises(cardsim.EngineMismatch, match=r"it raised SystemExit\(0\)") as caught:
        cardsim.problem("cf546c").check_engine(engine)
    assert "does not repeat" not in str(caught.value)


def test_a_failure_that_does_not_repeat_is_called_so():
    games = []

    def engine(a, b):
        games.append(a)
        while a and b and len(games) != 7:
            cards = [a.pop(0), b.pop(0)]
            (a if cards[0] > cards[1] else b).extend(sorted(cards))
            yield a, b

    with pytest.raises(cardsim.EngineMismatch, match=r"Game 7 .* does not repeat"):
        cardsim.problem("cf546c").check_engine(engine)


STANDARD = WAR.variant("standard", deck=war.Deck(13, 4), rules=war.Rules(face_down=3))


def home_engine(a, b, order=list, fault=None):
    """Three cards face down, and the table picked up in any `order`."""
    while a and b:
        table = [a.pop(0), b.pop(0)]
        while table[-2] == table[-1]:
            if min(len(a), len(b)) < 4 and (fault != "pops nothing" or (a and b)):
                return
            table += [hand.pop(0) for _ in range(4) for hand in (a, b)]
        winner = a if table[-2] > table[-1] else b
        if fault == "loses a card of a double war" and len(table) > 10:
            table.pop(0)
        if fault == "gives a king's table to the other" and sorted(table) == [12, 13]:
            winner = b if winner is a else a
        winner[0 if fault == "puts them on top" else len(winner) : 0] = order(table)
        if fault == "shuffles a long hand" and len(winner) > 40:
            winner.reverse()
        yield a, b


def shuffled(table):
    return random.Random(str(table)).sample(table, len(table))


@pytest.mark.parametrize("order", [list, sorted, shuffled])
def test_any_order_takes_every_pick_up(order):
    engine = partial(home_engine, order=order)
    STANDARD.check_engine(engine, games=15, any_order=True)
    assert mismatch(STANDARD, engine).step == 1


@pytest.mark.parametrize(
    ("fault", "cards"),
    [
        ("pops nothing", 2),
        ("gives a king's table to the other", 2),
        ("puts them on top", 3),
        ("loses a card of a double war", 18),
        ("shuffles a long hand", 41),
    ],
)
def test_a_mismatch_has_as_few_cards_as_show_it(fault, cards):
    engine = partial(home_engine, order=shuffled, fault=fault)
    error = mismatch(STANDARD, engine, any_order=True)
    [(a, b)] = STANDARD.parse(error.input)
    assert (len(a + b), error.step) == (cards, 1)
    STANDARD.validate(error.valid_input)


def test_an_engine_that_counts_on_a_whole_deck_is_not_blamed_for_that():
    def engine(a, b):
        while len(a) < 32 > len(b):
            x, y = a.pop(0), b.pop(0)
            if x == y:
                raise IndexError("no ties yet")
            (a if x > y else b).extend([max(x, y), min(x, y)])
            yield a, b

    [(a, b)] = WAR.parse(mismatch(WAR, engine).input)
    assert a == b
    assert len(a) == 1


def test_any_order_still_wants_the_engine_to_stop():
    def one_more(a, b):
        yield from home_engine(a, b)
        yield from [(a, b)] * 2

    assert mismatch(STANDARD, one_more, any_order=True).expected is None
    with pytest.raises(ValueError, match="any_order is for War"):
        HEARTHSTONE.check_engine(hearthstone_engine, any_order=True)


def test_an_engine_that_needs_26_cards_each_is_shown_a_whole_deal():
    def engine(a, b, fault=None):
        return home_engine((a + [2] * 26)[:26], (b + [2] * 26)[:26], fault=fault)

    STANDARD.check_engine(engine, games=5, any_order=True)
    wrong = partial(engine, fault="loses a card of a double war")
    error = mismatch(STANDARD, wrong, any_order=True)
    assert error.input == error.valid_input
    assert sum(map(len, error.actual)) == 51
    error = mismatch(STANDARD, engine)
    assert error.input == error.valid_input


def test_a_mistake_that_needs_every_card_is_shown_in_one_flip():
    def engine(a, b):
        return ([hand[: len(hand) % 52] for hand in hands] for hands in home_engine(a, b))

    error = mismatch(STANDARD, engine, any_order=True)
    [deal] = STANDARD.parse(error.input)
    assert (sorted(map(len, deal)), error.step) == ([1, 51], 1)


def test_the_message_names_the_likely_cause():
    def plays_on(a, b):
        yield from home_engine(a, b)
        yield from [(a, b)] * 2 * bool(a and b)

    assert "ran out of cards in the tie" in str(mismatch(STANDARD, plays_on, any_order=True))
    assert "pass any_order=True" in str(mismatch(STANDARD, home_engine))
