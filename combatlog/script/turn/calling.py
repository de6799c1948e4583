"""What a line calls its weapon: a tire iron is a club to the rules, but not to the story."""

from attrs import evolve

from combatlog.script.grammar.glossary import Glossary
from combatlog.script.lex.text import keys_of
from combatlog.script.phrases.wordings import names_of
from combatlog_events.base import Input
from combatlog_events.inputs import Declared, Ruled


def as_called(line: Input, text: str, glossary: Glossary) -> Input:
    """By the `text` that it was read from, or else by its actor's sheet."""
    if isinstance(line, Ruled) and line.verb == "carries":
        names = {weapon: glossary.everyday_name(weapon, text) for weapon in line.gear}
        return evolve(line, called={weapon: name for weapon, name in names.items() if name})
    if not isinstance(line, Declared) or len(line.gear) != 1:
        return line
    (weapon,), label = line.gear, line.options.label or ""
    row, sheet = glossary.weapon_called(weapon), glossary.sheets[line.actor]
    if names_of("improvised").find(label) == weapon:
        return evolve(line, called=label)
    unlabelled = text.replace(label, "") if label else text
    called = (
        glossary.everyday_name(weapon, unlabelled)
        or _improvised(weapon, unlabelled)
        or glossary.everyday_name(weapon, ", ".join(sheet.carries))
        or sheet.called.get(row or weapon)
    )
    return evolve(line, called=called) if called else line


def _improvised(weapon: str, text: str) -> str | None:
    """`with a chair`, where the label is taken by words of the player's."""
    keys = list(keys_of(text))
    for start in range(keys.index("with") if "with" in keys else len(keys), len(keys)):
        row, length = names_of("improvised").leading(keys, start) or (None, 0)
        if row == weapon and (name := " ".join(keys[start : start + length])) != weapon:
            return name
    return None
