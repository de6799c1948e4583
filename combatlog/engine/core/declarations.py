"""What kind of thing each declaration is, whatever the rules."""

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

import attrs
from attrs import Factory, field, frozen

from combatlog.rules.traits import REFLEXES
from combatlog_events.dice import Purpose
from combatlog_events.inputs import Declared, Line, Options, Ruled, Verb
from combatlog_events.powers import Power
from combatlog_events.sheet import HIDING
from combatlog_projections import hostility
from combatlog_projections.interning import interned

ATTACKS, VIOLENT = hostility.ATTACKS, hostility.VIOLENT
DEFENDS: dict[Verb, Purpose] = {"dodges": "dodge", "parries": "parry", "blocks": "block"}
EXTRA_ACTION = "an extra action"  # what blood or Rage may be spent on in advance
# These happen before the turn's first action, wherever they are written.
UP_FRONT: frozenset[Verb] = frozenset({"spends", "ignores", "heals", "declines"})
NOT_ACTIONS: frozenset[Verb] = UP_FRONT | {
    "aborts",
    "ambushes",
    "cancels",
    "moves",
    "releases",
    "resists",
    "shifts",
    "regenerates",
    "ends",
}


def is_defence(line: Declared) -> bool:
    return line.verb in DEFENDS or line.verb == "aborts"


def shows_its_actor(line: Line) -> bool:
    """Whatever the fight's rules make of it: those of an earlier release know no `hidden`."""
    if isinstance(line, Declared):
        return line.verb in VIOLENT and not line.options.secret
    return isinstance(line, Ruled) and line.verb == "is not" and line.word in HIDING


def defence_kind(line: Declared) -> str:
    return DEFENDS.get(line.verb) or line.word or "dodge"


def is_action(line: Declared) -> bool:
    bare_dice = line.verb == "rolls" and not line.traits
    is_free = line.options.free or bare_dice or is_a_reflex(line)
    return line.verb not in NOT_ACTIONS and not is_free


def is_a_reflex(line: Declared) -> bool:
    """It answers whatever is written above it, and so happens there."""
    is_of_one = line.verb == "rolls" and len(line.traits) == 1 and line.traits != ("Gnosis",)
    return line.verb == "resists" or (is_of_one and line.traits[0] in REFLEXES)


def extra_of(line: Declared) -> str | None:
    """What buys it. A shift that is paid for in Rage is instant, and no extra action."""
    return None if line.verb == "shifts" else line.options.extra


def is_spray(line: Declared) -> bool:
    return line.verb == "sprays" or (line.options.fire == "auto" and len(line.targets) > 1)


def shots_of(line: Declared) -> int:
    """How many times the trigger is pulled."""
    if line.verb != "shoots" or is_spray(line):
        return 1
    return line.options.shots or len(line.targets)


def target_of(line: Declared, shot: int) -> str:
    return line.targets[(shot - 1) % len(line.targets)]


@frozen(eq=False)
class Intent:
    """What the rules for a roll see of a declaration: the same in any turn, and at any target."""

    verb: Verb
    options: Options
    gear: tuple[str, ...]
    traits: tuple[str, ...]
    word: str | None
    everything: bool
    power: Power | None
    takes_time: bool
    defence: str | None  # its kind, if it is one
    shots: int
    weapon: str
    targets: tuple[str, ...]  # of a defence or a spray only


_intent = interned(Intent)


def _intent_of(line: "Action") -> Intent:
    return _intent(
        line.verb,
        line.options,
        line.gear,
        line.traits,
        line.word,
        line.everything,
        line.power,
        line.takes_time,
        defence_kind(line) if line.defends else None,
        line.shots,
        line.weapon,
        line.targets if line.defends or is_spray(line) else (),
    )


def _aimed_at(line: Declared) -> tuple[str, ...]:
    if line.verb not in ATTACKS:
        return ()
    if is_spray(line):
        return line.targets
    return tuple(target_of(line, shot + 1) for shot in range(shots_of(line) * bool(line.targets)))


def _worked_out(answer: Callable[["Action"], object]) -> Any:
    return field(init=False, repr=False, default=Factory(answer, takes_self=True))


@frozen(kw_only=True, eq=False)
class Action(Declared):
    """A declaration, with the answers that the engine needs of it again and again."""

    power: Power | None = None  # the row that a `uses` line goes by
    takes_time: bool = _worked_out(is_action)
    defends: bool = _worked_out(is_defence)
    extra: str | None = _worked_out(extra_of)
    shots: int = _worked_out(shots_of)
    weapon: str = _worked_out(lambda line: line.gear[0] if line.gear else "punch")
    aimed_at: tuple[str, ...] = _worked_out(_aimed_at)  # the target of each attack that it makes
    intent: Intent = _worked_out(_intent_of)

    __eq__ = object.__eq__
    __hash__ = object.__hash__

    @classmethod
    def of(cls, line: Declared) -> "Action":
        return line if isinstance(line, Action) else cls(**attrs.asdict(line, recurse=False))

    def as_declared(self) -> Declared:
        return Declared(**{each.name: getattr(self, each.name) for each in attrs.fields(Declared)})


class Refusal(NamedTuple):
    """Why something cannot be done. `detail` is the part that would give a trait away."""

    reason: str
    detail: str = ""
    rule: str = ""


class Achieved(NamedTuple):
    """What came of a declaration: net successes, or one for whatever worked without a roll."""

    successes: int
    against: Mapping[str, int] = MappingProxyType({})  # where its targets fared differently
    taken: bool = True

    @classmethod
    def on(cls, targets: Mapping[str, int]) -> "Achieved":
        return cls(max(targets.values(), default=0), targets)

    def for_(self, name: str) -> int:
        return self.against.get(name, self.successes)


DONE = Achieved(1)
FAILED = Achieved(0)
NOT_TAKEN = Achieved(0, taken=False)
