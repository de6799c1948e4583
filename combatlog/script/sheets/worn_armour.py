"""Gear and its owner may be defined in either order, so they are matched up afterwards."""

from collections.abc import Iterator

from attrs import evolve

from combatlog.errors import did_you_mean, nearest
from combatlog.script.grammar.gear_phrases import described
from combatlog.script.grammar.glossary import Glossary
from combatlog.script.grammar.loads import load_of
from combatlog.script.lex.cursor import Names
from combatlog.script.lex.text import Misread, keys_of
from combatlog_events.base import Input
from combatlog_events.inputs import CharacterJoined, GearDefined
from combatlog_events.sheet import Sheet

_HOW_TO_ARM = (
    "define a `weapon` that is `silver`, or have a gun `loaded with` silver, incendiary or "
    "dragon's breath rounds"
)


def dressed(line: Input, glossary: Glossary) -> Input:
    """`line` with gear and people spelled as they were defined."""
    if isinstance(line, CharacterJoined):
        return evolve(line, sheet=_equipped(line.sheet, glossary))
    if isinstance(line, GearDefined) and line.armour and (owner := line.armour.fitted_for):
        # The owner need not be in the fight: it may be loot.
        fitted = evolve(line.armour, fitted_for=glossary.characters.find(owner) or owner)
        return evolve(line, armour=fitted)
    return line


def undefined_armour(line: Input, glossary: Glossary) -> Iterator[str]:
    for name in line.sheet.wears if isinstance(line, CharacterJoined) else ():
        if described(name, glossary.armours) is None:
            yield f"no armour {name!r}{did_you_mean(name, glossary.armours)}"


def dressed_so_far(lines: list[Input], earlier: list[Input], glossary: Glossary) -> list[Input]:
    """For a prompt, where nothing can be read ahead: gear is handed out as it is defined."""
    sheets = {x.sheet.name: x for x in earlier if isinstance(x, CharacterJoined)}
    handed: list[Input] = []
    for line in lines:
        if isinstance(line, CharacterJoined):
            _refuse_misspelt_armour(line.sheet, glossary)
        elif isinstance(line, GearDefined):
            present = (each for each in sheets.values() if each.turn == line.turn)
            handed += filter(None, (_handed(line, each) for each in present))
    return [dressed(line, glossary) for line in (*lines, *handed)]


def _refuse_misspelt_armour(sheet: Sheet, glossary: Glossary) -> None:
    for name in sheet.wears:
        if not described(name, glossary.armours) and nearest(name, glossary.armours, cutoff=0.85):
            raise Misread(f"no armour {name!r}{did_you_mean(name, glossary.armours)}")


def _handed(gear: GearDefined, joined: CharacterJoined) -> CharacterJoined | None:
    sheet = joined.sheet
    named = (*sheet.awaits, *sheet.wears, *sheet.carries)
    wanted = [name for name in named if described(name, Names([gear.name]))]
    if not wanted:
        return None
    awaited = [name for name in sheet.awaits if name in wanted]
    sheet = evolve(
        sheet,
        wears=(*sheet.wears, *awaited) if gear.armour else sheet.wears,
        carries=(*sheet.carries, *awaited) if gear.weapon else sheet.carries,
        awaits=tuple(name for name in sheet.awaits if name not in wanted),
        warnings=tuple(x for x in sheet.warnings if not x.startswith(tuple(map(repr, wanted)))),
    )
    return evolve(joined, sheet=sheet, line=gear.line)


def _equipped(sheet: Sheet, glossary: Glossary) -> Sheet:
    worn = {name: described(name, glossary.armours) for name in sheet.wears}
    carried = {name: glossary.weapon_called(name) for name in sheet.carries}
    for name in [name for name, weapon in carried.items() if not weapon]:
        if armour := described(name, glossary.armours):
            worn[name] = armour
            del carried[name]
    unknown = {name: "armour" for name, armour in worn.items() if not armour}
    unknown |= {name: "weapon" for name, weapon in carried.items() if not weapon}
    warnings = [
        f"{name!r} is no known {kind}, so it has no effect"
        + did_you_mean(name, glossary.weapons if kind == "weapon" else glossary.armours)
        for name, kind in unknown.items()
    ]
    loads = {name: load_of(name, glossary.known_weapon(x)) for name, x in carried.items() if x}
    warnings += [
        f"{name!r} is taken for a plain {carried[name]}: {_HOW_TO_ARM}"
        for name, load in loads.items()
        if not load and {"silver", "loaded"} & set(keys_of(name))
        if not glossary.weapons.find(name)
    ]
    called = {x: glossary.everyday_name(x, name) for name, x in carried.items() if x}
    tactics = evolve(
        sheet.tactics,
        targets=tuple(glossary.characters.find(name) or name for name in sheet.tactics.targets),
        favours=tuple(_favoured(name, glossary) for name in sheet.tactics.favours),
    )
    layers = [worn[name] for name in sheet.wears]  # the same armour may be worn twice over
    layers += [worn[name] for name in sheet.carries if name in worn]
    return evolve(
        sheet,
        wears=tuple(filter(None, layers)),
        carries=tuple(dict.fromkeys(filter(None, carried.values()))),
        loads=sheet.loads | {carried[name] or "": load for name, load in loads.items() if load},
        called=sheet.called | {row: name for row, name in called.items() if name},
        tactics=tactics,
        awaits=(*sheet.awaits, *unknown),
        warnings=(*sheet.warnings, *warnings),
    )


def _favoured(name: str, glossary: Glossary) -> str:
    """Only by its whole name, or the power Feral Claws would be taken for claws."""
    return (glossary.weapons.find(name) and glossary.weapon_called(name)) or name
