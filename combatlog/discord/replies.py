"""What the bot says back. Its words are plain text until they are sent, so none is markup."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple

from attrs import Factory, evolve, frozen

from combatlog.discord.presses import Press
from combatlog.readings.reading import Reading
from combatlog.readings.wanted import Wanted
from combatlog.recap.formats.outline import Block

# Discord's limits.
IN_A_ROW, ROWS, OPTIONS = 5, 5, 25

Style = Literal["primary", "secondary", "success", "danger"]


class Button(NamedTuple):
    label: str
    press: Press
    style: Style = "secondary"
    asks_for_dice: bool = False


class Picker(NamedTuple):
    prompt: str
    options: Sequence[Button]
    takes_several: bool = False


Row = Sequence[Button] | Picker


@frozen
class Reply:
    blocks: Sequence[Block]
    rows: Sequence[Row] = ()
    files: Mapping[str, str] = Factory(dict)  # by name
    is_public: bool = False

    def after(self, *blocks: Block) -> "Reply":
        return evolve(self, blocks=[*blocks, *self.blocks])


class Later(NamedTuple):
    """A reply that takes seconds, and so is worked out where play does not wait for it."""

    wanted: Wanted
    lay_out: Callable[[Reading], Reply]


def in_rows(buttons: Sequence[Button]) -> list[Row]:
    return [buttons[at : at + IN_A_ROW] for at in range(0, len(buttons), IN_A_ROW)]


def clipped(text: str, most: int) -> str:
    """Discord counts an emoji as two."""
    units = text.encode("utf-16-le", errors="replace")
    if len(units) <= 2 * most:
        return text
    return units[: 2 * (most - 1)].decode("utf-16-le", errors="ignore") + "…"
