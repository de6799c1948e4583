"""Armour and its wearer may be defined in either order, so they are matched up afterwards."""

from collections.abc import Iterator

from attrs import evolve

from combatlog.errors import did_you_mean
from combatlog.script.glossary import Glossary
from combatlog_events.base import Input
from combatlog_events.inputs import CharacterJoined, GearDefined
from combatlog_events.sheet import Sheet


def dressed(line: Input, glossary: Glossary) -> Input:
    """`line` with armour and wearers spelled as they were defined."""
    if isinstance(line, CharacterJoined):
        return evolve(line, sheet=_equipped(line.sheet, glossary))
    if isinstance(line, GearDefined) and line.armour and (owner := line.armour.fitted_for):
        # The owner need not be in the fight: it may be loot.
        fitted = evolve(line.armour, fitted_for=glossary.characters.find(owner) or owner)
        return evolve(line, armour=fitted)
    return line


def _equipped(sheet: Sheet, glossary: Glossary) -> Sheet:
    carried = {name: glossary.weapon_called(name) for name in sheet.carries}
    unknown = (
        f"{name!r} is no known weapon, so carrying it has no effect"
        + did_you_mean(name, glossary.weapons)
        for name, weapon in carried.items()
        if weapon is None
    )
    tactics = evolve(
        sheet.tactics,
        targets=tuple(glossary.characters.find(name) or name for name in sheet.tactics.targets),
        favours=tuple(glossary.weapon_called(name) or name for name in sheet.tactics.favours),
    )
    return evolve(
        sheet,
        wears=tuple(glossary.armours.find(name) or name for name in sheet.wears),
        carries=tuple(dict.fromkeys(filter(None, carried.values()))),
        tactics=tactics,
        warnings=(*sheet.warnings, *unknown),
    )


def undefined_armour(line: Input, glossary: Glossary) -> Iterator[str]:
    for name in line.sheet.wears if isinstance(line, CharacterJoined) else ():
        if glossary.armours.find(name) is None:
            yield f"no armour {name!r}{did_you_mean(name, glossary.armours)}"
