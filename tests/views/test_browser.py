"""The replay's player, in real browsers."""

import re
from itertools import pairwise

import pytest
from selenium.webdriver import Keys

import cardsim
from cardsim import hearthstone, war
from cardsim.hearthstone import Attack, EndTurn, Summon
from own_games import Sum
from support import folder

pytestmark = pytest.mark.slow

DEAL = ("KAKKTQ78A8J97QTJ", "97JA789JQAQ9T8KT")
ENDLESS = war.Game(*DEAL).replay()
FIGHT = hearthstone.Game().replay(
    [Summon(1, 3, 6), Summon(2, 30, 2), EndTurn(), Summon(1, 5, 4), Attack(1, 2)]
)
FULL_ROWS = [*[Summon(1, 100, 100)] * 7, EndTurn()] * 2
PACK = war.Game(*war.deal(seed=1, deck=war.Deck(ranks=13)), war.CODINGAME).replay()
DESKTOP, PHONE = 1100, 390


class Told(Sum):
    def steps(self, value):
        return ["x | o\n  | x", "word " * 80 + "w" * 200, "\n".join("tall" * 20), "short"]


TOLD = Told(name="told").replay("1\n1\n")


@pytest.fixture(scope="module")
def long_page():
    return war.Game("JJ7TQ7A9QJ9KA88A", "KAKQ79TKJ7T98QT8").replay().to_html()


def steps(page):
    """The step of each replay, on which its caption, its table and its number box must agree."""
    numbers = page.texts("[aria-current] td:first-child")
    for number, caption in zip(numbers, page.texts(".caption"), strict=True):
        assert (f" {number}:" if int(number) else "The ") in caption
    assert [box.get_property("value") for box in page.all("[type=number]")] == numbers
    return list(map(int, numbers))


def go_to(page, number):
    page.one("[type=number]").click()
    page.press(str(number), Keys.ENTER)


def current_row_is_in_view(page):
    [row], [table] = page.boxes("[aria-current]"), page.boxes(".replay .scroll")
    assert page.boxes(".highlight") == [pytest.approx(row, abs=1.5)]
    return table["top"] <= row["top"] and row["bottom"] <= table["bottom"] + 1


def test_buttons_slider_and_rows_step_through_the_game(page):
    page.open(ENDLESS.to_html())
    assert steps(page) == [0]
    for button, number in [("Previous", 0), ("Next", 1), ("Last", 96), ("Next", 96), ("First", 0)]:
        page.click(button)
        assert steps(page) == [number]
    page.one(".rows tbody tr:nth-child(4) td").click()
    assert steps(page) == [3]
    page.one("[type=range]").click()
    assert steps(page) == [48]
    assert page.texts(".caption") == ["Round 48: tie, A takes 4; cycle begins."]
    shown = page.texts(".board tr:not(.laid) td")
    assert shown == [" ".join(war.letters(hand)) for hand in war.Game(*DEAL, rounds=48).hands]


def test_the_last_rows_of_a_long_page_work_as_the_first_do(page, long_page):
    page.open(long_page)
    page.click("Last")
    assert steps(page) == [2308]
    assert current_row_is_in_view(page)
    page.one(".rows tbody tr:nth-last-child(3) td").click()
    assert steps(page) == [2306]
    go_to(page, 1500)
    page.press(Keys.RIGHT)
    assert steps(page) == [1501]
    assert current_row_is_in_view(page)


def test_the_highlight_stays_on_its_row_when_the_window_changes(page):
    page.open(ENDLESS.to_html())
    page.click("Last")
    page.resize(PHONE, 700)
    page.wait(lambda: page.boxes(".highlight") == [pytest.approx(page.boxes("tr")[-1], abs=1.5)])


def test_a_number_leads_to_the_nearest_step_that_is_shown(page):
    page.open(ENDLESS[9::10].to_html())
    for typed, number in [(50, 50), (68, 70), (1000, 90), (-3, 10), (30, 30), (Keys.DELETE, 30)]:
        go_to(page, typed)
        assert steps(page) == [number]


def test_buttons_jump_to_the_next_mark_of_each_kind(page):
    page.open(ENDLESS.to_html())
    for number in [played.number for played in war.Game(*DEAL) if played.ties][:3]:
        page.click("Next tie")
        assert steps(page) == [number]
    for number in [48, 96, 48]:
        page.click("Next cycle mark")
        assert steps(page) == [number]
    page.open(FIGHT.to_html())
    assert page.texts("[data-marked]") == ["Next death"]
    page.click("Next death")
    assert steps(page) == [5]


def test_keys_work_anywhere_on_a_page_of_its_own(page):
    page.open(ENDLESS.to_html(), height=400)
    page.one(".replay > p").click()
    for key, number in [(Keys.RIGHT, 1), (Keys.END, 96), (Keys.LEFT, 95), (Keys.HOME, 0)]:
        page.press(key)
        assert steps(page) == [number]
    page.one("[type=range]").send_keys(Keys.RIGHT)
    assert steps(page) == [1]
    assert page.script("return scrollY") == 0


def test_in_a_notebook_keys_move_only_the_replay_that_has_the_focus(page):
    replays = [ENDLESS, FIGHT, ENDLESS, ENDLESS[5:5], ENDLESS[50]]
    page.open("".join(replay._repr_html_() for replay in replays), players=4)
    page.script("window.keys = []; window.onkeydown = (event) => { window.keys.push(event.key) }")
    page.press(Keys.RIGHT)
    page.click("Last", replay=0)
    page.click("Next", replay=1)
    page.press(Keys.RIGHT, "x")
    page.click("Next", replay=4)
    assert steps(page) == [96, 2, 0, 51]
    assert page.script("return window.keys") == ["ArrowRight", "x"]


def test_the_chart_follows_the_hands_and_marks_the_cycle(page):
    page.open(ENDLESS.to_html())
    game = war.Game(*DEAL)
    sizes = [16, *(len(game.hands[0]) for _ in game)]
    points = page.one("polygon.lower").get_dom_attribute("points").split()[1:-1]
    assert [32 - int(point.split(",")[1]) for point in points] == sizes
    go_to(page, 48)
    assert page.texts(".landmark") == ["cycle begins", "cycle closes"]
    [cursor], [begins, _] = page.boxes(".cursor"), page.boxes(".landmark")
    assert cursor["x"] == pytest.approx(begins["x"], abs=1)


def test_a_fight_shows_damage_and_the_dead_in_their_places(page):
    page.open(FIGHT.to_html())
    page.click("Last")
    first, second = (page.texts(f".board tr:nth-child({row}) td:has(kbd)") for row in (2, 3))
    assert first == ["30", "3/6", "30/-3 defends takes 5, dies"]
    assert second == ["30", "5/-26 attacks takes 30, dies"]


@pytest.mark.parametrize(
    ("window", "width"), [(DESKTOP, DESKTOP), (940, 940), (1024, 560), (PHONE, PHONE)]
)
def test_nothing_is_cut_off_at_the_side(page, window, width):
    for replay in [hearthstone.Game().replay([*FULL_ROWS, Attack(7, 7)]), PACK, TOLD[:2]]:
        page.open(replay.to_html().replace("max-width: 64em;", f"max-width: {width}px;", 1), window)
        page.click("Last")
        [view] = page.boxes(".cardsim")
        assert max(box["right"] for box in page.boxes("td, kbd, button, input")) <= view["right"]
        overflow = "return [...document.querySelectorAll('html, .stage, .scroll, pre')]"
        assert set(page.script(overflow + ".map(e => e.scrollWidth - e.clientWidth)")) == {0}


@pytest.mark.parametrize(
    ("replay", "labels"), [(ENDLESS, ['"A holds"', '"B holds"']), (FIGHT, ['"first"', '"second"'])]
)
def test_in_a_narrow_output_each_side_has_its_label(page, replay, labels):
    page.open(f'<div style="width: {PHONE}px">{replay._repr_html_()}</div>')
    cells = "return [...document.querySelector('.rows tbody tr').cells].slice(-2)"
    assert page.script(cells + ".map(e => getComputedStyle(e, '::before').content)") == labels


@pytest.mark.parametrize("width", [DESKTOP, PHONE])
def test_the_labels_of_a_short_late_cycle_are_apart(page, width):
    rules = war.Rules(pick_up=war.PickUp.AS_PLAYED)
    page.open(war.Game("AQ9TQA7QQTJJ7K88", "8T797TJ8KAKJ99KA", rules).replay().to_html(), width)
    upper, lower, begins, closes = page.boxes(".chart small")
    for above, below in pairwise([upper, begins, closes, lower]):
        assert above["bottom"] <= below["top"]


TABLE_TOPS = """
const slider = document.querySelector("[type=range]"), tops = new Set();
for (let step = 0; step <= slider.max; step++) {
  slider.value = step;
  slider.dispatchEvent(new Event("input"));
  tops.add(Math.round(document.querySelector(".scroll").getBoundingClientRect().top + scrollY));
}
return [...tops];
"""


@pytest.mark.parametrize("width", [DESKTOP, 700, PHONE])
def test_the_table_stays_where_it_is_at_every_step(page, width):
    for replay in [ENDLESS, PACK[:200], hearthstone.Game().replay(FULL_ROWS), TOLD[:2]]:
        page.open(replay.to_html(), width)
        assert len(page.script(TABLE_TOPS)) == 1


def test_the_board_gives_height_back_when_the_output_widens(page):
    page.open(PACK.to_html())
    [wide] = page.boxes(".stage")
    page.resize(PHONE, 700)
    page.click("Last")
    assert page.boxes(".stage")[0]["height"] > wide["height"]
    page.resize(DESKTOP, 700)
    page.wait(lambda: page.boxes(".stage")[0]["height"] == pytest.approx(wide["height"], abs=1))


@pytest.mark.parametrize("width", [DESKTOP, PHONE])
def test_a_setters_steps_are_whole_and_aligned(page, width):
    page.open(TOLD.to_html(), width)
    assert len({box["left"] for box in page.boxes(".rows pre")}) == 1
    go_to(page, 1)
    assert page.one(".stage pre").get_property("innerText") == "x | o\n  | x"
    go_to(page, 3)
    [stage], [text] = page.boxes(".stage"), page.boxes(".stage pre")
    assert text["bottom"] <= stage["bottom"]
    assert page.script("return document.querySelector('.stage pre').scrollHeight") < stage["height"]
    [row], [header, _] = page.boxes("[aria-current]"), page.boxes(".rows th")
    assert row["top"] == pytest.approx(header["bottom"], abs=1.5)


def test_a_stress_report_opens_on_its_last_position_with_the_wrong_line_marked(page):
    problem = cardsim.problem("hearthstone")
    report = problem.stress(lambda text: "0\n30\n0\n30\n0\n", seed=1, check=False)
    page.open(report._repr_html_(), PHONE)
    assert steps(page) == [len(problem.parse(report.failure.input))] != [0]
    lines = zip(report.failure.expected.split("\n"), report.failure.output.split("\n"), strict=True)
    marked = [[f"> {n} | {a}", f"> {n} | {b}"] for n, (a, b) in enumerate(lines, 1) if a != b]
    assert [page.texts("mark")] == marked


def test_without_scripts_and_styles_a_table_is_left(page):
    page.open(re.sub(r'(?s)<(script|style).*?</\1>| style=".*?"', "", ENDLESS.to_html()), players=0)
    assert page.texts("body")[0].split()[-150:] == str(ENDLESS).split()[-150:]
    assert len(page.all("tr")) == 98
    assert page.all("button, input, svg") == []


@pytest.fixture(scope="module")
def class_view(tmp_path_factory):
    files = {
        "ann.py": "input(); print(sum(map(int, input().split())), ' ')",
        "bob with a long name.py": "[][0]",
        "cy.py": "input(); print('Total  is', sum(map(int, input().split())))",
    }

    class Worded(Sum):
        def answer(self, value):
            return f"Total is {sum(value)}\n"

    problem = Worded(name="worded")
    data = cardsim.Suite(problem).add("1\n7\n")
    return problem.judge(folder(tmp_path_factory.mktemp("class"), files), data=data, shrink=True)


@pytest.mark.parametrize("width", [PHONE, 640, DESKTOP])
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_class_view_shows_each_cause_whole(page, class_view, width, scheme):
    head = f'<meta charset="utf-8"><html style="color-scheme: {scheme}">'
    page.open(head + class_view._repr_html_(), width, players=0)
    assert "expected 'Total is 7', got 'Total··is 7'" in page.texts(".detail")[2]
    assert "IndexError" in page.texts(".detail")[1]
    for box in page.boxes(".detail div"):
        assert min(300, width - 100) < box["width"] < box["right"] < width
    assert page.texts("mark u")[-2:] == ["·", "··"]
    assert page.script("return document.documentElement.scrollWidth") <= width


def test_a_long_line_of_input_can_be_read_to_its_end(page):
    text = "200\n" + "100 " * 199 + "77\n"
    page.open(cardsim.Case("1", text, "0\n", None, "")._repr_html_(), PHONE, players=0)
    assert page.texts("pre")[0].endswith("100 77")
    assert (
        page.script("const p = document.querySelector('pre'); return p.scrollWidth - p.clientWidth")
        == 0
    )
