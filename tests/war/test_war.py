"""The War engine: published results, the plain model, and the limits on a run."""

import itertools
import pickle
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

import cardsim
from cardsim import war
from cardsim.war import Ending, Verdict
from models import WarModel, war_outcome

# The longest published game: C. Courbet, legrosbuffle/bataille_cpp.
LONGEST = "JJ7TQ7A9QJ9KA88A", "KAKQ79TKJ7T98QT8"
# Courbet's too.
ENDLESS = "QKQ78T7KTTJQA9J9", "KJT87AK979AQA8J8"
TWINS = "789TJQKA789TJQKA", "789TJQKA789TJQKA"

EVERY_RULES = [
    war.Rules(face_down=face_down, pick_up=pick_up, run_out=run_out, upset=upset)
    for face_down, pick_up, run_out, upset in itertools.product(
        (0, 1, 3), war.PickUp, war.RunOut, (None, (0, 2))
    )
]


def random_deals(count, seed):
    """Short unequal hands, from so few ranks that most flips tie to so many that none does."""
    draw = random.Random(seed)
    for _ in range(count):
        ranks = range(draw.choice([2, 3, 4, 6, 256]))
        yield tuple(tuple(draw.choices(ranks, k=draw.randint(1, 7))) for _ in "AB")


def test_the_longest_published_game():
    outcome = war.play(*LONGEST)
    assert (outcome.verdict, outcome.winner) == (Verdict.B_WINS, war.Player.B)
    assert (outcome.rounds, outcome.flips, outcome.cycle) == (2308, 2602, None)


@pytest.mark.parametrize(
    ("deal", "start"),
    [
        pytest.param(("AJJ7Q8QQK8KKT8TT", "A7AAQJJ7K997T998"), 0, id="Delahaye and Mathieu"),
        pytest.param(("KAKKTQ78A8J97QTJ", "97JA789JQAQ9T8KT"), 48, id="Courbet 1"),
        pytest.param(ENDLESS, 34, id="Courbet 2"),
    ],
)
def test_published_endless_deals(deal, start):
    outcome = war.play(*deal)
    assert (outcome.verdict, outcome.ending) == (Verdict.ENDLESS, Ending.CYCLE)
    assert (outcome.cycle, outcome.winner) == (war.Cycle(start, 48), None)
    assert outcome == war_outcome(*war.Game(*deal).hands)


def test_equal_hands_draw_in_one_round():
    assert war.play(*TWINS) == war.Outcome(Verdict.DRAW, Ending.RAN_OUT, 1, 16, 16)


@pytest.mark.parametrize(
    ("rules", "counts"),
    [
        pytest.param(war.UVA1145, [0, 0, 0, 0, 30, 0, 2304, 0, 218680], id="OEIS A400411"),
        pytest.param(war.CF546C, [0, 0, 2, 0, 64, 72, 3363, 0, 273156], id="OEIS A400868"),
    ],
)
def test_endless_deals_of_distinct_cards(rules, counts):
    found = [war.census(war.Deck(ranks=cards, suits=1), rules) for cards in range(1, 10)]
    assert [summary.counts[Verdict.ENDLESS] for summary in found] == counts


def test_three_ranks_as_delahaye_and_mathieu_counted_them():
    summary = war.census(war.Deck(ranks=3, suits=4))
    assert (summary.games, summary.periods) == (34650, {19: 720})
    assert summary.longest.outcome.rounds == 37


@pytest.mark.parametrize(
    ("rules", "taken"),
    [
        (war.UVA1145, (4, 1, 5, 5)),
        (war.CF546C, (1, 4, 5, 5)),
        (war.DRUNKARD, (5, 1, 5, 4)),
        (war.SORTED, (5, 5, 4, 1)),
        (war.HS08WAR, (6, 2, 4, 1, 5, 5)),
        (war.CODINGAME, (5, 1, 2, 3, 0, 5, 4, 6, 7, 8)),
    ],
)
def test_each_preset_picks_up_in_its_own_order(rules, taken):
    played = war.Game([5, 1, 2, 3, 0], [5, 4, 6, 7, 8], rules).step()
    assert (played.winner, played.ties, played.taken) == (war.Player.B, 1, taken)


@pytest.mark.parametrize(
    ("a", "b", "rules", "verdict", "ending"),
    [
        ([0], [9], war.DRUNKARD, Verdict.A_WINS, Ending.ALL_CARDS),
        ([9], [0], war.DRUNKARD, Verdict.B_WINS, Ending.ALL_CARDS),
        ([0], [8], war.DRUNKARD, Verdict.B_WINS, Ending.ALL_CARDS),
        ([5, 1], [5], war.UVA1145, Verdict.A_WINS, Ending.RAN_OUT),
        ([5, 1], [5], war.CODINGAME, Verdict.DRAW, Ending.RAN_OUT),
        ([5, 1], [5, 2], war.HS08WAR, Verdict.DRAW, Ending.RAN_OUT),
        ([5, 1], [5, 2, 0], war.HS08WAR, Verdict.B_WINS, Ending.RAN_OUT),
        ([], [5], war.CODINGAME, Verdict.B_WINS, Ending.ALL_CARDS),
    ],
)
def test_who_wins_and_why(a, b, rules, verdict, ending):
    outcome = war.play(a, b, rules)
    assert (outcome.verdict, outcome.ending) == (verdict, ending)


@pytest.mark.parametrize("seed", range(len(EVERY_RULES)))
def test_every_round_agrees_with_the_model(seed):
    rules = EVERY_RULES[seed]
    for index, deal in enumerate(random_deals(40, seed)):
        seeding = {"seed": seed, "index": index}
        game, model = war.Game(*deal, rules, **seeding), WarModel(*deal, rules, **seeding)
        for number, played in enumerate(game, 1):
            assert played == (number, *model.step()), game
            assert game.hands == model.hands, game
        assert game.outcome == war_outcome(*deal, rules, **seeding), game
        assert game.outcome == war.play(*deal, rules, **seeding), game
        assert (game.rounds, game.flips) == (game.outcome.rounds, game.outcome.flips)


def test_the_random_deals_reach_every_way_to_end():
    outcomes = [war.play(*deal) for deal in random_deals(400, seed=0)]
    assert len({(each.verdict, each.ending) for each in outcomes}) == 6
    assert any(each.cycle and each.cycle.start for each in outcomes)


@pytest.mark.parametrize("deal", [LONGEST, ENDLESS, TWINS])
def test_max_rounds_is_exact(deal):
    outcome, game = war.play(*deal), war.Game(*deal)
    assert game.run(max_rounds=0) is None
    assert game.run(max_rounds=outcome.rounds - 1) is None
    assert (game.rounds, game.outcome) == (outcome.rounds - 1, None)
    assert game.run(max_rounds=1) == game.run() == game.outcome == outcome
    assert war.Game(*deal).run(max_rounds=outcome.rounds) == outcome


def test_running_in_pieces_passes_through_the_same_positions():
    for piece, deal in enumerate(random_deals(200, seed=1)):
        stepped, run = war.Game(*deal), war.Game(*deal)
        while run.outcome is None:
            run.run(max_rounds=1 + piece % 40)
            list(itertools.islice(stepped, 1 + piece % 40))
            assert (run.hands, run.outcome) == (stepped.hands, stepped.outcome)


@pytest.mark.parametrize("deal", [LONGEST, ENDLESS, TWINS])
def test_a_game_with_an_outcome_takes_no_step(deal):
    game = war.Game(*deal)
    game.run()
    before = game.copy()
    with pytest.raises(cardsim.RuleError, match="over"):
        game.step()
    assert (list(game), game, game.hands) == ([], before, before.hands)


@pytest.mark.parametrize(
    ("name", "text", "cutoff", "before", "after"),
    [
        # That solution looks at its counter before it looks for an empty hand.
        ("uva1145", " ".join(LONGEST), 2308, "play forever\n", "B wins\n"),
        ("uva1145", "A K", 1, "play forever\n", "A wins\n"),
        # The second round is never complete.
        ("uva1145", "A7 K7", 1, "play forever\n", "A wins\n"),
        ("uva1145", " ".join(ENDLESS), 1, "play forever\n", "play forever\n"),
        ("cf546c", "3\n2 3 2\n1 1\n", 1, "-1\n", "1 1\n"),
        ("drunkard", "5 6 7 8 9\n0 1 2 3 4\n", 5, "botva\n", "first 5\n"),
    ],
)
def test_cutoff_is_exact(name, text, cutoff, before, after):
    solve = cardsim.problem(name).solve
    assert (solve(text, cutoff=cutoff), solve(text, cutoff=cutoff + 1)) == (before, after)


@pytest.mark.parametrize(
    "play",
    [
        lambda budget: war.play(*LONGEST, budget=budget),
        lambda budget: war.Game(*LONGEST).run(budget=budget),
        lambda budget: war.Game(*LONGEST, rounds=2308, budget=budget),
        lambda budget: cardsim.problem("war").solve(" ".join(LONGEST), budget=budget),
    ],
    ids=["play", "run", "rounds", "solve"],
)
def test_budget_is_exact(play):
    assert play(2602) == play(10**9)
    with pytest.raises(cardsim.UndecidedError, match=r"undecided.* 2601 cards.*--budget"):
        play(2601)


def test_a_few_rounds_need_little_budget():
    game = war.Game(*LONGEST)
    assert game.run(max_rounds=5, budget=100) is None
    assert game.rounds == 5


def test_an_undecided_run_leaves_the_game_as_it_was():
    game = war.Game(*LONGEST, rounds=3)
    with pytest.raises(cardsim.UndecidedError, match="after 50 cards"):
        game.run(budget=50)
    assert game == war.Game(*LONGEST, rounds=3)
    assert game.run() == war.play(*LONGEST)


def test_a_game_cannot_start_past_its_end():
    with pytest.raises(cardsim.RuleError, match="has only 2308"):
        war.Game(*LONGEST, rounds=2309)


def test_hands_after_any_number_of_rounds_agree_with_the_model():
    for deal in random_deals(150, seed=2):
        model = WarModel(*deal, war.CF546C)
        for rounds in range(60):
            assert war.hands_after(*deal, rounds, war.CF546C) == model.hands, (deal, rounds)
            if not model.over:
                model.step()
        if model.over:
            assert war.final_hands(*deal, war.CF546C) == model.hands


def test_the_hands_of_any_shuffled_game_can_be_had():
    rules = war.Rules(pick_up=war.PickUp.WON_PILE)
    game = war.Game(*LONGEST, rules, seed=1, index=28)
    game.run(40)
    assert war.hands_after(*LONGEST, 40, rules, seed=1, index=28) == game.hands
    game.run()
    assert war.final_hands(*LONGEST, rules, seed=1, index=28) == game.hands


@pytest.mark.parametrize("rounds", [10**18, 2**64 - 1, 2**64, 10**30])
def test_a_vast_number_of_rounds_goes_through_the_cycle(rounds):
    model = WarModel(*war.Game(*ENDLESS).hands)
    for _ in range(96 + rounds % 48):
        model.step()
    assert war.hands_after(*ENDLESS, rounds) == model.hands
    assert war.hands_after(*LONGEST, rounds) == war.final_hands(*LONGEST)


def test_an_endless_game_has_no_final_hands():
    with pytest.raises(cardsim.RuleError, match=r"no final hands.*every 48 rounds"):
        war.final_hands(*ENDLESS)


@pytest.mark.slow
def test_a_game_can_be_read_and_played_while_another_thread_runs_it():
    deal, rounds = ("AKKQJAKQJAKQJAKQJ", "AJJ7Q8QQK8KKT8TT"), 500_000
    game, seen = war.Game(*deal), set()
    with ThreadPoolExecutor(2) as pool:
        runs = [pool.submit(game.run, rounds) for _ in range(2)]
        while not all(run.done() for run in runs):
            saved = game.to_dict()
            seen.add((saved["rounds"], tuple(map(tuple, saved["hands"]))))
        assert [run.result() for run in runs] == [None, None]
    assert game.rounds == 2 * rounds
    assert seen
    assert seen <= {(n * rounds, war.hands_after(*deal, n * rounds)) for n in range(3)}


@pytest.mark.parametrize("rule", ["face_down", "pick_up", "run_out", "upset"])
def test_a_saved_game_must_have_every_rule(rule):
    saved = war.Game(*LONGEST).to_dict()
    del saved["rules"][rule]
    with pytest.raises(cardsim.FormatError, match=f"'{rule}' is missing"):
        war.Game.from_dict(saved)


class Scored(war.Game):
    def __init__(self, owner):
        super().__init__(*LONGEST, war.Rules(pick_up=war.PickUp.RANDOM), seed=4, rounds=3)
        self.scores = {owner: 1}


@pytest.mark.parametrize("twin_of", [Scored.copy, lambda game: pickle.loads(pickle.dumps(game))])
def test_copies_and_pickles_keep_a_subclass_whole(twin_of):
    game = Scored("Ada")
    twin = twin_of(game)
    assert (type(twin), twin, twin.scores) == (Scored, game, {"Ada": 1})
    twin.scores.clear()
    assert (twin.run(), game.scores) == (game.run(), {"Ada": 1})


@pytest.mark.parametrize("hand", ["jt7", "J 10 7", "J107", [11, 10, 7], iter((11, 10, 7))])
def test_ways_to_write_a_hand(hand):
    game = war.Game(hand, "A")
    assert game.hands == ((11, 10, 7), (14,))
    assert war.letters(game.hands[0]) == "JT7"


def test_str_is_a_diagram():
    game = war.Game("7KQ", "78")
    assert str(game) == "A: 7 K Q\nB: 7 8\nin play after 0 rounds"
    assert str(game.step()) == "round 1: A lays 7 K, B lays 7 8; A takes K 8 7 7"
    assert str(game) == "A: Q K 8 7 7\nB: -\nA wins, taking every card: 1 round, 2 flips"
    assert str(war.Game([0, 10], [200])).startswith("A: 0 10\nB: 200\n")
