"""A log as fights: turns of rolls and talk, with the rolls linked into attacks."""

from collections.abc import Iterator
from datetime import datetime
from typing import Literal

from attrs import Factory, define, frozen

from combatlog.importers.record import Card, Initiative, Message, Pool, dice_asked_for
from combatlog_events.sheet import Kind

Defence = Literal["dodge", "parry", "block"]
Role = Literal["hit", "damage", "soak", Defence]

DEFENDS_WITH: dict[Role | None, str] = {"dodge": "Athletics", "parry": "Melee", "block": "Brawl"}

_NO_CARD = Card()


@define(eq=False)
class Throw:
    """One pool, and the part that it played."""

    message: Message
    pool: Pool
    roller: str
    player: str
    number: int = 0  # its place among the log's pools
    role: Role | None = None
    guessed: bool = False  # the role comes from where the roll stands, and not from its words
    vague: bool = False  # `roller` is a player with several characters
    exchange: "Exchange | None" = None

    @property
    def card(self) -> Card:
        return self.pool.card or _NO_CARD

    @property
    def wording(self) -> str:
        """Its label, and the English for whatever traits its card names."""
        return " ".join([self.pool.label, *(trait for trait, _ in self.card.traits)])

    @property
    def dice(self) -> int:
        return dice_asked_for(self.pool)

    @property
    def successes(self) -> int:
        return max(self.pool.reported, 0)


@frozen
class Remark:
    text: str
    secret: bool


@frozen
class Clue:
    """Words that name a target."""

    target: str
    source: str
    words: str


@define(eq=False)
class Exchange:
    hit: Throw
    defence: Throw | None = None
    damage: Throw | None = None
    soak: Throw | None = None
    noted: Clue | None = None  # in the attacker's own rolls
    said: Clue | None = None  # in the chat
    chosen: str | None = None  # by the user
    hints: list[str] = Factory(list)  # other likely targets, the likeliest first
    doubt: str = ""  # about the target, which the user could settle
    flaw: str = ""  # why it cannot be an attack, whoever the target is
    # Later attacks that were given a defence or a soak which could have been this one's.
    rivals: list["Exchange"] = Factory(list)

    @property
    def attacker(self) -> str:
        return self.hit.roller

    @property
    def throws(self) -> list[Throw]:
        return [each for each in (self.hit, self.defence, self.damage, self.soak) if each]

    @property
    def named(self) -> str | None:
        clue = self.noted or self.said
        return clue.target if clue else None

    @property
    def likeliest(self) -> str | None:
        """Whoever soaks or defends shows more than any words do."""
        answers = (each.roller for each in (self.soak, self.defence) if each and not each.vague)
        return next(answers, self.named)

    @property
    def target(self) -> str | None:
        """None unless it is sure."""
        return None if self.flaw else self.chosen or (None if self.doubt else self.likeliest)

    @property
    def through(self) -> int:
        """The successes that the defence left."""
        return self.hit.successes - (self.defence.successes if self.defence else 0)

    def choose(self, target: str) -> None:
        self.chosen = target
        for throw in (self.defence, self.soak):
            if throw and throw.vague:
                throw.roller, throw.vague = target, False
            elif throw and throw.roller != target:
                self.release(throw)

    def release(self, throw: Throw | None) -> None:
        """Let a defence, damage or soak go: it turned out not to belong here."""
        if throw:
            throw.exchange = None
            self.defence, self.damage, self.soak = (
                None if each is throw else each for each in (self.defence, self.damage, self.soak)
            )


@frozen
class Place:
    """A character's place in a turn's order."""

    initiative: Initiative
    note: Remark  # what stands for the roll, if the turn cannot use it


@define
class Round:
    entries: list[Throw | Remark] = Factory(list)
    places: dict[str, Place] = Factory(dict)
    marked: bool = False  # the log shows where it began
    guessed: bool = False  # where it begins or ends is a guess

    def open_places(self) -> dict[str, Place]:
        """An `initiative` line cannot be secret, so such a roll stays a note."""
        return {name: place for name, place in self.places.items() if not place.note.secret}

    def throws(self) -> Iterator[Throw]:
        return (each for each in self.entries if isinstance(each, Throw))

    def exchanges(self) -> Iterator[Exchange]:
        return (x.exchange for x in self.throws() if x.exchange and x.exchange.hit is x)


@define
class Bout:
    """One fight, with the talk before and after it."""

    rounds: list[Round]
    start: datetime | None = None
    kinds: dict[str, Kind] = Factory(dict)  # what the chat calls people

    def throws(self) -> Iterator[Throw]:
        return (throw for each in self.rounds for throw in each.throws())

    def exchanges(self) -> Iterator[Exchange]:
        return (exchange for each in self.rounds for exchange in each.exchanges())
