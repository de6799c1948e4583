"""Attacks of which only the wound was written down: `took: 2`."""

from combatlog.dice.call import usual_roller
from combatlog.engine.blow.blows import Blow
from combatlog.engine.character.wounds import wound
from combatlog.engine.core.fight import Fight
from combatlog.words import counted
from combatlog_events.gear import Harm
from combatlog_events.inputs import DiceGiven
from combatlog_events.outcomes import Finding


def as_written(fight: Fight, blow: Blow, levels: int) -> tuple[int, Harm]:
    """The wound that a blow leaves: the one written down, if there is one."""
    sketch = fight.turn.sketch
    if sketch is None:
        return levels, blow.harm
    unknown = bool(sketch.unmade & {"damage", "soak"} or (blow.terms and sketch.unmade))
    took = next((each for each in sketch.took if _victim(fight, each) == blow.target.name), None)
    if took is None:
        return 0 if unknown else levels, blow.harm
    sketch.took.remove(took)
    if unknown or _stands(fight, took, levels):
        levels = took.reading.result or 0
    fight.dice.use(took)
    return levels, took.harm or blow.harm


def settle_the_rest(fight: Fight, harm_to: dict[str, Harm]) -> None:
    """Wounds written down for blows that, by the rolls given, never landed."""
    sketch = fight.turn.sketch
    for took in sketch.took if sketch else ():
        victim = _victim(fight, took)
        fight.dice.use(took)
        if (sketch and "hit" in sketch.unmade) or _stands(fight, took, 0):
            harm = took.harm or harm_to.get(victim, "lethal")
            wound(fight, fight.who(victim), took.reading.result or 0, harm, fight.line.actor)


def _victim(fight: Fight, took: DiceGiven) -> str:
    return took.roller or usual_roller(fight.line, "took")


def _stands(fight: Fight, took: DiceGiven, by_the_dice: int) -> bool:
    levels, victim = took.reading.result or 0, _victim(fight, took)
    if levels == by_the_dice:
        return True
    if not fight.dice.allows(took.id, "count"):
        return False
    message = f"{victim} took {counted(levels, 'level')}; the rolls given make it {by_the_dice}"
    fight.emit(Finding(took.id, "count", victim, message, played=levels, book=by_the_dice))
    return True
