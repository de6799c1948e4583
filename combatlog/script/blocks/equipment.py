"""A stat block's weapons, armour and Gifts."""

import re
from collections.abc import Iterator
from typing import Any

from attrs import evolve

from combatlog import limits
from combatlog.errors import CombatlogError
from combatlog.rules.lineage import AUSPICES, TRIBES
from combatlog.script.blocks.scanning import Field
from combatlog.script.grammar.gear_phrases import described
from combatlog.script.grammar.glossary import Glossary
from combatlog.script.grammar.loads import load_in, load_of
from combatlog.script.lex.cursor import Cursor
from combatlog.script.sheets.gear_lines import read_armour
from combatlog.script.sheets.lineage import BREEDS
from combatlog.script.sheets.ratings import DOTS, rating_at
from combatlog_events.gear import Armour, Harm, Load, Weapon
from combatlog_events.inputs import GearDefined

_OUTSIDE_BRACKETS = r"(?![^()]{0,200}\))"
_FIGURE = re.compile(
    r"\b(damage|dmg|dam|difficulty|diff|range|rate|rof|clip|capacity)\b\.?[ :]*(\d{1,4})\b",
    re.IGNORECASE,
)
_FIGURES = {"dmg": "damage", "dam": "damage", "diff": "difficulty"}
_FIGURES |= {"rof": "rate", "capacity": "clip"}
_STRENGTH = re.compile(r"\bstr(?:ength)?\b(?: *\+ *(\d\d?))? *\(?([BLA]\b)?", re.IGNORECASE)
_DICE = re.compile(r"(?<![\w+.-])(\d\d?) *(?:dice|damage|dmg|lethal|L)\b")
_HARMS: dict[str, Harm] = {"b": "bashing", "l": "lethal", "a": "aggravated"}
_SOAK = re.compile(
    r"(?:rating|soak|armou?r)[ :]*\+?(\d)\b|(?<![\w-])\+?(\d) *(?:soak|dice|die|armou?r|\)|,|$)",
    re.IGNORECASE,
)
_PENALTY = re.compile(r"penalty[ :]*-?(\d)|-(\d) *(?:to )?dex|dex\w*[ :]*-(\d)", re.IGNORECASE)
_DETAILS = re.compile(
    r" *(?:[(\[:|]| [-#] | w/| loaded with |\b(?=str(?:ength)? *\+|damage\b|dmg\b))", re.IGNORECASE
)
_SOURCES = "|".join(("gifts?", "breed", "auspice", "tribe", *BREEDS, *AUSPICES, *TRIBES))
_GIFTS_OF = re.compile(rf"(?i)\b(?:level|rank) \w+ *[:-]|\b(?:(?:{_SOURCES}|\d) ?)+(?:\(\w+\))?:")
_NOTHING = re.compile(r"(?:none|nothing|no armou?r|n/a|unarmed|0|-+)\b|[\W_]*$", re.IGNORECASE)


def items_in(field: Field) -> Iterator[str]:
    """One to a line under a heading; otherwise between commas."""
    listed = not field.value.partition("\n")[0].strip(" |")
    lines = field.value.split("\n") if listed else [field.value.replace("\n", " ")]
    for line in lines:
        if field.topic == "gifts":
            line = _GIFTS_OF.sub("", line).partition(":")[0]  # after its name, what a Gift does
        items: list[str] = []
        # Many a Gift has an `and` in its name, so there it parts only the last two of a list.
        last = r"\band (?=[^,]*$)" if field.topic == "gifts" else r"\b(?:and|or) |& "
        for item in re.split(rf"(?:[,;]|(?<=\w{{3}})\. | {last}){_OUTSIDE_BRACKETS}", line):
            item = re.sub(r"^and ", "", " ".join(item.split()).strip("| ").rstrip("."))
            if items and (_FIGURE.match(item) or _is_detail(item)):
                items[-1] += f", {item}"
            elif not _NOTHING.match(item) and not rating_at(item, 0):
                items.append(item)
        yield from items


def _is_detail(item: str) -> bool:
    detail = r"str(?:ength)? *\+|(?:lethal|bashing|agg\w*)$|[BLA]?\d$|penalty|-\d *dex"
    return bool(re.match(detail, item, re.IGNORECASE))


def as_read(item: str) -> str:
    """A piece of gear without what is said about it, unless that gives figures."""
    details = item.removeprefix(_name_of(item))
    return item if re.search(r"(?i)\d|silver", details) or load_in(details) else _name_of(item)


def gift_named(item: str) -> str:
    name = re.sub(rf"\([^()]*\)|\[[^]]*\]|^\d |\s(?:\d|{DOTS})$", "", item).split(" - ")[0]
    return " ".join(name.split())[: limits.NAME_LENGTH]


class Armoury:
    """Finds gear in the catalogue, and defines what has figures of its own."""

    def __init__(self, glossary: Glossary) -> None:
        self._glossary = glossary
        self._defined: dict[str, GearDefined] = {}

    def is_gear(self, item: str) -> bool:
        return self._glossary.is_gear(item)

    def weapon(self, item: str, owner: str) -> str | GearDefined | None:
        row = self._glossary.weapon_called(item) or self._glossary.weapon_called(_name_of(item))
        usual, figures = self._glossary.weapon(row) if row else None, _figures(item)
        if usual and usual.kind == "manoeuvre":
            return None
        if usual is None:
            if "damage" not in figures:
                return None
            usual = Weapon(kind="melee" if _STRENGTH.search(item) else "gun")
            if usual.kind == "gun" and figures.keys().isdisjoint(("range", "rate", "clip")):
                return None  # whether its damage includes Strength cannot be told
        elif usual.hand_to_hand and not _STRENGTH.search(item):
            figures.pop("damage", None)  # likely the whole pool
        if figures.get("harm") == (usual.harm or "lethal"):
            del figures["harm"]
        if re.search(r"(?i)\bsilver\b", item) and (usual.hand_to_hand or not load_in(item)):
            figures["qualities"] = tuple(dict.fromkeys((*usual.qualities, "silver")))
        weapon = evolve(usual, **figures)
        if row and weapon == usual:
            return row
        own = evolve(weapon, aka=(), estimated=())
        return self._define(GearDefined(name=_name_of(item), weapon=own), owner)

    def everyday_name(self, weapon: str, item: str) -> str | None:
        return self._glossary.everyday_name(weapon, item)

    def load(self, item: str, weapon: str | GearDefined) -> Load | None:
        known = self._glossary.weapon(weapon) if isinstance(weapon, str) else weapon.weapon
        return load_of(item, known)

    def armour(self, item: str, owner: str, *, labelled: bool) -> str | GearDefined | None:
        """Unless it is `labelled` as armour, a number beside it may mean anything."""
        names = self._glossary.armours
        row = described(item, names) or described(_name_of(item), names)
        armour = _armour_figures(item) if labelled or re.search("(?i)soak|armou?r", item) else None
        usual = self._glossary.rules.armour.get(row or "")
        if row and (not armour or re.search(r"(?i)\bclass\b", item)):
            return row
        if armour is None:
            return None
        if row and usual and usual.lethal == armour.lethal and not _PENALTY.search(item):
            return row
        name = _name_of(item) if _name_of(item)[:1].isalpha() else f"{owner}'s armour"
        return self._define(GearDefined(name=name, armour=armour), owner)

    def _define(self, gear: GearDefined, owner: str) -> GearDefined:
        """Under a name that takes nothing from the catalogue, or from another block."""
        names = self._glossary.weapons if gear.weapon else self._glossary.armours
        if gear.name.casefold() in {x.casefold() for x in names} or self._is_taken(gear):
            gear = evolve(gear, name=f"{owner}'s {gear.name}")
        return self._defined.setdefault(gear.name.casefold(), gear)

    def _is_taken(self, gear: GearDefined) -> bool:
        other = self._defined.get(gear.name.casefold(), gear)
        return (other.weapon, other.armour) != (gear.weapon, gear.armour)


def _name_of(item: str) -> str:
    name = _DETAILS.split(item)[0].partition(",")[0]
    return re.sub(r"(?i)^(?:an?|the|his|her|their) ", "", name).strip()[:80] or "weapon"


def _figures(item: str) -> dict[str, Any]:
    figures: dict[str, Any] = {}
    for word, number in _FIGURE.findall(item):
        figure = _FIGURES.get(word.lower(), word.lower())
        most = limits.NUMBER if figure in ("clip", "range") else limits.DOTS
        if 0 < int(number) <= most:
            figures[figure] = int(number)
    if strength := _STRENGTH.search(item):
        figures["damage"] = int(strength[1] or 0)
    elif dice := _DICE.search(item):
        figures.setdefault("damage", int(dice[1]))
    harm = re.search(r"(?i)\b(bashing|lethal|agg)", item)
    if letter := harm[1][0] if harm else strength and strength[2]:
        figures["harm"] = _HARMS[letter.lower()]
    return figures


def _armour_figures(item: str) -> Armour | None:
    details = item.removeprefix(_name_of(item)) if item[:1].isalpha() else item
    try:
        return read_armour(Cursor(details.strip(" ():")))
    except CombatlogError:
        penalty = _PENALTY.search(item)
        soak = _SOAK.search(_PENALTY.sub("", item))
    if not soak:
        return None
    dice, hinders = int(soak[1] or soak[2]), int(max(penalty.groups(""))) if penalty else 0
    return Armour(bashing=dice, lethal=dice, ballistic=dice, penalty=hinders, mass_produced=True)
