"""The replay's player, in headless Chromium."""

import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from cardsim import hearthstone, war
from cardsim.hearthstone import Attack, EndTurn, Summon
from support import require

ENDLESS = war.Game("KAKKTQ78A8J97QTJ", "97JA789JQAQ9T8KT").replay()
FIGHT = hearthstone.Game().replay(
    [Summon(1, 3, 6), Summon(2, 30, 2), EndTurn(), Summon(1, 5, 4), Attack(1, 2)]
)


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
    require(path, "Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def visit(browser, tmp_path):
    """Open some HTML from a file. It must raise no error, and load nothing else."""
    file, errors, requests = tmp_path / "page.html", [], []
    page = browser.new_page(viewport={"width": 1000, "height": 400})
    page.on("pageerror", lambda error: errors.append(error))
    page.on("request", lambda request: requests.append(request.url))

    def visit(html):
        file.write_text(html, encoding="utf-8")
        page.goto(file.as_uri())
        return page

    yield visit
    page.close()
    assert errors == []
    assert requests == [file.as_uri()]


def expect_step(replay, number):
    expect(replay.locator(".caption")).to_contain_text(f" {number}:" if number else "The ")
    expect(replay.locator("[aria-current] td").first).to_have_text(str(number))


def test_buttons_slider_and_rows_step_through_the_game(visit):
    page = visit(ENDLESS.to_html())
    expect_step(page, 0)
    for button, number in [("Previous", 0), ("Next", 1), ("Next", 2), ("Last", 96), ("Next", 96)]:
        page.get_by_role("button", name=button).click()
        expect_step(page, number)
    page.get_by_role("button", name="First").click()
    expect_step(page, 0)
    page.locator(".rows tbody tr").nth(3).click()
    expect_step(page, 3)
    page.get_by_role("slider").fill("48")
    expect_step(page, 48)
    expect(page.locator(".caption")).to_have_text("Round 48: tie, A takes 4; cycle begins.")
    hands = war.Game("KAKKTQ78A8J97QTJ", "97JA789JQAQ9T8KT", rounds=48).hands
    for row, hand in zip([0, 3], hands, strict=True):
        expect(page.locator(".board tr").nth(row).locator("kbd")).to_have_text(
            list(war.letters(hand))
        )


def test_keys_move_one_step_and_go_no_further_than_the_player(visit):
    page = visit(ENDLESS.to_html())
    expect_step(page, 0)
    page.evaluate("window.keys = []; addEventListener('keydown', (event) => keys.push(event.key))")
    for key, number in [("ArrowRight", 1), ("End", 96), ("ArrowLeft", 95), ("Home", 0), ("x", 0)]:
        page.keyboard.press(key)
        expect_step(page, number)
    page.get_by_role("slider").press("ArrowRight")
    expect_step(page, 1)
    assert page.evaluate("keys") == ["x"]
    assert page.evaluate("scrollY") == 0


def test_the_chart_follows_the_hands_and_marks_the_cycle(visit):
    page = visit(ENDLESS.to_html())
    game = war.Game("KAKKTQ78A8J97QTJ", "97JA789JQAQ9T8KT")
    sizes = [16, *(len(game.hands[0]) for _ in game)]
    points = page.locator("polygon.a").get_attribute("points").split()[1:-1]
    assert [32 - int(point.split(",")[1]) for point in points] == sizes
    page.get_by_role("slider").fill("48")
    mark = page.locator(".landmark", has_text="cycle begins").bounding_box()
    assert page.locator(".cursor").bounding_box()["x"] == pytest.approx(mark["x"], abs=1)


def test_a_fight_shows_damage_and_the_dead_in_their_places(visit):
    page = visit(FIGHT.to_html())
    page.get_by_role("button", name="Last").click()
    first, second = (page.locator(".board tr").nth(row).locator("td:has(kbd)") for row in (1, 2))
    expect(first).to_have_text(["30", "3/6", "30/-3 defends takes 5, dies"], use_inner_text=True)
    expect(second).to_have_text(["30", "5/-26 attacks takes 30, dies"], use_inner_text=True)


def test_replays_on_one_page_do_not_interfere(visit):
    replays = [ENDLESS, FIGHT, ENDLESS, ENDLESS[5:5], ENDLESS[50]]
    page = visit("".join(replay._repr_html_() for replay in replays))
    expect(page.locator(".player")).to_have_count(4)
    first, second, third, _, single = page.locator(".replay").all()
    first.get_by_role("button", name="Last").click()
    second.get_by_role("button", name="Next").click()
    page.keyboard.press("ArrowRight")
    single.get_by_role("button", name="Next").click()
    for replay, number in [(first, 96), (second, 2), (third, 0), (single, 51)]:
        expect_step(replay, number)


def test_without_scripts_and_styles_a_table_is_left(visit):
    page = visit(re.sub(r'(?s)<(script|style).*?</\1>| style=".*?"', "", ENDLESS.to_html()))
    assert page.locator("body").inner_text().split()[-150:] == str(ENDLESS).split()[-150:]
    expect(page.get_by_role("row")).to_have_count(98)
    expect(page.locator("button, input, svg")).to_have_count(0)
