"""Everyone in a fight, as the events so far have left them."""

from collections.abc import Iterable, Iterator, Mapping
from operator import attrgetter
from typing import Self

from attrs import Factory, define, evolve, field, fields

from combatlog_events.base import Change, Event
from combatlog_events.effects import When
from combatlog_events.gear import Load
from combatlog_events.inputs import Declared, GearDefined
from combatlog_events.outcomes import (
    ConditionEnded,
    ConditionGained,
    EffectBegan,
    EffectEnded,
    Entered,
    Healed,
    Loaded,
    Moved,
    PointsChanged,
    Readied,
    RoundsChanged,
    SheetChanged,
    Shifted,
    SideChanged,
    TrackChanged,
    TraitChanged,
    TurnBegan,
    Wounded,
)
from combatlog_events.sheet import Health, Position, Resource, Sheet
from combatlog_projections import conditions, format_1, health, points, readiness, traits
from combatlog_projections.build import Build, build_of
from combatlog_projections.conditions import Conditions
from combatlog_projections.hostility import gives_up, is_hostile
from combatlog_projections.physique import Physique, physique
from combatlog_projections.readiness import AT_EASE, Readiness
from combatlog_projections.sight import Reappeared, Vanished
from combatlog_projections.sway import is_won_over
from combatlog_projections.traits import Effects


@define
class Combatant:
    """Each field holds a value that is replaced and never altered, so a shallow copy is safe."""

    name: str
    side: str
    sheet: Sheet
    boxes: tuple[str, ...]
    health: Health
    points: points.Points
    conditions: Conditions
    standing: bool
    ratings: Mapping[str, int]  # on the sheet
    traits: Mapping[str, int]  # with the effects
    build: Build = field(eq=False, repr=False)
    ammo: Mapping[str, int]
    loads: Mapping[str, Load]
    position: Position | None
    readiness: Readiness = AT_EASE
    form: str = "homid"
    effects: Effects = ()
    flags: Mapping[str, str] = Factory(dict)  # those of the effects
    waiting: frozenset[When] = frozenset()  # what their triggers wait for
    parted_with: frozenset[str] = frozenset()  # weapons that a ruling took off the sheet
    has_surrendered: bool = False  # and has not attacked since
    _shifted_by: str = ""
    _physique: Physique | None = field(default=None, init=False, eq=False, repr=False)

    @classmethod
    def entering(cls, event: Entered) -> Self:
        sheet, held = event.sheet, conditions.start(event)
        return cls(
            sheet.name,
            sheet.side or sheet.name,
            sheet,
            event.boxes,
            event.health,
            points.start(event),
            held,
            health.is_standing(event.health, held),
            sheet.traits,
            sheet.traits,
            build_of(sheet.traits, ()),
            sheet.ammo,
            sheet.loads,
            sheet.position,
        )

    @property
    def status(self) -> str:
        return "standing" if self.standing else health.status(self.health, self.conditions)

    @property
    def veiled(self) -> bool:
        """Whether the players' view has hidden this sheet. Any other has its attributes."""
        return not self.sheet.traits

    @property
    def afflictions(self) -> list[str]:
        """The conditions that `status` does not speak for."""
        return [name for name in self.conditions if name not in health.DOWN]

    @property
    def physique(self) -> Physique:
        if self._physique is None:
            sheet = self.sheet
            self._physique = physique(
                self.name,
                sheet.kind,
                sheet.clan,
                sheet.breed,
                sheet.player is not None,
                sheet.generation,
                sheet.ambidextrous,
                sheet.wears,
                sheet.carries,
                sheet.knows,
                self.build,
                self.form,
                tuple(self.conditions),
            )
        return self._physique

    def copy(self) -> Self:
        return type(self)(*_FIELDS(self))

    def dots(self, trait: str) -> int:
        return self.traits.get(trait, 0)

    def left(self, resource: Resource) -> int | None:
        reserve = self.points.get(resource)
        return reserve.left if reserve else None

    def spent(self, resource: Resource) -> int:
        reserve = self.points.get(resource)
        return reserve.spent if reserve else 0

    def undertake(self, deed: Declared) -> None:
        """A surrender has no outcome of its own: it is read off the actions that are taken."""
        self.has_surrendered = not is_hostile(deed) if self.has_surrendered else gives_up(deed)

    def apply(self, event: Change) -> None:
        self._physique = None
        match event:
            case PointsChanged():
                self.points = points.fold(self.points, event)
            case Wounded() | Healed():
                self._suffer(event.health, self.conditions)
            case TrackChanged():
                self.boxes = event.boxes or self.boxes
                self._suffer(event.health, self.conditions)
            case EffectBegan() | EffectEnded():
                self._rebuild(self.ratings, traits.fold(self.effects, event))
            case RoundsChanged():
                self.ammo = {**self.ammo, event.gun: event.left}
            case Loaded():
                self.loads = {**self.loads, event.gun: event.load}
            case ConditionGained() | ConditionEnded():
                self._suffer(self.health, conditions.fold(self.conditions, event))
            case Readied():
                self.readiness = readiness.fold(self.readiness, event)
            case TraitChanged() if format_1.is_passing(event):
                self._rebuild(self.ratings, self._effects_after(event))
            case TraitChanged():
                self._rebuild({**self.ratings, event.trait: event.dots}, self.effects)
            case SheetChanged() | SideChanged():
                self._rewrite(event)
            case Shifted():
                self.form, self._shifted_by = event.form, event.action
            case Moved():
                self.position = event.to or self.position

    def _suffer(self, track: Health, held: Conditions) -> None:
        self.health, self.conditions = track, held
        self.standing = health.is_standing(track, held)

    def _rewrite(self, event: SheetChanged | SideChanged) -> None:
        if isinstance(event, SideChanged):
            self.side, self.sheet = event.side, evolve(self.sheet, side=event.side)
            return
        if event.carries is not None:
            self.parted_with = self.parted_with.union(self.sheet.carries).difference(event.carries)
            self.ammo = {x: left for x, left in self.ammo.items() if x not in self.parted_with}
        changes = {x: getattr(event, x) for x in ("generation", "carries", "wears", "called")}
        self.sheet = evolve(self.sheet, **{x: y for x, y in changes.items() if y is not None})
        if event.blood_pool and (blood := self.points.get("blood")):
            self.points = {**self.points, "blood": evolve(blood, most=event.blood_pool)}

    def _rebuild(self, ratings: Mapping[str, int], effects: Effects) -> None:
        self.ratings, self.effects, self.build = ratings, effects, build_of(ratings, effects)
        self.traits, self.flags = self.build.traits, self.build.flags
        self.waiting = frozenset([x.when for effect in effects for x in effect.triggers])

    def _effects_after(self, event: TraitChanged) -> Effects:
        form = self.form if event.action == self._shifted_by else None
        return format_1.as_effects(self.effects, event, self.dots(event.trait), form)


_FIELDS = attrgetter(*(each.name for each in fields(Combatant) if each.init))


@define
class State:
    characters: dict[str, Combatant] = Factory(dict)
    gear: tuple[GearDefined, ...] = ()  # the fight's own; a later one replaces its namesake
    out_of_sight: Mapping[str, Combatant] = Factory(dict)  # in a view: each as last seen

    @classmethod
    def after(cls, events: Iterable[Event]) -> "State":
        return cls().plus(events)

    @property
    def everyone(self) -> dict[str, Combatant]:
        """With those who have passed out of a viewer's sight, for telling of what they did."""
        return {**self.out_of_sight, **self.characters}

    def apply(self, event: Event) -> None:
        if type(event) is Vanished:
            self.out_of_sight = {**self.out_of_sight, event.who: self.characters.pop(event.who)}
        elif type(event) is Reappeared:
            who = self.characters[event.who] = self.everyone[event.who].copy()
            for change in event.meanwhile:
                who.apply(change)
        elif isinstance(event, Change):
            self.characters[event.who].apply(event)
        elif isinstance(event, Entered):
            self.characters[event.sheet.name] = Combatant.entering(event)
        elif isinstance(event, GearDefined) and event not in self.gear:
            self.gear += (event,)

    def copy(self) -> "State":
        characters = {name: who.copy() for name, who in self.characters.items()}
        unseen = {name: who.copy() for name, who in self.out_of_sight.items()}
        return State(characters, self.gear, unseen)

    def plus(self, events: Iterable[Event]) -> "State":
        state = self.copy()
        for event in events:
            state.apply(event)
        return state

    @property
    def has_two_sides(self) -> bool:
        return len({who.side for who in self.characters.values()}) > 1

    def sides_standing(self) -> list[str]:
        return list(dict.fromkeys(who.side for who in self.characters.values() if who.standing))

    def sides_fighting(self) -> list[str]:
        """A side is beaten too if all who stand for it have been won over, while another is not."""
        everyone = self.everyone if self.out_of_sight else self.characters
        here = self.characters.values()
        free = [who.side for who in here if who.standing and not is_won_over(who, everyone)]
        return list(dict.fromkeys(free)) or self.sides_standing()


def turn_by_turn(events: Iterable[Event]) -> Iterator[tuple[int, State]]:
    """The state as each turn ended, from downtime on."""
    turn, state = 0, State()
    for event in events:
        if isinstance(event, TurnBegan) and event.turn:
            yield turn, state.copy()
            turn = event.turn
        state.apply(event)
    yield turn, state
