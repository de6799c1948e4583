"""Weapons, manoeuvres and armour."""

from typing import Literal

from attrs import frozen

Harm = Literal["bashing", "lethal", "aggravated"]
WeaponKind = Literal["melee", "gun", "heavy", "bow", "grenade", "manoeuvre"]
Load = Literal["plain", "silver", "incendiary", "dragon fire"]
Quality = Literal[
    "parries",
    "two-handed",
    "automatic",
    "burst",
    "wooden",
    "silver",
    "piercing",
    "incendiary",
    "dragon fire",
    "phosphorus",
    "harmless",
    "holds",
    "bites",
    "kicks",
    "tackles",
    "sweeps",
    "disarms",
    "scope",
]


@frozen(kw_only=True, cache_hash=True)
class Weapon:
    """Anything to attack with. A figure left as None is the ruleset's to supply."""

    kind: WeaponKind
    attribute: str = "Dexterity"
    ability: str | None = None
    damage: int | None = None
    harm: Harm | None = None
    difficulty: int | None = None
    harder: int = 0
    rate: int | None = None
    actions: int | None = None  # N, for a rate of 1/N
    clip: int | None = None
    range: int | None = None
    recoil: int = 0
    impact: int | None = None
    reach: int = 0
    initiative: int = 0
    accuracy: int = 0
    move: int = 0
    heat: int | None = None  # the difficulty of soaking its flame
    ignites: int = 0  # the size of the fire that it leaves on its victim
    qualities: tuple[Quality, ...] = ()
    estimated: tuple[str, ...] = ()  # the figures that no published source confirms
    aka: tuple[str, ...] = ()
    told: tuple[str, ...] = ()  # how the story has a blow of it land

    @property
    def hand_to_hand(self) -> bool:
        return self.kind in ("melee", "manoeuvre")

    @property
    def held(self) -> bool:
        """Whether it stays in the hand, and so can be dropped."""
        return self.kind not in ("manoeuvre", "grenade")

    @property
    def fiery(self) -> bool:
        return bool(self.heat or self.ignites)

    @property
    def explodes(self) -> bool:
        """A Molotov cocktail has to hit."""
        return self.kind == "grenade" and not self.fiery

    @property
    def firearm(self) -> bool:
        return self.kind in ("gun", "heavy")


@frozen(kw_only=True)
class Armour:
    bashing: int
    lethal: int
    ballistic: int
    penalty: int
    light: bool = False
    mass_produced: bool = False
    fitted_for: str | None = None
    first_aid: int = 0  # added to the difficulty of Medicine rolls on the wearer
    aka: tuple[str, ...] = ()
