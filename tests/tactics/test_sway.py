"""Those who do another's bidding."""

import pytest

from combatlog.tactics.question import ROUNDS, Question, Race
from combatlog.tactics.style import Way
from tests.support import fight

ANA = (
    "character Ana: vampire, side a, Wits 30, Appearance 9, Empathy 9, Manipulation 9, "
    "Leadership 9, Presence 3, Dominate 2"
)
AL = "character Al: ghoul, side a, Strength 5, Melee 5, carries sword"
BO = "character Bo: mortal, side b, Willpower 2, carries club"


def odds(*lines):
    return fight("\n".join(lines)).forecast(runs=20)["odds"]


def ends(*lines):
    return fight("\n".join(lines)).replay(finish=True).report()["characters"]


@pytest.mark.parametrize("power", ["Entrancement", "Mesmerize"])
def test_winning_over_the_last_enemy_wins_the_fight_with_no_blow(power):
    lines = f"{ANA}, tactics favours {power}", AL, BO
    assert odds(*lines)["winners"] == {"a": 1}
    assert ends(*lines)["Bo"]["lethal"] == 0


def test_one_who_was_won_over_on_record_outlives_his_friends():
    cy = "character Cy: mortal, side b\nCy is steeled"
    after = ends(ANA, AL, BO, cy, "turn", "Ana uses Entrancement on Bo; roll 2s")
    assert (after["Bo"]["lethal"], after["Cy"]["status"] == "standing") == (0, False)


def test_a_brief_command_ends_no_fight():
    after = ends(ANA, AL, BO, "turn", "Ana uses Command on Bo; roll 3s")
    assert after["Bo"]["status"] != "standing"


@pytest.mark.parametrize("master", ["Ana", "Somebody"])
def test_the_thrall_of_a_friend_or_of_somebody_far_away_fights(master):
    thrall = f'{AL}\n  under "Entrancement" by {master} for days: "is entranced"'
    after = ends("character Ana: mortal, side a, wounds 7 bashing", thrall, BO)
    assert (after["Al"]["status"], after["Bo"]["status"] == "standing") == ("standing", False)


def test_nobody_wins_if_all_are_won_over():
    assert odds(AL, BO, "Al is entranced", "Bo is mesmerized")["winners"] == {}


def test_a_power_meant_for_somebody_who_has_fallen_goes_to_another():
    slow = ANA.replace("Wits 30", "Wits 1") + ", tactics favours Entrancement"
    quick = "character Al: ghoul, side a, Wits 30, Dexterity 9, Melee 9, carries sword"
    after = ends(slow, quick, f"{BO}, wounds 6 lethal", "character Cy: mortal, side b, Willpower 2")
    assert ["entranced" in after[x]["conditions"] for x in ("Bo", "Cy")] == [False, True]


@pytest.mark.parametrize(("edge", "lead"), [(0.1, None), (0.5, "Dread Gaze")])
def test_a_power_takes_a_weapons_place_only_if_it_is_clearly_better(edge, lead):
    ways = [Way("sword"), Way("sword", lead="Dread Gaze")]
    race = Race(Question("a", [("Ana",)], "way", ways))
    for stage in range(1, ROUNDS + 1):
        for _ in range(10):
            race.note([0, 0, 1, 1], [1, -1, 1 + edge, -1 + edge])
        race.halve(ROUNDS - stage)
    assert ways[race.leader].lead == lead
