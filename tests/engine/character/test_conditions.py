"""What each condition does, and how it ends."""

from itertools import pairwise

import pytest

from tests.engine.ring import blow, play


@pytest.mark.parametrize(
    "condition", ["paralysed", "helpless", "incapacitated", "unconscious", "staked", "torpor"]
)
def test_those_who_neither_act_nor_defend(condition):
    bout = play("v20", f"Bo is {condition}", "turn", "Bo attacks Ana", "Bo dodges", blow(1))
    assert (bout.order, bout.rolls("Bo dodge"), bout.skipped) == (["Ana"], [], ["Bo", "Bo"])


def test_the_prone_cannot_run_until_they_stand():
    bout = play("v20", "Bo is prone", "Bo runs 2", "turn", "Bo stands", "Bo runs 2")
    assert (bout.skipped, bout.bo.conditions) == (["Bo"], [])


@pytest.mark.parametrize(
    ("lines", "skipped"),
    [
        (["Bo attacks Cy with sword"], ["Bo"]),
        (["Bo parries with sword", "Ana attacks Bo; hit 1s"], ["Bo"]),
        (["Bo blocks with sword", "Ana attacks Bo; hit 1s"], ["Bo"]),
        (["Bo attacks Cy with knife"], []),
        (["Bo picks up sword", "Bo attacks Cy with sword"], []),
    ],
)
def test_the_disarmed_cannot_use_the_weapon_last_used_until_they_pick_it_up(lines, skipped):
    drop = "Bo attacks Cy with sword; hit fail", "Bo is disarmed", "turn"
    assert play("v20", *drop, *lines).skipped == skipped


@pytest.mark.parametrize(("rules", "difficulty"), [("v20", 8), ("gatherings", 18)])
def test_the_blind_attack_badly(rules, difficulty):
    assert play(rules, "Ana is blind", "Ana attacks Bo").difficulties("Ana hit") == [difficulty]


@pytest.mark.parametrize(("weapon", "dodges"), [("sword", 1), ("carbine", 0)])
def test_the_blind_have_no_defence_against_ranged_attacks(weapon, dodges):
    bout = play("v20", "Bo is blind", "Bo dodges", f"Ana attacks Bo with {weapon}; hit 1s")
    assert len(bout.rolls("Bo dodge")) == dodges


@pytest.mark.parametrize("injury", ["arm broken", "arm severed"])
@pytest.mark.parametrize(
    ("action", "skipped"),
    [
        ("attacks Bo with sword", []),
        ("attacks Bo with sword, two-handed", ["Ana"]),
        ("attacks Bo with sword, off-hand", ["Ana"]),
        ("attacks Bo with great sword", ["Ana"]),
        ("shoots Bo with yew", ["Ana"]),
        ("throws frag at Bo, off-hand", ["Ana"]),
    ],
)
def test_one_good_arm(injury, action, skipped):
    assert play("v20", f"Ana is {injury}", f"Ana {action}").skipped == skipped


@pytest.mark.parametrize(("injury", "skipped"), [("leg broken", []), ("leg severed", ["Ana"])])
def test_nobody_runs_on_one_leg(injury, skipped):
    assert play("basic", f"Ana is {injury}", "Ana runs 1").skipped == skipped


@pytest.mark.parametrize("healing", ["Bo heals 1", "Bo recovers 1"])
@pytest.mark.parametrize(("condition", "left"), [("helpless", []), ("paralysed", ["paralysed"])])
def test_any_healing_ends_helplessness(healing, condition, left):
    assert (
        play("basic", f"Bo is {condition}", healing, bo="vampire, wounds 5 lethal").bo.conditions
        == left
    )


def test_any_word_is_a_condition_that_does_nothing_and_lasts_until_lifted():
    bout = play("v20", "Ana is smitten", "turn", "Ana attacks Bo")
    assert (bout.ana.conditions, bout.asked("Ana hit")) == (["smitten"], [(6, 6)])
    assert play("v20", "Ana is smitten", "turn", "Ana is not smitten").ana.conditions == []


@pytest.mark.parametrize(
    ("worse", "lesser"),
    list(pairwise(["dead", "torpor", "staked", "incapacitated", "unconscious", "fled"])),
)
def test_the_worst_status_is_reported(worse, lesser):
    assert play("v20", f"Bo is {lesser}", f"Bo is {worse}", bo="vampire").bo.status == worse
