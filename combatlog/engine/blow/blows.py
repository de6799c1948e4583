"""An attack on its way, and the blow that it becomes."""

from typing import Literal

from attrs import Factory, define

from combatlog.engine.character.pools import gear_of
from combatlog.engine.core.declarations import target_of
from combatlog.engine.core.fight import Fight
from combatlog.rules.settings import Rules
from combatlog.rules.tables import Place
from combatlog_events.dice import Term
from combatlog_events.gear import Harm, Weapon
from combatlog_events.inputs import Declared
from combatlog_projections.state import Combatant

Mode = Literal["single", "burst", "auto", "spray"]


@define
class Shot:
    """One attack on one target, with a fist as much as with a gun."""

    action: Declared
    attacker: Combatant
    target: Combatant
    gear: str
    weapon: Weapon
    number: int = 1
    mode: Mode = "single"
    rounds: int = 0
    place: str | None = None
    riposte: bool = False
    under: Declared | None = None  # the parry, under which a riposte's dice may be written
    extra_damage: list[Term] = Factory(list)


@define
class Blow:
    """Levels of damage about to be soaked."""

    target: Combatant
    levels: int
    harm: Harm
    difficulty: list[Term]
    by: str | None = None
    number: int = 1
    terms: list[Term] = Factory(list)  # that add up to `levels`, where they were not rolled
    missile: bool = False
    soakable: bool = True
    armoured: bool = True
    under: Declared | None = None


def shot_for(fight: Fight, action: Declared, number: int = 1) -> Shot:
    gear, place = gear_of(action), action.options.place
    attacker, target = fight.who(action.actor), fight.who(target_of(action, number))
    shot = Shot(action, attacker, target, gear, fight.weapon(gear)[0], number)
    shot.place = None if place == "random" else place
    return shot


def place_table(rules: Rules, place: str) -> tuple[Place, str]:
    """The row for a place on the body, and its name as a rule."""
    if rules.locations.enabled:
        return rules.hit_locations[place], f"hit_locations.{place}"
    return rules.called_shots[place], f"called_shots.{place}"
