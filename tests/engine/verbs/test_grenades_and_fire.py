"""Grenades, fire rounds and Rötschreck."""

import pytest

from tests.engine.ring import marks, play

THROW = "Ana throws frag at Bo"
STILL = "Ana does not dodge", "Bo does not dodge", "Cy does not dodge"
SOFT = dict.fromkeys(("ana", "bo", "cy"), "Stamina 0, Thrown Weapons 6, extra 9 bruised")
FLARE = "weapon flare: gun, damage 4, incendiary"
DRAGON = "weapon dragon: gun, damage 1, dragon fire"


def blast(*lines):
    bout = play("gatherings", *STILL, *lines, **SOFT)
    return bout.ana.damage, bout.bo.damage, bout.cy.damage


@pytest.mark.parametrize(("rules", "pool"), [("gatherings", 6), ("second", 9), ("v20", 9)])
@pytest.mark.parametrize(("options", "difficulty"), [("", 6), (", window", 8)])
def test_the_throw(rules, pool, options, difficulty):
    bout = play(rules, f"{THROW} {options}", ana="Thrown Weapons 2")
    assert bout.asked("Ana hit") == [(pool, difficulty)]


@pytest.mark.parametrize(("feet", "skipped"), [(75, []), (76, ["Ana"])])
def test_a_throw_carries_fifteen_feet_a_dot_of_strength_and_potence(feet, skipped):
    assert play("gatherings", f"{THROW}, feet {feet}", ana="vampire, Potence 2").skipped == skipped


@pytest.mark.parametrize(
    ("throw", "levels"),
    [
        ("; hit fail", (0, 2, 0)),
        ("; hit 4s", (0, 6, 0)),
        ("; hit 10s", (0, 12, 0)),
        (", room 2; hit 1s", (0, 10, 0)),
        (", room 9; hit 4s", (0, 6, 0)),
        ("; hit botch", (11, 0, 0)),
        (", feet 15; hit botch", (11, 8, 0)),
        (", feet 15, pin in; hit botch", (0, 0, 0)),
    ],
)
def test_where_it_lands(throw, levels):
    assert blast(THROW + throw) == levels


def test_a_blast_loses_a_level_a_yard_and_the_cover():
    assert blast(f"{THROW}; hit 4s", "blast Bo: cover 1", "blast Cy: 4 yards, cover 3") == (0, 5, 5)


def test_a_blast_is_dodged_and_soaked_at_six_and_nobody_out_of_reach_rolls():
    bout = play("gatherings", f"{THROW}; hit 4s; dodge Bo: 2s; soak Bo: 1s", "blast Cy: 12 yards")
    assert (bout.asked("Bo dodge"), bout.asked("Bo soak"), bout.bo.damage) == (
        [(5, 6)],
        [(3, 6)],
        3,
    )
    assert bout.rolls("Cy dodge") == bout.rolls("Cy soak") == []


def test_one_who_does_not_know_of_it_cannot_dodge():
    assert play("gatherings", "Bo is surprised", f"{THROW}; hit 1s").rolls("Bo dodge") == []


def test_other_rules_use_their_own_dodge_and_soak():
    bout = play("v20", f"{THROW}; hit 2s; dodge Bo: 1s", "blast Cy: 10 yards")
    assert (bout.asked("Bo dodge"), bout.rolls("Cy dodge"), bout.rolls("Bo soak")) == (
        [(9, 6)],
        [],
        [],
    )
    assert (marks(bout.bo), marks(bout.cy)) == ((0, 3, 0), (0, 2, 0))


@pytest.mark.parametrize("rules", ["gatherings", "v20"])
@pytest.mark.parametrize(
    ("attack", "difficulty"),
    [
        ("shoots Cy with dragon", 6),
        ("shoots Cy with flare", 5),
        ("throws phosphorus grenade at Cy", 7),
    ],
)
def test_every_standing_vampire_rolls_courage_or_flees(rules, attack, difficulty):
    line = f"Ana {attack}; hit fail; courage Ana: 1s; courage Bo: fail"
    sleeper = "character Di: vampire, wounds 7 lethal"
    bout = play(rules, FLARE, DRAGON, sleeper, line, ana="vampire, Courage 4", bo="vampire")
    assert (bout.asked("Ana courage"), bout.ana.status, bout.bo.status) == (
        [(4, difficulty)],
        "standing",
        "fled",
    )
    assert bout.rolls("Cy courage") == bout.rolls("Di courage") == []


def test_courage_is_rolled_after_the_shot_and_once_a_turn_for_each_weapon():
    first, again = (
        "Ana shoots Bo with dragon; hit 1s; courage 1s",
        "Ana shoots Bo with dragon; hit fail",
    )
    other = "Cy shoots Ana with dragon; hit fail; courage Bo: 1s"
    bout = play("gatherings", DRAGON, *STILL, first, again, other, "turn", again, bo="vampire")
    assert [roll["purpose"] for roll in bout.report["rolls"]] == [
        *("hit", "soak", "courage", "hit", "hit", "courage"),
        *("hit", "courage"),
    ]


@pytest.mark.parametrize(
    ("attack", "track"),
    [
        ("shoots Bo with dragon; hit 2s", (0, 0, 3)),
        ("throws phosphorus grenade at Bo; hit 1s", (0, 0, 3)),
        ("shoots Bo with flare; hit 2s; soak 1s", (0, 3, 2)),
    ],
)
def test_what_fire_does_to_a_mortal(attack, track):
    bo = play("gatherings", FLARE, DRAGON, *STILL, f"Ana {attack}").bo
    assert (marks(bo), bo.conditions) == (track, [])


BURN = "gatherings", FLARE, *STILL, "Ana shoots Bo with flare; hit 1s; soak 4s; courage 1s", "turn"


def test_a_burning_vampire_can_do_nothing_but_dig():
    bout = play(*BURN, "Bo attacks Ana", bo="vampire, Fortitude 2")
    assert (bout.bo.conditions, bout.skipped) == (["burning"], ["Bo"])


@pytest.mark.parametrize(("roll", "aggravated"), [("1s", 0), ("fail", 1)])
def test_digging_out_ends_the_burning_either_way(roll, aggravated):
    bout = play(*BURN, f"Bo digs out; stamina {roll}", bo="vampire, Fortitude 2")
    assert (bout.asked("Bo stamina"), bout.bo.aggravated, bout.bo.conditions) == (
        [(5, 6)],
        aggravated,
        [],
    )


def test_everyone_on_the_map_is_caught_by_their_distance():
    bout = play(
        "v20",
        "Ana throws grenade at Bo; hit 8s",
        "blast everyone",
        "Cy is prone",
        ana="at 20 0",
        bo="at 0 0, extra 9 bruised",
        cy="at 0 5, extra 9 bruised",
    )
    assert (bout.ana.damage, bout.bo.damage, bout.cy.damage) == (0, 10, 7)


def test_a_named_distance_prevails_over_the_map():
    lines = ("Ana throws grenade at Bo; hit 8s", "blast everyone", "blast Cy: 11 yards")
    assert play("v20", *lines, bo="at 0 0", cy="at 0 5").cy.damage == 1


def test_a_grenade_that_misses_the_window_stays_outside():
    missed, thrown = (
        play("v20", f"Ana throws grenade at Bo, window, room 6; hit {hit}").bo.damage
        for hit in ("fail", "1s")
    )
    assert (missed, thrown) == (2, 6)
