"""Ground that was covered at the table, and that a replay's rules may not allow."""

from combatlog.engine.character.unable import unable_to_act
from combatlog.engine.core.declarations import Action, Refusal
from combatlog.engine.core.fight import Fight
from combatlog.engine.verbs.movement import (
    TOO_LONG,
    apart,
    as_far_as_allowed,
    cover_ground,
    may_move,
)
from combatlog_events.inputs import Declared
from combatlog_events.outcomes import ActionTaken, Entered, Moved
from combatlog_events.sheet import Position
from combatlog_projections.record import Record

# By the id of each hand-to-hand action: where its actor and its target really stood.
Places = dict[str, tuple[Position, Position]]

_AT_ARMS_LENGTH = ("attacks", "squeezes", "drinks")


def places_of(record: Record) -> Places:
    at: dict[str, Position] = {}
    places: Places = {}
    for event in record.outcomes:
        if isinstance(event, Entered) and event.sheet.position:
            at[event.sheet.name] = event.sheet.position
        elif isinstance(event, Moved) and event.to:
            at[event.who] = event.to
        elif isinstance(event, ActionTaken) and at:
            line = record.lines.get(event.action)
            if isinstance(line, Declared) and line.verb in _AT_ARMS_LENGTH:
                if line.actor in at and line.targets[0] in at:
                    places[line.id] = at[line.actor], at[line.targets[0]]
    return places


def cut_to_fit(fight: Fight, action: Action) -> Action:
    """A move that is too long goes as far as it can."""
    if not _is_too_long(fight, action) or not (shorter := as_far_as_allowed(fight, action)):
        return action
    fight.adapt(action.actor, f"{action.actor} gets only part of the way: {TOO_LONG}")
    return shorter


def close_in(fight: Fight, action: Action, stood: Position, facing: Position) -> Refusal | None:
    """One who fell behind walks on to where they really stood, and strikes only if that is near."""
    who, target = fight.who(action.actor), fight.who(action.targets[0])
    reach = max(apart(fight, stood, facing), 1)

    def gap() -> int:
        return apart(fight, who.position or stood, target.position or facing)

    if gap() <= reach or unable_to_act(fight, who, action):
        return None
    walk: Action | None = Action(id=action.id, actor=who.name, verb="moves", to=stood)
    if walk and _is_too_long(fight, walk):
        walk = as_far_as_allowed(fight, walk)
    if walk and who.position != stood and not may_move(fight, walk).refusal:
        fight.adapt(who.name, f"{who.name} fell behind, and walks on")
        cover_ground(fight, walk)
    if gap() <= reach:
        return None
    return Refusal(f"{target.name} is out of reach", rule="movement.grid")


def _is_too_long(fight: Fight, action: Action) -> bool:
    refusal = may_move(fight, action).refusal
    return refusal is not None and refusal.reason == TOO_LONG
