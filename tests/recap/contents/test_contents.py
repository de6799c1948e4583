import pytest

from combatlog.recap.contents.ending import ending
from combatlog.recap.contents.ledger import ledger
from combatlog.recap.contents.timeline import timeline
from combatlog.recap.html.battle_map import BattleMap
from combatlog.story.blow_by_blow import blow_by_blow
from tests.support import fight

CAST = "character Ana: vampire, side us\ncharacter Thug x7: mortal, side them\nturn\n"


def played(lines):
    return fight(CAST + "\n".join(lines))._version.record


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ([], "everyone is still standing."),
        (["Ana takes 2 lethal"], "everyone is still standing. Ana is hurt."),
        (
            ["Thug 1 is fled", "Thug 2 is fled"],
            "Ana and five of the thugs are still standing. Two of the thugs have fled.",
        ),
        (
            [f"Thug {n} is dead" for n in range(1, 8)],
            "Ana holds the field. All seven thugs are dead.",
        ),
        (
            ["Ana takes 7 lethal", *(f"Thug {n} is fled" for n in range(1, 8))],
            "nobody holds the field. Ana is down. All seven thugs have fled.",
        ),
        (
            ["Thug 1 surrenders", *(f"Thug {n} is dead" for n in range(2, 8))],
            "Ana holds the field. Of the thugs, one has surrendered and six are dead.",
        ),
    ],
)
def test_endings(lines, words):
    assert ending(played(lines)) == f"After one turn, {words}"


def test_the_reckoning_has_a_surrender_until_they_fight_again():
    yielded = played(["Thug 1 surrenders"])
    assert ledger([yielded])[1].carries.endswith("surrendered")
    assert "surrendered" not in ledger([yielded, played([])])[1].carries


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
    ground = BattleMap.of(record, timeline(blow_by_blow(record)))
    assert ground.trails == {"Ana": [(0, ground.point((1, 1))), (1, point)]}
    assert ground.point((1, 2)) == point
    left, top, width, height = ground.frame
    assert left + 1 < point[0] < left + width - 1
    assert top + 1 < point[1] < top + height - 1


def test_there_is_no_map_without_positions():
    assert BattleMap.of(played([]), timeline(blow_by_blow(played([])))) is None
