"""An attack on its way, and the blow that it becomes."""

from functools import lru_cache
from typing import Literal, cast

from attrs import define, evolve

from combatlog.engine.character.effects import touching
from combatlog.engine.core.declarations import Action, target_of
from combatlog.engine.core.fight import Fight
from combatlog.rules.settings import Rules
from combatlog.rules.tables import Place
from combatlog_events.dice import Term
from combatlog_events.gear import Harm, Quality, Weapon
from combatlog_events.sheet import HARMS
from combatlog_projections.state import Combatant

Mode = Literal["single", "burst", "auto", "spray"]

_KINDS = {
    "manoeuvre": ("unarmed", "hand-to-hand"),
    "melee": ("weapon", "hand-to-hand"),
    **dict.fromkeys(("gun", "heavy", "bow", "grenade"), ("ranged",)),
}
_TAGS = {"silver": "silver", **dict.fromkeys(("dragon fire", "phosphorus", "incendiary"), "fire")}


@define
class Shot:
    """One attack on one target, with a fist as much as with a gun."""

    action: Action
    attacker: Combatant
    target: Combatant
    gear: str
    weapon: Weapon
    number: int = 1
    mode: Mode = "single"
    rounds: int = 0
    place: str | None = None
    riposte: bool = False
    under: Action | None = None  # the parry, under which a riposte's dice may be written
    empties: bool = False  # its rounds are all that the gun has left

    @property
    def tags(self) -> tuple[str, ...]:
        """What kind of attack it is, for the effects that touch only some."""
        return _tags(self.gear, self.weapon.kind, self.weapon.qualities)


@define
class Blow:
    """Levels of damage about to be soaked."""

    target: Combatant
    levels: int
    harm: Harm
    difficulty: tuple[Term, ...]
    by: str | None = None
    number: int = 1
    terms: tuple[Term, ...] = ()  # that add up to `levels`, where they were not rolled
    missile: bool = False
    soakable: bool = True
    armoured: bool = True
    under: Action | None = None
    tags: tuple[str, ...] = ()
    of_a_power: bool = False  # and so not one of an attack's numbered shots

    def of(self, levels: int, shot: Shot) -> "Blow":
        """A blow of the same kind, dealt by this shot."""
        return Blow(
            shot.target,
            levels,
            self.harm,
            self.difficulty,
            self.by,
            shot.number,
            self.terms,
            self.missile,
            self.soakable,
            self.armoured,
            shot.under,
            self.tags,
        )


def shot_for(fight: Fight, action: Action, number: int = 1) -> Shot:
    everyone, gear, place = fight.state.characters, action.weapon, action.options.place
    attacker, target = everyone[action.actor], everyone[target_of(action, number)]
    shot = Shot(action, attacker, target, gear, fight.weapon(gear)[0], number)
    if place != "random":
        shot.place = place
    return edged(shot) if "edge" in attacker.build.added else shot


def edged(shot: Shot) -> Shot:
    """With the harm and the qualities that the attacker's effects give the weapon."""
    for _, edge in touching(shot.attacker, "edge", shot.tags):
        if edge.what in HARMS:
            shot.weapon = evolve(shot.weapon, harm=edge.what)
        else:
            quality = cast(Quality, edge.what)
            shot.weapon = evolve(shot.weapon, qualities=(*shot.weapon.qualities, quality))
    return shot


def place_table(rules: Rules, place: str) -> tuple[Place, str]:
    """The row for a place on the body, and its name as a rule."""
    if rules.locations.enabled:
        return rules.hit_locations[place], f"hit_locations.{place}"
    return rules.called_shots[place], f"called_shots.{place}"


@lru_cache(maxsize=1024)
def _tags(gear: str, kind: str, qualities: tuple[Quality, ...]) -> tuple[str, ...]:
    return gear, *_KINDS[kind], *(_TAGS[each] for each in qualities if each in _TAGS)
