"""A fight's events sorted into actions and turns, each in exact words with all its figures."""

from collections.abc import Iterator
from itertools import pairwise, takewhile

from attrs import Factory, define, evolve

from combatlog.engine.core.declarations import is_defence
from combatlog.story.fates import Fates
from combatlog.story.prose import Prose
from combatlog.words import listed
from combatlog_events import outcomes as out
from combatlog_events.base import Outcome
from combatlog_events.ids import declaration_of
from combatlog_events.inputs import Declared, Go, Line, Noted
from combatlog_projections.record import Record


@define
class Passage:
    """One action with all that came of it; or a note, the initiative, or a turn's upkeep."""

    turn: int
    text: str = ""
    is_note: bool = False
    secret: bool = False
    line: Line | None = None
    outcomes: list[Outcome] = Factory(list)
    remarks: list[str] = Factory(list)  # findings, warnings, and checks made false by a revision
    parts: list["Passage"] = Factory(list)  # in the narrator's: the exact ones that it tells of
    is_under_way: bool = False

    @property
    def is_given(self) -> bool:
        """Whether its words are not the narrator's to choose."""
        return self.is_note or self.is_under_way

    @property
    def in_figures(self) -> str:
        """The exact words of a passage of the narrator's."""
        return " ".join(part.text for part in self.parts if part.text and not part.is_given)

    @property
    def rolls(self) -> list[out.Rolled]:
        return [event for event in self.outcomes if isinstance(event, out.Rolled)]

    @property
    def shows_something(self) -> bool:
        return bool(self.text or self.remarks or self.rolls or self.in_figures)


@define
class Chapter:
    turn: int
    invented: bool = False
    passages: list[Passage] = Factory(list)

    @property
    def heading(self) -> str:
        if not self.turn:
            return "Before the fight"
        return f"Turn {self.turn}{' (invented)' if self.invented else ''}"

    @property
    def told(self) -> list[Passage]:
        return [each for each in self.passages if each.shows_something]


def blow_by_blow(record: Record) -> list[Chapter]:
    """Downtime, then each turn. Every outcome is in exactly one passage, in order."""
    turns: list[list[Outcome]] = []
    for event in record.outcomes:
        if isinstance(event, out.TurnBegan):
            turns.append([])
        turns[-1].append(event)
    notes: dict[int, list[Noted]] = {}
    for note in _notes(record):
        notes.setdefault(note.turn, []).append(note)
    written: dict[int, list[str]] = {}
    for line in record.lines.values():
        written.setdefault(line.turn, []).append(line.id)
    chapters, fates = [], Fates(record.start)
    for began, *events in turns:
        passages = _passages(record, began.turn, events, fates)
        passages = _with_notes(passages, notes.get(began.turn, []), written.get(began.turn, []))
        if invented := began == out.TurnBegan(began.action, True):
            _tell_skips_once(passages)
        chapters.append(Chapter(began.turn, invented, passages))
    return chapters


def _notes(record: Record) -> Iterator[Noted]:
    """Those that close a fight are its last word, whoever turns out to act last."""
    playing = (x for x in reversed(record.inputs) if isinstance(x, Noted | Line | Go))
    closing = {id(each) for each in takewhile(lambda x: isinstance(x, Noted), playing)}
    for note in record.every(Noted):
        is_last = id(note) in closing and note.after and not note.then
        yield evolve(note, late=True) if is_last else note


def _passages(record: Record, turn: int, events: list[Outcome], fates: Fates) -> list[Passage]:
    passages: list[Passage] = []
    by_owner: dict[str, Passage] = {}
    owner = None
    for event in events:
        now = _owner(record, event, owner)
        if now != owner or not passages:
            line = record.lines.get(now)
            passages.append(Passage(turn, line=line, secret=bool(line and line.options.secret)))
            by_owner.setdefault(owner := now, passages[-1])
        passages[-1].outcomes.append(event)
        if isinstance(event, out.Warned):
            passages[-1].remarks.append(f"warning: {event.message}")
        elif isinstance(event, out.Finding | out.CheckSuperseded) and record.stands_by(event):
            about = by_owner.get(declaration_of(event.action), passages[-1])
            superseded = "superseded: " * isinstance(event, out.CheckSuperseded)
            about.remarks.append(superseded + event.message)
    for passage in passages:
        fates.follow(passage.outcomes)
        passage.text = _tell(record, passage, fates)
    return passages


def _owner(record: Record, event: Outcome, current: str | None) -> str:
    """The line whose passage an outcome belongs in. A defence is told with its attack."""
    if isinstance(event, out.Entered) and "." not in event.action:
        return "arrivals"
    if isinstance(event, out.EffectBegan | out.Warned) and current == "arrivals":
        return current if "." not in event.action else declaration_of(event.action)
    if isinstance(event, out.TurnEnded):  # those written at a turn's foot arrive after its end
        return current or "arrivals"
    id = declaration_of(event.action)
    line = record.lines.get(id)
    if isinstance(event, out.Finding) and event.kind == "unused":
        return "upkeep"
    if isinstance(line, Declared) and is_defence(line) and current:
        return current
    if isinstance(event, out.OrderSet) or id.count(".") == 1:
        return "initiative"
    return id if line else "upkeep"


def _tell(record: Record, passage: Passage, fates: Fates) -> str:
    arrivals = [each.sheet.name for each in passage.outcomes if isinstance(each, out.Entered)]
    if arrivals and passage.line is None and not passage.turn:
        return ""
    if arrivals and passage.line is None:
        return f"{listed(arrivals)} {'joins' if len(arrivals) == 1 else 'join'} the fight."
    prose = Prose(record.lines, passage.line, fates)
    for event in passage.outcomes:
        prose.add(event)
    return prose.finished()


def _tell_skips_once(passages: list[Passage]) -> None:
    """Nobody declared these actions, so nobody looks for an answer to each."""
    told = set[str]()
    for passage in passages:
        if passage.outcomes and isinstance(passage.outcomes[0], out.ActionSkipped):
            repeated = passage.text in told
            told.add(passage.text)
            passage.text = "" if repeated else passage.text


def _with_notes(passages: list[Passage], notes: list[Noted], written: list[str]) -> list[Passage]:
    if not notes:
        return passages
    last = {each.line.id: place for place, each in enumerate(passages) if each.line}
    place, latest = -1, {"": -1}  # of all the lines down to each
    for above, id in pairwise(["", *written]):
        place = last.setdefault(id, place)  # one with no passage hands its notes to the one above
        latest[id] = max(latest[above], place)
    ended = (e for each in passages for e in each.outcomes if isinstance(e, out.ActionEnded))
    succeeded = {event.action for event in ended if event.succeeded}
    arrived = any(isinstance(e, out.Entered) for first in passages[:1] for e in first.outcomes)
    after: dict[int, list[Passage]] = {}
    for note in notes:
        if not note.then or note.after in succeeded:
            follows = (latest if note.late else last).get(note.after or "", -1)
            if note.late and note.after == [None, *written][-1]:  # the turn's last word
                follows = _last_before_arrivals(passages, follows)
            told = Passage(note.turn, note.text, is_note=True, secret=note.is_secret)
            after.setdefault(max(follows, arrived - 1), []).append(told)
    placed = after.get(-1, [])
    for place, passage in enumerate(passages):
        placed += [passage, *after.get(place, ())]
    return placed


def _last_before_arrivals(passages: list[Passage], start: int) -> int:
    def is_an_arrival(passage: Passage) -> bool:
        return any(isinstance(each, out.Entered) for each in passage.outcomes)

    return start + len([*takewhile(lambda x: not is_an_arrival(x), passages[start + 1 :])])
