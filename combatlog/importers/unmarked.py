"""Keeping the secrets of a log that does not mark them."""

from attrs import evolve

from combatlog.importers.record import Log, Message, Pool
from combatlog.importers.scripting import roller_of
from combatlog.importers.witness import Witness
from combatlog_events.base import Input
from combatlog_events.inputs import Noted


def discreet(inputs: list[Input], log: Log) -> list[Input]:
    """Where whispers are not marked, any line of chat may be one."""
    if log.marks_whispers:
        return inputs
    return [evolve(x, secret=True) if isinstance(x, Noted) else x for x in inputs]


def with_blind_rolls_marked(messages: list[Message], witness: Witness) -> list[Message] | None:
    """None if the witness cannot say."""
    rollers = list(dict.fromkeys(name for each in messages for name in _rollers(each)))
    if (named := witness.rolled_unseen(rollers) if rollers else ()) is None:
        return None
    unseen = set(named)
    return [x if unseen.isdisjoint(_rollers(x)) else evolve(x, secret=True) for x in messages]


def _rollers(message: Message) -> list[str]:
    """Of pools and initiative: any other roll becomes a note."""
    rolls = (roll for roll in message.rolls if isinstance(roll, Pool) or roll.initiative)
    return [roller_of(roll, message) for roll in rolls]
