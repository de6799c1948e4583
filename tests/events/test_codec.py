import json
from functools import cache

import pytest

from combatlog_events import codec
from combatlog_events.errors import UnreadableEvent
from combatlog_events.ids import declaration_of, roll_key, slug
from combatlog_events.outcomes import OrderSet, RoundsChanged, TurnBegan

ROUNDS = {"action": "1.a.1", "who": "A", "gun": "pistol", "left": 2}


@pytest.mark.parametrize(
    ("name", "payload", "cause"),
    [
        ("rounds_changed", ROUNDS | {"left": 2.9}, r"whole number, found 2.9 @ \$.left"),
        ("rounds_changed", ROUNDS | {"left": True}, "whole number"),
        ("rounds_changed", ROUNDS | {"gun": None}, "expected text"),
        ("rounds_changed", ROUNDS | {"more": 1}, "extra fields"),
        ("rounds_changed", {"action": "1"}, "missing"),
        ("turn_began", {"action": "1", "invented": "false"}, "true or false"),
        ("order_set", {"action": "1", "order": "Ana"}, "expected a list"),
        ("order_set", [], "damaged"),
    ],
)
def test_nothing_is_coerced(name, payload, cause):
    with pytest.raises(UnreadableEvent, match=cause):
        codec.decode(name, 1, json.dumps(payload))


@pytest.mark.parametrize(("name", "version"), [("order_set", 2), ("teleported", 1)])
def test_a_later_event_is_refused(name, version):
    with pytest.raises(UnreadableEvent, match="upgrade"):
        codec.decode(name, version, "{}")


def test_an_older_version_is_upcast_step_by_step(monkeypatch):
    steps = [
        lambda old: {"action": old["turn"], "order": old["first"]},
        lambda old: old | {"order": [old["order"]]},
    ]
    monkeypatch.setitem(codec.UPCASTS, "order_set", steps)
    for remembering in ("_reader", "_writer"):
        monkeypatch.setattr(codec, remembering, cache(getattr(codec, remembering).__wrapped__))
    event = OrderSet("1", ("Ana",))
    assert codec.decode("order_set", 1, '{"turn": "1", "first": "Ana"}') == event
    assert codec.decode("order_set", 2, '{"action": "1", "order": "Ana"}') == event
    assert codec.encode(event)[1] == 3


def test_the_stored_form():
    assert codec.encode(TurnBegan("3")) == ("turn_began", 1, '{"action":"3"}')
    assert json.loads(codec.encode(RoundsChanged(**ROUNDS))[2]) == ROUNDS


@pytest.mark.parametrize(
    ("name", "word"),
    [("Alley mugging", "alley-mugging"), ("Zoë O'Neil", "zoe-oneil"), ("Иван 2", "иван-2")],
)
def test_slugs(name, word):
    assert slug(name) == word


def test_a_parry_and_a_dodge_share_a_key_but_a_man_called_block_is_no_defence():
    assert roll_key("1.ana.1.parry.2") == roll_key("1.ana.1.block.2") == "1.ana.1.dodge.2"
    assert roll_key("1.block.1.soak.parry") == "1.block.1.soak.parry"
    assert declaration_of("1.ana.1.soak.bo") == "1.ana.1"
    assert declaration_of("1.ana.initiative#1") == "1.ana"
