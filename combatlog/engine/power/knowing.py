"""Which powers there are, and who has them."""

from collections.abc import Mapping
from functools import lru_cache

from combatlog.engine.character.points import blood_for, generation_of
from combatlog.engine.core.book import Book
from combatlog.engine.core.fight import Fight
from combatlog.engine.power.working import Working, holds
from combatlog.rules import amounts, phrases
from combatlog.rules.traits import canonical
from combatlog_events.powers import Power
from combatlog_projections.build import Build
from combatlog_projections.physique import Physique
from combatlog_projections.state import Combatant


def look_up(fight: Fight, who: Combatant, text: str) -> str | None:
    """A path's name alone means the highest of its powers that the character has."""
    table = fight.book.powers
    if name := table.named(text):
        return name
    levels = table.of_discipline(text)
    if not levels or not table.rows[levels[0]].path:
        return None
    return next((name for name in reversed(levels) if has(fight, who, name)), levels[0])


def has(fight: Fight, who: Combatant, name: str) -> bool:
    if fight.recall(_has_learned, who.physique, name):
        return True
    return _is_born_with(fight, who, name, fight.book.powers.rows[name])


def powers_of(fight: Fight, who: Combatant) -> dict[str, Power]:
    return {
        name: power
        for name, power, learned in fight.recall(_within_reach, who.physique)
        if learned or _is_born_with(fight, who, name, power)
    }


def usable_powers(fight: Fight, who: Combatant) -> list[str]:
    """Those that a character can choose to use."""
    return [name for name, power in powers_of(fight, who).items() if power.time != "passive"]


def natural_weapons(who: Combatant) -> list[str]:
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


def _within_reach(book: Book, who: Physique) -> tuple[tuple[str, Power, bool], ...]:
    """The powers that they have learned, and those that anybody may be born with."""
    rows = ((name, x, _has_learned(book, who, name)) for name, x in book.powers.rows.items())
    return tuple((name, power, learned) for name, power, learned in rows if learned or power.innate)


def _has_learned(book: Book, who: Physique, name: str) -> bool:
    power = book.powers.rows[name]
    if any(book.powers.named(listed) == name for listed in who.knows):
        return True
    if power.innate:
        return False
    return _dots(book, who, power) >= max(power.level, 1) if power.discipline else power.is_anybodys


def _is_born_with(fight: Fight, who: Combatant, name: str, power: Power) -> bool:
    if not power.innate:
        return False
    own = Working(name, "", who)
    return all(holds(fight, own, clause) for clause in amounts.test(power.innate))


def _dots(book: Book, who: Physique, power: Power) -> int:
    """A sheet that lists no path of a Discipline has the Discipline's dots in any."""
    traits = _spelled(who.build)
    dots = traits.get(power.discipline, 0)
    if power.path and not _paths_of(book, power.discipline).isdisjoint(traits):
        dots = traits.get(power.path, 0)
    blood = blood_for(book.rules, who.kind, generation_of(who))
    return min(dots, blood.disciplines) if blood and blood.disciplines else dots


@lru_cache(maxsize=256)
def _spelled(build: Build) -> Mapping[str, int]:
    return {canonical(name): dots for name, dots in build.traits.items()}


@lru_cache(maxsize=256)
def _paths_of(book: Book, discipline: str) -> set[str]:
    return {x.path for x in book.powers.rows.values() if x.discipline == discipline}
