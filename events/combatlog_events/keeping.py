"""Events about the record itself."""

from typing import Literal

from attrs import frozen

from combatlog_events.base import Event


@frozen
class Written(Event):
    """Ends every write, so that a log cut off in the middle of one shows it."""

    at: str
    engine: int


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
