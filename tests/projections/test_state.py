from combatlog_events.outcomes import (
    ConditionGained,
    Entered,
    PointsChanged,
    TurnBegan,
    Wounded,
)
from combatlog_events.sheet import LEVELS, Health, Sheet
from combatlog_projections.health import marked_boxes
from combatlog_projections.state import State, turn_by_turn

ANA = Entered("0", Sheet(name="Ana", slug="ana", kind="mortal"), LEVELS, Health())


def ana_after(*events):
    return State.after([ANA, *events]).characters["Ana"]


def test_a_wound_is_taken_at_its_word_whatever_the_rules_now_say():
    odd = Health(lethal=1, level="mauled", penalty=9)
    assert ana_after(Wounded("1", "Ana", 1, "lethal", odd)).health == odd


def test_the_gravest_status_is_reported_and_is_no_affliction():
    ana = ana_after(*(ConditionGained("1", "Ana", word) for word in ("fled", "prone", "staked")))
    assert (ana.status, ana.afflictions) == ("staked", ["prone"])


def test_a_mortals_blood_is_not_counted_until_some_is_taken():
    assert ana_after().left("blood") is None
    bitten = ana_after(PointsChanged("1", "Ana", "blood", -3, 7, ""))
    assert (bitten.left("blood"), bitten.points["blood"].most, bitten.spent("blood")) == (7, 10, 0)


def test_the_worst_wounds_are_drawn_first():
    marks = marked_boxes(Health(bashing=1, lethal=2, aggravated=1), 5)
    assert marks == ["aggravated", "lethal", "lethal", "bashing", None]


def test_each_turn_keeps_its_own_state():
    hurt = Wounded("2", "Ana", 2, "lethal", Health(lethal=2))
    turns = turn_by_turn([TurnBegan("0"), ANA, TurnBegan("1"), TurnBegan("2"), hurt])
    assert [(turn, state.characters["Ana"].health.damage) for turn, state in list(turns)] == [
        (0, 0),
        (1, 0),
        (2, 2),
    ]
