"""Styles are chosen by playing, so that having more never means doing much worse."""

import pytest

from tests import matchups
from tests.support import fight

pytestmark = pytest.mark.searches

ABLE = "Strength 3, Dexterity 3, Stamina 3, Brawl 3, Melee 2, Athletics 2, Willpower 5"
FALL = 0.1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("base", "betters"), [*matchups.pairs(3, 2)], ids=["v20", "revised", "house"]
)
def test_an_advantage_does_not_lower_a_sides_odds(base, betters):
    least = matchups.chance(base) - FALL
    assert not [name for name, better in betters.items() if matchups.chance(better) < least]


@pytest.mark.slow
def test_nor_does_celerity_a_pocket_knife_or_claws():
    def chance(more):
        script = f"character Ana: vampire, {ABLE}, Potence 1{more}\ncharacter Bo: vampire, {ABLE}"
        return fight(script).forecast(runs=150)["odds"]["winners"]["Ana"]

    least = chance("") - FALL
    assert all(chance(x) >= least for x in (", Celerity 1", ", carries knife", ", Protean 2"))


@pytest.mark.slow
def test_the_better_weapon_is_found_whichever_is_listed_first_and_under_each_ruleset():
    script = """
        character Ana: vampire, Strength 3, Dexterity 3, Melee 3, Firearms 3
          carries knife and shotgun, tactics never wrestles
        character Bo: vampire, Strength 3, Dexterity 3, Stamina 3, Melee 2, carries club
    """
    lethal = fight(script).forecast(runs=1, settings={"soak.bullets_bash_vampires": False})
    blanks = fight(script).forecast(runs=1, settings={"weapons.shotgun.damage": 1})
    assert lethal["styles"]["Ana"].startswith("uses the shotgun")
    assert blanks["styles"]["Ana"].startswith("uses the knife")


def test_the_record_is_followed_and_a_group_shares_a_style():
    script = f"""
        character Ana: vampire, side a, {ABLE}, carries axe and knife
        character Thug x3: ghoul, side b, {ABLE}, Firearms 4, carries shotgun and club
        turn
        Ana attacks Thug 1 with knife; hit fail
        Thug 2 attacks Ana with club; hit fail
    """
    styles = fight(script).forecast(runs=1)["styles"]
    assert styles["Ana"] == "uses the knife, with blood on Dexterity, as on record"
    assert styles["Thug 1"] == styles["Thug 2"] == styles["Thug 3"]
    assert styles["Thug 1"].startswith("uses the club")


@pytest.mark.slow
def test_a_forecast_says_how_each_is_played_and_that_the_armed_wrestle(combatlog):
    script = f"""
        character Dolores: vampire, {ABLE}, Celerity 1, carries club{{}}
        character Bo: vampire, {ABLE}, carries club, tactics never wrestles
    """
    free, barred = (
        " ".join(combatlog("forecast", combatlog.write("a.fight", x), "--runs", 5).stdout.split())
        for x in map(script.format, ("", ", tactics never wrestles"))
    )
    assert "Dolores: clinches and bites, with Celerity" in free
    assert "Dolores came armed" in free
    assert "Dolores: uses the club" in barred
    assert "came armed" not in barred
