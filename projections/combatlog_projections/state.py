"""Everyone in a fight, as the events so far have left them."""

from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from typing import Self

from attrs import Factory, define

from combatlog_events.base import Change, Event
from combatlog_events.outcomes import (
    ConditionEnded,
    ConditionGained,
    Entered,
    Healed,
    Moved,
    PointsChanged,
    Readied,
    RoundsChanged,
    Shifted,
    TraitChanged,
    TurnBegan,
    Wounded,
)
from combatlog_events.sheet import Health, Position, Resource, Sheet
from combatlog_projections import conditions, health, points, readiness
from combatlog_projections.readiness import AT_EASE, Readiness


@define
class Combatant:
    """Each field holds a value that is replaced and never altered, so a shallow copy is safe."""

    name: str
    sheet: Sheet
    boxes: tuple[str, ...]
    health: Health
    points: points.Points
    conditions: conditions.Conditions
    traits: Mapping[str, int]
    ammo: Mapping[str, int]
    position: Position | None
    readiness: Readiness = AT_EASE
    form: str = "homid"

    @classmethod
    def entering(cls, event: Entered) -> Self:
        sheet = event.sheet
        return cls(
            sheet.name,
            sheet,
            event.boxes,
            event.health,
            points.start(event),
            conditions.start(event),
            sheet.traits,
            sheet.ammo,
            sheet.position,
        )

    @property
    def status(self) -> str:
        return health.status(self.health, self.conditions)

    @property
    def standing(self) -> bool:
        if not self.conditions:
            return self.health.level != "incapacitated"
        return self.status == "standing"

    @property
    def veiled(self) -> bool:
        """Whether the players' view has hidden this sheet. Any other has its attributes."""
        return not self.sheet.traits

    @property
    def side(self) -> str:
        return self.sheet.side or self.name

    @property
    def afflictions(self) -> list[str]:
        """The conditions that `status` does not speak for."""
        return [name for name in self.conditions if name not in health.DOWN]

    def dots(self, trait: str) -> int:
        return self.traits.get(trait, 0)

    def left(self, resource: Resource) -> int | None:
        reserve = self.points.get(resource)
        return reserve.left if reserve else None

    def spent(self, resource: Resource) -> int:
        reserve = self.points.get(resource)
        return reserve.spent if reserve else 0

    def apply(self, event: Change) -> None:
        match event:
            case Wounded() | Healed():
                self.health = event.health
            case RoundsChanged():
                self.ammo = {**self.ammo, event.gun: event.left}
            case PointsChanged():
                self.points = points.fold(self.points, event)
            case ConditionGained() | ConditionEnded():
                self.conditions = conditions.fold(self.conditions, event)
            case Readied():
                self.readiness = readiness.fold(self.readiness, event)
            case TraitChanged():
                self.traits = {**self.traits, event.trait: event.dots}
            case Shifted():
                self.form = event.form
            case Moved():
                self.position = event.to or self.position


@define
class State:
    characters: dict[str, Combatant] = Factory(dict)

    @classmethod
    def after(cls, events: Iterable[Event]) -> "State":
        return cls().plus(events)

    def apply(self, event: Event) -> None:
        if isinstance(event, Change):
            self.characters[event.who].apply(event)
        elif isinstance(event, Entered):
            self.characters[event.sheet.name] = Combatant.entering(event)

    def copy(self) -> "State":
        return State({name: copy(who) for name, who in self.characters.items()})

    def plus(self, events: Iterable[Event]) -> "State":
        state = self.copy()
        for event in events:
            state.apply(event)
        return state

    def sides_standing(self) -> list[str]:
        return list(dict.fromkeys(who.side for who in self.characters.values() if who.standing))


def turn_by_turn(events: Iterable[Event]) -> Iterator[tuple[int, State]]:
    """The state as each turn ended, from downtime on."""
    turn, state = 0, State()
    for event in events:
        if isinstance(event, TurnBegan) and event.turn:
            yield turn, state.copy()
            turn = event.turn
        state.apply(event)
    yield turn, state
