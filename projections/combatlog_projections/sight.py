"""Passing out of a viewer's sight, and back. Only a view has these events: none is stored."""

from attrs import frozen

from combatlog_events.base import Change


@frozen
class Vanished(Change):
    pass


@frozen
class Reappeared(Change):
    meanwhile: tuple[Change, ...] = ()  # what now shows of all that befell them
    order: tuple[str, ...] = ()  # of action, with them in it, if this turn has one yet
