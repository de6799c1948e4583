"""Armour and its wearer may be defined in either order, so they are matched up afterwards."""

from collections.abc import Iterator

from attrs import evolve

from combatlog.errors import did_you_mean
from combatlog.script.glossary import Glossary
from combatlog_events.base import Input
from combatlog_events.inputs import CharacterJoined, GearDefined


def dressed(line: Input, glossary: Glossary) -> Input:
    """`line` with armour and wearers spelled as they were defined."""
    if isinstance(line, CharacterJoined) and line.sheet.wears:
        wears = tuple(glossary.armours.find(name) or name for name in line.sheet.wears)
        return evolve(line, sheet=evolve(line.sheet, wears=wears))
    if isinstance(line, GearDefined) and line.armour and (owner := line.armour.fitted_for):
        # The owner need not be in the fight: it may be loot.
        fitted = evolve(line.armour, fitted_for=glossary.characters.find(owner) or owner)
        return evolve(line, armour=fitted)
    return line


def undefined_armour(line: Input, glossary: Glossary) -> Iterator[str]:
    for name in line.sheet.wears if isinstance(line, CharacterJoined) else ():
        if glossary.armours.find(name) is None:
            yield f"no armour {name!r}{did_you_mean(name, glossary.armours)}"
