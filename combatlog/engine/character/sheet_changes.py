"""The Storyteller's changes to a sheet, other than to its dots."""

from combatlog.engine.character.points import blood_for, change
from combatlog.engine.core.fight import Fight
from combatlog_events.inputs import Ruled
from combatlog_events.outcomes import SheetChanged, SideChanged
from combatlog_projections.state import Combatant


def change_the_sheet(fight: Fight, who: Combatant, ruling: Ruled) -> None:
    cause, name, carried = fight.cause, who.name, who.sheet.carries
    match ruling.verb:
        case "carries":
            gear = tuple(dict.fromkeys((*carried, *ruling.gear)))
            called = who.sheet.called | ruling.called
            fight.emit(SheetChanged(cause, name, carries=gear, called=called or None))
        case "is without":
            gear = tuple(each for each in carried if each not in ruling.gear)
            fight.emit(SheetChanged(cause, name, carries=gear, called=who.sheet.called or None))
        case "wears":
            fight.emit(SheetChanged(cause, name, wears=ruling.gear))
        case "has side":
            fight.emit(SideChanged(cause, name, ruling.word or name))
        case "has generation":
            _change_generation(fight, who, ruling.amount or who.sheet.generation)


def _change_generation(fight: Fight, who: Combatant, generation: int) -> None:
    """A larger pool is no fuller for it, and a smaller one spills."""
    blood = blood_for(fight.rules, who.sheet.kind, generation)
    fight.emit(SheetChanged(fight.cause, who.name, generation, blood.pool if blood else None))
    if blood:
        change(fight, who, "blood", min(blood.pool - (who.left("blood") or 0), 0), "")
