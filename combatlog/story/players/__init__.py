"""The players' view: one filter on a fight's events, through which every report for them goes.

What it hides is removed, so that no format further on can let it slip. It denies by default:
only what `disclosure.py` lists can be shown, and the other files here only take more away.
"""

from collections.abc import Callable, Iterable
from functools import partial

from combatlog.story.players.errors import Revealing, error_words
from combatlog.story.players.history import seen_history
from combatlog.story.players.lines import Lines
from combatlog.story.players.outcomes import Veil
from combatlog.story.players.viewer import ALL_PLAYERS, ONLOOKER, Night, Viewer
from combatlog_projections.record import Record

__all__ = [
    "ALL_PLAYERS",
    "ONLOOKER",
    "Revealing",
    "View",
    "Viewer",
    "error_words",
    "players_view",
    "view_for",
    "whole_view",
]

View = Callable[[Record], Record]


def view_for(*, players: bool, viewer: Viewer = ALL_PLAYERS, night: Iterable[Record] = ()) -> View:
    """Whatever is hidden in any fight of the `night` is hidden in all that the view is given."""
    return partial(_seen, Night.of(night, viewer)) if players else whole_view


def whole_view(record: Record) -> Record:
    return record


def players_view(record: Record, viewer: Viewer = ALL_PLAYERS) -> Record:
    return _seen(Night(viewer), record)


def _seen(night: Night, record: Record) -> Record:
    lines = Lines(record, night.plus(record))
    veil = Veil(lines)
    outcomes = veil.over(record.outcomes)
    return Record(lines.seen(), [], outcomes, seen_history(record, lines, veil.open_rolls))
