"""Events about the record itself."""

from typing import Literal

from attrs import evolve, field, frozen

from combatlog_events.base import Event


@frozen
class Written(Event):
    """Ends every write, so that a log cut off in the middle of one shows it."""

    at: str
    engine: int


@frozen
class Signed(Event):
    """Says whose doing the writes before it were, at a shared table."""

    player: str | None  # None for the Storyteller
    key: str | None = None  # the sender's name for the request, so that it counts once
    lines: tuple[int, ...] = ()  # the `line` of each input that they entered


@frozen
class Retracted(Event):
    """Takes back the last `inputs` inputs of an open turn."""

    inputs: int


@frozen
class Revised(Event):
    """Opens a revision. The whole fight follows again.

    Through turn `turns`, the table's deviations stand only where `stands` lists them: as
    "ID KIND" for one already found, or as "ID" for a line that is new in this revision.
    """

    revision: int
    by: str
    reason: str
    turns: int
    stands: tuple[str, ...] = ()
    roll: str | None = None
    moved: dict[str, str] = field(factory=dict, hash=False)  # the new ids of disputed rolls

    def after(self, history: "list[Remark]") -> "list[Remark]":
        """The history up to this revision, with each roll under the id that it now has."""
        if self.moved:
            history = [
                evolve(each, roll=self.moved[each.roll]) if each.roll in self.moved else each
                for each in history
            ]
        return [*history, self]


@frozen
class Disputed(Event):
    roll: str
    by: str
    reason: str


@frozen
class Settled(Event):
    roll: str
    by: str
    reason: str
    ruling: Literal["stands", "dice", "by-the-book", "adjust"]
    detail: str = ""


Remark = Revised | Disputed | Settled
