"""A character, on paper and on the health track."""

from typing import Literal

from attrs import Factory, frozen

from combatlog_events.gear import Harm

Kind = Literal["mortal", "ghoul", "vampire", "werewolf"]
Resource = Literal["blood", "willpower", "rage"]
Position = tuple[int, int]

LEVELS = ("bruised", "hurt", "injured", "wounded", "mauled", "crippled", "incapacitated")
HARMS: tuple[Harm, ...] = ("bashing", "lethal", "aggravated")  # lightest first
RESOURCES: tuple[Resource, ...] = ("blood", "willpower", "rage")


@frozen
class Origin:
    """The point in an earlier fight that a sheet was copied from."""

    fight: str
    revision: int
    sequence: int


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
    origin: Origin | None = None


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
