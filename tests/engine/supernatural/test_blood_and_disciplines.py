"""Spending blood, Celerity, Potence, other powers, and the Beast."""

import pytest

from tests.engine.ring import blow, marks, play

PUNCH, QUICK = "Ana attacks Bo; hit fail", "Ana attacks Bo, celerity; hit fail"


@pytest.mark.parametrize(
    ("kind", "pool", "per_turn"),
    [
        ("ghoul", 2, 1),
        *(
            (f"vampire, generation {generation}", pool, per_turn)
            for generation, pool, per_turn in [
                *((14, 10, 1), (13, 10, 1), (12, 11, 1), (11, 12, 1), (10, 13, 1), (9, 14, 2)),
                *((8, 15, 3), (7, 20, 4), (6, 30, 6), (5, 40, 8), (4, 50, 10)),
            ]
        ),
    ],
)
def test_the_blood_held_and_spent_in_a_turn(kind, pool, per_turn):
    assert play("v20", f"Ana spends {per_turn} blood", ana=kind).ana.blood == pool - per_turn
    over = play("v20", f"Ana spends {per_turn + 1} blood", ana=kind, findings=["forbidden"])
    assert over.ana.blood == pool - per_turn - 1


def test_downtime_has_no_limit_a_turn():
    assert play("v20", ana="vampire, wounds 4 lethal", downtime=["Ana heals 4"]).ana.blood == 6


@pytest.mark.parametrize(("points", "track"), [(1, (0, 1, 1)), (2, (0, 0, 1)), (3, (0, 0, 1))])
def test_blood_heals_bashing_first_and_never_aggravated(points, track):
    wounds = [f"Ana takes 1 {harm}" for harm in ("lethal", "bashing", "aggravated")]
    bout = play("v20", f"Ana heals {points}", ana="vampire, generation 8", downtime=wounds)
    assert (marks(bout.ana), bout.rolls("Ana heal")) == (track, [])


def test_the_incapacitated_can_heal():
    assert play("v20", "Ana heals 1", ana="vampire, wounds 7 lethal").ana.status == "standing"


def test_blood_raises_an_attribute_for_the_fight():
    bout = play("v20", PUNCH, "Ana spends 1 blood on Dexterity", "turn", PUNCH, ana="vampire")
    assert (bout.pools("Ana hit"), bout.ana.blood) == ([7, 7], 9)


@pytest.mark.parametrize(
    ("rules", "asked"), [("second", (4, 8)), ("v20", (4, 8)), ("gatherings", (5, 6))]
)
@pytest.mark.parametrize(("roll", "damage"), [("1s", 1), ("fail", 2)])
def test_healing_while_acting_takes_a_roll_and_the_blood_either_way(rules, asked, roll, damage):
    bout = play(
        rules, f"Ana heals 1; heal {roll}", PUNCH, ana="vampire, Survival 2, wounds 2 lethal"
    )
    assert (bout.asked("Ana heal"), bout.ana.damage, bout.ana.blood) == ([asked], damage, 9)


@pytest.mark.parametrize("rules", ["second", "revised"])
def test_one_blood_point_buys_extra_actions_up_to_celerity(rules):
    bout = play(rules, PUNCH, QUICK, QUICK, "Ana attacks Bo, celerity", ana="vampire, Celerity 2")
    assert (bout.pools("Ana hit"), bout.ana.blood, bout.skipped) == ([6, 6, 6], 9, ["Ana"])


def test_that_point_counts_toward_the_turns_limit():
    lines = "Ana spends 1 blood", "Ana attacks Bo, celerity"
    assert play("revised", *lines, ana="vampire, Celerity 1").skipped == ["Ana"]


@pytest.mark.parametrize(("extras", "idle"), [(0, 3), (2, 1), (3, 0)])
def test_in_v20_each_extra_action_costs_a_point_and_idle_dots_are_dice(extras, idle):
    lines = "initiative Ana: 1", "Ana spends 1 blood", PUNCH, *[QUICK] * extras
    bout = play("v20", *lines, ana="vampire, Celerity 3")
    assert (bout.pools("Ana hit"), bout.ana.blood) == ([6 + idle] * (1 + extras), 9 - extras)
    assert bout.results("Ana initiative") == [8 + idle]


@pytest.mark.parametrize(
    ("rules", "paid", "faces", "successes"),
    [
        ("second", "", "7 2 2", 3),
        ("revised", "", "7 2 2", 3),
        ("v20", "", "7 2 2 2 2", 1),
        ("v20", "Ana spends 1 blood on Potence", "7 2 2", 3),
    ],
)
def test_potence_on_strength_rolls_and_hand_to_hand_damage(rules, paid, faces, successes):
    ana = "vampire, Potence 2"
    lift = play(rules, paid, f"Ana rolls Strength; roll {faces}", ana=ana)
    punch = play(rules, paid, f"Ana attacks Bo; hit 1s; damage {faces}", ana=ana)
    assert lift.results("Ana roll") == punch.results("Ana damage") == [successes]


def test_blood_on_potence_lasts_a_turn_and_potence_never_helps_a_gun():
    lines = "Ana spends 1 blood on Potence", "turn", blow(0), "turn", blow(0, "with carbine")
    assert play("v20", *lines, ana="vampire, Potence 2").pools("Ana damage") == [5, 4]


@pytest.mark.parametrize(("resisted", "status"), [(1, "fled"), (2, "standing")])
def test_a_power_costs_its_blood_and_must_beat_the_resistance(resisted, status):
    power = 'Ana uses "Dread Gaze" on Bo: Wits + Alertness against Willpower, blood 1, difficulty 8'
    bout = play("v20", f"{power}; roll 2s; resist {resisted}s", "then Bo is fled", ana="vampire")
    assert (bout.asked("Ana roll"), bout.asked("Bo resist")) == ([(5, 8)], [(5, 6)])
    assert (bout.bo.status, bout.ana.blood) == (status, 9)


@pytest.mark.parametrize(("roll", "conditions"), [("fail", ["frenzied"]), ("1s", [])])
def test_resisting_frenzy(roll, conditions):
    bout = play("v20", f"Ana resists frenzy; roll {roll}", ana="vampire, Self-Control 4")
    assert (bout.asked("Ana roll"), bout.ana.conditions) == ([(4, 6)], conditions)


@pytest.mark.parametrize(
    ("roll", "status", "skipped"), [("fail", "fled", ["Ana"]), ("1s", "standing", [])]
)
def test_resisting_rotschreck(roll, status, skipped):
    lines = f"Ana resists rotschreck, difficulty 7; roll {roll}", "Ana attacks Bo"
    bout = play("v20", *lines, ana="vampire, Courage 2")
    assert (bout.asked("Ana roll"), bout.ana.status, bout.skipped) == ([(2, 7)], status, skipped)


def test_the_frenzied_ignore_wounds_and_rotschreck():
    fire = "weapon dragon: gun, dragon fire", "Bo shoots Cy with dragon; hit fail"
    lines = "Ana is frenzied", *fire, "Ana resists rotschreck", PUNCH
    bout = play("v20", *lines, ana="vampire, wounds 6 lethal")
    assert (bout.pools("Ana hit"), bout.rolls("Ana courage"), bout.rolls("Ana roll")) == (
        [6],
        [],
        [],
    )
