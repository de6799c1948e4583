"""The to-hit roll."""

import pytest

from tests.engine.ring import blow, marks, play


def to_hit(rules, how, *more, **cast):
    return play(rules, *more, f"Ana attacks Bo {how}; hit fail", **cast).asked("Ana hit")[0]


@pytest.mark.parametrize(
    ("weapon", "usual", "gatherings"),
    [("punch", 6, 6), ("sword", 7, 7), ("carbine", 8, 8), ("cannon", 8, 10), ("yew", 9, 11)],
)
def test_the_ability_for_each_weapon(weapon, usual, gatherings):
    cannon, ana = "weapon cannon: heavy, damage 9", "Heavy Weapons 6, Archery 7"
    for rules, pool in [("second", usual), ("v20", usual), ("gatherings", gatherings)]:
        assert to_hit(rules, f"with {weapon}", cannon, ana=ana) == (pool, 6)


@pytest.mark.parametrize(
    ("rules", "melee", "gun"),
    [("second", 4, 8), ("revised", 6, 6), ("basic", 6, 8), ("gatherings", 4, 6)],
)
def test_where_a_weapons_own_difficulty_is_the_base(rules, melee, gun):
    assert to_hit(rules, "with dirk", "weapon dirk: melee, difficulty 4") == (7, melee)
    assert to_hit(rules, "with colt", "weapon colt: gun, difficulty 8") == (8, gun)


@pytest.mark.parametrize(("dodge", "damage_rolls"), [(1, 1), (2, 0), (3, 0)])
def test_one_success_must_be_left_after_the_defence(dodge, damage_rolls):
    bout = play("second", f"Ana attacks Bo; hit 2s; dodge {dodge}s")
    assert len(bout.rolls("Ana damage")) == damage_rolls


@pytest.mark.parametrize("rules", ["second", "gatherings"])
def test_a_miss_uses_up_no_defence(rules):
    bout = play(rules, "Bo dodges", "Ana attacks Bo; hit fail", "Cy attacks Bo; hit 1s")
    assert [roll["id"] for roll in bout.rolls("Bo dodge")] == ["1.cy.1.dodge"]


@pytest.mark.parametrize("gone", ["dead", "fled"])
def test_an_attack_on_the_dead_or_fled_is_skipped(gone):
    assert play("v20", f"Bo is {gone}", "Ana attacks Bo").skipped == ["Ana"]


@pytest.mark.parametrize(
    ("rules", "foes", "difficulty"),
    [("second", 1, 6), ("basic", 3, 8), ("basic", 7, 10), ("revised", 2, 7), ("gatherings", 3, 6)],
)
def test_each_attacker_past_the_first_makes_attack_and_defence_harder(rules, foes, difficulty):
    pack = [f"Wolf {n} attacks Ana; hit fail" for n in range(2, foes + 1)]
    lines = "character Wolf x7: mortal", "Ana attacks Bo; hit fail", "Ana dodges", *pack
    bout = play(rules, *lines, "Wolf 1 attacks Ana; hit 1s")
    assert bout.difficulties("Ana hit") == bout.difficulties("Ana dodge") == [difficulty]


@pytest.mark.parametrize(("rules", "difficulty"), [("second", 8), ("revised", 6)])
def test_outnumbering_stops_at_four_from_revised_on(rules, difficulty):
    pack = [f"Wolf {n} attacks Ana; hit fail" for n in range(1, 8)]
    assert to_hit(rules, ", difficulty 2", "character Wolf x7: mortal", *pack)[1] == difficulty


def test_only_standing_hand_to_hand_attackers_outnumber_and_only_hand_to_hand():
    bo, cy = "Bo attacks Ana; hit fail", "Cy attacks Ana; hit fail"
    assert to_hit("v20", "", bo, cy) == (6, 7)
    assert to_hit("v20", "", bo, cy, "Cy is unconscious") == (6, 6)
    assert to_hit("v20", "", bo, "Cy shoots Ana with carbine; hit fail") == (6, 6)
    assert to_hit("v20", "with carbine", bo, cy) == (8, 6)


@pytest.mark.parametrize(("order", "difficulty"), [("Ana Cy Bo", 6), ("Cy Ana Bo", 7)])
def test_somebody_hidden_outnumbers_only_once_they_have_struck(order, difficulty):
    targets = {"Ana": "Bo", "Bo": "Ana", "Cy": "Ana"}
    attacks = [f"{name} attacks {targets[name]}; hit fail" for name in order.split()]
    assert play("v20", *attacks, cy="hidden").asked("Ana hit") == [(6, difficulty)]


@pytest.mark.parametrize(
    ("rules", "flank", "behind"),
    [("second", (6, 5), (6, 4)), ("revised", (7, 6), (8, 6)), ("gatherings", (6, 6), (6, 6))],
)
def test_the_flank_and_the_back_help_hand_to_hand_only(rules, flank, behind):
    assert (to_hit(rules, ", from the flank"), to_hit(rules, ", from behind")) == (flank, behind)
    assert to_hit(rules, "with carbine, from behind") == (8, 6)


@pytest.mark.parametrize("rules", ["second", "v20"])
def test_the_off_hand_is_harder_unless_ambidextrous(rules):
    assert to_hit(rules, ", off-hand") == (6, 7)
    assert to_hit(rules, ", off-hand", ana="ambidextrous") == (6, 6)


@pytest.mark.parametrize(("ana", "pool"), [("", 3), ("ambidextrous", 7)])
def test_in_gatherings_the_off_hand_is_no_action_and_has_half_the_main_pool(ana, pool):
    lines = "Ana attacks Bo with sword; hit fail", "Ana attacks Bo, off-hand; hit fail"
    assert play("gatherings", *lines, ana=ana).asked("Ana hit") == [(7, 6), (pool, 6)]


@pytest.mark.parametrize(
    ("aim", "revised", "enhanced"),
    [
        ("at arm", (7, 0), (8, 0)),
        ("to disable", (7, 0), (8, 0)),
        ("at leg", (7, 0), (8, 0)),
        ("at chest", (7, 0), (8, 2)),
        ("at head", (8, 1), (8, 2)),
        ("at neck", (8, 1), (8, 2)),
        ("at hand", (8, 1), (8, 0)),
        ("at foot", (8, 1), (8, 0)),
        ("at vitals", (8, 1), (8, 2)),
        ("for damage", (8, 1), (8, 2)),
        ("at eyes", (9, 2), (8, 2)),
        ("at heart", (9, 2), (8, 0)),
    ],
)
def test_called_shots(aim, revised, enhanced):
    for rules, (difficulty, dice) in {
        "second": (8, 0),
        "v20": revised,
        "enhanced": enhanced,
    }.items():
        bout = play(rules, blow(0, f", {aim}"))
        assert (bout.asked("Ana hit"), bout.pools("Ana damage")) == ([(6, difficulty)], [3 + dice])


@pytest.mark.parametrize(
    ("aim", "condition"),
    [
        ("to disable", "disarmed"),
        ("at hand", "disarmed"),
        ("at leg", "prone"),
        ("at foot", "prone"),
    ],
)
def test_a_called_shot_disables_in_enhanced_if_it_does_damage(aim, condition):
    assert play("enhanced", blow(1, f", {aim}")).bo.conditions == [condition]
    assert play("enhanced", blow(0, f", {aim}")).bo.conditions == []
    assert play("revised", blow(1, f", {aim}")).bo.conditions == []


@pytest.mark.parametrize(
    ("rules", "weapon", "difficulty", "dice"),
    [("enhanced", "sword", 7, 6), ("enhanced", "pike", 6, 5), ("revised", "sword", 6, 5)],
)
def test_two_hands_on_a_one_handed_weapon(rules, weapon, difficulty, dice):
    pike = "weapon pike: melee, damage 2, two-handed"
    bout = play(rules, pike, blow(0, f"with {weapon}, two-handed"))
    assert (bout.difficulties("Ana hit"), bout.pools("Ana damage")) == ([difficulty], [dice])


@pytest.mark.parametrize("rules", ["second", "v20"])
@pytest.mark.parametrize(
    ("manoeuvre", "asked", "dice", "track"),
    [
        ("punch", (6, 6), 3, (1, 0, 0)),
        ("kick", (6, 7), 4, (1, 0, 0)),
        ("bite", (7, 6), 4, (0, 0, 1)),
        ("claws", (6, 6), 4, (0, 0, 1)),
        ("tackle", (5, 7), 4, (1, 0, 0)),
        ("sweep", (6, 7), 3, (1, 0, 0)),
        ("disarm", (7, 7), 3, (0, 0, 0)),
    ],
)
def test_the_standard_manoeuvres(rules, manoeuvre, asked, dice, track):
    bout = play(rules, f"Ana attacks Bo with {manoeuvre}; hit 1s; damage 1s", bo="Stamina 0")
    assert (bout.asked("Ana hit"), bout.pools("Ana damage")) == ([asked], [dice])
    assert marks(bout.bo) == track


@pytest.mark.parametrize("rules", ["basic", "enhanced"])
def test_where_a_kick_is_no_harder(rules):
    assert to_hit(rules, "with kick") == (6, 6)


def test_a_tackle_may_fell_either_and_leaves_its_target_off_balance():
    tackle = blow(0, "with tackle") + "; resist Ana: fail; resist Bo: 1s"
    punch = "turn", "Bo attacks Cy; hit fail"
    bout = play("v20", tackle, *punch, *punch)
    assert bout.asked("Ana resist") == bout.asked("Bo resist") == [(9, 7)]
    assert (bout.ana.conditions, bout.bo.conditions) == (["prone"], [])
    assert bout.difficulties("Bo hit") == [7, 6]


def test_a_sweep_may_fell_its_target():
    bout = play("v20", blow(0, "with sweep") + "; resist fail")
    assert (bout.asked("Bo resist"), bout.bo.conditions) == ([(9, 8)], ["prone"])


@pytest.mark.parametrize(("successes", "conditions"), [(2, []), (3, ["disarmed"])])
def test_a_disarm_must_beat_the_targets_strength(successes, conditions):
    bout = play("v20", f"Ana attacks Bo with disarm; hit 1s; damage {successes}s", bo="Strength 2")
    assert bout.bo.conditions == conditions


@pytest.mark.parametrize(
    ("manoeuvre", "pool", "dice"),
    [
        ("kick", 6, 4),
        ("quick strike", 6, 3),
        ("heavy strike", 6, 4),
        ("quick kick", 6, 4),
        ("heavy kick", 5, 5),
        ("shoulder smash", 5, 5),
        ("grapple", 6, 3),
    ],
)
def test_accuracy_and_damage_of_the_basic_manoeuvres(manoeuvre, pool, dice):
    bout = play("basic", blow(0, f"with {manoeuvre}"))
    assert (bout.asked("Ana hit"), bout.pools("Ana damage")) == ([(pool, 6)], [dice])


@pytest.mark.parametrize("rules", ["second", "v20", "gatherings", "enhanced"])
def test_accuracy_carries_into_every_ruleset(rules):
    assert to_hit(rules, "with jab", "manoeuvre jab: brawl, accuracy 2") == (8, 6)
