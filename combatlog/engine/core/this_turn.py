"""What is remembered within a turn and forgotten at its end."""

from collections import defaultdict
from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from attrs import Factory, define

from combatlog.engine.core.agenda import Agenda
from combatlog_events.inputs import Declared, DiceGiven

_NO_DODGES: Mapping[tuple[str, str], tuple[int, int]] = MappingProxyType({})


class Refusal(NamedTuple):
    """Why something cannot be done. `detail` is the part that would give a trait away."""

    reason: str
    detail: str = ""
    rule: str = ""


class Slot(NamedTuple):
    """One of several actions. An action with no roll has no traits."""

    action: Declared
    shot: int
    traits: tuple[str, ...]
    on_foot: bool


@define
class Plan:
    slots: list[Slot] = Factory(list)
    place: dict[tuple[str, int], int] = Factory(dict)  # in `slots`, of each action and shot
    refused: dict[tuple[str, int], Refusal] = Factory(dict)


@define
class Doings:
    """One character's turn."""

    declared: list[Declared] = Factory(list)
    plan: Plan = Factory(Plan)
    actions_left: int = 0
    stopped: Refusal | None = None  # from acting and from defending
    aborted: bool = False
    penalty_at_start: int = 0
    initiative: tuple[int, int] | None = None

    blood_spent: int = 0
    willpower_bought: bool = False
    ignores_wounds: bool = False
    potence_paid: bool = False
    celerity_paid: int = 0
    celerity_used: int = 0
    celerity_declared: int = 0
    last_extra: str = ""  # the id of the extra action last paid for

    shots: tuple[str, ...] = ()  # the gun of each shot so far
    shot_at: frozenset[str] = frozenset()
    aimed: bool = False
    ran: bool = False
    distance: int = 0
    diagonals: int = 0
    drunk: int = 0
    last_die_used: bool = False
    braved_agony: bool = False
    dazed: bool = False

    attackers: frozenset[str] = frozenset()  # declared hand-to-hand attacks on this character
    attacks_declared: int = 0
    attacks_faced: int = 0
    faced_from_behind: bool = False
    defences: tuple[Declared, ...] = ()  # declared, and not yet used
    defences_made: int = 0
    dodging: Mapping[tuple[str, str], tuple[int, int]] = _NO_DODGES  # successes, and shots met
    free_dodge_used: bool = False
    free_dodge_spoken_for: bool = False


@define
class Sketch:
    """An attack of which the wounds were written down, and not every roll."""

    took: list[DiceGiven]
    unmade: set[str] = Factory(set)


@define
class Turn:
    agenda: Agenda
    doings: defaultdict[str, Doings] = Factory(lambda: defaultdict(Doings))
    went: dict[str, bool] = Factory(dict)  # whether each action so far succeeded
    roll_ids: set[str] = Factory(set)
    spent_lines: set[str] = Factory(set)
    fires_seen: set[tuple[str, str]] = Factory(set)
    coming: list[tuple[str, str, int]] = Factory(list)  # who gains what at the end, and until when
    ordered: bool = False
    sketch: Sketch | None = None

    @property
    def downtime(self) -> bool:
        """Before the first turn, no per-turn limit holds."""
        return self.agenda.number == 0
