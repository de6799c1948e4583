from collections import Counter
from itertools import product

import pytest

from combatlog.dice.chance import Chance
from combatlog.dice.inference import infer
from combatlog.dice.scoring import Result, score
from combatlog_events.dice import Asked, Scoring
from tests.support import fight, rolls

TEN_DICE = """
    character A: mortal
    A rolls {pool} dice
      roll: 10 9 8 7 6 5 4 3 2 1
"""


def replayed(script, seed):
    return fight(script).replay(by_the_book=True, seed=str(seed)).report()["rolls"][0]


@pytest.mark.slow
def test_ten_dice_written_sorted_and_replayed_as_two_are_not_loaded():
    played = fight(TEN_DICE.format(pool=2))
    pairs = [played.replay(by_the_book=True, seed=str(n)).report()["rolls"][0] for n in range(500)]
    faces = Counter(face for roll in pairs for face in roll["dice"])
    assert all(70 < faces[face] < 130 for face in range(1, 11))
    assert all(roll["dice"][0] > roll["dice"][1] and not roll["filled"] for roll in pairs)


def test_a_larger_pool_holds_the_smaller_one():
    dice = [set(replayed(TEN_DICE.format(pool=pool), 1)["dice"]) for pool in (2, 5, 9)]
    assert dice[0] < dice[1] < dice[2]


def test_new_faces_follow_the_recorded_ones():
    roll = replayed(TEN_DICE.format(pool=12), 1)
    assert (roll["dice"][:10], roll["filled"]) == (list(range(10, 0, -1)), 2)


def test_new_faces_do_not_repeat_those_that_the_same_seed_rolled():
    played = fight("character A: mortal\nA rolls 12 dice, willpower")
    dice = played.replay(settings={"dice.willpower_dice": 12}).report()["rolls"][0]["dice"]
    assert dice[:12] == played.report()["rolls"][0]["dice"] != dice[12:]


def test_a_changed_roll_shifts_no_other():
    script = "character A: mortal\nA rolls {} dice\nA rolls 9 dice"
    assert rolls(fight(script.format(2)).report())[1] == rolls(fight(script.format(7)).report())[1]


def test_dice_that_no_roll_called_for_count_as_recorded():
    played = fight("""
        character A: mortal, Brawl 1
        character B: mortal
        turn
        A attacks B
          hit: 7 2 2 = 0
          damage: 9 9
          soak: 2 3
    """)
    damage, soak = played.replay(by_the_book=True).report()["rolls"][1:]
    assert (damage["dice"], soak["dice"], soak["source"]) == ([9, 9], [2, 3], "table")


def test_faces_are_even_and_the_stream_is_endless():
    faces = Chance("seed").faces("key", 20_000)
    assert faces[:5] == Chance("seed").faces("key", 5) != Chance("other").faces("key", 5)
    assert all(1850 < count < 2150 for count in Counter(faces).values())
    assert set(faces) == set(range(1, 11))


def test_inferred_faces_are_spread_evenly_over_the_rolls_that_fit():
    asked = Asked(2, 8, Scoring(botch="no-success"))
    fitting = {
        x for x in product(range(1, 11), repeat=2) if score(x, 8, asked.scoring) == (0, True)
    }
    seen = Counter(
        infer(asked, Result(0, True), Chance("s"), str(n)) for n in range(100 * len(fitting))
    )
    assert seen.keys() == fitting
    assert all(65 < count < 135 for count in seen.values())


@pytest.mark.parametrize(
    ("asked", "result", "comes_to"),
    [
        (Asked(30, 10, Scoring()), Result(30), 30),  # one chance in 10**30
        (Asked(2, 6, Scoring(tens="reroll")), Result(9), 9),
        (Asked(3, 6, Scoring()), Result(5), 3),
        (Asked(3, 6, Scoring(automatic=2)), Result(0), 2),
        (Asked(1, None, Scoring(automatic=5)), Result(12), 12),
        (Asked(1, None, Scoring(automatic=5)), Result(30), 15),
    ],
)
def test_a_rare_result_is_met_and_an_impossible_one_is_neared(asked, result, comes_to):
    dice = infer(asked, result, Chance("s"), "key")
    assert (len(dice), score(dice, asked.difficulty, asked.scoring).successes) == (
        asked.pool,
        comes_to,
    )
