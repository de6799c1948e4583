"""What the table did stands, and the findings say what the book says."""

import pytest

from combatlog import ScriptError
from tests.support import report, rolls

CAST = """
character Ana: mortal, Strength 3, Dexterity 3, Brawl 2, Firearms 2, Athletics 1
character Bo: mortal, Stamina 3
character Cy: mortal
"""


def played(lines, header=""):
    return report(f"{header}\n{CAST}turn\n{lines}")


def findings(report):
    return [(each["kind"], each["played"], each["book"]) for each in report["findings"]]


@pytest.mark.parametrize(
    ("dice", "successes", "found"),
    [
        ("9 8 2 2 2", 2, []),
        ("9 8 2 2 2 vs 6 = 2", 2, []),
        ("9 8 2 2 2 7", 3, [("pool", 6, 5)]),
        ("[9]", 1, [("pool", 1, 5)]),
        ("9 8 5 2 2 vs 5", 3, [("difficulty", 5, 6)]),
        ("9 8 1 2 2 = 2", 2, [("count", 2, 1)]),
        ("9 1 1 2 2 = botch", 0, [("count", "botch", 0)]),
        ("3 1 1 2 2 = 0", 0, []),
        ("2s of 7", 2, [("pool", 7, 5)]),
        ("6s", 6, [("count", 6, 5)]),
        ("10+7 2 2 2 2", 2, [("pool", 6, 5)]),
    ],
)
def test_deviations(dice, successes, found):
    result = played(f"Ana rolls Dexterity + Brawl; roll {dice}")
    assert (result["rolls"][0]["successes"], findings(result)) == (successes, found)


def test_a_ten_that_was_not_rerolled():
    result = played("Ana rolls 2 dice, specialty; roll 10 3", "rules revised")
    assert findings(result) == [("pool", 2, 3)]


def test_the_tables_difficulty_gives_way_to_the_lines_own_and_to_vs():
    lines = "Ana rolls 2 dice; roll 5 5\nAna rolls 2 dice, difficulty 8; roll 5 5\n"
    result = played(
        lines + "Ana rolls 2 dice; roll 5 5 vs 6\nAna rolls 2 dice; roll 1s", "table difficulty 5"
    )
    assert [roll["difficulty"] for roll in result["rolls"]] == [5, 8, 6, 6]
    assert findings(result) == [("difficulty", 5, 6)]


def test_a_forbidden_action_stands_with_dice_and_is_skipped_without():
    result = played("Ana is dazed\nAna attacks Bo; hit 2 2\nAna attacks Cy")
    assert [each["kind"] for each in result["findings"]] == ["forbidden"]
    assert (len(result["rolls"]), len(result["skipped"])) == (1, 1)


@pytest.mark.parametrize(
    ("lines", "levels", "purposes", "found"),
    [
        ("took: 2", 2, [], []),
        ("hit: 2s\ntook: 2 lethal", 2, ["hit"], []),
        ("damage: 3s\ntook: 0", 0, ["damage"], []),
        ("hit: 1s\ndamage: 3s\nsoak: 1s\ntook: 1", 1, ["hit", "damage", "soak"], [("count", 1, 2)]),
        ("hit: fail\ntook: 1", 1, ["hit"], [("count", 1, 0)]),
    ],
)
def test_only_the_wound_written_down(lines, levels, purposes, found):
    result = played(f"Ana attacks Bo\n{lines}")
    assert result["characters"]["Bo"]["damage"] == levels
    assert ([roll["purpose"] for roll in result["rolls"]], findings(result)) == (purposes, found)


@pytest.mark.parametrize(
    "lines",
    [
        "Bo dodges Ana\n dodge: 1s\nAna attacks Bo\n hit: 2s\n damage: 1s\n soak: fail",
        "Ana attacks Bo\n hit: 2s\nBo dodges Ana\n dodge: 1s\n damage: 1s\n soak: fail",
    ],
)
def test_a_defences_dice_may_stand_under_the_defence(lines):
    result = played(lines)
    assert (rolls(result, "Bo", "dodge")[0]["id"], result["findings"]) == ("1.ana.1.dodge", [])


@pytest.mark.parametrize(
    ("lines", "line", "words"),
    [
        ("Ana attacks Bo\nhit: 2s", 7, ["owed", "Ana damage, 3 dice at 6", "`damage: …`"]),
        ("Ana attacks Bo\nhit: 0", 8, ["`[0]`", "`0 successes`"]),
        ("Ana attacks Bo\nhit: 3", 8, ["`[3]`", "`3 successes`"]),
        (
            "initiative Ana: 4 4\nBo attacks Ana; hit fail",
            6,
            ["owed", "Bo initiative, 2 dice at 4"],
        ),
        (
            "Ana throws frag at Bo\nblast Cy: 3 yards\nhit: 3s\nsoak: 1s\nsoak: 1s",
            10,
            ["ambiguous"],
        ),
    ],
)
def test_an_audit_log_does_not_invent_dice(lines, line, words):
    with pytest.raises(ScriptError) as raised:
        played(lines, "rules second")
    (mistake,) = raised.value.mistakes
    assert mistake.line == line
    assert all(word in mistake.cause for word in words)


def test_the_program_rolls_what_is_missing_and_says_so():
    result = played("Ana attacks Bo; hit 2s", "dice auto")
    assert [roll["source"] for roll in result["rolls"]][:2] == ["table", "rolled"]
