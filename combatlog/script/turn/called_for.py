"""Rolls and wounds that are told on lines of their own, though the rules bring them about."""

from collections.abc import Sequence

from combatlog.engine.character.flames import IN_SUNLIGHT, ON_FIRE
from combatlog.engine.core.declarations import ATTACKS, is_defence
from combatlog.script.grammar.glossary import Glossary
from combatlog.script.grammar.loads import load_in
from combatlog.script.grammar.pen import Pen
from combatlog.script.lex.text import Misread, keys_of
from combatlog_events.dice import Purpose
from combatlog_events.inputs import Declared, DiceGiven, Line, Ruled

_FIERY_ROUNDS = {"incendiary", "dragon fire", "phosphorus"}
_BLAMED = {ON_FIRE: {"fire", "flames", "burns"}, IN_SUNLIGHT: {"sun", "sunlight", "burns"}}


def roll_called_for(
    roll: Declared, above: Sequence[Line], glossary: Glossary
) -> tuple[Line, Purpose] | None:
    """`Ana rolls Courage` under a torch: the line that asks for that roll, and its name there."""
    cause = cause_behind(roll, above)
    if isinstance(cause, Declared) and cause.verb == "ambushes":
        return cause, "resist"
    burns = _frightens(cause, roll.actor, glossary) if isinstance(cause, Declared) else bool(cause)
    is_afraid = burns and glossary.sheets[roll.actor].kind == "vampire"
    return (cause, "courage") if cause and is_afraid else None


def _frightens(attack: Declared, name: str, glossary: Glossary) -> bool:
    gear = "".join(attack.gear)
    weapon = glossary.known_weapon(gear)
    if weapon and weapon.fiery:
        return name in attack.targets or bool(weapon.ignites and name != attack.actor)
    load = _rounds_in(glossary.weapon_called(gear), attack.actor, glossary)
    rounds = [load] if load else weapon.qualities if weapon else ()
    return not _FIERY_ROUNDS.isdisjoint(rounds)


def _rounds_in(gun: str | None, name: str, glossary: Glossary) -> str | None:
    sheet = glossary.sheets[name]
    as_carried = ((each, load_in(each)) for each in sheet.carries)
    loads = (*as_carried, *sheet.loads.items(), *glossary.bearing(name).loads)
    return next((x for of, x in reversed(loads) if x and glossary.weapon_called(of) == gun), None)


def cause_behind(roll: Line, above: Sequence[Line]) -> Line | None:
    """The line that it stands under, if that is of a kind that may ask for such a roll."""
    if not isinstance(roll, Declared) or roll.verb != "rolls":
        return None
    if roll.options.label or roll.options.secret:
        return None
    for line in reversed(above):
        if _may_ask_for(roll, line):
            return line
        if isinstance(line, Declared) and not (is_defence(line) or line.verb == "spends"):
            break
    return None


def _may_ask_for(roll: Declared, line: Line) -> bool:
    if not isinstance(line, Declared):
        return _sets_burning(line) and line.actor == roll.actor and roll.traits == ("Courage",)
    if line.verb == "ambushes":
        return roll.actor in line.targets and set(roll.traits) == {"Perception", "Alertness"}
    return line.verb in ATTACKS and roll.traits == ("Courage",)


def _sets_burning(line: Line) -> bool:
    return isinstance(line, Ruled) and line.verb == "is" and line.word in _BLAMED


def burning_behind(given: DiceGiven, line: Line | None) -> Line | None:
    """The `is on fire` that these dice stand under. They are for the end of the turn."""
    if line is None or not _sets_burning(line):
        return None
    is_theirs = given.purpose in ("soak", "courage") and given.roller in (None, line.actor)
    return line if is_theirs else None


def refuse_burning_twice(wound: Ruled, glossary: Glossary) -> None:
    reason = set(keys_of(wound.options.label or "")) if wound.verb == "takes" else set()
    for condition in sorted(glossary.bearing(wound.actor).may_be & _BLAMED.keys()):
        if reason & _BLAMED[condition]:
            pen = Pen(glossary.sheets.values())
            cause = f"being {condition} wounds {wound.actor} by itself as the turn ends: its dice "
            cause += (
                f"go as in `{pen.name(wound.actor)} endures; soak: 1s`. If this is more besides"
            )
            raise Misread(cause, 0, [pen.declaration(wound)])
