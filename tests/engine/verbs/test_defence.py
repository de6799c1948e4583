"""Dodging, parrying, blocking and aborting."""

import pytest

from tests.engine.ring import play

PUNCH, SHOT = "Ana attacks Bo; hit 1s", "Ana shoots Bo with carbine; hit 1s"
CYS_PUNCH = "Cy attacks Bo; hit 1s"
TOUGH = "Stamina 9, extra 20 bruised"


@pytest.mark.parametrize(
    ("rules", "pools"),
    [("second", (5, 7, 6)), ("revised", (5, 7, 6)), ("v20", (9, 7, 6)), ("enhanced", (5, 7, 7))],
)
def test_the_pool_for_each_defence(rules, pools):
    for defence, pool in zip(("dodge", "parry", "block"), pools, strict=True):
        assert play(rules, f"{PUNCH}; {defence} 1s").asked(f"Bo {defence}") == [(pool, 6)]


def test_v20_dodges_with_dodge_if_that_is_higher():
    assert play("v20", f"{PUNCH}; dodge 1s", bo="Athletics 0").pools("Bo dodge") == [5]


@pytest.mark.parametrize(("verb", "purpose"), [("parries", "parry"), ("blocks", "block")])
def test_only_a_dodge_answers_a_ranged_attack(verb, purpose):
    bout = play("v20", f"Bo {verb}", SHOT)
    assert (bout.rolls(f"Bo {purpose}"), bout.skipped) == ([], [])
    play("v20", f"{SHOT}; {purpose} 1s", findings=["forbidden"])


@pytest.mark.parametrize(
    ("cover", "second"),
    [("calm", 8), ("in light cover", 6), ("in good cover", 4), ("in superior cover", 2)],
)
def test_cover_sets_the_difficulty_of_dodging_gunfire_in_second_and_basic(cover, second):
    expected = {
        "second": (5, second),
        "basic": (9, second),
        "revised": (5, 6),
        "gatherings": (5, 6),
    }
    for rules, asked in expected.items():
        assert play(rules, f"Bo is {cover}", f"{SHOT}; dodge 1s").asked("Bo dodge") == [asked]


@pytest.mark.parametrize("rules", ["second", "basic"])
def test_arrows_are_dodged_as_blows_are(rules):
    bout = play(rules, "Ana shoots Bo with yew; hit 1s; dodge 1s")
    assert (bout.asked("Bo dodge"), bout.bo.conditions) == ([(5, 6)], [])


def test_dodging_a_bullet_in_basic_ends_prone_unless_a_move_was_declared():
    assert play("basic", f"{SHOT}; dodge 1s").bo.conditions == ["prone"]
    assert play("basic", f"{SHOT}; dodge 1s", "Bo moves 1").bo.conditions == []
    assert play("second", f"{SHOT}; dodge 1s").bo.conditions == []


def test_a_named_defence_waits_for_its_attacker():
    bout = play("v20", "Bo dodges Cy", PUNCH, CYS_PUNCH, bo=TOUGH)
    assert [roll["id"] for roll in bout.rolls("Bo dodge")] == ["1.cy.1.dodge"]


@pytest.mark.parametrize(
    "lines",
    [
        ("Ana shoots Bo and Cy with carbine; hit fail; hit 1s; dodge 1s",),
        ("Cy dodges", "Ana shoots Bo and Cy with carbine; hit 2 2 2 2; hit 1s; dodge 1s"),
    ],
)
def test_a_dodge_line_needs_no_name_where_only_one_target_can_make_it(lines):
    bout = play("v20", *lines, "Bo attacks Ana; hit fail")
    assert (bout.results("Cy dodge"), bout.pools("Bo hit")) == ([1], [6])


@pytest.mark.parametrize("rules", ["second", "v20"])
def test_the_surprised_cannot_defend_all_turn_but_can_the_next(rules):
    lines = "Bo dodges everything", PUNCH, CYS_PUNCH
    bout = play(rules, "Bo is surprised", *lines, "turn", *lines, bo=TOUGH)
    assert [roll["turn"] for roll in bout.rolls("Bo dodge")] == [2, 2]


@pytest.mark.parametrize(
    ("rules", "difficulty", "willpower"), [("second", 7, 5), ("revised", 6, 4)]
)
def test_aborting_gives_up_every_action_for_a_defence_at_full_pool(rules, difficulty, willpower):
    bout = play(rules, "Bo aborts to dodge", PUNCH, "Bo attacks Ana", "Bo runs 2", "Bo parries Cy")
    assert (bout.asked("Bo dodge"), bout.bo.willpower) == ([(5, difficulty)], willpower)
    assert bout.skipped == ["Bo", "Bo"]


def test_aborting_gives_up_the_other_defences_too():
    bout = play("revised", "Bo aborts to dodge Ana", "Bo parries Cy", PUNCH, CYS_PUNCH, bo=TOUGH)
    assert (bout.rolls("Bo parry"), bout.skipped) == ([], ["Bo"])


def test_nothing_is_given_up_for_a_miss():
    bout = play("revised", "Bo aborts to dodge", "Ana attacks Bo; hit fail", "Bo attacks Ana")
    assert (bout.order, bout.bo.willpower) == (["Ana", "Bo"], 5)


@pytest.mark.parametrize(
    ("roll", "dodges", "order"), [("1s", 1, ["Ana"]), ("fail", 0, ["Ana", "Bo"])]
)
def test_aborting_on_a_willpower_roll(roll, dodges, order):
    bout = play(
        "revised", f"Bo aborts to dodge; willpower {roll}", PUNCH, "Bo attacks Ana", bo=TOUGH
    )
    assert (bout.asked("Bo willpower"), bout.bo.willpower) == ([(5, 6)], 5)
    assert (len(bout.rolls("Bo dodge")), bout.order) == (dodges, order)


def test_no_willpower_no_abort():
    assert play("revised", "Bo aborts to dodge", PUNCH, bo="Willpower 0/5").rolls("Bo dodge") == []


def test_moving_out_of_the_way_spoils_a_hand_to_hand_attack_but_no_shot():
    bout = play("enhanced", "Bo aborts to move", "Ana attacks Bo; hit 6s", "Bo attacks Ana")
    assert (bout.rolls("Ana damage"), bout.bo.willpower, bout.skipped) == ([], 4, ["Bo"])
    assert play("enhanced", "Bo aborts to move", SHOT).pools("Ana damage") == [4]


@pytest.mark.parametrize(("rules", "pools"), [("second", [3, 2]), ("revised", [5, 4])])
def test_full_defence(rules, pools):
    assert (
        play(rules, "Bo dodges everything", PUNCH, CYS_PUNCH, bo=TOUGH).pools("Bo dodge") == pools
    )


def test_willpower_on_a_full_defence_is_spent_once():
    bout = play("revised", "Bo dodges everything, willpower", PUNCH, CYS_PUNCH, bo=TOUGH)
    assert (len(bout.rolls("Bo dodge")), bout.bo.willpower, bout.report["findings"]) == (2, 4, [])


def test_the_free_dodge_is_no_action_and_meets_the_first_hit_only():
    bout = play("gatherings", "Bo attacks Cy; hit fail", PUNCH, CYS_PUNCH)
    assert [roll["id"] for roll in bout.rolls("Bo dodge")] == ["1.ana.1.dodge"]
    assert (bout.asked("Bo dodge"), bout.pools("Bo hit")) == ([(5, 6)], [6])


def test_the_free_dodge_comes_again_each_turn_and_can_be_declined():
    bout = play("gatherings", PUNCH, "turn", "Bo does not dodge", PUNCH, "turn", PUNCH)
    assert [roll["turn"] for roll in bout.rolls("Bo dodge")] == [1, 3]


@pytest.mark.parametrize(
    ("defence", "attack", "roll", "pool"),
    [
        ("dodges", PUNCH, "dodge", 5),
        ("blocks", PUNCH, "dodge", 5),
        ("aborts to dodge", PUNCH, "dodge", 5),
        ("parries", PUNCH, "dodge", 5),
        ("parries with axe", PUNCH, "dodge", 5),
        ("parries with sword", PUNCH, "parry", 7),
        ("parries with sword", SHOT, "dodge", 5),
    ],
)
def test_a_declared_defence_is_the_free_one(defence, attack, roll, pool):
    bout = play("gatherings", f"Bo {defence}", attack, "Bo attacks Cy; hit fail", bo=TOUGH)
    assert (bout.asked(f"Bo {roll}"), bout.pools("Bo hit")) == ([(pool, 6)], [6])


@pytest.mark.parametrize(
    ("celerity", "dodges", "blood", "skipped"), [(1, 2, 9, []), (0, 1, 10, ["Bo"])]
)
def test_a_further_dodge_costs_an_extra_action(celerity, dodges, blood, skipped):
    bo = f"vampire, Celerity {celerity}"
    bout = play("gatherings", "Bo dodges", "Bo dodges", PUNCH, CYS_PUNCH, bo=bo)
    assert (bout.pools("Bo dodge"), bout.bo.blood, bout.skipped) == ([5] * dodges, blood, skipped)


def test_one_defence_an_attack_and_an_unused_one_costs_nothing():
    bout = play("gatherings", "Bo dodges", "Bo dodges", PUNCH, bo="vampire, Celerity 1")
    assert (bout.pools("Bo dodge"), bout.bo.blood) == ([5], 10)


@pytest.mark.parametrize(
    "first", [("Bo is surprised", PUNCH), ("Ana attacks Bo, from behind; hit 1s",)]
)
@pytest.mark.parametrize("declared", [(), ("Bo dodges; dodge 1s",)])
def test_only_the_first_attack_on_the_unwary_cannot_be_dodged(first, declared):
    bout = play("gatherings", *declared, *first, CYS_PUNCH)
    assert [roll["id"] for roll in bout.rolls("Bo dodge")] == ["1.cy.1.dodge"]


def test_a_dodge_under_two_shots_at_the_surprised_is_for_the_second():
    shots = "Ana shoots Bo with carbine, shots 2; hit 1s; hit 1s; dodge 3s"
    bout = play("gatherings", "Bo is surprised", shots, bo="Stamina 0")
    assert bout.bo.damage == 5 + 2
    play("gatherings", "Bo is surprised", f"{SHOT}; dodge 4s", findings=["forbidden"])


@pytest.mark.parametrize(
    ("before", "parry", "dice"),
    [
        ((), "Bo parries with sword", 5),
        (("Bo attacks Cy with sword; hit fail",), "Bo parries", 5),
        (("Bo parries with sword", "Cy attacks Bo; hit 1s; parry 1s"), "Bo parries", 5),
        ((), "Bo parries", 3),
    ],
)
def test_a_parrys_surplus_is_a_riposte_with_the_weapon_named_or_last_used(before, parry, dice):
    attack = "Ana attacks Bo; hit 1s; parry 4s; riposte 1s"
    bout = play("enhanced", *before, "turn", parry, "Ana dodges", attack)
    assert (bout.asked("Bo riposte"), bout.pools("Bo damage")) == ([(3, 6)], [dice])
    assert bout.rolls("Ana dodge") == []


def test_a_riposte_is_no_action_and_is_a_punch_until_a_weapon_has_been_used():
    lines = "Bo parries", f"{PUNCH}; parry 2s; riposte 1s", "Bo attacks Cy with sword; hit fail"
    bout = play("enhanced", *lines)
    assert (bout.pools("Bo damage"), bout.pools("Bo hit")) == ([3], [4])


@pytest.mark.parametrize(
    ("rules", "defence"),
    [("enhanced", "parry 1s"), ("enhanced", "block 4s"), ("revised", "parry 4s")],
)
def test_no_riposte(rules, defence):
    assert play(rules, f"{PUNCH}; {defence}").rolls("Bo riposte") == []


@pytest.mark.parametrize(
    ("rules", "weapon", "dodge", "lands"),
    [
        ("enhanced", "sword", 5, False),
        ("enhanced", "sword", 4, True),
        ("enhanced", "pike", 5, True),
        ("enhanced", "carbine", 5, True),
        ("revised", "sword", 5, True),
    ],
)
def test_five_dodge_successes_leap_out_of_reach(rules, weapon, dodge, lands):
    attack = f"Ana attacks Bo with {weapon}; hit 7s; dodge {dodge}s"
    assert bool(play(rules, "weapon pike: melee, reach 10", attack).rolls("Ana damage")) == lands


def test_dice_that_the_program_rolled_declare_no_defence():
    line = f"{PUNCH}; dodge 7 7 2 2 2 rolled"
    assert play("gatherings", line).results("Bo dodge") == [2]
    assert play("v20", line, findings=["unused"]).rolls("Bo dodge") == []


def test_a_ripostes_dice_may_all_stand_under_the_parry():
    parry = "Bo parries with sword; parry 3s; riposte 1s; damage 2s; soak 1s"
    bout = play("enhanced", parry, PUNCH, ana="ghoul")
    assert (bout.results("Bo damage"), bout.results("Ana soak"), bout.ana.damage) == ([2], [1], 1)


def test_a_defence_that_comes_after_its_attack_is_pointed_out():
    (warning,) = play("v20", PUNCH, "go", "Bo dodges Ana").report["warnings"]
    assert "Bo's dodge comes after the attack was resolved" in warning["message"]
    assert play("v20", PUNCH, "go", "Bo dodges Cy").report["warnings"] == []
    assert play("v20", PUNCH, "go", "Bo dodges", CYS_PUNCH, bo=TOUGH).report["warnings"] == []


@pytest.mark.parametrize("declared", [(), ("Bo parries",)])
@pytest.mark.parametrize(
    ("sheet", "wounds"),
    [("carries sword", True), ("carries sword and rapier", False), ("carries pistol", False)],
)
def test_a_parry_that_names_no_weapon_is_with_the_only_one_carried(declared, sheet, wounds):
    bout = play("revised", *declared, f"{PUNCH}; parry 3s", bo=sheet)
    assert bool(bout.rolls("Bo damage")) == wounds
