"""What is remembered within a turn and forgotten at its end."""

from collections import defaultdict
from collections.abc import Mapping
from operator import attrgetter
from types import MappingProxyType
from typing import Any, NamedTuple

from attrs import Factory, define, fields

from combatlog.engine.core.agenda import Agenda
from combatlog.engine.core.declarations import Achieved, Action, Refusal
from combatlog_events.effects import When
from combatlog_events.outcomes import EffectBegan
from combatlog_events.sheet import Resource


class Slot(NamedTuple):
    """One of several actions. An action with no roll has no traits."""

    nth: int  # of the character's declarations
    shot: int
    attacks: bool
    share: int | None  # the dice that it is declared to take
    traits: tuple[str, ...]
    on_foot: bool
    tags: tuple[str, ...]  # what kind of roll it has


class Plan(NamedTuple):
    """How a character's declarations share the turn."""

    slots: tuple[Slot, ...] = ()
    # By a declaration's place in the turn and its shot: its place in `slots`, or why it has none.
    places: Mapping[tuple[int, int], int | Refusal] = MappingProxyType({})


class Taken(NamedTuple):
    """What an action used of the turn, which one that is declared later cannot have."""

    id: str
    shot: int
    dice: int | None  # if it had a roll, and a share
    among: int  # so many actions


class Happening(NamedTuple):
    """Something that a standing rule may be waiting for."""

    when: When
    who: str
    tags: tuple[str, ...] = ()
    other: str = ""
    figures: tuple[tuple[str, Any], ...] = ()


@define
class Doings:
    """One character's turn. Values are replaced and never altered, so a shallow copy is safe."""

    declared: tuple[Action, ...] = ()
    plan: Plan = Plan()
    actions_left: int = 0
    over: frozenset[str] = frozenset()  # the ids of those that were taken, or skipped
    taken: tuple[Taken, ...] = ()
    stopped: Refusal | None = None  # from acting and from defending
    may_abort: bool = False
    aborted: bool = False
    penalty_at_start: int = 0
    initiative: tuple[int, ...] | None = None  # the result, and what breaks a tie

    blood_spent: int = 0
    aggravated_healed: int = 0  # since the last dawn
    willpower_bought: bool = False
    ignores_wounds: bool = False
    blood_on: Mapping[str, int] = MappingProxyType({})  # spent on each trait
    celerity_paid: int = 0
    celerity_used: int = 0
    celerity_declared: int = 0
    rage_paid: int = 0
    rage_used: int = 0
    rage_declared: int = 0
    granted_used: int = 0
    paid_in: frozenset[Resource] = frozenset()
    powers_used: frozenset[str] = frozenset()
    balked: tuple[str, Refusal] | None = None  # the action that they did not dare, and why
    last_extra: str = ""  # the id of the extra action last paid for

    shots: tuple[str, ...] = ()  # the gun of each shot so far
    shot_at: frozenset[str] = frozenset()
    aimed: bool = False
    reloaded: int = 0
    wound_up: bool = False  # a crossbow
    ran: bool = False
    has_moved: bool = False
    must_move: bool = False  # or else drop, for having dodged a bullet
    distance: int = 0
    diagonals: int = 0
    drunk: int = 0
    last_die_used: bool = False
    braved_agony: bool = False
    dazed: bool = False
    burned: bool = False
    courage: int | None = None  # the successes with which they last faced a flame
    sprung: str = ""  # the id of the attack that an ambush made free

    attackers: frozenset[str] = frozenset()  # declared hand-to-hand attacks on this character
    assailants: tuple[str, ...] = ()  # and whose is each declared attack of any kind
    attacks_declared: int = 0
    attacks_faced: int = 0
    faced_from_behind: bool = False
    defences: tuple[Action, ...] = ()  # declared, and not yet used
    defences_made: int = 0  # in a full defence
    defences_rolled: int = 0
    standing_dodge: int | None = None  # its successes, where one dodge meets every attack
    # By attacker and gun: a dodge's successes, and the shots that it has met.
    dodging: Mapping[tuple[str, str], tuple[int, int]] = MappingProxyType({})
    free_dodge_used: bool = False
    declines_to_dodge: bool = False

    def copy(self) -> "Doings":
        return Doings(*_FIELDS(self))

    def place_of(self, action: Action, shot: int) -> int | Refusal | None:
        """Its place in the plan; or why it has none; or nothing, if it shares no dice."""
        for nth, each in enumerate(self.declared):
            if each.id == action.id:
                return self.plan.places.get((nth, shot if action.verb == "shoots" else 1))
        return None


_FIELDS = attrgetter(*(each.name for each in fields(Doings)))


@define
class Turn:
    agenda: Agenda
    downtime: bool  # before the first turn, no per-turn limit holds
    doings: defaultdict[str, Doings] = Factory(lambda: defaultdict(Doings))
    went: dict[str, Achieved] = Factory(dict)
    roll_ids: set[str] = Factory(set)
    spent_lines: set[str] = Factory(set)
    fires_seen: set[tuple[str, ...]] = Factory(set)
    coming: list[tuple[str, str, int]] = Factory(list)  # who gains what at the end, and until when
    pending: list[EffectBegan] = Factory(list)  # effects that begin as the turn ends
    ordered: bool = False
    under_way: bool = False  # the first action has come
    happenings: list[Happening] = Factory(list)  # that the standing rules are yet to hear of
    fallen: tuple[str, ...] = ()  # and whose fall is yet to have its consequences

    @classmethod
    def of(cls, agenda: Agenda) -> "Turn":
        return cls(agenda, agenda.number == 0)

    @property
    def number(self) -> int:
        return self.agenda.number

    def fork(self) -> "Turn":
        return Turn(
            self.agenda,
            self.downtime,
            defaultdict(Doings, {name: each.copy() for name, each in self.doings.items()}),
            dict(self.went),
            set(self.roll_ids),
            set(self.spent_lines),
            set(self.fires_seen),
            list(self.coming),
            list(self.pending),
            self.ordered,
            self.under_way,
            list(self.happenings),
            self.fallen,
        )
