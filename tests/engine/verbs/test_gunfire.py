"""Guns and bows."""

import pytest

from tests.engine.ring import play

SHOOT = "Ana shoots Bo with carbine"
SPRAY = "Ana sprays Bo and Cy with carbine"


def shot(rules, options, *before):
    return play(rules, *before, f"{SHOOT} {options}; hit fail").asked("Ana hit")[0]


@pytest.mark.parametrize(("rules", "far"), [("second", 7), ("revised", 8), ("gatherings", 7)])
def test_range(rules, far):
    assert (shot(rules, ", point blank"), shot(rules, ", long range")) == ((8, 4), (8, far))


@pytest.mark.parametrize(
    ("cover", "difficulty"),
    [("prone", 7), ("in light cover", 7), ("in good cover", 8), ("in superior cover", 9)],
)
def test_cover_hinders_shots_but_not_punches_nor_in_gatherings(cover, difficulty):
    hiding = f"Bo is {cover}"
    assert shot("second", "", hiding) == shot("v20", "", hiding) == (8, difficulty)
    assert shot("gatherings", "", hiding) == (8, 6)
    assert play("v20", hiding, "Ana attacks Bo").difficulties("Ana hit") == [6]


@pytest.mark.parametrize(("turns", "pool"), [(1, 9), (2, 10), (3, 10)])
def test_each_turn_of_aim_is_a_die_on_the_next_shot_up_to_perception(turns, pool):
    miss = f"{SHOOT}; hit fail"
    assert play("v20", *["Ana aims", "turn"] * turns, miss, "turn", miss).pools("Ana hit") == [
        pool,
        8,
    ]


@pytest.mark.parametrize(("rules", "difficulty"), [("second", 8), ("v20", 8), ("gatherings", 18)])
def test_firing_blind(rules, difficulty):
    assert shot(rules, ", blind") == (8, difficulty)


@pytest.mark.parametrize(
    ("rules", "mode", "asked", "left"),
    [
        ("second", "burst", (11, 7), 27),
        ("revised", "burst", (10, 7), 27),
        ("second", "auto 12", (18, 9), 18),
        ("revised", "auto 12", (18, 8), 18),
        ("basic", "auto 7", (11, 8), 23),
        ("basic", "auto 14", (13, 8), 16),
        ("basic", "auto 30", (18, 9), 0),
        ("gatherings", "auto 13", (14, 8), 17),
    ],
)
def test_bursts_and_full_auto(rules, mode, asked, left):
    bout = play(rules, f"{SHOOT}, {mode}; hit fail")
    assert (bout.asked("Ana hit"), bout.ana.ammo) == ([asked], {"carbine": left})


@pytest.mark.parametrize(("rounds", "dice"), [(7, 3), (14, 5), (30, 0)])
def test_short_full_auto_adds_damage_in_basic(rounds, dice):
    assert play("basic", f"{SHOOT}, auto {rounds}; hit 1s").pools("Ana damage") == [4 + 1 + dice]


@pytest.mark.parametrize(
    ("rules", "line"),
    [
        ("v20", f"{SHOOT}, auto 9"),
        ("v20", f"{SHOOT}, auto 31"),
        ("basic", f"{SHOOT}, auto 5"),
        ("basic", f"{SPRAY}, bullets 9"),
        ("v20", "Ana shoots Bo with plain, burst"),
        ("v20", "Ana shoots Bo with plain, auto 10"),
        ("v20", "Ana sprays Bo with plain"),
        ("v20", "Ana shoots Bo with stub, burst"),
    ],
)
def test_forbidden_without_the_rounds_or_the_mode(rules, line):
    bout = play(rules, "weapon plain: gun, clip 30", "weapon stub: gun, clip 2, burst", line)
    assert (bout.skipped, bout.order) == (["Ana"], [])


def test_either_optional_block_of_basic_can_be_switched_off():
    assert shot("basic", ", auto 12", "set gunplay.enabled off") == (18, 9)
    assert shot("basic", ", at head", "set locations.enabled off") == (8, 8)


@pytest.mark.parametrize(
    ("rules", "options", "asked", "dodge"),
    [
        ("second", "", (18, 7), 8),
        ("second", ", hexes 4", (18, 9), 8),
        ("revised", "", (18, 8), 7),
        ("basic", ", hexes 3", (13, 8), 10),
        ("gatherings", ", bullets 12", (14, 9), 6),
    ],
)
def test_a_spray_and_dodging_it(rules, options, asked, dodge):
    bout = play(rules, f"{SPRAY} {options}; hit 1s", "Bo dodges")
    assert (bout.asked("Ana hit"), bout.difficulties("Bo dodge")) == ([asked], [dodge])


@pytest.mark.parametrize(
    ("rules", "targets", "dice", "pools"),
    [
        ("second", "Bo and Cy", "hit 5s", [7, 6]),
        ("revised", "Bo and Cy", "hit 5s", [6, 5]),
        ("basic", "Bo and Cy", "hit 5s", [12, 11]),
        ("basic", "Bo and Cy", "hit 1s", [10]),
        ("basic", "Bo and Cy", "hit 5s; dodge Bo: 2s", [10, 11]),
        ("basic", "Bo and Cy", "hit 5s; dodge Cy: 2s", [12]),
        ("basic", "Bo", "hit 5s", [11]),
        ("basic", "Bo", "hit 1s", [10]),
    ],
)
def test_a_sprays_successes_are_dealt_out(rules, targets, dice, pools):
    assert play(rules, f"Ana sprays {targets} with carbine; {dice}").pools("Ana damage") == pools


@pytest.mark.parametrize(("targets", "damage"), [("Bo", (7, 0)), ("Bo and Cy", (6, 5))])
def test_gatherings_deals_full_auto_without_halving_and_adds_the_gun_to_each(targets, damage):
    lines = "Bo does not dodge", "Cy does not dodge", f"Ana sprays {targets} with carbine; hit 3s"
    bout = play("gatherings", *lines, bo="Stamina 0", cy="Stamina 0")
    assert (bout.bo.damage, bout.cy.damage) == damage


@pytest.mark.parametrize(
    ("rules", "asked"),
    [
        ("second", [(3, 6), (3, 7), (2, 8)]),
        ("v20", [(3, 6), (3, 6), (2, 6)]),
        ("gatherings", [(8, 6), (8, 8), (8, 10)]),
    ],
)
def test_later_shots(rules, asked):
    bout = play(rules, f"{SHOOT}, shots 3" + "; hit fail" * 3)
    assert (bout.asked("Ana hit"), bout.ana.ammo) == (asked, {"carbine": 27})


def test_shots_go_to_the_named_targets_in_turn():
    dice = "; hit 1s; damage 1s" * 3
    bout = play("v20", f"Ana shoots Bo and Cy with carbine, shots 3{dice}")
    assert (bout.bo.damage, bout.cy.damage) == (2, 1)


@pytest.mark.parametrize("gun", ["rate 2, clip 9", "rate 3, clip 2"])
def test_no_shot_past_the_rate_or_from_an_empty_gun(gun):
    line = "Ana shoots Bo with colt, shots 3; hit fail; hit fail"
    bout = play("v20", f"weapon colt: gun, {gun}", line)
    assert (bout.order, bout.skipped) == (["Ana", "Ana"], ["Ana"])


def test_reloading_fills_the_clip():
    assert play("v20", f"{SHOOT}; hit fail", "Ana reloads carbine").ana.ammo == {"carbine": 30}


@pytest.mark.parametrize(("rules", "skipped"), [("basic", ["Ana", "Ana"]), ("second", [])])
def test_reloading_takes_the_whole_turn_in_basic(rules, skipped):
    lines = "Ana attacks Cy", "Ana reloads carbine", "Ana dodges", "Bo attacks Ana; hit 1s"
    assert play(rules, *lines).skipped == skipped


def test_a_willpower_point_reloads_two_guns():
    ana = play("basic", "weapon colt: gun, clip 7", "Ana reloads carbine and colt").ana
    assert (ana.ammo, ana.willpower) == ({"carbine": 30, "colt": 7}, 4)


def test_recoil_and_further_targets_in_gatherings():
    lines = "weapon colt: gun, recoil 3", "Ana shoots Bo with colt, point blank, shots 3"
    assert play("gatherings", *lines, bo="vampire").difficulties("Ana hit") == [4, 7, 10]
    assert play("gatherings", "Ana shoots Bo and Cy with carbine").difficulties("Ana hit") == [6, 9]


def test_a_volley_is_one_action_beside_another():
    bout = play("gatherings", f"{SHOOT}, shots 2; hit fail; hit fail", "Ana acts")
    assert bout.pools("Ana hit") == [4, 4]


def test_a_volley_is_one_extra_action():
    line = f"{SHOOT}, shots 3, celerity" + "; hit fail" * 3
    bout = play("gatherings", line, ana="vampire, Celerity 1")
    assert (bout.pools("Ana hit"), bout.ana.blood) == ([8, 8, 8], 9)


def test_a_gatherings_burst_is_three_rolls_one_dodge_and_a_soak_a_round():
    dice = "hit 1s; hit 2s; hit fail; dodge 2s; soak 1s; soak 2s"
    bout = play("gatherings", f"{SHOOT}, burst; {dice}")
    assert bout.asked("Ana hit") == [(8, 6)] * 3
    assert (bout.bo.damage, bout.ana.ammo) == ((5 - 2 - 1) + (6 - 2 - 2), {"carbine": 27})


def test_nobody_owes_a_soak_roll_for_the_dead():
    line = f"{SHOOT}, burst; hit 5s; hit 1s; hit fail; dodge fail; soak fail"
    bout = play("gatherings", line)
    assert (bout.bo.status, bout.results("Bo soak")) == ("dead", [0])


def test_one_dodge_counts_against_three_single_shots_and_no_more():
    line = "Ana shoots Bo with colt, shots 4" + "; hit 1s" * 4 + "; dodge 3s"
    bout = play("gatherings", "weapon colt: gun, damage 2, rate 4", line, bo="Stamina 0")
    assert (bout.results("Bo dodge"), bout.bo.damage) == ([3], 3)


@pytest.mark.parametrize(("draws", "shots"), [(2, 0), (3, 1)])
def test_a_bow_takes_three_draws_which_carry_over_and_are_spent(draws, shots):
    loose = "turn", "Ana shoots Bo with yew"
    bout = play(
        "enhanced", "Ana draws yew", "turn", *["Ana draws yew"] * (draws - 1), *loose, *loose
    )
    assert (len(bout.order), len(bout.skipped)) == (shots, 2 - shots)


def test_a_bow_needs_no_draw_in_revised():
    assert play("revised", "Ana shoots Bo with yew").skipped == []


@pytest.mark.parametrize("kind", ["melee", "gun"])
def test_any_weapon_can_be_slow(kind):
    attack = "Ana attacks Bo with relic"
    lines = attack, "turn", "Ana draws relic", f"{attack}; hit fail", "turn", attack
    bout = play("enhanced", f"weapon relic: {kind}, rate 1/2", *lines)
    assert [each["turn"] for each in bout.report["skipped"]] == [1, 3]


@pytest.mark.parametrize("wound", ["took Bo: 1", "Bo takes 1 lethal"])
@pytest.mark.parametrize("first", ["Bo and Cy", "Cy and Bo"])
def test_one_targets_wound_leaves_the_others_to_the_dice(wound, first):
    bout = play("v20", f"Ana shoots {first} with carbine, damage +3; hit 1s; hit 1s", wound)
    (damage,) = bout.results("Ana damage")
    assert (bout.bo.damage, bout.cy.damage) == (1, damage)
    assert damage > 0
