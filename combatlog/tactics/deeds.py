"""Making actions. The same few come up in run after run, and finding one is quicker."""

from functools import lru_cache
from typing import Any

from attrs import evolve

from combatlog.engine.core.declarations import Action
from combatlog_events.inputs import Verb
from combatlog_projections.state import Combatant

ROLLED = frozenset({"attacks", "shoots", "escapes"})  # so that Willpower can go on them

_remembered = lru_cache(maxsize=16_384)
_action = _remembered(Action)


def by(who: Combatant, verb: Verb, **parts: Any) -> Action:
    """An action that has no place in a turn yet."""
    return _action(id="", actor=who.name, verb=verb, **parts)


def numbered(action: Action, who: Combatant, turn: int, nth: int) -> Action:
    return _numbered(action, who.sheet.slug, turn, nth)


@_remembered
def altered(action: Action, **parts: Any) -> Action:
    return evolve(action, **parts)


@_remembered
def with_options(action: Action, **options: Any) -> Action:
    return evolve(action, options=evolve(action.options, **options))


@_remembered
def in_place_of(declared: Action, other: Action) -> Action:
    """Another deed in a declared action's place, bought and backed as that was."""
    willpower = declared.options.willpower and other.verb in ROLLED
    options = evolve(other.options, extra=declared.options.extra, willpower=willpower)
    taken = evolve(other, turn=declared.turn, id=declared.id, options=options)
    return declared if taken.as_declared() == declared.as_declared() else taken


@_remembered
def _numbered(action: Action, slug: str, turn: int, nth: int) -> Action:
    return evolve(action, turn=turn, id=f"{turn}.{slug}.{nth}")
