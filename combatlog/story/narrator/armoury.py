"""Finding the phrases for a weapon, a power or a form: the table's own, or else the narrator's."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from combatlog.rules.gear_names import WEAPON_NAMES
from combatlog.story.narrator.cast import plural_of, with_article
from combatlog.story.narrator.phrasebook import power_words, sorts_of_weapons, weapon_words
from combatlog_events.inputs import Declared, GearDefined
from combatlog_projections.record import Record
from combatlog_projections.state import Combatant

_BY_KIND = {"melee": "melee", "manoeuvre": "manoeuvre", "bow": "bow", "grenade": "thrown"}
_BY_VERB = {"attacks": "melee", "throws": "thrown"}


class Arm(NamedTuple):
    name: str
    sort: str
    own: Sequence[str] = ()  # the table's phrases for a blow that wounds
    is_improvised: bool = False

    @property
    def is_natural(self) -> bool:
        """Whether the word for its blow says all that there is to say of it."""
        return self.sort in ("punch", "unarmed", "monstrous", "kick", "bite")

    def phrases(self, part: str) -> Sequence[str]:
        is_a_wound = part in ("grazes", "hits", "mauls")
        return self.own if self.own and is_a_wound else weapon_words(self.sort).get(part, ())

    def slots(self, owner: str | None, *, is_known: bool = False) -> dict[str, str]:
        """With `her` for its `owner`, it is `her saber`. `A chair` is `the chair` once known."""
        is_named = self.name.casefold().startswith(("the ", "a ", "an ")) or "'s " in self.name
        any_one = self.name if is_named else with_article(self.name)
        theirs = f"{owner if owner and not self.is_improvised else 'the'} {self.name}"
        is_any_one = is_named or (self.is_improvised and not is_known)
        return {
            "weapon": self.name,
            "the weapon": any_one if is_any_one else theirs,
            "a weapon": any_one,
            "weapons": plural_of(self.name),
        }


class Armoury:
    def __init__(self, record: Record) -> None:
        self._rules: dict[str, Any] = record.opening.settings if record.typed else {}
        gear = (*record.start.gear, *record.every(GearDefined), *record.on_show)
        self._gear = {each.name: each for each in gear}
        self._knows_the_start = not record.start.characters
        self._called: dict[tuple[str, str], str] = {}
        self._shapes: dict[str, set[str]] = {}

    def follow(self, deed: Declared) -> None:
        """Take note of what a weapon is called, and of a change of shape."""
        if deed.gear and deed.called in WEAPON_NAMES.get(self._row(deed.gear[0]), ()):
            self._called[deed.actor, deed.gear[0]] = deed.called or ""
        if deed.word in power_words()["shapes"]:
            shapes = self._shapes.setdefault(deed.actor, set())
            (shapes.add if deed.verb == "uses" else shapes.discard)(deed.word or "")

    def arm(self, deed: Declared, who: Combatant) -> Arm:
        weapon = deed.gear[0] if deed.gear else "punch"
        row = self._row(weapon)
        called = deed.called or self._called.get((who.name, weapon)) or who.sheet.called.get(row)
        own = self._gear[weapon].weapon if weapon in self._gear else None
        figures = self._rules.get("weapons", {}).get(row, {})
        kind, told = (own.kind, own.told) if own else (figures.get("kind"), figures.get("told", ()))
        sort = _sort_by_name(weapon if own else row, kind) or _BY_KIND.get(kind)
        if deed.verb == "squeezes":
            sort = "squeeze"
        elif sort == "punch":
            sort = self._unarmed(who)
        elif deed.verb == "throws":
            sort = "thrown"
        elif sort in ("gun", None) and (deed.verb == "sprays" or deed.options.fire):
            sort = "automatic"
        is_improvised = bool(deed.called) and deed.called not in WEAPON_NAMES.get(row, ())
        return Arm(called or weapon, sort or _BY_VERB.get(deed.verb, "gun"), told, is_improvised)

    def power(self, name: str) -> Sequence[str]:
        own = self._gear[name].power if name in self._gear else None
        told = own.told if own else self._rules.get("power", {}).get(name, {}).get("told")
        return told or (() if own else power_words()["powers"].get(name, ()))

    def form(self, name: str) -> Sequence[str]:
        told: Sequence[str] = self._rules.get("shapes", {}).get(name, {}).get("told", ())
        return told or power_words()["forms"].get(name, ())

    def _row(self, weapon: str) -> str:
        rows = self._rules.get("weapons", {})
        if weapon in rows:
            return weapon
        return next((name for name, row in rows.items() if weapon in row.get("aka", ())), weapon)

    def _unarmed(self, who: Combatant) -> str:
        shapes = {each.source for each in who.effects} | self._shapes.get(who.name, set())
        if who.form not in ("homid", "glabro") or not shapes.isdisjoint(power_words()["shapes"]):
            return "monstrous"
        # Of a turn by itself, it may not be known what shape they took earlier.
        is_human = who.sheet.kind != "creature" and "'s " not in who.name
        return "punch" if is_human and (self._knows_the_start or not who.veiled) else "unarmed"


def spoken(power: str) -> str:
    """`Lure of Flames 3`, without its level."""
    return power.rstrip("12345").rstrip() if power in power_words()["powers"] else power


def _sort_by_name(weapon: str, kind: str | None) -> str | None:
    """A `fire axe` is told as an axe; but a `nail gun` that is swung is no gun."""
    sorts = sorts_of_weapons()
    if kind == "melee" and weapon not in sorts:
        sort = sorts.get(weapon.rpartition(" ")[2].casefold())
        return sort if sort in ("blunt", "blade", "point", "knife", "axe") else None
    return sorts.get(weapon)
