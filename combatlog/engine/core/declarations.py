"""What kind of thing each declaration is, whatever the rules."""

from combatlog_events.dice import Purpose
from combatlog_events.inputs import Declared, Verb

ATTACKS: frozenset[Verb] = frozenset({"attacks", "shoots", "sprays", "throws"})
DEFENDS: dict[Verb, Purpose] = {"dodges": "dodge", "parries": "parry", "blocks": "block"}
# These happen before the turn's first action, wherever they are written.
UP_FRONT: frozenset[Verb] = frozenset({"spends", "ignores", "heals", "declines"})
NOT_ACTIONS: frozenset[Verb] = UP_FRONT | {
    "aborts",
    "cancels",
    "moves",
    "releases",
    "resists",
    "shifts",
    "regenerates",
}


def is_defence(line: Declared) -> bool:
    return line.verb in DEFENDS or line.verb == "aborts"


def defence_kind(line: Declared) -> str:
    return DEFENDS.get(line.verb) or line.word or "dodge"


def is_action(line: Declared) -> bool:
    bare_dice = line.verb == "rolls" and not line.traits
    return line.verb not in NOT_ACTIONS and not line.options.free and not bare_dice


def is_spray(line: Declared) -> bool:
    return line.verb == "sprays" or (line.options.fire == "auto" and len(line.targets) > 1)


def shots_of(line: Declared) -> int:
    """How many times the trigger is pulled."""
    if line.verb != "shoots" or is_spray(line):
        return 1
    return line.options.shots or len(line.targets)


def target_of(line: Declared, shot: int) -> str:
    return line.targets[(shot - 1) % len(line.targets)]
