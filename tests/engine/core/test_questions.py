"""Asking changes nothing; nor does remembering an answer, nor playing on in a fork."""

import re
from pathlib import Path
from random import Random
from types import FunctionType

import attrs
import pytest

from combatlog.dice.replayed import ReplayedDice
from combatlog.dice.terms import Price
from combatlog.engine.core import fight as fight_module
from combatlog.engine.core.agenda import agendas
from combatlog.engine.core.book import Book
from combatlog.engine.core.declarations import Action
from combatlog.engine.core.fight import Fight
from combatlog.engine.core.referee import Referee
from combatlog.engine.turn.questions import ask, supposing
from combatlog.engine.turn.turns import opened, play_turn
from combatlog.rules.ruleset import SHIPPED, load
from combatlog_events.inputs import Declared
from combatlog_events.outcomes import Wounded
from combatlog_projections.build import Build
from tests import generated
from tests.generated import each_seed
from tests.support import fight


def begun(seed, **more):
    """A made-up fight's turns, and a fight in which to play them under settings drawn at random."""
    turns = agendas(fight(generated.with_powers(seed))._version.record.inputs)
    rules = load(Random(seed).choice(SHIPPED)).changed(generated.settings(seed)).rules
    return turns, Fight(rules, Referee(ReplayedDice({}, "dice")), **more)


def played(turns, playing):
    for agenda in turns:
        play_turn(playing, agenda)
    return playing


def changeable_parts(value):
    """Whatever within a value could be altered. A book and a build are shared, and only read."""
    if isinstance(value, tuple | frozenset):
        return [part for each in value for part in changeable_parts(each)]
    if isinstance(value, str | int | None | Book | Build | Price):
        return []
    if attrs.has(type(value)) and attrs.inspect(type(value)).is_frozen:
        return changeable_parts(attrs.astuple(value, recurse=False))
    return [value]


def as_values(answer):
    if isinstance(answer, Price):
        return answer.reopened(), answer.asked
    if isinstance(answer, tuple):
        return tuple(map(as_values, answer))
    return answer


@pytest.mark.slow
@each_seed
def test_a_question_sees_only_frozen_values_and_always_has_the_same_answer(seed, monkeypatch):
    asked, remembered = [], fight_module.remembered

    def checked(question, book, about):
        asked.append(question)
        assert isinstance(question, FunctionType)
        assert not question.__closure__
        assert changeable_parts(about) == []
        answer = remembered(question, book, about)
        assert as_values(answer) == as_values(question(book, *about))
        return answer

    monkeypatch.setattr(fight_module, "remembered", checked)
    turns, start = begun(seed, events=None)
    for dice in ("some dice", "other dice"):
        played(turns, start.fork(ReplayedDice({}, dice)))
    assert asked


def test_nothing_that_changes_can_be_put_to_the_book():
    turns, start = begun(0, events=None)
    live = played(turns[:2], start)
    who = next(iter(live.state.characters.values()))
    parts = (live.state, live.turn, live.referee, live.referee.dice, live.doings(who))
    for changing in (live, *parts, who, who.conditions):
        with pytest.raises(TypeError, match="unhashable"):
            live.recall(lambda book, thing: thing, changing)


@each_seed
def test_what_goes_on_record_is_never_remembered(seed, monkeypatch):
    monkeypatch.delattr(fight_module, "remembered")
    assert played(*begun(seed)).events


@pytest.mark.slow
@each_seed
def test_a_run_that_keeps_no_events_ends_in_the_same_way(seed):
    assert played(*begun(seed, events=None)).state == played(*begun(seed)).state


@pytest.mark.slow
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


def test_only_the_referee_asks_the_dice():
    engine = Path(fight_module.__file__).parents[1]
    asking = re.compile(r"\bdice\.(written|insists|allows|use|begin_turn|end_turn)\(")
    files = [x.name for x in engine.rglob("*.py") if asking.search(x.read_text(encoding="utf-8"))]
    assert files == ["referee.py"]
