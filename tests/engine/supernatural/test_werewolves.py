"""Rage, forms and regeneration."""

import pytest

from tests.engine.ring import play, script
from tests.support import fight

GAROU = "werewolf, Rage 2/5"


def test_each_rage_point_buys_an_extra_action():
    lines = (
        "Ana attacks Bo; hit fail",
        *["Ana attacks Bo, rage; hit fail"] * 2,
        "Ana attacks Bo, rage",
    )
    bout = play("v20", *lines, ana=GAROU)
    assert (bout.pools("Ana hit"), bout.ana.rage, bout.skipped) == ([6, 6, 6], 0, ["Ana"])


@pytest.mark.parametrize(
    ("form", "pools"),
    [
        ("glabro", [5, 4, 5]),
        ("crinos", [7, 5, 6]),
        ("hispo", [6, 6, 6]),
        ("lupus", [4, 6, 5]),
        ("homid", [3, 4, 3]),
    ],
)
def test_a_form_replaces_the_last_ones_dots(form, pools):
    rolls = (f"Ana rolls {trait}, free" for trait in ("Strength", "Dexterity", "Stamina"))
    bout = play("v20", "Ana shifts to crinos", f"Ana shifts to {form}", *rolls, ana=GAROU)
    assert bout.pools("Ana roll") == pools


@pytest.mark.parametrize(
    ("harm", "roll", "damage"),
    [("lethal", "3s", 3), ("lethal", "fail", 4), ("aggravated", "3s", 4)],
)
def test_regenerating_is_free_and_heals_one_level_that_is_not_aggravated(harm, roll, damage):
    lines = "Ana attacks Bo; hit fail", f"Ana regenerates; heal {roll}"
    bout = play("v20", *lines, ana=f"{GAROU}, wounds 4 {harm}")
    assert (bout.asked("Ana heal"), bout.pools("Ana hit"), bout.ana.damage) == (
        [(3, 8)],
        [4],
        damage,
    )


@pytest.mark.parametrize(
    ("successes", "status"), [(3, "standing"), (2, "incapacitated"), (1, "dead")]
)
def test_past_seven_levels_a_werewolf_rages_back(successes, status):
    bout = play("v20", f"Ana takes 9 aggravated; rage {successes}s", ana=GAROU)
    assert (bout.asked("Ana rage"), bout.ana.damage, bout.ana.status) == (
        [(5, 8)],
        9 - successes,
        status,
    )
    assert ("frenzied" in bout.ana.conditions) == (status == "standing")


def test_but_only_once_a_fight():
    bout = play("v20", "Ana takes 8 lethal; rage 3s", "turn", "Ana takes 3 lethal", ana=GAROU)
    assert (len(bout.rolls("Ana rage")), bout.ana.status) == (1, "dead")


@pytest.mark.parametrize(
    ("kind", "injury", "lines", "conditions"),
    [
        (GAROU, "leg broken", ["Ana recovers 1"], ["leg broken"]),
        (GAROU, "leg broken", ["Ana recovers 2"], []),
        (GAROU, "paralysed", ["Ana recovers 2"], []),
        (GAROU, "blind", ["Ana recovers 2"], []),
        (GAROU, "arm severed", ["Ana recovers 2"], ["arm severed"]),
        (GAROU, "arm severed", ["Ana is reattached", "Ana recovers 2"], ["battle scar"]),
        *(("mortal", x, ["Ana recovers 2"], []) for x in ("leg broken", "gut wound", "mute")),
        *(("vampire", x, ["Ana recovers 2"], [x]) for x in ("blind", "paralysed", "leg severed")),
    ],
)
def test_the_injuries_that_end_with_the_wounds(kind, injury, lines, conditions):
    bout = play("basic", f"Ana is {injury}", *lines, ana=f"{kind}, wounds 2 lethal")
    assert bout.ana.conditions == conditions


@pytest.mark.parametrize("line", ["Ana regenerates", "Ana shifts to crinos"])
def test_nobody_else_can(line):
    assert play("v20", line).skipped == ["Ana"]


@pytest.mark.parametrize("line", ["Ana regenerates", "Ana heals 1"])
def test_a_refusal_does_not_tell_the_players_what_someone_is(line):
    told = fight(script("v20", line, bo="player Sam")).report(players=True)
    (skipped,) = told["skipped"]
    assert "werewolf" not in skipped["reason"]
    assert "mortal" not in skipped["reason"]


@pytest.mark.parametrize(("paid", "soak"), [(", rage", 6), ("", 3)])
def test_a_shift_that_rage_pays_for_comes_before_the_quickest_enemy(paid, soak):
    lines = f"Ana shifts to crinos{paid}", "Bo attacks Ana; hit 1s; damage 1s; soak 1s"
    bout = play("v20", "initiative Ana = 5, Bo = 15", *lines, ana=GAROU)
    assert bout.pools("Ana soak") == [soak]
