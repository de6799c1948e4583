"""Asking changes nothing; nor does remembering an answer, nor playing on in a fork."""

from random import Random

from attrs import evolve

from combatlog.dice.replayed import ReplayedDice
from combatlog.engine.core.agenda import agendas
from combatlog.engine.core.declarations import Action
from combatlog.engine.core.fight import Fight
from combatlog.engine.core.referee import Referee
from combatlog.engine.turn.questions import ask, supposing
from combatlog.engine.turn.turns import opened, play_turn
from combatlog.rules.ruleset import SHIPPED, load
from combatlog_events.inputs import Declared
from combatlog_events.outcomes import Wounded
from tests import generated
from tests.generated import each_seed
from tests.support import fight


class Forgetful(dict):
    def get(self, key):
        return None


def begun(seed, **more):
    """A made-up fight's turns, and a fight in which to play them under some ruleset."""
    turns = agendas(fight(generated.with_powers(seed))._version.record.inputs)
    rules = load(Random(seed).choice(SHIPPED)).rules
    return turns, Fight(rules, ReplayedDice({}, "dice"), Referee(), **more)


def played(turns, playing):
    for agenda in turns:
        play_turn(playing, agenda)
    return playing


@each_seed
def test_remembered_answers_are_the_ones_that_would_be_worked_out(seed):
    turns, remembering = begun(seed)
    warm = evolve(
        remembering, dice=ReplayedDice({}, "other dice"), state=remembering.state.copy(), events=[]
    )
    played(turns, warm)
    assert played(turns, remembering).events == played(*begun(seed, memory=Forgetful())).events


@each_seed
def test_a_run_that_keeps_no_events_ends_in_the_same_way(seed):
    assert played(*begun(seed, events=None)).state == played(*begun(seed)).state


@each_seed
def test_questions_and_forks_leave_no_trace(seed):
    turns, pestered = begun(seed)
    answers = 0
    for agenda in turns:
        here = pestered.state.characters.keys()
        lines = [x for x in agenda.lines.values() if isinstance(x, Declared)]
        for action in (Action.of(x) for x in lines if {x.actor, *x.targets} <= here):
            answers += bool(ask(supposing(opened(pestered, agenda), [action]), action).call)
        play_turn(pestered.fork(ReplayedDice({}, "other dice")), agenda)
        play_turn(pestered, agenda)
    untouched = played(*begun(seed))
    assert answers
    assert (pestered.events, pestered.state) == (untouched.events, untouched.state)


def test_the_same_shot_is_priced_anew_for_a_target_that_differs():
    played = fight("""
        rules v20
        character Ana: mortal, Dexterity 3, Firearms 3
        character Bo: mortal
        character Cy: vampire
        character Di: mortal, condition good cover
        turn
        Ana shoots Bo with pistol; hit 1 success; damage 2 successes
        turn
        Ana shoots Cy with pistol; hit 1 success; damage 2 successes; soak fail
        turn
        Ana shoots Di with pistol; hit fail
    """)._version.record
    assert [x.harm for x in played.every(Wounded)] == ["lethal", "bashing"]
    assert [x.difficulty for x in played.rolls if x.purpose == "hit"] == [6, 6, 8]
