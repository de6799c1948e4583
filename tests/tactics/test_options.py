from combatlog.engine.core.agenda import Agenda
from combatlog.engine.turn import as_played
from combatlog.engine.turn.turns import opened
from combatlog.tactics.habits import Habits
from combatlog.tactics.options import lawful_options
from tests.support import fight

PAIR = """
character Ana: vampire, Strength 3, Dexterity 4, Melee 3, Firearms 1, carries sword and pistol
character Bo: ghoul, Stamina 3
"""


def turn_after(script):
    record = fight(script)._version.record
    return opened(as_played.resume(record, auto=True, seed=""), Agenda(record.turns + 1))


def offered(script):
    now = turn_after(script)
    before = now.state.copy()
    options = lawful_options(now, now.who("Ana"), Habits())
    assert (now.state, now.events) == (before, [])
    return {(x.action.verb, *x.action.gear): (x.pool, x.difficulty) for x in reversed(options)}


def test_each_has_its_pool_and_difficulty():
    options = offered(PAIR)
    assert options["attacks", "sword"] == options["parries", "sword"] == (7, 6)
    assert options["attacks", "kick"] == (4, 7)
    assert options["shoots", "light pistol"] == (5, 6)
    assert options[("spends",)] == (None, None)
    assert not {("attacks", "bite"), ("heals",), ("escapes",), ("ignores",)} & options.keys()


def test_only_what_is_lawful_is_offered():
    held = offered(PAIR + "turn\nBo attacks Ana with clinch; hit 2s; damage 4s; soak fail")
    assert {("escapes",), ("heals",), ("ignores",)} <= held.keys()
    assert not {("attacks", "sword"), ("dodges",)} & held.keys()
