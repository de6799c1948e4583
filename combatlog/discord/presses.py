"""What a button is for. It is kept as data, so that it still works after a restart."""

from attrs import frozen

from combatlog.readings.wanted import Asked


@frozen
class ShowDesk:
    """All that the seat could do now."""


@frozen
class ShowRolls:
    pass


@frozen
class Choose:
    """A step in the menus. With no `names`, it asks whose."""

    path: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    weapon: str | None = None
    is_arming: bool = False  # whether it is the weapon that is being chosen
    page: int = 0
    willpower: bool = False
    secret: bool = False
    extras: tuple[str, ...] = ()  # what pays for each further attack


@frozen
class Suggest:
    pass


@frozen
class Enter:
    line: str
    insists: bool = False  # though somebody else has declared for them meanwhile


@frozen
class Roll:
    id: str
    dice: str | None = None
    counted: str | None = None


@frozen
class RollAll:
    everyones: bool


@frozen
class Resolve:
    pass


@frozen
class NextTurn:
    with_initiative: bool = True


@frozen
class ShowUndo:
    """The tracker cannot say what would be taken back, so that is shown first."""


@frozen
class Undo:
    words: str


@frozen
class Remove:
    id: str
    words: str


@frozen
class Retarget:
    id: str
    target: str


@frozen
class Share:
    """The players' recap, for the whole channel."""

    fight: str
    asked: Asked


Looking = ShowDesk | ShowRolls | ShowUndo | Choose | Suggest
Doing = Enter | Roll | RollAll | Resolve | NextTurn | Undo | Remove | Retarget
Press = Looking | Doing | Share


@frozen
class Moment:
    """How the fight stood when a button was offered."""

    fight: str | None = None
    turn: int | None = None
    seen: str | None = None  # its receipt
