"""Choices that meant something under the real fight's rules, and mean nothing in a replay's."""

from collections.abc import Callable, Iterator

from combatlog.engine.core.declarations import DEFENDS, Action
from combatlog.engine.core.fight import Fight
from combatlog.rules.settings import Rules
from combatlog_events.inputs import Declared

# The choice in words, whether a declaration makes it, and whether a ruleset has it.
_CHOICES: list[tuple[str, Callable[[Declared], object], Callable[[Rules], object]]] = [
    ("a share of the pool", lambda d: d.options.share, lambda r: r.actions.several == "split"),
    ("a random location", lambda d: d.options.place == "random", lambda r: r.locations.enabled),
    (
        "two hands on the weapon",
        lambda d: d.options.two_handed,
        lambda r: r.melee.two_handed_damage or r.melee.two_handed_difficulty,
    ),
    (
        "attacking from the flank",
        lambda d: d.options.angle == "flank",
        lambda r: r.melee.flank_dice or r.melee.flank_difficulty,
    ),
    ("counting hexes", lambda d: d.options.hexes, lambda r: r.autofire.spray == "hexes"),
    ("drawing", lambda d: d.verb == "draws", lambda r: r.ranged.slow_weapons),
    ("a block", lambda d: d.verb == "blocks", lambda r: not r.defence.free_dodge),
    ("aborting", lambda d: d.verb == "aborts", lambda r: not r.defence.free_dodge),
    ("aborting to a move", lambda d: d.word == "move", lambda r: r.defence.abort_to_move),
    ("declining a dodge", lambda d: d.verb == "declines", lambda r: r.defence.free_dodge),
]


def lost_choices(fight: Fight, action: Action, then: Rules) -> Iterator[str]:
    for words, chosen, offered in _CHOICES:
        if chosen(action) and offered(then) and not offered(fight.rules):
            yield f"{action.actor}: {words} has no counterpart here"
    if _loses_free_dodge(fight, action, then):
        yield f"{action.actor}'s defence was free, and here it is one of several actions"
    if _lacks_impact(fight, action, then):
        difficulty = fight.rules.dice.difficulty
        yield f"{action.weapon} has no Impact, so it is soaked at difficulty {difficulty}"


def _loses_free_dodge(fight: Fight, action: Action, then: Rules) -> bool:
    if action.verb not in DEFENDS or not action.takes_time or action.options.extra:
        return False
    declared = fight.turn.doings[action.actor].declared
    several = sum(each.takes_time and not each.options.extra for each in declared) > 1
    return several and then.defence.free_dodge and not fight.rules.defence.free_dodge


def _lacks_impact(fight: Fight, action: Action, then: Rules) -> bool:
    if action.verb not in ("shoots", "sprays") or then.soak.against_blow:
        return False
    return fight.rules.soak.against_blow and not fight.weapon(action.weapon)[0].impact
