"""Choices that meant something under the real fight's rules, and mean nothing in a replay's."""

from collections.abc import Callable, Iterator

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


def lost_choices(fight: Fight, action: Declared, then: Rules) -> Iterator[str]:
    for words, chosen, offered in _CHOICES:
        if chosen(action) and offered(then) and not offered(fight.rules):
            yield f"{action.actor}: {words} has no counterpart here"
