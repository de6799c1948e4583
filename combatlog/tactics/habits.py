"""What the record shows of how each character fights."""

from collections.abc import Iterable, Mapping

from attrs import frozen

from combatlog.engine.core.declarations import ATTACKS
from combatlog_events.inputs import Declared, Options

_HANDLING = ("parries", "reloads", "draws", "picks")


@frozen
class Habits:
    # Each weapon that they have had in hand, with the way that they last attacked with it.
    weapons: Mapping[str, Options | None] = {}
    lines: tuple[Declared, ...] = ()


def habits_in(lines: Iterable[Declared]) -> dict[str, Habits]:
    by_actor: dict[str, list[Declared]] = {}
    for line in lines:
        by_actor.setdefault(line.actor, []).append(line)
    return {name: Habits(_weapons_in(own), tuple(own)) for name, own in by_actor.items()}


def weapon_of(attack: Declared) -> str:
    return next(iter(attack.gear), "punch")


def _weapons_in(lines: Iterable[Declared]) -> dict[str, Options | None]:
    weapons: dict[str, Options | None] = {}
    for line in lines:
        if line.verb in ATTACKS:
            weapons[weapon_of(line)] = _manner(line.options)
        elif line.verb in _HANDLING:
            weapons = {**dict.fromkeys(line.gear), **weapons}
    return weapons


def _manner(options: Options) -> Options:
    """The moment's advantages do not come again; the way of fighting does."""
    return Options(
        place=options.place,
        two_handed=options.two_handed,
        specialty=options.specialty,
        fire=options.fire,
        bullets=options.bullets if options.fire else None,
    )
