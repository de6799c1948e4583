"""Which weapon a line means, where it names none or only says what sort."""

from collections.abc import Callable
from typing import NamedTuple

from combatlog.engine.blow.damage import harm_of
from combatlog.script.grammar.glossary import Glossary
from combatlog_events.gear import Weapon
from combatlog_events.inputs import Declared
from combatlog_events.sheet import HARMS

PUNCH = "punch"


class Sort(NamedTuple):
    fits: Callable[[Weapon], bool]
    failing_that: str
    lack: str = ""  # if it is not safe to fall back on that, what they have nothing for


def _is_sharp(weapon: Weapon) -> bool:
    return weapon.kind == "melee" and weapon.harm != "bashing"


SORTS = {
    "gun": Sort(lambda x: x.kind in ("gun", "heavy", "bow"), "pistol", "to shoot with"),
    "melee": Sort(lambda x: x.kind == "melee", PUNCH),
    "point": Sort(_is_sharp, "knife", "to stab with"),
    "edge": Sort(lambda x: _is_sharp(x) and "wooden" not in x.qualities, "knife", "to slash with"),
    "stake": Sort(lambda x: x.kind == "melee" and "wooden" in x.qualities, "stake"),
    "arm": Sort(lambda x: x.held, "knife", "of the kind"),
}


def to_attack_with(who: str, glossary: Glossary) -> list[str]:
    """The weapon in hand, or else each that is carried. The unarmed punch.

    A weapon that is neither on the sheet nor drawn is not known to have stayed in the hand.
    """
    bearing, carried = glossary.bearing(who), list(filter(glossary.is_held, glossary.carried(who)))
    armed = carried
    if bearing.in_hand:
        is_theirs = (
            bearing.in_hand in bearing.drawn or glossary.weapon_called(bearing.in_hand) in carried
        )
        armed = [bearing.in_hand] if is_theirs else [bearing.in_hand, *carried] if carried else []
    has_grown_claws = bearing.has_claws and glossary.sheets[who].kind != "werewolf"
    claws = ["claws"] if has_grown_claws and "claws" in glossary.weapons else []
    return [*armed, *claws, *([PUNCH] if not armed or "disarmed" in bearing.may_be else [])]


def of_the_sort(sort: str, who: str, glossary: Glossary) -> list[str]:
    """The last that was used, or else each that is carried."""

    def fits(name: str) -> bool:
        weapon = glossary.known_weapon(name)
        are_claws = sort == "edge" and glossary.weapon_called(name) == "claws"
        return weapon is not None and (are_claws or SORTS[sort].fits(weapon))

    bearing = glossary.bearing(who)
    if used := list(filter(fits, bearing.used)):
        return used[-1:]
    fitting = list(filter(fits, glossary.carried(who)))
    # A gun that was fired in an earlier fight came along with its rounds.
    fitting = fitting or list(filter(fits, glossary.sheets[who].ammo if sort == "gun" else ()))
    is_a_werewolf = glossary.sheets[who].kind == "werewolf"
    if sort == "melee" and bearing.has_claws and not is_a_werewolf:
        return [*fitting, "claws"]  # they were not grown to punch with
    is_clawed = bearing.has_claws or (not fitting and is_a_werewolf)
    return [*fitting, "claws"] if is_clawed and sort == "edge" else fitting


def their_own(name: str, who: str, glossary: Glossary) -> str:
    """`pistol` is the heavy one, if that is the pistol that they carry."""
    has = glossary.carried(who)
    fitting = [each for each in has if is_a_sort_of(each, name)]
    if len(fitting) == 1 and name not in glossary.own_gear:
        return fitting[0] if name not in has else name
    return name


def is_a_sort_of(name: str, word: str) -> bool:
    """A heavy pistol is a pistol."""
    return name.casefold().endswith(f" {word.casefold()}")


def is_worse(harm: str, attack: Declared, glossary: Glossary) -> bool:
    """Than its weapon could do to anybody."""
    weapon = glossary.known_weapon(attack.gear[0] if attack.gear else PUNCH)
    if weapon is None or {"silver", "incendiary"} & set(weapon.qualities):
        return False
    return HARMS.index(harm) > HARMS.index(harm_of(weapon))
