"""The one narrator, which tells a fight as a story for the table, `watch` and the recaps.

It chooses what made a difference (`beats`), joins what belongs together (`joining`), and then
words it from the phrases in its data. It says nothing that the record does not hold, and so is
given the players' view wherever players will read it.
"""

from itertools import groupby

from attrs import evolve

from combatlog.engine.core.declarations import UP_FRONT
from combatlog.story.blow_by_blow import Chapter, Passage
from combatlog.story.narrator.attacks import Attack
from combatlog.story.narrator.beats import Beat, Turn, beats_in
from combatlog.story.narrator.consequences import consequences
from combatlog.story.narrator.deeds import Deed
from combatlog.story.narrator.feuds import Feuds
from combatlog.story.narrator.joining import joined
from combatlog.story.narrator.marks import Marks
from combatlog.story.narrator.voice import Voice
from combatlog.story.narrator.writing import Clause, Link, Writer
from combatlog_events.outcomes import Entered, OrderSet
from combatlog_events.sheet import HIDING
from combatlog_projections.record import Record


def narrate(record: Record, turns: list[Turn] | None = None) -> list[Chapter]:
    """Downtime, then each turn. Every outcome is in exactly one passage.

    The `turns` are the record's beats, if they have been found already.
    """
    turns = beats_in(record) if turns is None else turns
    narrator = _Narrator(record, turns[0].chapter.turn if turns else 0)
    return [evolve(chapter, passages=narrator.passages(beats)) for chapter, beats in turns]


class _Narrator:
    def __init__(self, record: Record, first_turn: int) -> None:
        name = record.opening.name if record.typed else ""
        self._voice, self._feuds = Voice(record, f"{name}/{first_turn}"), Feuds(record.start)
        self._writer, self._marks = Writer(self._voice.cast), Marks(self._voice)
        self._writer.mentions.fallen = self._feuds.fallen
        self._last: Beat | None = None  # the last that took an action, since the fight began
        self._revealed: set[str] = set()  # in this turn

    def passages(self, beats: list[Beat]) -> list[Passage]:
        """What goes untold is put with the passage after it, so that its rolls have a place."""
        self._revealed = {x.who for y in beats for x in y.fortunes if {*x.lost} & {*HIDING}}
        passages: list[Passage] = []
        for _, run in groupby(joined(beats, self._voice.cast), _paragraph_of):
            passages += self._paragraph(list(run))
        return passages

    def _paragraph(self, beats: list[Beat]) -> list[Passage]:
        if beats[0].is_given:
            return [_passage(beats, beats[0].parts[0].text)]
        writer = self._writer
        writer.end_paragraph()
        runs: list[tuple[int, list[Beat]]] = []  # each with the number of its first sentence
        untold: list[Beat] = []
        for beat in beats:
            untold.append(beat)
            if clauses := self._clauses(beat):
                start, writer.mentions.marks = len(writer), self._marks.before(beat)
                if not writer.write(clauses):
                    runs.append((start, []))
                runs[-1][1].extend(untold)
                untold = []
            self._feuds.follow(beat)
            self._marks.follow(beat)
        if not runs:
            return [_passage(untold, "")]
        runs[-1][1].extend(untold)
        ends = [*(start for start, _ in runs[1:]), len(writer)]
        return [
            _passage(x, writer.text(start, end)) for (start, x), end in zip(runs, ends, strict=True)
        ]

    def _clauses(self, beat: Beat) -> list[Clause]:
        if beat.deed:
            self._voice.armoury.follow(beat.deed)
        if beat.is_attack:
            clauses = Attack(beat, self._voice).clauses(self._feuds, self._last)
        elif beat.deed:
            clauses = Deed(beat, self._voice, self._last).clauses()
        else:
            clauses = [*self._arrivals(beat), *consequences(beat.fortunes, self._voice)]
        if beat.turn and beat.deed and beat.deed.verb not in UP_FRONT:
            self._last = beat
        return clauses

    def _arrivals(self, beat: Beat) -> list[Clause]:
        """Those who are there from the start need no telling, nor those who lie in wait."""
        entering = (each.sheet for each in beat.outcomes if isinstance(each, Entered))
        party = tuple(x.name for x in entering if {*x.conditions}.isdisjoint(HIDING))
        party = tuple(name for name in party if name not in self._revealed)
        if not party or not beat.turn:
            return []
        return [evolve(self._voice.clause("deeds.arrives", party, link=Link.APART), is_new=True)]


def _paragraph_of(beat: Beat) -> object:
    """A note stands alone, as do the cast and the initiative. Secrets are kept together."""
    sets_the_scene = any(isinstance(each, OrderSet) for each in beat.outcomes)
    sets_the_scene |= not beat.turn and beat.parts[0].line is None
    return id(beat) if beat.is_given or sets_the_scene else beat.is_secret


def _passage(beats: list[Beat], text: str) -> Passage:
    first, parts = beats[0], [part for beat in beats for part in beat.parts]
    return Passage(
        first.turn,
        text,
        first.is_note,
        first.is_secret,
        outcomes=[event for part in parts for event in part.outcomes],
        remarks=[remark for part in parts for remark in part.remarks],
        parts=parts,
    )
