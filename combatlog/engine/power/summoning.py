"""Tentacles, animals and corpses, which join a fight as characters."""

from itertools import count

from combatlog import limits
from combatlog.dice.lines import DiceError
from combatlog.engine.core.fight import Fight
from combatlog.engine.power.working import Working, value
from combatlog.rules import amounts
from combatlog.rules.tables import Creature
from combatlog.rules.traits import DEFAULT_DOTS
from combatlog_events.outcomes import Entered
from combatlog_events.sheet import Health, Sheet
from combatlog_projections.state import Combatant


def summoned(owner: Sheet, what: str, number: int) -> Sheet:
    """The name depends on nobody else's dice, so that a line means the same one in a replay."""
    return Sheet(
        name=f"{owner.name}'s {what.title()} {number}",
        slug=f"{owner.slug}~{what.replace(' ', '-')}-{number}",
        kind="creature",
    )


def creature(fight: Fight, what: str) -> Creature:
    for rules in fight.book.editions:
        if what in rules.creatures:
            return rules.creatures[what]
    raise DiceError(fight.line.line, f"these rules have no creature called {what!r}")


def summon(fight: Fight, working: Working, what: str) -> Combatant | None:
    row, owner, everyone = creature(fight, what), working.user, fight.state.characters
    if len(everyone) >= limits.CHARACTERS:
        return None
    blanks = (summoned(owner.sheet, what, number) for number in count(1))
    blank = next(each for each in blanks if each.name not in everyone)
    dots = {trait: value(fight, working, amounts.amount(x)) for trait, x in row.traits.items()}
    sheet = Sheet(
        name=blank.name,
        slug=blank.slug,
        kind=blank.kind,
        traits=DEFAULT_DOTS | {trait: x for trait, x in dots.items() if x > 0},
        side=owner.side,
        player=owner.sheet.player,
        position=owner.position,
    )
    boxes = ("bruised",) * (row.levels - 1) + ("incapacitated",)
    fight.emit(Entered(fight.cause, sheet, boxes, Health()))
    return everyone[sheet.name]
