"""Who is out of a viewer's sight, and when: anybody `obfuscated` on another side.

Somebody whom one of the viewer's side has made out, as with Auspex, is in sight for them all.
"""

from collections.abc import Iterator
from typing import NamedTuple

from combatlog.story.players.viewer import Night, cast_of
from combatlog_events import outcomes as out
from combatlog_events.ids import declaration_of
from combatlog_events.inputs import Declared, Line
from combatlog_projections.record import Record

HIDDEN = "obfuscated"


class Absence(NamedTuple):
    """By places among the outcomes. If it lasts to the end, `back` is past them all."""

    who: str
    gone: int
    back: int


class Hiding:
    def __init__(self, record: Record, night: Night, earlier: "Hiding | None" = None) -> None:
        """Where a record starts mid-fight, `earlier` is that of the turns before."""
        self._record = record
        sheets = cast_of(record)
        friendly = {sheet.side or sheet.name for sheet in sheets if night.viewer.plays(sheet)}
        self._strangers = {
            sheet.name: sheet
            for sheet in sheets
            if (sheet.side or sheet.name) not in friendly and not night.has_no_sides
        }
        self._friends = {sheet.name for sheet in sheets} - self._strangers.keys()
        self._begins: dict[str, int] = {}  # the place of each line's first outcome
        self._obfuscated: set[str] = set(earlier._obfuscated if earlier else ())
        self._watching: list[out.EffectBegan] = list(earlier._watching if earlier else ())
        self._gone: dict[str, int] = dict.fromkeys(earlier._gone if earlier else (), 0)
        self.absences = list(self._absences())

    def hides(self, name: str, line: Line) -> bool:
        """Whether somebody is out of sight as a line is resolved."""
        if line.id not in self._begins:
            return self.hides_during(name, line.turn)
        place = self._begins[line.id]
        return any(x.who == name and x.gone <= place < x.back for x in self.absences)

    def hides_during(self, name: str, turn: int) -> bool:
        """Whether they are at any time in a turn."""
        if name not in self._strangers:
            return False
        if turn > self._record.closed and HIDDEN in self._strangers[name].conditions:
            if name not in self._record.state.characters:  # they have yet to enter
                return True
        outcomes = self._record.outcomes
        return any(
            each.who == name
            and outcomes[each.gone - 1 if each.gone == len(outcomes) else each.gone].turn <= turn
            and (each.back > len(outcomes) or turn <= outcomes[each.back].turn)
            for each in self.absences
        )

    def _absences(self) -> Iterator[Absence]:
        outcomes = self._record.outcomes
        obfuscated, watching, gone = self._obfuscated, self._watching, self._gone
        unmet: dict[str, int] = {}  # where they entered, for those who have done nothing yet
        for place, event in enumerate(outcomes if self._strangers else ()):
            line = self._record.lines.get(id := declaration_of(event.action))
            began = self._begins.setdefault(id, place)
            match event:
                case out.ActionTaken() if event.turn and isinstance(line, Declared):
                    for name in () if line.options.secret else (line.actor, *line.targets):
                        if name not in gone:
                            unmet.pop(name, None)
                    continue
                case out.Entered() if event.sheet.name in self._strangers:
                    unmet[event.sheet.name] = place
                    obfuscated.update([event.sheet.name] * (HIDDEN in event.sheet.conditions))
                case out.ConditionGained() if event.condition == HIDDEN:
                    obfuscated |= {event.who} & self._strangers.keys()
                case out.ConditionEnded() if event.condition == HIDDEN:
                    obfuscated.discard(event.who)
                case out.EffectBegan() if event.who in self._friends:
                    watching.append(event)
                case out.EffectEnded() if event.who in self._friends:
                    watching[:] = [x for x in watching if x.who != event.who or not event.ends(x)]
                case _:
                    continue
            made_out = {x.what for each in watching for x in each.modifiers if x.does == "sees"}
            for who in sorted(obfuscated - made_out - gone.keys()):
                gone[who] = self._vanishes(place, unmet.get(who))
            for who in sorted(gone.keys() - (obfuscated - made_out)):
                # The deed that gives somebody away is seen whole.
                since = gone.pop(who)
                unmet.pop(who, None)
                yield Absence(who, since, began if line and began > since else place)
        yield from (Absence(who, since, len(outcomes) + 1) for who, since in gone.items())

    def _vanishes(self, place: int, entered: int | None) -> int:
        """Whoever hides before they are seen to do anything lies in wait, and was never seen."""
        outcomes = self._record.outcomes
        if entered is not None and outcomes[place].turn <= max(outcomes[entered].turn, 1):
            return entered
        return place + 1
