"""What the record shows of how each character fights."""

from collections.abc import Iterable, Mapping

from attrs import evolve, frozen

from combatlog.engine.core.declarations import ATTACKS, DEFENDS
from combatlog_events.inputs import Declared, Options

HABIT = 1.3  # how much better a new way must be than the one on record
FAVOURITE = 10  # and than the one that the sheet favours

_HANDLING = ("parries", "reloads", "draws", "picks")


@frozen
class Habits:
    # Each weapon that they have had in hand, with the way that they last attacked with it.
    weapons: Mapping[str, Options | None] = {}
    defences: frozenset[str] = frozenset()
    powers: frozenset[str] = frozenset()
    quarry: str | None = None  # whom they last attacked


def habits_in(lines: Iterable[Declared]) -> dict[str, Habits]:
    found: dict[str, Habits] = {}
    for line in lines:
        found[line.actor] = _after(found.get(line.actor, Habits()), line)
    return found


def _after(habits: Habits, line: Declared) -> Habits:
    if line.verb in ATTACKS:
        weapons = {**habits.weapons, next(iter(line.gear), "punch"): _manner(line.options)}
        return evolve(habits, weapons=weapons, quarry=next(iter(line.targets), None))
    if line.verb in _HANDLING:
        habits = evolve(habits, weapons={**dict.fromkeys(line.gear), **habits.weapons})
    if line.verb in DEFENDS:
        return evolve(habits, defences=habits.defences | {line.verb})
    if line.verb == "uses" and line.word:
        return evolve(habits, powers=habits.powers | {line.word})
    return habits


def _manner(options: Options) -> Options:
    """The moment's advantages do not come again; the way of fighting does."""
    return Options(
        place=options.place,
        two_handed=options.two_handed,
        specialty=options.specialty,
        fire=options.fire,
        bullets=options.bullets if options.fire else None,
    )
