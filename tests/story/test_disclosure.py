"""The filter denies by default, so whatever is new needs a ruling before a viewer can see it."""

from typing import get_args

import attrs
import pytest

from combatlog.story.players import disclosure
from combatlog.story.players.disclosure import FIELDS, NEVER, classes_in, disclosed, rulings_for
from combatlog_events.base import Outcome
from combatlog_events.codec import EVENTS
from combatlog_events.inputs import Ruling, Verb
from combatlog_events.outcomes import Hit
from tests.support import fight, players_view


@pytest.mark.parametrize("kind", EVENTS.values(), ids=list(EVENTS))
def test_every_event_has_a_ruling(kind):
    assert (kind in FIELDS) != (kind in NEVER)


@pytest.mark.parametrize("kind", FIELDS, ids=lambda kind: kind.__name__)
def test_every_field_has_one_ruling(kind):
    rulings = rulings_for(kind)
    assert sorted(" ".join(rulings).split()) == sorted(attrs.fields_dict(kind))
    for name in f"{rulings.to_all} {rulings.with_sheet}".split():
        assert classes_in(attrs.fields_dict(kind)[name].type) <= FIELDS.keys()
    assert disclosure._plan(kind, True), "a hidden field needs a default, or a blank"


def test_every_verb_has_one_ruling():
    ruled = [*disclosure.OPEN_VERBS, *disclosure.INWARD_VERBS]
    assert sorted(ruled) == sorted({*get_args(Verb), *get_args(Ruling)})


def test_an_event_with_no_ruling_is_hidden():
    @attrs.frozen
    class Whispered(Outcome):
        words: str

    record = fight("character Ana: mortal, player Sam\nturn")._version.record
    assert players_view(record.plus([Whispered("1", "quince")])) == players_view(record)


def test_a_field_with_no_ruling_is_hidden(monkeypatch):
    @attrs.frozen
    class LaterHit(Hit):
        poison: str = ""

    monkeypatch.setitem(FIELDS, LaterHit, disclosure.Shown())
    hit = LaterHit("1.ana.1", "Ana", "Bo", "head", poison="quince")
    assert disclosed(hit, sheet_open=True) == LaterHit("1.ana.1", "Ana", "Bo", "head")
