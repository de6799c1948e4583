"""The HTML recap, in a browser."""

import pytest
from attrs import evolve

from combatlog.recap.contents.recap import Recap
from combatlog.recap.html.page import page as html
from combatlog_events.outcomes import TurnBegan
from combatlog_projections.sight import Reappeared, Vanished
from tests.support import SAMPLES, fight

# Playwright cannot turn off Firefox's JavaScript, or give it a dark screen or a printer.
only_in_chromium = pytest.mark.parametrize("browser", ["chromium"], indirect=True)

READ_THE_CARDS = """cards => Object.fromEntries(cards.map(card => {
    const all = selector => [...card.querySelectorAll(selector)].map(each => each.textContent);
    const number = selector => all(selector).map(Number)[0] ?? null;
    return [all(".name")[0], {
        marks: all(".track i").join(""),
        further: number(".track b") ?? 0,
        health: all(".health")[0],
        blood: number(".blood b"),
        willpower: number(".willpower b"),
        rage: number(".rage b"),
        conditions: all(".condition"),
        ammo: all(".ammo"),
        position: all(".position"),
    }];
}))"""


def on_stage(page):
    return page.locator(".cast .card").evaluate_all(READ_THE_CARDS)


def as_a_card(who):
    marks = "*" * who["aggravated"] + "X" * who["lethal"] + "/" * who["bashing"]
    level = f"{who['level']} (-{who['penalty']})" if who["penalty"] else who["level"]
    return {
        "marks": marks.ljust(who["boxes"])[: who["boxes"]],
        "further": max(who["damage"] - who["boxes"], 0),
        "health": level if who["status"] == "standing" else who["status"],
        **{key: who[key] for key in ("blood", "willpower", "rage", "conditions")},
        "ammo": [f"{gun}: {left}" for gun, left in who["ammo"].items()],
        "position": ["at {}, {}".format(*who["position"])] if who["position"] else [],
    }


def shown(combatlog, script, *options):
    characters = combatlog.json("show", script, "--players", *options)["characters"]
    return {name: as_a_card(who) for name, who in characters.items()}


def current(page):
    return page.locator("[aria-current] > p").first.inner_text()


@pytest.mark.parametrize("sample", [None, "warehouse", "getaway"])
def test_scrubbing_finds_what_show_finds_at_each_turn(combatlog, open_recap, docks, sample):
    script = SAMPLES / f"{sample}.fight" if sample else docks
    page = open_recap(script)
    turns = page.locator(".step").evaluate_all("steps => steps.map(step => step.dataset.turn)")
    last_steps = {int(turn): step for step, turn in enumerate(turns)}
    assert list(last_steps) == list(range(combatlog.json("show", script)["turns"] + 1))
    for turn in (*reversed(last_steps), *last_steps):
        page.get_by_role("slider").fill(str(last_steps[turn]))
        assert on_stage(page) == shown(combatlog, script, "--turn", turn)


def test_the_keyboard_goes_by_steps_and_by_turns(combatlog, open_recap, docks):
    page = open_recap(docks)
    slider = page.get_by_role("slider")
    slider.press("Home")
    assert current(page) == "Everyone takes their place."
    assert list(on_stage(page)) == ["Rook", "Vesna", "Boss", "Thug 1", "Thug 2"]
    slider.press("ArrowRight")
    assert current(page) == "Fog rolls in off the lake."
    for key, turn in (("PageDown", 1), ("PageDown", 2), ("PageUp", 1), ("End", 4)):
        slider.press(key)
        assert page.locator("output").inner_text() == f"Turn {turn}"
        assert on_stage(page) == shown(combatlog, docks, "--turn", turn)


def test_the_mouse_drags_steps_and_follows_links(open_recap, docks):
    page = open_recap(docks)
    slider = page.get_by_role("slider")
    slider.drag_to(slider, target_position={"x": 1, "y": 8})
    assert current(page) == "Everyone takes their place."
    page.get_by_label("Step forward").click()
    assert current(page) == "Fog rolls in off the lake."
    page.locator(".best-moments li", has_text="Vesna").get_by_role("link").click()
    assert current(page).startswith("Vesna fires the pistol")
    page.get_by_text("Flint arrives.").click()
    assert on_stage(page)["Flint"]["rage"] == 4


def test_playing_starts_over_pauses_and_stops_at_the_end(open_recap, docks):
    page = open_recap(docks)
    page.clock.install()
    page.clock.pause_at(2**32)
    slider, play = page.get_by_role("slider"), page.get_by_label("Play", exact=True)
    play.click()
    page.clock.run_for(2000)
    slider.press("Space")
    page.clock.run_for(10_000)
    assert slider.input_value() == "1"
    play.click()
    page.clock.run_for(100_000)
    assert current(page).endswith("the Boss dead with a slash.")
    assert play.get_attribute("aria-pressed") == "false"


def test_a_roll_opens_to_its_dice_and_terms(open_recap, docks):
    page = open_recap(docks)
    roll = page.locator("[data-roll='1.rook.2.hit']")
    assert not roll.is_visible()
    page.locator(".figures", has=roll).get_by_text("dice", exact=True).click()
    assert page.get_by_text("Boss takes 3 bashing and is injured.").is_visible()
    assert roll.inner_text() == "Rook hit 6 successes"
    roll.locator("summary").click()
    assert roll.locator(".dice .success").all_inner_texts() == ["10", "9", "8", "8", "7", "6"]
    assert "6 = Dexterity 3 + Brawl 3" in roll.inner_text()
    assert "1.6% of this or better" in roll.inner_text()


def test_tokens_follow_the_timeline_over_the_hexes(open_recap, docks):
    page = open_recap(docks, reduced_motion="reduce")
    rook, flint = (page.locator(".hexes .token", has_text=name) for name in ("Rook", "Flint"))
    assert rook.evaluate("token => token.style.translate") == "3px"
    assert flint.evaluate("token => token.style.translate") == "4.5px -0.866px"
    page.get_by_role("slider").press("Home")
    assert rook.evaluate("token => token.style.translate") == "0px"
    assert not flint.is_visible()


def test_the_charts_have_a_lane_for_whatever_can_be_seen(open_recap, docks):
    page = open_recap(docks)
    labels = "lanes => lanes.map(lane => lane.getAttribute('aria-label'))"
    assert page.locator(".chart.blood svg").evaluate_all(labels) == [
        "Rook: from 10 to 8",
        "Vesna: from 8 to 7",
    ]
    assert "Boss: from 7 to 0" in page.locator(".chart.health svg").evaluate_all(labels)


@only_in_chromium
def test_it_reads_without_javascript(open_recap, docks):
    page = open_recap(docks, java_script_enabled=False)
    assert page.get_by_text("Something howls on the warehouse roof.").is_visible()
    assert page.locator(".cast .card", has_text="Boss").locator(".health").inner_text() == "dead"
    assert not page.locator(".controls").is_visible()
    page.locator(".figures:has([data-roll='1.rook.2.hit']) > summary").click()
    page.locator("[data-roll='1.rook.2.hit'] summary").click()
    assert page.get_by_text("Dexterity 3 + Brawl 3").first.is_visible()


def test_it_fits_a_phone_with_the_what_if_and_its_odds(open_recap, night):
    phone = {"width": 340, "height": 700}
    page = open_recap(*night, "--rules", "gatherings", "--runs", 20, viewport=phone)
    assert page.evaluate("document.documentElement.scrollWidth") <= 340
    assert page.locator(".what-if .beside > div > h3").all_inner_texts()[:2] == [
        "As played",
        "Under gatherings",
    ]
    fled = page.locator(".odds tr", has_text="Thug 2").locator(".bar").first
    assert fled.inner_text() == "0% (0–17)"


def test_each_fight_of_a_night_has_its_own_timeline(open_recap, night):
    page = open_recap(*night)
    page.get_by_role("slider").last.press("Home")
    assert page.locator("output").all_inner_texts() == ["Turn 4", "Before the fight"]


@only_in_chromium
def test_it_is_dark_only_on_a_dark_screen(open_recap, docks):
    page = open_recap(docks, color_scheme="dark")
    paper = "getComputedStyle(document.body).backgroundColor"
    assert page.evaluate(paper) == "rgb(21, 17, 20)"
    page.emulate_media(media="print")
    assert page.evaluate(paper) == "rgb(255, 255, 255)"
    assert not page.locator(".controls").is_visible()


def test_whoever_is_out_of_sight_leaves_the_cards_and_the_map(browser):
    def veiled(record):
        events, comings = [], {1: Vanished, 2: Reappeared, 3: Vanished}
        for event in record.outcomes:
            events.append(event)
            if isinstance(event, TurnBegan) and event.turn:
                events.append(comings[event.turn](event.action, "Bo"))
        return evolve(record, outcomes=events)

    script = "character Bo: vampire, at 0 0\ncharacter Ana: mortal, at 1 1\nturn\nturn\nturn"
    with browser.new_page() as page:
        page.set_content(html(Recap.of([fight(script)._version.record], veiled)))
        for step, in_sight in enumerate([True, False, True, False]):
            page.get_by_role("slider").fill(str(step))
            assert ("Bo" in on_stage(page)) == in_sight
            assert page.locator(".token", has_text="Bo").is_visible() == in_sight
