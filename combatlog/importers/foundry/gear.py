"""A WoD20 actor's weapons and armour."""

from attrs import evolve

from combatlog import limits
from combatlog.importers.foundry.traits import trait_named
from combatlog.importers.loose_json import Json
from combatlog.rules.gear import by_every_name
from combatlog.rules.ruleset import DEFAULT, load
from combatlog_events.gear import Armour, Quality, Weapon
from combatlog_events.sheet import HARMS

WEAPONS = ("Melee Weapon", "Ranged Weapon")
ARMOUR = "Armor"

_MODES: dict[str, Quality] = {
    "hasburst": "burst",
    "hasfullauto": "automatic",
    "hasspray": "automatic",
}


def armour_of(item: Json) -> Armour:
    """The sheet has no rating against bullets, which are lethal damage to it."""
    soak, penalty = item["system"]["soak"], item["system"]["dexpenalty"]
    bashing, lethal = (soak[harm].within(0, limits.DOTS) for harm in ("bashing", "lethal"))
    return Armour(
        bashing=bashing,
        lethal=lethal,
        ballistic=lethal,
        penalty=abs(penalty.within(-limits.DOTS, limits.DOTS)),
    )


def weapon_of(item: Json, strength: int) -> Weapon:
    system = item["system"]
    attack, damage = system["attack"], system["damage"]
    ability, adds_strength = trait_named(attack["ability"].text), bool(damage["attribute"].text)
    dice = damage["bonus"].within(-limits.DOTS, limits.DOTS)
    weapon = Weapon(
        kind="melee",
        damage=dice,
        harm=next((harm for harm in HARMS if harm == damage["type"].text), None),
        difficulty=system["difficulty"].within(0, limits.DOTS) or None,
        accuracy=attack["accuracy"].within(-limits.DOTS, limits.DOTS),
    )
    if item["type"].text == "Ranged Weapon" and (not adds_strength or ability == "Archery"):
        dice = min(dice + strength * adds_strength, limits.DOTS)
        return _ranged(evolve(weapon, damage=dice), system, ability)
    if not adds_strength:  # the rules add Strength to every blow
        weapon = evolve(weapon, damage=max(dice - strength, -limits.DOTS))
    if ability == "Melee" or not (ability or system["isnatural"]):
        return weapon
    # A `weapon` line is always rolled with Melee; a bite or a thrown knife is not.
    return evolve(
        weapon,
        kind="manoeuvre",
        attribute=trait_named(attack["attribute"].text) or weapon.attribute,
        ability=ability or None,
        qualities=_namesakes_qualities(item["name"].text),
    )


def _ranged(weapon: Weapon, system: Json, ability: str) -> Weapon:
    modes = (quality for key, quality in _MODES.items() if system["mode"][key])
    return evolve(
        weapon,
        kind="bow" if ability == "Archery" else "gun",
        range=system["range"].within(0, limits.NUMBER) or None,
        rate=system["rate"].within(0, limits.SHOTS) or None,
        clip=(system["clip"]["max"] or system["clip"]).within(0, limits.NUMBER) or None,
        qualities=tuple(dict.fromkeys(modes)),
    )


def _namesakes_qualities(name: str) -> tuple[Quality, ...]:
    """A sheet's Bite takes the place of the catalogue's, and must still bite."""
    catalogue = load(DEFAULT).rules.weapons
    row = by_every_name(catalogue).get(name.strip().lower())
    return catalogue[row].qualities if row and catalogue[row].kind == "manoeuvre" else ()
