"""How each character is played in invented turns, in a line."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from attrs import fields

from combatlog.tactics.style import FISTS, WRESTLING, Rhythm, Style, Styles, Way
from combatlog.words import listed
from combatlog_projections.state import Combatant, State

_UNARMED = {"punch": "punches", "kick": "kicks", "claws": "claws", "bite": "bites"}
_FIRE = {"burst": " in bursts", "auto": " on full auto"}
_RHYTHMS: dict[Rhythm, str] = {
    "two blows": " up to twice a turn",
    "three blows": " up to three times a turn",
    "dodges": " and dodges",
    "wards": " and wards off blows",
    "lies low": " but only defends when set upon",
}


def styles_in_words(state: State, searches: Sequence[Styles]) -> dict[str, str]:
    """By name, for those who fight on."""
    fighting = _fighting(state)
    sides = Counter(who.side for who in fighting.values())
    return {
        name: _line(who, [styles[name] for styles in searches], is_alone=sides[who.side] == 1)
        for name, who in fighting.items()
        if name in searches[0]
    }


def _fighting(state: State) -> dict[str, Combatant]:
    return {x.name: x for x in state.characters.values() if x.standing and not x.has_surrendered}


def alike_together(lines: dict[str, str]) -> list[tuple[str, str]]:
    names: dict[str, list[str]] = {}
    for name, line in lines.items():
        names.setdefault(line, []).append(name)
    return [("Each of " * (len(own) > 1) + _few(own), line) for line, own in names.items()]


def of_wrestling(state: State, searches: Sequence[Styles]) -> str | None:
    """Few players would think of dropping a sword, so it needs saying."""
    names = [
        name
        for name, who in _fighting(state).items()
        if who.sheet.carries and not who.sheet.tactics.favours
        if any(_chose_to_wrestle(styles.get(name)) for styles in searches)
    ]
    if not names:
        return None
    cause = "under these rules a hold and a bite do as well or better"
    return f"{_few(names)} came armed, but {cause}."


def _few(names: Sequence[str]) -> str:
    return listed(names if len(names) < 5 else [names[0], f"{len(names) - 1} others"])


def _chose_to_wrestle(style: Style | None) -> bool:
    return bool(style and style.way == WRESTLING and not style.on_record)


def _line(who: Combatant, styles: Sequence[Style], *, is_alone: bool) -> str:
    """What most searches found, and any other weapon or power that some did."""
    parts: dict[str, Any] = {
        part.name: Counter(getattr(each, part.name) for each in styles).most_common(1)[0][0]
        for part in fields(Style)
    }
    if is_alone and parts["rhythm"] == "lies low":  # which takes a friend to fight meanwhile
        parts["rhythm"] = "one blow"
    usual = Style(**parts)
    line = ", ".join(_clauses(who, usual))
    others = [_other_way(who, x.way) for x in styles if x.way]
    others = [each for each in others if each not in line]
    return line + f"; in some runs {listed(list(dict.fromkeys(others)), 'or')}" * bool(others)


def _clauses(who: Combatant, style: Style) -> Iterator[str]:
    way = style.way or FISTS
    powers = list(filter(None, (style.boon, way.lead)))
    if powers:
        yield f"leads with {listed(powers)}"
    rhythm = "" if way.weapon == WRESTLING.weapon else _RHYTHMS.get(style.rhythm, "")
    yield ("or else " if way.lead else "then " * bool(powers)) + _way(who, way) + rhythm
    if style.form:
        yield f"in {style.form}"
    helps = [extra.capitalize() for extra in style.extras]
    helps += filter(None, (style.knack, style.blood_on and f"blood on {style.blood_on}"))
    if helps:
        yield f"with {listed(helps)}"
    if style.on_record:
        yield "as on record"


def _other_way(who: Combatant, way: Way) -> str:
    return f"leads with {way.lead}" if way.lead else _way(who, way)


def _way(who: Combatant, way: Way) -> str:
    if way.weapon == WRESTLING.weapon:
        return "clinches and bites" if who.sheet.kind == "vampire" else "clinches"
    at = f" at the {way.manner.place}" * bool(way.manner.place)
    deed = _UNARMED.get(way.weapon, f"uses the {way.weapon}")
    return deed + _FIRE.get(way.manner.fire or "", "") + at
