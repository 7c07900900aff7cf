"""Games, replays and results as text and as HTML. test_browser.py drives the player."""

import json
import pickle
import re
import subprocess
import sys
from html.parser import HTMLParser

import pytest
from matplotlib.figure import Figure

import cardsim
from cardsim import hearthstone, war
from cardsim.hearthstone import Attack, EndTurn, Summon
from own_games import Sum
from support import cardsim_command

LONG = ("JJ7TQ7A9QJ9KA88A", "KAKQ79TKJ7T98QT8")
ENDLESS = ("KAKKTQ78A8J97QTJ", "97JA789JQAQ9T8KT")
FIGHT = [Summon(1, 3, 6), Summon(2, 30, 2), EndTurn(), Summon(1, 5, 3), Attack(1, 1), EndTurn()]
HEARTHSTONE = cardsim.problem("hearthstone")
MARKUP = '<img src="x">$body</script>&amp;'


class Stripped(HTMLParser):
    """What is left of some HTML without its scripts and styles."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.rows, self.text = [], [], ""
        self.cell = None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        if tag == "tr":
            self.rows.append([])
        elif tag in ("td", "th"):
            self.cell = ""

    def handle_endtag(self, tag):
        if tag in ("td", "th"):
            self.rows[-1].append(" ".join(self.cell.split()))
            self.cell = None

    def handle_data(self, data):
        if not self.cdata_elem:
            self.text += data
            if self.cell is not None:
                self.cell += data


def shown(thing):
    return Stripped(thing._repr_html_())


def numbers(replay):
    return [int(line.split()[0]) for line in str(replay).splitlines() if line[0].isdigit()]


def test_war_story():
    assert str(war.Game("A23457", "A34562", war.CODINGAME).replay()).splitlines() == [
        "War under war.CODINGAME; hands are top card first; face-down cards are in brackets",
        "round  A lays           B lays           result             cards  A holds  B holds",
        "0                                        the deal           6:6    A23457   A34562",
        "1      A (2) (3) (4) 5  A (3) (4) (5) 6  tie, B takes 10    1:11   7        2A2345A3456",
        "2      7                2                A takes 2          2:10   72       A2345A3456",
        "3      7                A                B takes 2          1:11   2        2345A34567A",
        "4      2                2                tie, out of cards  0:10            345A34567A",
        "Outcome: a draw, by running out in a tie: 4 rounds, 5 flips.",
    ]


@pytest.mark.parametrize(
    ("run_out", "a", "b", "laid"),
    [
        ("SHORTENS", "A23", "A45678", ["A tie (2) 3", "A tie (4) 5 wins"]),
        ("SHORTENS", "A2", "A45678", ["A tie 2", "A tie 4 wins"]),
        ("SHORTENS", "A25", "A45678", ["A tie (2) 5 tie", "A tie (4) 5 tie"]),
        ("LOSES", "A25", "A45678", ["A tie (2) (5)", "A tie (4) (5)"]),
    ],
)
def test_a_player_who_is_short_flips_the_last_card_only_in_a_shortened_war(run_out, a, b, laid):
    game = war.Game(a, b, war.Rules(face_down=3, run_out=war.RunOut[run_out]), rounds=1)
    assert [row[1] for row in shown(game).rows[1:3]] == laid
    assert shown(game.replay()).rows[2][1] == laid[0].replace(" tie", "")


def test_a_replay_shuffles_as_its_game_does():
    game = war.Game(*LONG, war.Rules(pick_up=war.PickUp.RANDOM), seed=5, index=2)
    replay = pickle.loads(pickle.dumps(game.replay()))
    hands = [list(map(war.letters, game.hands)) for _ in game]
    assert [row[-2:] for row in shown(replay).rows[2:]] == hands
    assert shown(replay[20]).rows[1][-2:] == hands[20]
    assert "seed 5, index 2" in str(replay)


def test_hearthstone_story():
    game = hearthstone.Game()
    assert str(game.replay(iter([*FIGHT, Attack(2, 0)]))).splitlines()[1:] == [
        "step  player  command        effect                   first          second",
        "0                            the start                [30]           [30]",
        "1     first   summon 1 3 6                            [30] 3/6       [30]",
        "2     first   summon 2 30 2                           [30] 3/6 30/2  [30]",
        "3     first   end                                     [30] 3/6 30/2  [30]",
        "4     second  summon 1 5 3                            [30] 3/6 30/2  [30] 5/3",
        "5     second  attack 1 1     deals 5, takes 3 (dies)  [30] 3/1 30/2  [30]",
        "6     second  end                                     [30] 3/1 30/2  [30]",
        "7     first   attack 2 0     deals 30 (kills)         [30] 3/1 30/2  [0]",
        "Outcome: the first player wins.",
    ]
    assert game == hearthstone.Game()


def test_an_illegal_command_is_refused_at_once():
    with pytest.raises(cardsim.RuleError, match="command 2"):
        hearthstone.Game().replay([EndTurn(), Attack(1, 0)])


def test_a_deal_with_one_unlettered_card_is_all_in_numbers():
    rows = shown(war.Game([14, 1], [13, 12]).replay()).rows
    assert rows[2] == ["1", "14", "13", "A takes 2", "3:1", "1 14 13", "12"]


@pytest.mark.parametrize(
    ("deal", "start"), [(ENDLESS, 48), (("AJJ7Q8QQK8KKT8TT", "A7AAQJJ7K997T998"), 0)]
)
def test_a_cycle_is_marked_where_the_hands_are_the_same(deal, start):
    begins, closes = (row for row in shown(war.Game(*deal).replay()).rows if "cycle" in row[3])
    assert (int(begins[0]), int(closes[0])) == (start, start + 48)
    assert begins[-2:] == closes[-2:]


@pytest.mark.parametrize(
    "replay",
    [war.Game(*ENDLESS).replay(), hearthstone.Game().replay(hearthstone.generate(96))],
    ids=["war", "hearthstone"],
)
def test_a_replay_slices_as_a_list_does(replay):
    header, start, *rows = shown(replay).rows
    assert len(replay) == len(rows) == 96
    for cut in [(10, 20), (-5, None), (90, 500), (7, 7), (3, None, 10), (None, None, -7)]:
        assert shown(replay[slice(*cut)]).rows == [header, *rows[slice(*cut)]]
        assert len(replay[slice(*cut)]) == len(rows[slice(*cut)])
    assert shown(replay[:2]).rows == [header, start, *rows[:2]]
    assert numbers(replay[10:20][2:4]) == [13, 14]
    assert numbers(replay[-1]) == numbers(replay[95]) == [96]
    assert str(pickle.loads(pickle.dumps(replay[5:9]))) == str(replay[5:9])
    with pytest.raises(IndexError, match="index 96 is outside a replay of 96"):
        replay[96]
    with pytest.raises(TypeError):
        replay["1"]


def test_a_game_of_no_steps_shows_its_start():
    for replay in [war.Game("A", "").replay(), hearthstone.Game().replay([])]:
        assert len(replay) == 0
        assert numbers(replay) == [0]
        assert len(shown(replay).rows) == 2


@pytest.mark.slow
def test_the_longest_games_of_a_pack_are_whole_and_under_a_megabyte():
    pack = war.Deck(ranks=13)
    [deal] = war.find(rounds=(2365, 2500), ending=war.Ending.ALL_CARDS, deck=pack)
    commands = hearthstone.generate(1000, mix=(9, 1, 1))
    for replay in [
        war.Game(*LONG).replay(),
        war.Game(*deal).replay(),
        HEARTHSTONE.replay(str(commands)),
    ]:
        page = replay.to_html()
        assert len(page.encode()) < 10**6
        assert len(Stripped(page).rows) == len(replay) + 2


def test_a_far_longer_game_is_cut_and_its_note_leads_on():
    deal = war.deal(seed=1, deck=war.Deck(ranks=250, suits=20))
    replay, rounds = war.Game(*deal).replay(), war.play(*deal).rounds
    assert len(replay) == rounds > 10**6
    assert len(replay.to_html()) < 10**6
    for text in [str(replay), shown(replay).text]:
        assert f"Cut after 100 of {rounds:,} rounds" in text
        assert "slice it: replay[100:200]." in text
        assert "...2,448 more..." in text
    assert numbers(replay[100:200]) == list(range(101, 201))
    assert numbers(replay[-2:]) == [rounds - 1, rounds]


def test_a_game_that_the_engine_cannot_decide_still_has_a_replay(monkeypatch):
    monkeypatch.setitem(war.Game.run.__kwdefaults__, "budget", 1000)
    replay = war.Game(*war.deal(seed=1, deck=war.Deck(ranks=250, suits=20))).replay()
    assert numbers(replay[-1]) == [10_000]
    assert "Outcome: undecided" in str(replay[-1])


def test_a_war_game_shows_its_hands_and_last_round():
    game = war.Game("A23457", "A34562", war.CODINGAME)
    assert shown(game).rows[0] == ["A holds 6 cards", "A 2 3 4 5 7"]
    game.step()
    assert shown(game).rows == [
        ["A holds 1 card", "7"],
        ["A lays", "A tie (2) (3) (4) 5"],
        ["B lays", "A tie (3) (4) (5) 6 wins"],
        ["B holds 11 cards", "2 A 2 3 4 5 A 3 4 5 6"],
    ]
    assert game.rounds == 1
    assert "Outcome" not in shown(game).text
    assert str(game.run()) in shown(game).text


def test_a_hearthstone_game_shows_its_sides_and_whose_turn_it_is():
    game = hearthstone.Game()
    list(game.steps(FIGHT[:4]))
    assert [row[:4] for row in shown(game).rows] == [
        ["", "hero", "1", "2"],
        ["first", "30", "3/6", "30/2"],
        ["second to move", "30", "5/3", ""],
    ]
    list(game.steps([EndTurn(), Attack(2, 0)]))
    assert [row[:2] for row in shown(game).rows[1:]] == [["first has won", "30"], ["second", "0"]]


def test_a_board_says_which_minions_are_asleep_or_have_attacked():
    game = hearthstone.Game(hearthstone.Rules(attacks_per_turn=2, summoning_sickness=True))
    commands = [*[Summon(1, 1, 1)] * 3, EndTurn(), Summon(1, 2, 2), EndTurn()]
    commands += [Attack(1, 0), Attack(1, 0), Attack(2, 0), Summon(1, 4, 4)]
    replay = pickle.loads(pickle.dumps(game.replay(commands)))
    list(game.steps(commands))
    first, second = (row[2:] for row in shown(game).rows[1:])
    assert first == ["4/4 asleep", "1/1 2 attacks", "1/1 has attacked", "1/1"]
    assert second == ["2/2", "", "", ""]
    assert shown(replay).rows[-1][-2:] == ["[30] 4/4 1/1 1/1 1/1", "[27] 2/2"]


def test_huge_positions_are_abridged():
    side = hearthstone.Side(30, [(1, 1)] * 1000)
    crowd = hearthstone.Game(
        hearthstone.Rules(row_size=1000), position=hearthstone.Position(side, side)
    )
    for game in [crowd, war.Game([1] * 10**5, [1] * 10**5, rounds=1)]:
        assert len(game._repr_html_()) < 20_000
        assert " more..." in shown(game).text


def test_results_are_tables():
    suite = cardsim.Suite(HEARTHSTONE).add("1\nend\n", purpose="a pass")
    assert shown(suite).rows[1] == ["append-only", "20", "1", "6", "1", "60%"]
    assert shown(suite).rows[-1] == ["01", "append-only", "6", "a pass"]
    coverage = HEARTHSTONE.coverage(suite)
    assert shown(coverage).rows[1:] == [[name] for name in coverage.missed]
    assert ["endless", "720", "2.0779%"] in shown(war.census(war.Deck(ranks=3))).rows
    assert ["01", "append-only", "AC"] in [
        row[:3] for row in shown(HEARTHSTONE.judge(HEARTHSTONE.solve, data=suite)).rows
    ]


def test_a_judgement_leads_with_its_verdicts_and_marks_failures_without_styles():
    suite = cardsim.Suite(HEARTHSTONE).add("1\nend\n")
    judgement = HEARTHSTONE.judge(HEARTHSTONE.solve, lambda _: "", lambda _: 1 / 0, data=suite)
    view = shown(judgement)
    assert [row[:2] for row in view.rows[:5] if len(row) > 1] == [
        ["solution", "verdict"],
        ["solve", "AC"],
        ["<lambda> #1", "✗ WA"],
        ["<lambda> #2", "✗ RE"],
    ]
    assert ["append-only", "1", "20/20", "✗ 0/20", "✗ 0/20"] in view.rows
    assert view.rows[-1] == ["01", "append-only", "AC", "✗ WA", "✗ RE"]
    assert view.tags.count("b") == view.text.count("✗") == 12
    assert "✗" not in str(judgement)


def test_a_judgement_shows_shrunk_reports_as_stress_does(tmp_path):
    suite = cardsim.Suite(HEARTHSTONE).add("1\nend\n")
    judgement = HEARTHSTONE.judge(lambda _: "9", lambda _: "8", data=suite, shrink=True)
    for each in judgement.solutions:
        assert each.report._repr_html_() in judgement._repr_html_()
    for name in ("ann.py", "bob.py", "eve.zip"):
        (tmp_path / name).write_text("print(9)")
    judgement = HEARTHSTONE.judge(tmp_path, data=suite, shrink=True)
    assert judgement.solutions[0].report._repr_html_() in judgement._repr_html_()
    assert "Group 1: ann.py, bob.py" in shown(judgement).text
    assert shown(judgement).rows[5][:2] == ["eve.zip", "✗ not judged"]


def test_a_setters_steps_keep_their_lines_and_stay_text():
    class Told(Sum):
        def steps(self, value):
            return ["x |\to\r\n  | x\n", MARKUP]

    replay = Told(name="told").replay("1\n1\n")
    assert str(replay).splitlines()[3:6] == ["1     x |     o", "        | x", f"2     {MARKUP}"]
    assert "x |     o\n  | x" in shown(replay).text
    assert shown(replay).tags.count("pre") == 3
    assert "img" not in shown(replay).tags


def test_a_stress_failure_shows_input_answers_and_replay():
    report = HEARTHSTONE.stress(lambda text: "0\n30\n0\n30\n0\n", seed=1, check=False)
    view, failure = shown(report), report.failure
    assert failure.input.strip() in view.text
    for text in [failure.expected, failure.output]:
        assert all(f"{n} | {line}" in view.text for n, line in enumerate(text.splitlines(), 1))
    assert view.rows == shown(HEARTHSTONE.replay(failure.input)).rows
    assert "passed 3 cases" in shown(HEARTHSTONE.stress(HEARTHSTONE.solve, cases=3)).text


def test_a_stress_failure_of_several_deals_says_which_it_replays():
    problem = cardsim.problem("war")
    report = problem.stress(lambda text: problem.solve(text).split("\n")[0], seed=1, check=False)
    assert "Deal 2 of 2" in shown(report).text
    assert shown(report).rows == shown(problem.replay(report.failure.input, deal=2)).rows
    assert json.loads(json.dumps(report.to_dict())) == report.to_dict()


def test_text_from_users_and_their_programs_stays_text():
    def prints(text):
        return MARKUP

    def raises(text):
        raise ValueError(MARKUP)

    problem = HEARTHSTONE.variant(MARKUP)
    suite = cardsim.Suite(problem).add("1\nend\n", purpose=MARKUP)
    results = [suite, problem.coverage(suite), problem.judge(prints, raises, data=suite)]
    results += [problem.stress(each, seed=1, check=False) for each in (prints, raises)]
    for view in map(shown, results):
        assert MARKUP in view.text
        assert "img" not in view.tags


def test_a_page_loads_nothing_and_has_no_ids():
    page = war.Game(*ENDLESS).replay().to_html()
    assert page.startswith("<!doctype html>")
    assert not re.search(r"\b(src|href|id)=[\"']|url\(|@import|https?:", page)


def test_the_command_prints_the_story_or_writes_the_page(tmp_path):
    deals, replay = "\n".join([*LONG, *ENDLESS]), war.Game(*ENDLESS).replay()[46:50]
    options = ["replay", "war", "--deal", 2, "--steps", "47:50"]
    assert cardsim_command(*options, stdin=deals) == (0, f"{replay}\n", "")
    assert cardsim_command(*options, "--html", tmp_path / "game.html", stdin=deals)[0] == 0
    page = (tmp_path / "game.html").read_text(encoding="utf-8")
    assert replay._repr_html_() in page
    assert cardsim_command(*options, "--html", "-", stdin=deals, cwd=tmp_path) == (0, page, "")
    assert [file.name for file in tmp_path.iterdir()] == ["game.html"]


def test_a_page_is_titled_by_its_file_and_deal(tmp_path):
    file = tmp_path / "R&D é.in"
    file.write_text("A K\nK A\n")
    replay = cardsim.problem("war").replay(file, deal=2)
    page = pickle.loads(pickle.dumps(replay[:1])).to_html()
    assert "<title>R&amp;D é.in, deal 2: War" in page
    assert cardsim_command("replay", "war", file, "--deal", 2, "--html", "-") == (0, page, "")
    file.write_text("0\n")
    assert "<title>R&amp;D é.in: Hearthstone" in HEARTHSTONE.replay(file).to_html()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("steps", "message"),
    [("20:10", "runs backwards"), ("97:", "last step is 96"), ("97:99", "is 96"), ("", "FROM:TO")],
)
def test_a_range_that_holds_no_step_is_refused(steps, message):
    status, output, errors = cardsim_command(
        "replay", "war", "--steps", steps, stdin=" ".join(ENDLESS)
    )
    assert (status, output) == (2, "")
    assert message in errors


def test_a_range_that_runs_past_the_end_stops_there():
    _, output, _ = cardsim_command("replay", "war", "--steps", "96:500", stdin=" ".join(ENDLESS))
    assert numbers(output) == [96]


@pytest.mark.parametrize(("games", "ranks"), [(0, 8), (1, 8), (5000, 2), (5000, 8)])
def test_a_plot_counts_every_game_that_ends(games, ranks):
    summary, axes = war.simulate(games, deck=war.Deck(ranks=ranks)), Figure().subplots()
    assert summary.plot(axes) is axes
    assert sum(bar.get_height() for bar in axes.patches) == sum(summary.lengths.values())
    assert len(axes.patches) <= 200


@pytest.mark.slow
def test_overlaid_plots_share_their_bins_and_keep_their_colours():
    rules = [war.SORTED, war.UVA1145, war.CODINGAME]
    summaries, axes = [war.simulate(3000, rules=each) for each in rules], Figure().subplots()
    users_own = axes.bar([5], [5], label="mine")
    colour = summaries[0].plot(axes).containers[1][0].get_facecolor()[:3]
    summaries[1].plot(axes, label="natural")
    summaries[2].plot(axes)
    kept, *plots = axes.containers
    assert (kept, len(axes.lines)) == (users_own, 3)
    assert len({tuple((bar.get_x(), bar.get_width()) for bar in bars) for bars in plots}) == 1
    assert axes.get_ylabel() == f"games per {plots[0][0].get_width():.0f} rounds"
    for summary, bars in zip(summaries, plots, strict=True):
        for bar in bars:
            lengths = range(round(bar.get_x() + 0.5), round(bar.get_x() + bar.get_width() + 0.5))
            assert bar.get_height() == sum(summary.lengths.get(each, 0) for each in lengths)
    colours = [bars[0].get_facecolor()[:3] for bars in plots]
    assert (colours[0], len(set(colours))) == (colour, 3)
    labels = {text.get_text() for text in axes.get_legend().get_texts()}
    assert labels == {"mine", "SORTED", "natural", "CODINGAME"}
    axes.clear()
    assert len(summaries[0].plot(axes).containers) == 1
    assert axes.get_legend() is None


def test_a_plot_without_matplotlib_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    with pytest.raises(ImportError, match="pip install matplotlib"):
        war.simulate(10).plot()


def test_solving_loads_no_view():
    script = (
        "import sys, cardsim; cardsim.problem('war').solve('A K');"
        "cardsim.problem('hearthstone').solve('0');"
        "print([name for name in sys.modules if '_views.replay' in name or 'matplotlib' in name])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[]\n"
