"""A character, on paper and on the health track."""

from collections.abc import Container
from typing import Literal

from attrs import Factory, field, frozen

from combatlog_events.effects import Modifier, Span, Trigger
from combatlog_events.gear import Harm, Load

Kind = Literal["mortal", "ghoul", "vampire", "werewolf", "creature"]
Resource = Literal["blood", "willpower", "rage", "gnosis"]
Breed = Literal["homid", "metis", "lupus"]
Pronoun = Literal["she", "he", "they", "it"]
Position = tuple[int, int]

LEVELS = ("bruised", "hurt", "injured", "wounded", "mauled", "crippled", "incapacitated")
HARMS: tuple[Harm, ...] = ("bashing", "lethal", "aggravated")  # lightest first
RESOURCES: tuple[Resource, ...] = ("blood", "willpower", "rage", "gnosis")
HIDDEN, OBFUSCATED = HIDING = ("hidden", "obfuscated")  # what keeps somebody out of sight
ORIGIN_FORMAT = 3  # since which all that the players did not see is handed on in secret


@frozen
class Origin:
    """The point in an earlier fight that a sheet follows from, and what its script changed."""

    fight: str
    revision: int
    sequence: int
    named: bool | None = None  # or else carried with a party; format 1 did not say
    side: str | None = None  # that party, if it was not everyone
    own: tuple[str, ...] = ()  # what the script states itself, such as "points.blood"
    format: int = 2

    @property
    def is_format_1(self) -> bool:
        return self.named is None


@frozen
class Lingering:
    """An effect from before the fight, which still holds."""

    source: str
    lasts: Span = "always"
    modifiers: tuple[Modifier, ...] = ()
    conditions: tuple[str, ...] = ()  # which end with it
    triggers: tuple[Trigger, ...] = ()
    rule: str = ""
    by: str | None = None
    successes: int = 1
    spent: int = 0
    secret: bool = False


@frozen(kw_only=True)
class Tactics:
    """How a character acts in turns that the program invents."""

    flees_when: str | None = None  # a health level
    targets: tuple[str, ...] = ()  # the first choice first
    keeps: dict[Resource, int] = Factory(dict)
    favours: tuple[str, ...] = ()  # weapons, manoeuvres or powers
    never_wrestles: bool = False


@frozen(kw_only=True)
class Sheet:
    name: str
    slug: str
    kind: Kind
    traits: dict[str, int] = Factory(dict)
    side: str | None = None
    player: str | None = None
    generation: int = 13
    points: dict[Resource, int] = Factory(dict)  # those not listed start full
    ambidextrous: bool = False
    wears: tuple[str, ...] = ()
    wounds: dict[Harm, int] = Factory(dict)
    extra_boxes: dict[str, int] = Factory(dict)
    position: Position | None = None
    conditions: tuple[str, ...] = ()
    ammo: dict[str, int] = Factory(dict)
    loads: dict[str, Load] = Factory(dict)  # by gun
    rested: int = 0  # days toward healing a mortal's next level
    origin: Origin | None = None
    clan: str | None = None  # or tribe
    breed: Breed | None = None
    knows: tuple[str, ...] = ()  # powers, as typed
    carries: tuple[str, ...] = ()  # weapons
    specialties: dict[str, str] = Factory(dict)  # by trait
    inferred: bool = False  # worked out from rolls, and not copied from a sheet
    tactics: Tactics = Factory(Tactics)
    effects: tuple[Lingering, ...] = ()
    untold: tuple[str, ...] = ()  # those of its conditions that were given in secret
    believed: dict[str, int] = Factory(dict)  # the dots that players know, if changed in secret
    unmet: bool = False  # the players know nothing of them until they act, or are acted on, openly
    pronoun: Pronoun | None = None
    called: dict[str, str] = field(factory=dict, eq=False)  # its own names for what it carries
    virtues: tuple[str, ...] = field(default=(), eq=False)  # those rated, though at the usual dots
    awaits: tuple[str, ...] = field(default=(), eq=False)  # gear named before it is defined
    warnings: tuple[str, ...] = field(default=(), eq=False)  # of what was typed but has no effect

    @property
    def as_called(self) -> tuple[str, ...]:
        """What it carries, by its own names."""
        return tuple(self.called.get(each, each) for each in self.carries)

    def as_believed(self, traits: Container[str]) -> dict[str, int]:
        """Its ratings, with these traits as the players know them."""
        known = {name: dots for name, dots in self.believed.items() if name in traits}
        return {x: dots for x, dots in (self.traits | known).items() if dots or x not in known}


@frozen
class Health:
    """A health track as the rules left it, so that reading it back needs no rules."""

    bashing: int = 0
    lethal: int = 0
    aggravated: int = 0
    level: str = "unhurt"
    penalty: int = 0

    @property
    def damage(self) -> int:
        return self.bashing + self.lethal + self.aggravated

    @property
    def marks(self) -> dict[Harm, int]:
        return {"bashing": self.bashing, "lethal": self.lethal, "aggravated": self.aggravated}
