from collections import Counter
from random import Random

import pytest

from combatlog.audit.fairness import FALSE_ALARMS
from combatlog.audit.luck import Luck, Table, luck_of
from tests.support import SAMPLES, fight


def night(random, dice, weights=(1,) * 10):
    """Five players, of whom the first has dice with these weights."""
    players = []
    for number in range(5):
        faces = Counter(random.choices(range(10), (1,) * 10 if number else weights, k=dice))
        players.append(Luck(str(number), [faces[face] for face in range(10)]))
    table = Table(players, [])
    return [table.verdict(player) for player in players]


@pytest.mark.parametrize("dice", [50, 200])
def test_fair_dice_raise_a_false_alarm_no_more_often_than_stated(dice):
    random = Random(1)
    assert sum("suspect" in night(random, dice) for _ in range(2000)) <= 2000 * FALSE_ALARMS


@pytest.mark.parametrize("weights", [(1,) * 9 + (3,), (1,) * 5 + (1.7,) * 5])
def test_a_loaded_die_is_flagged(weights):
    random = Random(2)
    assert sum(night(random, 400, weights)[0] == "suspect" for _ in range(100)) > 85


def test_it_says_when_there_are_too_few_dice():
    assert night(Random(3), 49, (0,) * 9 + (1,))[0] == "too few dice"


def test_successes_and_botches_against_expected(combatlog):
    script = "character A: mortal, player Sam\nA rolls 1 dice; roll 1\nA rolls 1 dice; roll 1s"
    sam = combatlog.json("luck", combatlog.write("a.fight", script))["players"]["Sam"]
    assert (sam["dice"], sam["faces"]["1"], sam["successes"], sam["botches"]) == (1, 1, 1, 1)
    assert (sam["expected_successes"], sam["expected_botches"]) == (1, 0.2)


def test_inferred_and_filled_dice_never_count():
    played = fight("character A: mortal\nA rolls 4 dice; roll 7 8\nA rolls 9 dice; roll 2s")
    (luck,) = luck_of([played.replay(by_the_book=True)._version.record]).characters
    assert (luck.faces, luck.rolls) == ([0] * 6 + [1, 1, 0, 0], 0)


def test_a_night_adds_up_its_fights(combatlog):
    combatlog(
        "record",
        SAMPLES / "warehouse.fight",
        SAMPLES / "getaway.fight",
        SAMPLES / "alley-mugging.fight",
    )
    each = [
        combatlog.json("luck", name)["players"]["Sam"]["dice"] for name in ("warehouse", "getaway")
    ]
    whole = combatlog.json("luck", "--session", "the tallow street job")
    assert whole["players"]["Sam"]["dice"] == sum(each)
    assert "Mugger" not in whole["characters"]
    assert "Mugger" in combatlog("luck").stdout
