"""The Storyteller's word."""

import pytest

from combatlog.rules.ruleset import SHIPPED
from tests.engine.ring import blow, marks, play


@pytest.mark.parametrize("rules", SHIPPED)
def test_any_difficulty_pool_wound_resource_or_condition_can_be_set(rules):
    bout = play(
        rules,
        "Ana has Brawl 5",
        "Ana attacks Bo, difficulty 3, difficulty +1, dice +2; hit fail",
        *("Bo takes 5 lethal", "Bo recovers 2", "Bo loses 4 blood", "Bo gains 1 willpower"),
        "Bo is prone",
        bo="vampire, Willpower 2/5",
    )
    assert bout.asked("Ana hit") == [(11, 4)]
    assert (bout.bo.damage, bout.bo.blood, bout.bo.willpower, bout.bo.conditions) == (
        3,
        6,
        3,
        ["prone"],
    )


def test_successes_and_damage_can_be_added():
    bout = play("second", "Ana attacks Bo, successes +2, damage +3; hit 7 2 2 2 2 2")
    assert (bout.results("Ana hit"), bout.pools("Ana damage")) == ([3], [6])


def test_a_wound_dealt_by_a_ruling_is_final():
    bout = play("v20", "Bo takes 6 bashing", bo="vampire")
    assert (bout.bo.damage, bout.bo.conditions, bout.rolls("Bo soak")) == (6, [], [])


@pytest.mark.parametrize(
    ("options", "asked"), [("", (5, 6)), (", difficulty 8", (5, 8)), (", no armour", (3, 6))]
)
def test_a_soakable_one_is_a_blow(options, asked):
    bout = play("v20", f"Bo takes 5 bashing, soakable {options}; soak 1s", bo="wears class 2")
    assert (bout.asked("Bo soak"), bout.bo.damage, bout.bo.conditions) == ([asked], 4, ["dazed"])


def test_recovering_can_name_the_kind_of_wound():
    bout = play("v20", "Bo takes 2 aggravated", "Bo recovers 1 aggravated", bo="wounds 1 bashing")
    assert marks(bout.bo) == (1, 0, 1)


@pytest.mark.parametrize(("ana", "bo", "pool"), [(9, 8, 4), (8, 9, 6)])
def test_a_ruling_follows_the_action_above_it_wherever_that_comes(ana, bo, pool):
    lines = "Ana acts", "Bo takes 4 lethal", "Bo attacks Cy"
    assert play("v20", f"initiative Ana = {ana}, Bo = {bo}", *lines).pools("Bo hit") == [pool]


@pytest.mark.parametrize(
    ("dice", "conditions"),
    [("hit 1s; damage fail", ["prone"]), ("hit fail", []), ("hit 1s; dodge 1s", [])],
)
def test_then_waits_on_success(dice, conditions):
    assert play("v20", f"Ana attacks Bo; {dice}", "then Bo is prone").bo.conditions == conditions


def test_what_the_table_played_against_the_rules_stands_with_a_finding():
    bout = play("v20", "Ana is unconscious", blow(2), findings=["forbidden"])
    assert (bout.bo.damage, bout.skipped) == (2, [])
