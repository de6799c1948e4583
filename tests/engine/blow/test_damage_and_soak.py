"""From a hit to a wound."""

import pytest

from tests.engine.ring import blow, marks, play

FLAT = "gatherings", "Bo does not dodge"


@pytest.mark.parametrize(
    ("weapon", "second", "revised"),
    [("punch", 3, 5), ("sword", 5, 7), ("carbine", 7, 6), ("yew", 6, 5)],
)
def test_the_damage_pool_with_three_successes_left(weapon, second, revised):
    attack = f"Ana attacks Bo with {weapon}; hit 4s; dodge 1s"
    assert play("second", attack).asked("Ana damage") == [(second, 6)]
    assert play("revised", attack).asked("Ana damage") == [(revised, 6)]


@pytest.mark.parametrize(("rules", "pools"), [("second", []), ("revised", [1])])
def test_at_least_one_damage_die_from_revised_on(rules, pools):
    assert play(rules, "Ana attacks Bo, damage -5; hit 1s").pools("Ana damage") == pools


def test_no_soak_is_rolled_with_nothing_to_soak_or_nothing_to_soak_with():
    assert play("v20", blow(0)).rolls("Bo soak") == []
    assert play("v20", blow(2, "with sword")).bo.damage == 2
    soaked = "Ana attacks Bo with sword; hit 1s; damage 2s; soak 1s"
    assert play("v20", soaked, findings=["unused"]).bo.damage == 2


def test_each_soak_success_removes_a_level():
    assert play("second", "Ana attacks Bo; hit 1s; damage 3s; soak 2s").bo.damage == 1


@pytest.mark.parametrize(
    ("kind", "harm", "second", "revised", "gatherings"),
    [
        ("mortal", "bashing", 4, 4, 4),
        ("mortal", "lethal", 4, 1, 4),
        ("mortal", "aggravated", 1, 1, None),
        ("ghoul, Fortitude 2", "lethal", 6, 6, 6),
        ("ghoul, Fortitude 2", "aggravated", 3, 3, None),
        ("vampire, Fortitude 2", "lethal", 6, 6, 6),
        ("vampire, Fortitude 2", "aggravated", 3, 3, 6),
        ("werewolf", "aggravated", 4, 4, 4),
    ],
)
def test_who_soaks_what_in_one_point_of_armour(kind, harm, second, revised, gatherings):
    for rules, pool in {"second": second, "revised": revised, "gatherings": gatherings}.items():
        bout = play(rules, f"Bo takes 1 {harm}, soakable", bo=f"{kind}, wears class 1")
        assert bout.pools("Bo soak") == ([pool] if pool else [])


@pytest.mark.parametrize(
    ("kind", "track", "soaks"), [("werewolf", (0, 0, 2), 0), ("ghoul", (0, 2, 0), 1)]
)
def test_silver_is_aggravated_to_a_werewolf_and_cannot_be_soaked(kind, track, soaks):
    attack = "Ana attacks Bo with spike; hit 1s; damage 2s" + "; soak fail" * soaks
    bout = play("v20", "weapon spike: melee, silver", attack, bo=f"{kind}, wears class 1")
    assert (marks(bout.bo), len(bout.rolls("Bo soak"))) == (track, soaks)


@pytest.mark.parametrize(
    ("rules", "how", "track"),
    [
        ("revised", "with carbine", (1, 0, 0)),
        ("revised", "with punch", (1, 0, 0)),
        ("revised", "with carbine, at head", (0, 3, 0)),
        ("revised", "with flare", (0, 2, 1)),
        ("revised", "with yew", (0, 3, 0)),
        ("second", "with carbine", (0, 3, 0)),
        ("second", "with punch", (3, 0, 0)),
    ],
)
def test_from_revised_on_bullets_bash_a_vampire_who_halves_bashing(rules, how, track):
    flare = "weapon flare: gun, damage 4, incendiary"
    assert marks(play(rules, flare, blow(3, how), bo="vampire").bo) == track


def test_bashing_is_halved_after_the_soak():
    assert play("v20", "Bo takes 6 bashing, soakable; soak 2s", bo="vampire").bo.damage == 2


@pytest.mark.parametrize(("weapon", "dice"), [("punch", 3 + 2), ("sword", 5 + 3), ("carbine", 5)])
def test_the_option_of_adding_brawl_or_melee_to_damage(weapon, dice):
    bout = play("basic", "set damage.add_ability on", blow(0, f"with {weapon}"))
    assert bout.pools("Ana damage") == [dice]


def test_the_option_of_taking_soak_dice_off_the_damage_pool():
    options = "set damage.add_ability on", "set damage.less_soak on"
    bout = play("basic", *options, "Ana attacks Bo with sword; hit 1s; damage 2s")
    assert (bout.pools("Ana damage"), bout.rolls("Bo soak"), bout.bo.damage) == ([5], [], 2)


@pytest.mark.parametrize(
    ("weapon", "levels"), [("punch", 3), ("sword", 5), ("claws", 5), ("fangs", 4), ("carbine", 6)]
)
def test_flat_damage_is_successes_the_weapon_and_potence_hand_to_hand(weapon, levels):
    attack = f"Ana attacks Bo with {weapon}; hit 2s; soak fail"
    bout = play(*FLAT, attack, ana="vampire, Potence 1", bo="vampire")
    assert (bout.bo.damage, bout.rolls("Ana damage"), bout.bo.conditions) == (levels, [], [])


def test_a_miss_does_no_flat_damage():
    assert play(*FLAT, "Ana attacks Bo with sword; hit fail").bo.damage == 0


@pytest.mark.parametrize(("dodge", "levels"), [(1, 2), (2, 1), (3, 0)])
def test_each_dodge_success_removes_one_flat_level_and_no_more(dodge, levels):
    attack = f"Ana attacks Bo with sword; hit 1s; dodge {dodge}s"
    assert play("gatherings", attack, bo="Stamina 0").bo.damage == levels


@pytest.mark.parametrize(("weapon", "difficulty"), [("sword", 3), ("carbine", 5), ("yew", 6)])
def test_gatherings_soaks_against_strength_or_impact_and_an_equal_face_counts(weapon, difficulty):
    bout = play(*FLAT, f"Ana attacks Bo with {weapon}; hit 1s; soak {difficulty} 9 1")
    assert (bout.asked("Bo soak"), bout.results("Bo soak")) == ([(3, difficulty)], [1])


def test_the_gear_that_gatherings_names():
    saber = play(*FLAT, "Ana attacks Bo with saber; hit 1s; soak fail")
    pistol = play(*FLAT, "Ana shoots Bo with M1911, shots 2; hit 1s; hit fail; soak fail")
    assert (saber.bo.damage, pistol.bo.damage) == (5, 5)
    assert (pistol.difficulties("Ana hit"), pistol.difficulties("Bo soak")) == ([6, 9], [5])


@pytest.mark.parametrize(
    ("rules", "how", "levels", "kind", "status"),
    [
        ("v20", "stake, at heart", 3, "vampire", "staked"),
        ("basic", "stake, at heart", 3, "vampire", "staked"),
        ("v20", "stake, at heart", 2, "vampire", "standing"),
        ("v20", "stake, at chest", 3, "vampire", "standing"),
        ("v20", "sword, at heart", 3, "vampire", "standing"),
        ("v20", "stake, at heart", 3, "ghoul", "standing"),
        ("revised", "crossbow, at heart", 2, "vampire", "standing"),
        ("enhanced", "crossbow, at heart", 1, "vampire", "staked"),
        ("enhanced", "stake, at heart", 2, "vampire", "standing"),
    ],
)
def test_staking(rules, how, levels, kind, status):
    crossbow = "weapon crossbow: bow, damage 5, rate 1, wooden"
    assert play(rules, crossbow, blow(levels, f"with {how}"), bo=kind).bo.status == status


@pytest.mark.parametrize(("soak", "status"), [(1, "staked"), (2, "standing")])
def test_staking_with_a_bow_in_gatherings(soak, status):
    bout = play(*FLAT, f"Ana shoots Bo with yew, at heart; hit 1s; soak {soak}s", bo="vampire")
    assert (bout.difficulties("Ana hit"), bout.bo.status) == ([8], status)
