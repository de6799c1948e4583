"""The house rules that tables most often ask for."""

import pytest

from combatlog.rules.ruleset import SHIPPED
from tests.engine.ring import blow, marks, play


@pytest.mark.slow
@pytest.mark.parametrize("rules", SHIPPED)
@pytest.mark.parametrize(
    ("settings", "options", "faces", "result"),
    [
        ("tens double", "", "10 6 2", 3),
        ("tens reroll", "", "10+8 6 2", 3),
        ("specialty_tens plain", ", specialty", "10 6 2", 2),
        ("specialty_tens double", ", specialty", "10 6 2", 3),
        ("specialty_tens reroll", ", specialty", "10+2 6 2", 2),
        ("tens_cancel_ones on", "", "10 6 1", 2),
        ("tens reroll, rerolled_ones_cancel on", "", "10+1 6 2", 1),
        ("tens double", "", "10 1 2", 1),
        ("tens double, one_cancels_double on", "", "10 1 2", 0),
        ("specialty_prevents_botch on", ", specialty", "1 1 2", 0),
        ("specialty_prevents_botch on", "", "1 1 2", "botch"),
        ("ones_cancel_automatic on", ", willpower", "1 2 2", 0),
        ("ones_cancel_automatic on", ", successes +2", "1 2 2", 1),
        ("willpower_dice 3", ", willpower", "2 2 2 7 7 2", 2),
        ("ones_cancel off", "", "7 7 1", 2),
    ],
)
def test_ways_of_reading_the_dice(rules, settings, options, faces, result):
    lines = [f"set dice.{each}" for each in settings.split(", ")]
    bout = play(rules, *lines, f"Ana rolls 3 dice {options}; roll {faces}")
    assert bout.results("Ana roll") == [result]


@pytest.mark.parametrize(("stage", "damage", "soak"), [("damage", 2, 0), ("soak", 1, 1)])
def test_ones_on_damage_and_on_soak_are_switched_separately(stage, damage, soak):
    punch = "Ana attacks Bo; hit 1s; damage 7 7 1; soak 7 1 2"
    bout = play("v20", f"set {stage}.ones_cancel off", punch)
    assert (bout.results("Ana damage"), bout.results("Bo soak")) == ([damage], [soak])


@pytest.mark.parametrize(("weapon", "dice"), [("sword", 3), ("carbine", 4)])
def test_wounds_can_weaken_a_blow_but_never_a_bullet(weapon, dice):
    attack = f"Ana attacks Bo with {weapon}; hit 1s"
    bout = play("v20", "set damage.wound_penalty on", attack, ana="wounds 4 lethal")
    assert bout.pools("Ana damage") == [dice]


@pytest.mark.parametrize(
    ("setting", "kind", "track"),
    [
        ("mortal_overflow upgrade", "mortal", (5, 2, 0)),
        ("mortal_overflow drop", "mortal", (7, 0, 0)),
        ("vampire_overflow upgrade", "vampire", (5, 2, 0)),
    ],
)
def test_a_full_track_upgrades_bashing_or_drops_it(setting, kind, track):
    bo = play("second", f"set wounds.{setting}", "Bo takes 9 bashing", bo=kind).bo
    assert (marks(bo), bo.status) == (track, "incapacitated")


def test_the_dice_for_a_burst():
    bout = play("v20", "set autofire.burst_dice 3", "Ana shoots Bo with carbine, burst")
    assert bout.pools("Ana hit") == [11]


def test_one_initiative_order_for_the_whole_fight():
    punches = "Ana attacks Bo; hit fail", "Bo attacks Ana; hit fail"
    first = "set initiative.once on", "initiative Ana = 8, Bo = 12", *punches
    bout = play("v20", *first, "turn", *punches, "turn", "initiative", *punches)
    assert bout.order == ["Bo", "Ana"] * 3
    assert bout.results("Ana initiative") == [8]


def test_a_kept_initiative_that_may_be_rolled_again():
    punches = "Ana attacks Bo; hit fail", "Bo attacks Ana; hit fail"
    rules = "set initiative.once on", "set initiative.may_roll_again on"
    turns = "initiative Ana = 8, Bo = 12", *punches, "turn", "initiative Ana = 14", *punches
    bout = play("v20", *rules, *turns, "turn", "initiative", *punches)
    assert bout.order == ["Bo", "Ana", "Ana", "Bo", "Ana", "Bo"]


def test_a_defence_that_is_all_or_nothing():
    def damage(dodge, *settings):
        return play("v20", *settings, f"Ana attacks Bo; hit 4s; dodge {dodge}s").pools("Ana damage")

    house = "set defence.all_or_nothing on"
    assert damage(3, house) == damage(0) == [damage(3)[0] + 3]
    assert damage(4, house) == []


def test_stun_off():
    assert play("v20", "set wounds.stun off", blow(5, "with kick", "2s")).bo.conditions == []


def test_outnumbering_off():
    punches = (
        f"{a} attacks {b}; hit fail" for a, b in [("Ana", "Bo"), ("Bo", "Ana"), ("Cy", "Ana")]
    )
    assert play("v20", "set melee.outnumbered off", *punches).asked("Ana hit") == [(6, 6)]
