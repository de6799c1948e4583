"""Which powers there are, and who has them."""

from combatlog.engine.character.points import blood_of
from combatlog.engine.core.fight import Fight
from combatlog.engine.power.working import Working, holds
from combatlog.rules import amounts, phrases
from combatlog.rules.powers import Powers
from combatlog.rules.traits import canonical
from combatlog_events.powers import Power
from combatlog_projections.state import Combatant


def table_of(fight: Fight) -> Powers:
    return fight.recall(len(fight.state.gear), _table)


def look_up(fight: Fight, who: Combatant, text: str) -> str | None:
    """A path's name alone means the highest of its powers that the character has."""
    table = table_of(fight)
    if name := table.named(text):
        return name
    levels = table.of_discipline(text)
    if not levels or not table.rows[levels[0]].path:
        return None
    return next((name for name in reversed(levels) if has(fight, who, name)), levels[0])


def has(fight: Fight, who: Combatant, name: str) -> bool:
    table = table_of(fight)
    power = table.rows[name]
    if any(table.named(listed) == name for listed in who.sheet.knows):
        return True
    if power.innate:
        own = Working(name, "", who)
        return all(holds(fight, own, clause) for clause in amounts.test(power.innate))
    if power.discipline:
        return _dots(fight, who, power) >= max(power.level, 1)
    return power.is_anybodys


def powers_of(fight: Fight, who: Combatant) -> dict[str, Power]:
    return fight.recall((who.name, who.bearing, len(fight.state.gear)), _powers_of, who)


def natural_weapons(fight: Fight, who: Combatant) -> list[str]:
    """Those beyond fists and feet that a character's kind, form or effects give just now."""
    given = [x.what for effect in who.effects for x in effect.modifiers if x.does == "weapon"]
    if who.sheet.kind == "werewolf" and who.form != "homid":
        given += ["claws", "bite"]
    if who.sheet.kind == "vampire":
        given.append("bite")
    return list(dict.fromkeys(given))


def weapons_from(powers: dict[str, Power]) -> set[str]:
    effects = (phrases.effect(text) for row in powers.values() for text in row.effects)
    return {each.what for each in effects if each.does == "weapon"}


def _table(fight: Fight) -> Powers:
    return Powers(fight.referee.books(fight.rules), fight.state.gear)


def _powers_of(fight: Fight, who: Combatant) -> dict[str, Power]:
    return {name: row for name, row in table_of(fight).rows.items() if has(fight, who, name)}


def _dots(fight: Fight, who: Combatant, power: Power) -> int:
    """A sheet that lists no path of a Discipline has the Discipline's dots in any."""
    traits = {canonical(name): dots for name, dots in who.traits.items()}
    dots = traits.get(power.discipline, 0)
    if power.path:
        paths = {x.path for x in table_of(fight).rows.values() if x.discipline == power.discipline}
        dots = traits.get(power.path, 0) if paths & traits.keys() else dots
    blood = blood_of(fight, who)
    return min(dots, blood.disciplines) if blood and blood.disciplines else dots
