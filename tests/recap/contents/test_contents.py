from fractions import Fraction

import pytest

from combatlog.recap.contents.ending import ending
from combatlog.recap.contents.ledger import ledger
from combatlog.recap.contents.timeline import timeline
from combatlog.recap.contents.turning_points import turning_points
from combatlog.recap.html.battle_map import BattleMap
from combatlog.story.narrator import narrate
from tests.support import fight

CAST = "character Ana: vampire, side us\ncharacter Thug x7: mortal, side them\nturn\n"


def played(lines):
    return fight(CAST + "\n".join(lines))._version.record


def points(*lines):
    return [(point.kind, point.text) for point in turning_points(played(lines))]


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ([], "everyone is still standing."),
        (["Ana takes 2 lethal"], "everyone is still standing. Ana is hurt."),
        (
            ["Thug 1 is fled", "Thug 2 is fled"],
            "Ana, Thug 3, Thug 4, Thug 5 and 2 others are still standing. "
            "Thug 1 and Thug 2 have fled.",
        ),
        (
            [f"Thug {n} is dead" for n in range(1, 8)],
            "Ana holds the field. Thug 1, Thug 2, Thug 3, Thug 4 and 3 others are dead.",
        ),
        (
            ["Ana takes 7 lethal", *(f"Thug {n} is fled" for n in range(1, 8))],
            "nobody is left standing. Ana is incapacitated. "
            "Thug 1, Thug 2, Thug 3, Thug 4 and 3 others have fled.",
        ),
    ],
)
def test_endings(lines, words):
    assert ending(played(lines)) == f"After 1 turn, {words}"


def test_luck_goes_by_the_odds_and_not_by_the_successes():
    lucky, unlucky = turning_points(
        played(
            [
                "Ana rolls 10 dice; roll 9 9 9 9 9 2 2 2 2 2",
                "Ana rolls 2 dice, difficulty 9; roll 9 9",
                "Ana rolls 1 dice, difficulty 10; roll 4 = 0",
                "Ana rolls 3 dice, difficulty 2; roll 1 1 1",
            ]
        )
    )
    assert (lucky.kind, lucky.chance) == ("luckiest roll", float(Fraction(2, 10) ** 2))
    assert (
        lucky.text == "Ana's roll is 2 successes on 2 dice at 9. The chance of doing so well: 4.0%."
    )
    assert (unlucky.kind, unlucky.chance) == ("unluckiest roll", 0.001)


def test_neither_a_likely_roll_nor_an_impossible_one_is_lucky():
    assert points("Ana rolls 2 dice; roll 7 3", "Ana rolls 2 dice; roll 7 7 = 5") == []


def test_the_worst_blow_is_the_deepest_and_then_the_direst():
    blows = ["Ana takes 2 bashing", 'Thug 1 takes 2 aggravated, "fire"', "Ana takes 1 aggravated"]
    assert points(*blows) == [("worst blow", "Thug 1 takes 2 aggravated (fire).")]


def test_many_botches_are_counted():
    told = points(*["Ana rolls 2 dice; roll 1 3"] * 6)
    assert [kind for kind, _ in told] == ["unluckiest roll", "botch", "botch", "botch"]
    assert told[-1][1] == "Ana botches the roll on 2 dice at 6. The fight has 2 more botches."


def test_one_who_is_struck_down_and_then_killed_falls_once():
    assert points("Thug 1 takes 7 lethal", "Thug 1 takes 1 lethal")[1:] == [
        ("fell", "Thug 1 dies.")
    ]


def test_blood_that_is_lost_is_not_spent_and_healing_does_not_undo_a_blow():
    lines = ["Thug 1 attacks Ana; took 2", "Ana loses 3 blood", "turn", "Ana heals 1"]
    ana, thug, *_ = ledger([played(lines)])
    assert (ana.dealt, ana.taken, ana.spent) == (0, 2, {"blood": 1, "willpower": 0})
    assert (thug.dealt, thug.taken) == (2, 0)
    assert ana.carries == "bruised with 1 bashing, blood 6, Willpower 5"


@pytest.mark.parametrize(("rules", "point"), [("basic", (2, 1.732)), ("enhanced", (1, 2))])
def test_the_map_has_the_grid_of_the_rules_and_holds_every_step(rules, point):
    script = f"rules {rules}\ncharacter Ana: mortal, at 1 1\nturn\nAna moves to 1 2"
    record = fight(script)._version.record
    ground = BattleMap.of(record, timeline(narrate(record)))
    assert ground.trails == {"Ana": [(0, ground.point((1, 1))), (1, point)]}
    assert ground.point((1, 2)) == point
    left, top, width, height = ground.frame
    assert left + 1 < point[0] < left + width - 1
    assert top + 1 < point[1] < top + height - 1


def test_there_is_no_map_without_positions():
    assert BattleMap.of(played([]), timeline(narrate(played([])))) is None
