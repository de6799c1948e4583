"""Those who give up. The people are made up."""

import pytest

from combatlog.recap.contents.recap import Recap
from combatlog.story.players import whole_view
from tests.support import fight, rolls

CAST = """\
fight Yard
dice auto
character Al: ghoul, side a, player Sam, Strength 5, Dexterity 5, Melee 5, carries sword
character Bo: mortal, side b, Brawl 2
"""
CY = "character Cy: mortal, side b"


def played(*lines):
    return fight(CAST + "\n".join(lines))


@pytest.mark.parametrize(
    "words", ["surrenders", "gave up", "surrenders to Al", 'acts "yields"', "surrendered"]
)
def test_a_side_that_has_all_surrendered_is_beaten(words):
    told = played("turn", f"Bo {words}").forecast(runs=5)
    assert (told["odds"]["winners"], told["turns"]["high"]) == ({"a": 1}, 0)
    assert "Bo" not in told["styles"]


@pytest.mark.parametrize("rules", [None, "revised"])
def test_they_neither_attack_nor_are_attacked_while_a_friend_fights_on(rules):
    grudge = "character Di: ghoul, side a, tactics targets Bo"
    after = played(CY, grudge, "turn", "Bo surrenders").replay(rules, finish=True).report()
    assert after["characters"]["Cy"]["status"] != "standing"
    assert after["characters"]["Bo"]["damage"] == 0
    assert not rolls(after, "Bo", "hit")


@pytest.mark.parametrize(
    ("deed", "fights_on"),
    [("punches Al; hit fail", True), ("punches Al; took 1", True), ("dodges", False)],
)
def test_it_holds_until_they_attack(deed, fights_on):
    again = played("turn", "Bo surrenders", "turn", f"Bo {deed}")
    assert (again.forecast(runs=5)["turns"]["low"] > 0) == fights_on
    assert (again.replay(finish=True).report()["characters"]["Bo"]["damage"] > 0) == fights_on
    assert again.forecast(runs=5, turn=1)["turns"]["high"] == 0


def test_it_is_not_carried_into_the_next_fight(combatlog):
    combatlog("record", combatlog.write("yard.fight", f"{CAST}turn\nBo surrenders"))
    later = combatlog.write("later.fight", "continues yard")
    assert combatlog.json("forecast", later, "--runs", 5)["turns"]["low"] > 0


@pytest.mark.parametrize(
    ("openly", "secretly"),
    [
        ("Bo acts", "Bo secretly surrenders"),
        ("Bo surrenders", "Bo punches Al, secret; hit fail"),
    ],
)
def test_players_learn_nothing_of_a_secret_surrender_or_of_its_secret_end(
    combatlog, openly, secretly
):
    def shown(*lines):
        path = combatlog.write("yard.fight", "\n".join([CAST, "turn", openly, "turn", *lines]))
        return combatlog("replay", path, "--players", "--finish", "--blows", "--runs", 3).stdout

    assert shown("Al acts") == shown("Al acts", secretly)


def test_players_take_a_surrender_to_hold_though_a_secret_blow_has_landed(combatlog):
    lines = "turn", "Bo surrenders", "turn", "Bo punches Al, secret; took 1"
    path = combatlog.write("yard.fight", CAST + "\n".join(lines))
    replay = "replay", path, "--finish", "--once", "--blows"
    assert "invented" in combatlog(*replay).stdout
    assert "invented" not in combatlog(*replay, "--players").stdout


@pytest.mark.parametrize(
    ("lines", "headline"),
    [
        (["turn", "Bo surrenders"], "Bo surrenders"),
        ([CY, "turn", "Bo and Cy surrender"], "Bo and Cy surrender"),
        (
            [CY, "turn", "Al kicks Cy; took 7", "Bo surrenders"],
            "Al brings down Cy, and Bo surrenders",
        ),
    ],
)
def test_a_recap_tells_of_the_surrender_that_ended_it(lines, headline):
    told = Recap.of([played(*lines)._version.record], whole_view).tales[0]
    assert told.headline == headline
    assert "Al holds the field" in told.ending
