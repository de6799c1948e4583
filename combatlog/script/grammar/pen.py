"""Writing a line in the grammar's own words, so that it is read back as it was meant."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

import attrs

from combatlog.script.grammar.arms import PUNCH, is_a_sort_of
from combatlog.script.grammar.dice_lines import write_dice
from combatlog.script.grammar.forms import DECLARATIONS, OPTIONS, RULINGS, Form
from combatlog.script.grammar.meaning import OF_HEALTH, Said
from combatlog.script.grammar.slots import SLOTS, New
from combatlog.script.grammar.spelling import misleads, spell, spell_condition, spell_trait
from combatlog.script.lex.patterns import Choice, Fields, Pattern, Slot, Word
from combatlog.script.lex.text import keys_of, quoted
from combatlog.words import listed
from combatlog_events.inputs import NO_OPTIONS, DiceGiven, Ruled
from combatlog_events.sheet import Sheet

_NO_OPTIONS = attrs.asdict(NO_OPTIONS)


class Pen:
    def __init__(self, sheets: Iterable[Sheet], *, wary: bool = False) -> None:
        """A `wary` one puts every name in quotes."""
        self._carries = {sheet.name: sheet.carries for sheet in sheets}
        self._alike = Counter(map(keys_of, self._carries))
        self.is_wary = wary or any(map(misleads, self._carries))

    def name(self, name: str) -> str:
        return quoted(name) if self.is_wary or self._alike[keys_of(name)] > 1 else spell(name)

    def declaration(self, line: Said, *, separately: bool = False) -> str:
        fields = attrs.asdict(line, recurse=False)
        if line.verb == "attacks":
            fields["gear"] = fields["gear"] or (PUNCH,)
        forms = (form for form in (*DECLARATIONS, *RULINGS) if form.sets["verb"] == line.verb)
        words = next(text for form in forms if (text := self._as(form, fields)))
        then = "then " if isinstance(line, Ruled) and line.then else ""
        chosen = attrs.asdict(line.options, recurse=False) | {"separately": separately}
        left = {x: value for x, value in chosen.items() if value != _NO_OPTIONS.get(x, False)}
        return ", ".join([f"{then}{self.name(line.actor)} {words}", *self.options(line.verb, left)])

    def options(self, verb: str, left: dict[str, Any]) -> Iterator[str]:
        """Each field that is written is taken out of `left`."""
        for form in OPTIONS if left else ():
            fits = not form.fields.isdisjoint(left) and (not form.verbs or verb in form.verbs)
            if fits and (text := self._as(form, left)):
                yield text
                for field in form.fields:
                    left.pop(field, None)

    def dice(self, given: DiceGiven) -> str:
        roller = f" {self.name(given.roller)}" if given.roller else ""
        return f"{given.purpose}{roller}: {write_dice(given)}"

    def _as(self, form: Form, fields: Fields) -> str | None:
        fits = all(fields.get(field) == value for field, value in form.sets.items())
        return self.filled(form.pattern, fields) if fits else None

    def filled(self, pattern: Pattern, fields: Fields) -> str | None:
        """Nothing, if a slot that cannot be left out is empty."""
        words = [self._part(part, fields) for part in pattern]
        if None in words:
            return None
        return "".join(x if x[0] in ":,;" else f" {x}" for x in words if x).lstrip()

    def _part(self, part: Word | Slot | Choice, fields: Fields) -> str | None:
        if isinstance(part, Word):
            return part.text
        if isinstance(part, Choice):
            way = part.ways[0]
            if part.optional:
                return self.filled(way, fields) or "" if any(type(x) is Slot for x in way) else ""
            return self.filled(way, fields)
        value = fields.get(part.field or SLOTS[part.kind].field)
        return None if value is None or value == () else self._word(part.kind, value, fields)

    def _word(self, kind: str, value: Any, fields: Fields) -> str:
        if isinstance(value, New):
            return value
        match kind:
            case "who" | "whom":
                return " and ".join(map(self.name, value))
            case "character":
                return self.name(value)
            case "weapon" | "gun" | "guns" | "grenade":
                return listed([self._weapon(name, fields["actor"]) for name in value])
            case "condition" if fields.get("unheard_of") and len(keys_of(value)) == 1:
                return str(value)  # so that it is warned of again
            case "condition":
                return quoted(value) if value in OF_HEALTH else spell_condition(value)
            case "armour" | "side":
                return " and ".join(map(spell, value if kind == "armour" else [value]))
            case "trait":
                return spell_trait(value)
            case "traits" | "against":
                return " + ".join(self._word("trait", each, fields) for each in value)
            case "provocation":
                return f"at {' and '.join(value)}"
            case "place":
                return f"{value[0]} {value[1]}"
            case "change":
                return f"{value:+}"
            case "text" | "power":
                return quoted(value)
        return str(value)

    def _weapon(self, name: str, actor: str) -> str:
        """A plain `pistol` would be read as the heavy one that the character carries."""
        mistakable = any(is_a_sort_of(each, name) for each in self._carries.get(actor, ()))
        return quoted(name) if mistakable else spell(name)
