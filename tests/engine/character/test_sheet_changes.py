"""A sheet that changes in the middle of a fight."""

import pytest

from tests.support import fight, report, rolls

CAST = """
    character Isolde: vampire, side us, player Sam, Melee 2, carries knife
    character Bo: mortal, side them
    turn
"""


def test_armour_and_weapons_count_from_that_line_on_and_cost_no_action(combatlog):
    blow = "    Bo punches Isolde; hit 1s; damage 1s; soak 1s\n"
    changes = "    Isolde wears kevlar vest\n    Isolde carries sword\n"
    changes += "    Isolde is no longer carrying knife\n    Isolde attacks Bo; hit fail\n"
    script = f"{CAST}{blow}{changes}    turn\n{blow}    Isolde wears nothing\n    turn\n{blow}"
    played = fight(script)
    exported = combatlog("export", combatlog.write("a.fight", script), "--format", "script").stdout
    assert [roll["pool"] for roll in rolls(played.report(), "Isolde", "soak")] == [2, 5, 2]
    assert rolls(played.report(), "Isolde", "hit")[0]["pool"] == 3  # the vest takes one
    assert "attacks Bo with sword" in exported
    assert fight(exported).report()["characters"] == played.report()["characters"]


@pytest.mark.parametrize("generation", [8, 13])
def test_a_generation_sets_what_can_be_spent_and_brings_no_blood(generation):
    lines = f"    Isolde has generation {generation}\n    turn\n    Isolde spends 3 blood on Str"
    ended = report(CAST + lines)
    assert bool(ended["findings"]) == (generation == 13)
    assert ended["characters"]["Isolde"]["blood"] == 7


def test_a_change_is_carried_into_the_next_fight(combatlog):
    lines = "    Isolde has generation 8\n    Isolde wears kevlar vest\n    Bo has side Us\n"
    combatlog("record", combatlog.write("one.fight", CAST + lines))
    combatlog("record", combatlog.write("two.fight", "continues one with us"))
    isolde = combatlog.json("sheet", "two", "--character", "Isolde")["sheet"]
    assert (isolde["generation"], isolde["wears"]) == (8, ["Kevlar vest"])
    assert combatlog.json("show", "two")["characters"]["Bo"]["side"] == "us"


def test_players_see_a_change_of_side_and_nothing_of_a_hidden_sheet(combatlog):
    path = combatlog.write("a.fight", f"{CAST}    Bo carries shotgun\n    Bo has side us\n")
    shown = combatlog("show", path, "--players").stdout
    assert ("Bo goes over to us" in shown, "shotgun" in shown) == (True, False)
    path = combatlog.write("b.fight", f"{CAST}    Isolde has generation 8, secret\n")
    assert "leave out `secret`" in combatlog.error("show", path)
