import re

import pytest

from combatlog.rules.keys import declared
from tests.support import SAMPLES

UPSET = """
    character Ana: mortal, player Sam, Strength 1, Dexterity 1
    character Brute: mortal, Strength 5, Dexterity 4, Brawl 4
    turn
    Ana rolls Wits; roll 1s
    turn
    Brute takes 7 lethal
"""


@pytest.mark.slow
def test_rules_tell_the_verdict_with_a_chart_and_no_setting_keys(combatlog):
    options = SAMPLES / "haven-shooting.fight", "--rules", "revised"
    markdown = combatlog("recap", *options).stdout
    assert "**With any dice:** Fred wins" in markdown
    assert "damage is rolled" in markdown
    assert len(re.findall("[█░]{10} ", markdown)) == 3
    assert "(invented)" not in markdown
    page = combatlog("recap", *options, "--format", "html").stdout
    assert 'class="wins"' in page
    what_if = page.partition('class="what-if"')[2].partition("</section>")[0]
    assert not [key for key in declared() if "." in key and key in markdown + what_if]


@pytest.mark.slow
def test_the_largest_swing_is_a_turning_point(combatlog):
    path = combatlog.write("a.fight", UPSET)
    (told,) = combatlog.json("recap", path, "--odds")["fights"]
    chances = [each["value"] for each in told["chances"]["turns"]]
    assert (told["chances"]["side"], len(chances), chances[2]) == ("Ana", 3, 1)
    assert max(chances[:2]) < 0.1
    (swing,) = (x for x in told["turning_points"] if x["kind"] == "largest swing")
    assert swing["turn"] == 2
    assert re.fullmatch(r"The chance of a win for Ana rises from .* to 100%\.", swing["text"])
    assert "██████████ 100%" in combatlog("recap", path, "--odds").stdout
    assert "chances" not in combatlog.json("recap", path)["fights"][0]


def test_odds_need_sides(combatlog):
    path = combatlog.write("a.fight", "character Thug x3: mortal\nturn")
    assert "No odds can be given" in combatlog("recap", path, "--odds").stdout


def test_the_charts_fit_a_phone(open_recap, combatlog):
    path = combatlog.write("a.fight", UPSET)
    page = open_recap(path, "--odds", "--rules", "second", viewport={"width": 340, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 340
    assert page.locator(".by-turn .swung").inner_text().split() == ["100%", "Turn", "2"]
    assert page.locator(".wins i").count() == 3
    page.locator('[data-kind="largest swing"] a').click()
    assert page.locator(":target").count() == 1
