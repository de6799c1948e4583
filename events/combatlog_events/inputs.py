"""What people chose, and the dice that they rolled."""

import re
from typing import Any, Literal

from attrs import Factory, field, frozen

from combatlog_events.base import Binding, Input
from combatlog_events.dice import Asked, Purpose, Reading
from combatlog_events.gear import Armour, Harm, Load, Weapon
from combatlog_events.powers import Power
from combatlog_events.sheet import Position, Resource, Sheet

Place = Literal[
    "head", "neck", "arm", "hand", "chest", "vitals", "leg", "foot", "heart", "eyes", "random"
]
Verb = Literal[
    "attacks",
    "shoots",
    "sprays",
    "throws",
    "dodges",
    "parries",
    "blocks",
    "aborts",
    "declines",
    "moves",
    "runs",
    "reloads",
    "aims",
    "draws",
    "digs",
    "stands",
    "picks",
    "cancels",
    "acts",
    "rolls",
    "uses",
    "heals",
    "spends",
    "ignores",
    "squeezes",
    "escapes",
    "releases",
    "drinks",
    "resists",
    "shifts",
    "regenerates",
    "ends",
    "douses",
    "ambushes",
    "unstakes",
    "gives",
]
Ruling = Literal[
    "takes",
    "recovers",
    "gains",
    "loses",
    "has",
    "is",
    "is not",
    "gets",
    "cannot",
    "carries",
    "is without",
    "wears",
    "has generation",
    "has side",
]

_SUCCESSES = re.compile(r"(?<!\d )\bsuccesses\b")  # as an amount, and not as in `+1 successes`

_SECRET = (
    r"(?:(?:in |top )?secret(?:ly| note)?|hidden|private(?:ly| note)?"
    r"|(?:keep(?: this| it)?|this is) secret"
    r"|(?:for the )?(?:st|gm|storyteller)(?:'s)?[ -](?:only|note|secret|eyes only))"
)
SECRET_OPENING = re.compile(
    rf"[\s,:;*_–—-]*(?:[(\[]{_SECRET}[)\]]:?|{_SECRET}[\s*_]*(?:[:：]|[–—-]+\s))", re.IGNORECASE
)
SECRET_ENDING = re.compile(rf"(?:[(\[]{_SECRET}[)\]]|[,;.–—-] ?{_SECRET})[.!]*$", re.IGNORECASE)


@frozen(kw_only=True)
class FightOpened(Input):
    name: str
    title: str
    rules: str
    based_on: str  # the shipped ruleset that `rules` is, or extends
    settings: dict[str, Any]  # the whole ruleset, so that no later edit to it changes this fight
    changes: dict[str, Any] = Factory(dict)  # the script's `set` lines, already in `settings`
    house: tuple[str, ...] = ()  # its `house` lines' rules, which are there too
    session: str | None = None
    date: str | None = None
    auto: bool = False
    players_roll: bool = False  # and the program rolls for whoever has no player
    seed: str | None = None
    table_difficulty: int | None = None
    imported_from: str | None = None
    secrets_unmarked: bool = False  # any line may have been secret, so the players see none


@frozen(kw_only=True, cache_hash=True)
class GearDefined(Input):
    name: str
    weapon: Weapon | None = None
    armour: Armour | None = None
    power: Power | None = None


@frozen(kw_only=True)
class CharacterJoined(Input):
    sheet: Sheet


@frozen(kw_only=True)
class TurnOpened(Input):
    pass


@frozen(kw_only=True)
class Go(Input):
    pass


@frozen(kw_only=True)
class DaysPassed(Input):
    days: int


@frozen(kw_only=True)
class InitiativeCalled(Input):
    pass


@frozen(kw_only=True, cache_hash=True)
class Options:
    """What follows the commas of a line."""

    label: str | None = None
    secret: bool = False
    difficulty: int | None = None
    harder: int = 0
    dice: int = 0
    successes: int = 0
    damage: int = 0
    share: int | None = None
    after: str | None = None
    willpower: bool = False
    specialty: bool = False
    extra: Literal["celerity", "rage", "granted"] | None = None
    free: bool = False
    blood: int = 0
    spending: int | None = None  # on a power that takes as much as it is given
    by_the_book: bool = False
    by_roll: bool = False
    by_right: bool = False  # it ends only what the rules let its actor end
    place: Place | None = None
    two_handed: bool = False
    off_hand: bool = False
    angle: Literal["behind", "flank"] | None = None
    range: Literal["point blank", "long range"] | None = None
    blind: bool = False
    shots: int | None = None
    fire: Literal["burst", "auto"] | None = None
    bullets: int | None = None
    load: Load | None = None
    hexes: int | None = None
    feet: int | None = None
    window: bool = False
    room: int | None = None
    pin_in: bool = False
    soakable: bool = False
    no_armour: bool = False
    size: int | None = None  # of a fire, or of the skin that the sun is on
    scored_as: Literal["damage", "soak"] | None = None
    assumed: bool = False  # an import did not say what the difficulty was
    time: str | None = None


NO_OPTIONS = Options()


@frozen(kw_only=True)
class Line(Input):
    """A line about one character, which dice lines may follow."""

    id: str
    actor: str
    targets: tuple[str, ...] = ()
    amount: int | None = None
    word: str | None = None  # the trait, condition, form, power or defence that the verb names
    resource: Resource | None = None
    options: Options = NO_OPTIONS


@frozen(kw_only=True)
class Declared(Line):
    verb: Verb
    gear: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()
    against: tuple[str, ...] = ()
    to: Position | None = None
    everything: bool = False
    provocations: tuple[str, ...] = ()
    harm: Harm | None = None  # the kind to heal
    unheard_of: bool = field(default=False, eq=False)  # a deed or a trait that no rule knows
    called: str | None = field(default=None, eq=False)  # the table's own name for the weapon


@frozen(kw_only=True)
class Ruled(Line):
    """The Storyteller's word on `actor`."""

    verb: Ruling
    gear: tuple[str, ...] = ()  # that is carried or worn
    harm: Harm | None = None
    then: bool = False
    per_success: bool = False  # the amount is the successes of the action above
    settles: str | None = None  # the disputed roll, if a settlement added this line
    lasts: str | None = None  # how long a condition does, in an effect's words: `for 2 turns`
    unheard_of: bool = field(default=False, eq=False)  # a condition or a trait that no rule knows
    called: dict[str, str] = field(factory=dict, eq=False)  # the table's own names for the gear

    @property
    def counts_successes(self) -> bool:
        words = self.word if self.verb in ("gets", "cannot") else self.lasts
        return self.per_success or bool(_SUCCESSES.search(words or ""))


@frozen(kw_only=True)
class BlastNamed(Input):
    action: str
    who: str | None  # None for everyone on the map
    yards: int | None = None
    cover: int = 0


@frozen(kw_only=True)
class Noted(Input):
    text: str
    after: str | None = None  # the line written above it
    late: bool = field(default=False, eq=False)  # after a `go`, and so after all the lines above
    secret: bool = False
    then: bool = False

    @property
    def is_secret(self) -> bool:
        """Also if its text says so: `note secret: …`, or `note … (ST only)`."""
        marked = SECRET_OPENING.match(self.text) or SECRET_ENDING.search(self.text)
        return self.secret or bool(marked)


@frozen(kw_only=True)
class Checked(Input):
    """What a paper sheet says: a number for `what`, or that the character is (not) `what`."""

    id: str
    who: str
    what: str
    number: int | None = None
    negated: bool = False


@frozen(kw_only=True)
class DiceGiven(Input):
    id: str
    action: str
    purpose: Purpose
    roller: str | None = None
    reading: Reading = Reading()
    spends: Resource | None = None  # a point in place of the roll
    harm: Harm | None = None  # of a `took` line


@frozen
class DiceBound(Binding):
    given: str
    asked: Asked | None = None  # None if no roll called for these dice


@frozen
class DiceDrawn(Binding):
    """Every face that the program has rolled for this key so far."""

    faces: tuple[int, ...]
    rerolls: tuple[int, ...] = ()


@frozen
class LetGo(Binding):
    """Format 2 went on without this roll; or, if it is a `uses` line's id, without its power."""


@frozen
class DiceCorrected(Binding):
    """A settlement's dice, which take the place of any others."""

    reading: Reading
