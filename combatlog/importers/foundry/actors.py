"""WoD20 actors, as characters and their gear.

The older sheets, one type for each game, keep abilities and advantages in the actor. The `PC`
sheet keeps them as items.
"""

from collections.abc import Iterator

from attrs import evolve

from combatlog import limits
from combatlog.errors import CombatlogError
from combatlog.importers.foundry import gear
from combatlog.importers.foundry.lineage import with_lineage
from combatlog.importers.foundry.traits import last_part, trait_named
from combatlog.importers.loose_json import Json
from combatlog.importers.names import Register, plain, shortened
from combatlog.rules.traits import ABILITIES, ATTRIBUTES, DEFAULT_DOTS, KNOWN, VIRTUES
from combatlog.script.lex.text import keys_of
from combatlog_events.base import Input
from combatlog_events.ids import slug
from combatlog_events.inputs import CharacterJoined, GearDefined
from combatlog_events.sheet import HARMS, LEVELS, Kind, Resource, Sheet

_KINDS: dict[str, Kind] = {
    "ghoul": "ghoul",
    "vampire": "vampire",
    "werewolf": "werewolf",
    "changingbreed": "werewolf",
    "mortal": "mortal",
}
_POINTS: tuple[Resource, ...] = ("willpower", "rage")
# Of Enlightenment. That of Blood is not here, as the rules would take it for Thaumaturgy's.
_PATHS = {
    "humanity": "Humanity",
    "bones": "Path of the Bones",
    "caine": "Path of Caine",
    "cathari": "Path of Cathari",
    "feralheart": "Path of the Feral Heart",
    "accord": "Path of Honorable Accord",
    "lilith": "Path of Lilith",
    "metamorphosis": "Path of Metamorphosis",
    "night": "Path of Night",
    "paradox": "Path of Paradox",
    "innervoice": "Path of Power and the Inner Voice",
    "typhon": "Path of Typhon",
}


def is_one(value: Json) -> bool:
    system = value["system"]
    return "name" in value and "strength" in system["attributes"] and "soak" in system


def read(actors: list[Json]) -> tuple[list[Input], list[str]]:
    """The lines, and remarks on what could not be carried over."""
    if not 0 < len(actors) <= limits.CHARACTERS:
        raise CombatlogError(f"a script holds from 1 to {limits.CHARACTERS:,} characters")
    cast, armoury = Register(), _Armoury()
    characters, remarks = [], list[str]()
    for actor in actors:
        sheet = _sheet(actor, cast.new(actor["name"].text))
        characters.append(CharacterJoined(sheet=armoury.equipped(sheet, actor["items"])))
        remarks += _left_behind(actor, sheet)
    return [*armoury.lines.values(), *characters], remarks


class _Armoury:
    """Gear that is the same in name and figures is defined once."""

    def __init__(self) -> None:
        self.lines: dict[GearDefined, GearDefined] = {}
        self._register = Register(keys_of)  # a script does not tell gear apart by case

    def equipped(self, sheet: Sheet, items: Json) -> Sheet:
        strength = (DEFAULT_DOTS | sheet.traits)["Strength"]
        carried, worn, ammo = [], [], {}
        for item in items:
            name, system = item["name"].text, item["system"]
            if item["type"].text in gear.WEAPONS:
                weapon = gear.weapon_of(item, strength)
                name = self._define(GearDefined(name=name, weapon=weapon))
                carried += [name] if system["isequipped"] and weapon.kind != "manoeuvre" else []
                # A sheet whose owner counts no rounds says 0.
                if 0 < (loaded := system["clip"]["value"].number or 0) < (weapon.clip or 0):
                    ammo[name] = loaded
            elif item["type"].text == gear.ARMOUR:
                name = self._define(GearDefined(name=name, armour=gear.armour_of(item)))
                worn += [name] if system["isequipped"] else []
        carries, wears = (tuple(dict.fromkeys(each)) for each in (carried, worn))
        return evolve(sheet, carries=carries, wears=wears, ammo=ammo)

    def _define(self, line: GearDefined) -> str:
        if line not in self.lines:
            self.lines[line] = evolve(line, name=self._register.new(line.name))
        return self.lines[line].name


def _sheet(actor: Json, name: str) -> Sheet:
    system, kind = actor["system"], _kind(actor) or "mortal"
    advantages, health = _advantages(actor), system["health"]
    traits = _dots(actor, advantages)
    points: dict[Resource, int] = {
        resource: advantages[resource]["temporary"].within(0, limits.DOTS)
        for resource in _POINTS
        if trait_named(resource) in traits and "temporary" in advantages.get(resource, Json())
    }
    if kind in ("vampire", "ghoul") and "temporary" in advantages.get("bloodpool", Json()):
        points["blood"] = advantages["bloodpool"]["temporary"].within(0, limits.NUMBER)
    sheet = Sheet(
        name=name,
        slug=slug(name),
        kind=kind,
        traits=traits,
        points=points,
        wounds={harm: health["damage"][harm].within(0, limits.DOTS) for harm in HARMS},
        extra_boxes={x: health[x]["total"].within(1, limits.DOTS) - 1 for x in LEVELS[:-1]},
        specialties=_specialties(actor, traits),
        knows=_gifts(actor),
    )
    return with_lineage(sheet, system)


def _kind(actor: Json) -> Kind | None:
    settings = actor["system"]["settings"]
    # A ghoul is a variant of the mortal's sheet; and a mortal may be in a game about vampires.
    words = (settings["variant"], actor["type"], settings["splat"], settings["variantsheet"])
    keys = [word.text.rpartition(".")[2].replace(" ", "").lower() for word in words]
    if actor["type"].text == "PC" and not settings["splat"]:
        keys.append(settings["game"].text.lower())
    return next((_KINDS[key] for key in keys if key in _KINDS), None)


def _advantages(actor: Json) -> dict[str, Json]:
    stored = actor["system"]["advantages"]
    items = {x["system"]["id"].text: x["system"] for x in _items(actor, "Advantage")}
    return stored.members | stored["virtues"].members | items


def _dots(actor: Json, advantages: dict[str, Json]) -> dict[str, int]:
    """As on the sheet: `total` has armour and buffs in it, which the rules work out afresh."""
    attributes = actor["system"]["attributes"]
    abilities = ((name, entry["value"]) for name, entry in _abilities(actor))
    rated = [*abilities, *_disciplines(actor), *_permanent(advantages)]
    traits: dict[str, int] = {}
    for trait, rating in rated:
        if trait and (dots := rating.within(0, limits.DOTS)):
            traits[trait] = max(dots, traits.get(trait, 0))
    for trait in ATTRIBUTES:
        if (rating := attributes[trait.lower()]["value"]).number is not None:
            traits[trait] = rating.within(0, limits.DOTS)
    return traits


def _specialties(actor: Json, traits: dict[str, int]) -> dict[str, str]:
    attributes = ((x, actor["system"]["attributes"][x.lower()]) for x in ATTRIBUTES)
    typed = {x: _typed(entry["speciality"]) for x, entry in (*attributes, *_abilities(actor))}
    return {trait: words for trait, words in typed.items() if words and trait in traits}


def _gifts(actor: Json) -> tuple[str, ...]:
    gifts = (x for x in _items(actor, "Power") if x["system"]["type"].text == "wod.types.gift")
    return tuple(dict.fromkeys(filter(None, (_typed(each["name"]) for each in gifts))))


def _typed(value: Json) -> str:
    return shortened(plain(value.text).lstrip("•● "))


def _abilities(actor: Json) -> Iterator[tuple[str, Json]]:
    for key, entry in actor["system"]["abilities"].members.items():
        grouped = key in ("talent", "skill", "knowledge")
        for name, ability in entry.members.items() if grouped else [(key, entry)]:
            yield trait_named(name), ability
    for item in _items(actor, "Ability"):
        yield trait_named(item["system"]["id"].text or item["name"].text, ABILITIES), item["system"]
    for item in _items(actor, "Trait"):
        if item["system"]["type"].text.endswith("secondability"):
            yield trait_named(item["name"].text, ABILITIES), item["system"]


def _disciplines(actor: Json) -> Iterator[tuple[str, Json]]:
    for item in _items(actor, "Power"):
        if item["system"]["type"].text == "wod.types.discipline":
            yield trait_named(item["name"].text), item["system"]["value"]


def _permanent(advantages: dict[str, Json]) -> Iterator[tuple[str, Json]]:
    wanted = (*VIRTUES, "Willpower", "Rage", "Gnosis", "Humanity")
    for key, advantage in advantages.items():
        # The label says which Virtue or Path a slot holds: Conviction, for one, in `conscience`.
        names = (trait_named(advantage["label"].text, wanted), trait_named(key))
        if key == "path":
            yield _path(advantage) or "Humanity", advantage["permanent"]
        elif trait := next((name for name in names if name in wanted), None):
            yield trait, advantage["permanent"]


def _path(advantage: Json) -> str | None:
    label = advantage["label"].text
    return _PATHS.get(last_part(label)) or _PATHS.get(trait_named(label).lower())


def _left_behind(actor: Json, sheet: Sheet) -> Iterator[str]:
    if _kind(actor) is None:
        yield f"{sheet.name} is no vampire, ghoul or werewolf, so is written mortal."
    for name, _ in _disciplines(actor):
        if name in sheet.traits and name not in KNOWN:
            yield f"{sheet.name}'s {name} is no Discipline that the rules know: it has no effect."
    path = _advantages(actor).get("path", Json())
    if path["permanent"].number and not _path(path):
        yield f"{sheet.name}'s Path rating is written as Humanity."
    for form, shape in actor["system"]["shapes"].members.items():
        if shape["isactive"] and form != "homid" and sheet.kind == "werewolf":
            yield f"{sheet.name} was in {plain(form)} form, which a sheet does not hold."


def _items(actor: Json, kind: str) -> Iterator[Json]:
    return (item for item in actor["items"] if item["type"].text == kind)
