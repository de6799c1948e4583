"""What the rules made of the inputs."""

from typing import Literal

from attrs import Factory, field, frozen

from combatlog_events.base import Change, Outcome
from combatlog_events.dice import Asked, Purpose, Scoring, Source, Term
from combatlog_events.effects import Modifier, Span, Trigger
from combatlog_events.gear import Harm, Load
from combatlog_events.sheet import Health, Position, Resource, Sheet

Deviation = Literal["pool", "difficulty", "count", "forbidden", "unused", "check"]
Readiness = Literal["wield", "aim", "draw", "fumble", "initiative", "rage", "progress"]


@frozen
class TurnBegan(Outcome):
    invented: bool = False


@frozen
class TurnEnded(Outcome):
    pass


@frozen
class TimePassed(Outcome):
    days: int


@frozen
class Entered(Outcome):
    sheet: Sheet
    boxes: tuple[str, ...]
    health: Health
    points: dict[Resource, int] = Factory(dict)
    most: dict[Resource, int] = Factory(dict)


@frozen
class OrderSet(Outcome):
    order: tuple[str, ...]


@frozen
class ActionTaken(Outcome):
    actor: str
    shot: int = 1


@frozen
class ActionSkipped(Outcome):
    actor: str
    reason: str
    detail: str = ""  # the part of the reason that gives a trait away
    rule: str = ""

    @property
    def why(self) -> str:
        return f"{self.reason} ({self.detail})" if self.detail else self.reason


@frozen
class ActionEnded(Outcome):
    """How an action went, noted where a Storyteller's line hangs on it."""

    succeeded: bool


@frozen
class Rolled(Outcome):
    """A roll as played. The terms are the book's. The players' view blanks what it hides."""

    id: str
    actor: str
    purpose: Purpose
    pool: int | None
    difficulty: int | None
    dice: tuple[int, ...] | None
    successes: int | None
    botch: bool
    source: Source
    filled: int
    scoring: Scoring
    pool_terms: tuple[Term, ...] = ()
    difficulty_terms: tuple[Term, ...] = ()
    bonus_terms: tuple[Term, ...] = ()

    @property
    def book(self) -> Asked:
        difficulty = sum(term.value for term in self.difficulty_terms)
        return Asked(sum(term.value for term in self.pool_terms), difficulty or None, self.scoring)


@frozen
class Missed(Outcome):
    attacker: str
    target: str


@frozen
class Defended(Outcome):
    who: str
    how: str  # dodge, parry, block, move or leap
    successes: int


@frozen
class Avoided(Outcome):
    attacker: str
    target: str


@frozen
class Hit(Outcome):
    attacker: str
    target: str
    place: str | None = None
    riposte: bool = False


@frozen
class Exploded(Outcome):
    near: str | None  # None if the pin was left in
    yards: int = 0


@frozen
class Soaked(Outcome):
    """A blow's levels before and after soak. `terms` add them up where no roll did."""

    who: str
    incoming: int | None
    left: int
    halved: bool = False
    terms: tuple[Term, ...] = ()
    ruled: tuple[Term, ...] = ()  # what else changed its levels, with no roll


@frozen
class Wounded(Change):
    levels: int
    harm: Harm
    health: Health
    by: str | None = None


@frozen
class Healed(Change):
    levels: int
    health: Health


@frozen
class TrackChanged(Change):
    """Health boxes have been lent, or taken back."""

    health: Health
    boxes: tuple[str, ...] = ()  # none, for a viewer who may not count them


@frozen
class PointsChanged(Change):
    resource: Resource
    change: int
    left: int
    why: str
    spent: bool = False


@frozen
class TraitChanged(Change):
    """A new rating on the sheet."""

    trait: str
    dots: int


@frozen
class SheetChanged(Change):
    """Whatever is None stays as it was."""

    generation: int | None = None
    blood_pool: int | None = None
    carries: tuple[str, ...] | None = None
    wears: tuple[str, ...] | None = None
    called: dict[str, str] | None = field(default=None, eq=False)


@frozen
class SideChanged(Change):
    side: str


@frozen
class EffectBegan(Change):
    source: str  # a form, a power, "blood", or the Storyteller's reason
    modifiers: tuple[Modifier, ...] = ()
    until: int | None = None  # the last turn in which it holds; if None, it `lasts`
    lasts: Span = "scene"
    rule: str = ""
    by: str | None = None  # who laid it, if not its bearer
    conditions: tuple[str, ...] = ()  # which end with it
    hits: int = 0  # it is used up after this many
    origin: str = ""  # the id of the line that it stems from, if a trigger began it
    triggers: tuple[Trigger, ...] = ()
    # What the triggers' phrases may count.
    successes: int = 1
    spent: int = 0

    def is_with(self, other: "EffectBegan") -> bool:
        """Whether they began together, and so end together."""
        return _term_of(self, self.action) == _term_of(other, other.action)


@frozen
class EffectEnded(Change):
    source: str
    since: str  # the id of the line that began it
    until: int | None = None
    lasts: Span = "scene"
    replaced: bool = False  # another takes its place

    def ends(self, effect: EffectBegan) -> bool:
        return _term_of(self, self.since) == _term_of(effect, effect.action)


def _term_of(event: EffectBegan | EffectEnded, since: str) -> tuple[object, ...]:
    return event.source, since, event.until, event.lasts


@frozen
class Shifted(Change):
    form: str


@frozen
class ConditionGained(Change):
    condition: str
    until: int | None = None  # the last turn in which it holds
    about: str | None = None  # the other party to a hold, or the weapon dropped
    # Of what burns, where they are not the usual.
    size: int | None = None
    heat: int | None = None


@frozen
class ConditionEnded(Change):
    condition: str


@frozen
class RoundsChanged(Change):
    gun: str
    left: int


@frozen
class Loaded(Change):
    gun: str
    load: Load


@frozen
class Moved(Change):
    distance: int
    to: Position | None = None


@frozen
class Readied(Change):
    """Something carried into later turns, such as an aim held or a bow half drawn."""

    what: Readiness
    value: int
    gear: str = ""


@frozen
class Finding(Outcome):
    """A place where the table and the book disagree. `action` is the line at fault."""

    kind: Deviation
    actor: str
    message: str
    roll: str | None = None
    played: int | str | None = None
    book: int | str | None = None


@frozen
class CheckSuperseded(Outcome):
    who: str
    message: str


@frozen
class Warned(Outcome):
    """Something that may not be what the table meant, though it breaks no rule."""

    actor: str
    message: str
    roll: str = ""  # the id of a roll that was let go


@frozen
class Adapted(Outcome):
    actor: str
    message: str
