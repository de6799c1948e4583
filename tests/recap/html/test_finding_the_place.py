"""Links into the HTML recap, and what is in view while stepping through it."""

import pytest
from playwright.sync_api import expect

PHONE, TABLET = {"width": 360, "height": 640}, {"width": 820, "height": 1000}
DESKTOP = {"width": 1280, "height": 720}
DOCKS = "ambush-at-the-docks"

# In the window from top to bottom, with nothing over it.
IS_SEEN = """element => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const at = y => element.contains(document.elementFromPoint((left + right) / 2, y));
    return at(top + 3) && at(bottom - 3);
}"""


def seen(page, selector):
    return page.locator(selector).first.evaluate(IS_SEEN)


def is_at(page, step):
    expect(page.get_by_role("slider").first).to_have_value(str(step))


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP])
def test_a_night_opens_with_its_fights_and_folds_the_enemies_away(open_recap, night, viewport):
    page = open_recap(*night, viewport=viewport)
    assert seen(page, ".night nav li:last-child")
    names = page.locator(".roster .name:visible")
    assert names.all_inner_texts() == ["Rook", "Vesna", "Flint"]
    assert page.locator(".roster .blood b").first.inner_text() == "7"
    page.get_by_text("Everybody else (4)").click()
    assert names.all_inner_texts()[3:] == ["Boss", "Thug 1", "Thug 2", "Sniper"]


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP])
def test_a_link_to_a_roll_opens_it_at_its_step(open_recap, night, viewport):
    page = open_recap(*night, at=f"#{DOCKS}/1.vesna.1.damage", viewport=viewport)
    expect(page.locator("[aria-current] > p").first).to_contain_text("the first thug")
    assert page.locator(".roll[open]").get_attribute("id") == f"{DOCKS}/1.vesna.1.damage"
    assert seen(page, ".roll[open]")


def test_every_roll_has_its_id_in_any_alphabet(combatlog, open_recap):
    script = """
        fight Бой
        rules v20
        dice auto
        character Аня: vampire, player Sam
        character Bo: vampire
        turn
        initiative
        Аня attacks Bo
    """
    report = combatlog.json("show", combatlog.write("a.fight", script), "--players")
    ids = [f"{report['fight']}/{roll['id']}" for roll in report["rolls"]]
    page = open_recap("a.fight", at=f"#{ids[1]}")
    assert page.locator(".roll").evaluate_all("rolls => rolls.map(roll => roll.id)") == ids
    expect(page.locator(".roll[open]")).to_contain_text("The faces are hidden from the players.")


def test_a_rolls_link_can_be_copied(open_recap, docks):
    page = open_recap(docks, at=f"#{DOCKS}/1.rook.2.hit")
    page.evaluate("() => { navigator.clipboard.writeText = async text => window.copied = text }")
    page.get_by_role("button", name="Copy link").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("window.copied") == page.url


def test_disputes_are_marked_and_their_list_leads_to_them(combatlog, open_recap, night):
    combatlog("dispute", DOCKS, "1.rook.2.hit", "--by", "Priya", "That was a 5")
    combatlog("dispute", DOCKS, "1.vesna.1.hit", "--by", "Sam", "Cocked")
    combatlog("settle", DOCKS, "1.vesna.1.hit", "--stands", "--by", "Jo", "It lay flat")
    combatlog("dispute", "the-pier", "1.sniper.1.took", "--by", "Sam", "It was 3")
    page = open_recap(*night)
    assert page.locator(".story mark").all_inner_texts() == [
        "disputed",
        "disputed, settled",
        "disputed",
    ]
    for id in (f"{DOCKS}/1.rook.2.hit", "the-pier/1.sniper.1.took"):
        page.locator(f".history a[href='#{id}']").click()
        expect(page.locator(f"[aria-current] [id='{id}'][open]")).to_contain_text(" disputed it")
        assert seen(page, f"[id='{id}']")


def test_loading_reloading_and_going_back_find_the_step(open_recap, docks):
    page = open_recap(docks, at="#fight-1-3")
    is_at(page, 3)
    page.keyboard.press("ArrowRight")
    page.locator("[data-kind='fell'] a").click()
    is_at(page, 14)
    page.evaluate("history.back()")
    is_at(page, 4)
    page.keyboard.press("ArrowRight")
    page.wait_for_function("location.hash == '#fight-1-5'")
    page.reload()
    is_at(page, 5)
    assert seen(page, "[aria-current]")


def test_the_arrows_work_after_a_click_anywhere(open_recap, docks):
    page = open_recap(docks)
    page.locator(".story").get_by_text("Fog rolls in").click()
    page.keyboard.press("ArrowRight")
    is_at(page, 2)
    page.keyboard.press("Home")
    is_at(page, 0)
    page.evaluate("document.activeElement.blur()")
    page.keyboard.press("ArrowRight")
    is_at(page, 1)


@pytest.mark.parametrize("viewport", [PHONE, TABLET, DESKTOP])
def test_each_step_is_in_view_with_the_card_that_it_changes(open_recap, docks, viewport):
    page = open_recap(docks, viewport=viewport)
    page.get_by_label("Play", exact=True).evaluate("play => { play.click(); play.click() }")
    for step in range(page.locator(".step").count()):
        is_at(page, step)
        assert seen(page, "[aria-current]")
        assert seen(page, ".controls")
        if page.locator(".card.changed").count():
            assert seen(page, ".card.changed")
        assert viewport != DESKTOP or seen(page, ".chart.health")
        page.keyboard.press("ArrowRight")


def test_a_long_passage_is_whole_on_a_phone(combatlog, open_recap, docks):
    script = docks.read_text().replace("off the lake.", "off the lake, and on. " * 24)
    page = open_recap(combatlog.write("long.fight", script), at="#fight-1-1", viewport=PHONE)
    is_at(page, 1)
    assert page.locator("[aria-current]").bounding_box()["height"] > PHONE["height"] / 2
    assert seen(page, "[aria-current]")


def test_the_charts_follow_and_a_phone_can_turn_to_them(open_recap, docks):
    page = open_recap(docks, viewport=PHONE)
    page.get_by_role("button", name="Charts").click()
    for step, levels in ((0, "7 7 7 7 7 –"), (5, "7 6 4 0 7 –")):
        page.get_by_role("slider").fill(str(step))
        assert page.locator(".chart.health .change b").all_inner_texts() == levels.split()
        assert seen(page, ".chart.health")


def test_the_map_shows_only_the_moves_made_so_far(open_recap, docks):
    page = open_recap(docks)
    points = "trails => trails.map(trail => trail.points.length)"
    for step, lengths in ((0, [1, 1]), (2, [2, 1]), (4, [2, 2])):
        page.get_by_role("slider").fill(str(step))
        assert page.locator(".map polyline").evaluate_all(points) == lengths


def test_the_storytellers_page_says_so_wherever_it_is_opened(open_recap, docks):
    page = open_recap(docks, "--storyteller", at="#fight-1-8", viewport=PHONE)
    is_at(page, 8)
    assert page.title() == "Storyteller's copy: Ambush at the docks"
    assert seen(page, ".warning")
    assert seen(page, ".controls")
    assert "Storyteller" not in open_recap(docks).content()
