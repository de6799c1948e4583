"""Who is out of a viewer's sight, and when: anybody `hidden`, or `obfuscated` on another side.

Somebody whom one of the viewer's side has made out, as with Auspex, is in sight for them all.
"""

from collections.abc import Iterator
from typing import NamedTuple

from combatlog.engine.core.declarations import ATTACKS, is_defence, shows_its_actor
from combatlog.story.players.viewer import Night, cast_of
from combatlog_events import outcomes as out
from combatlog_events.base import Outcome
from combatlog_events.ids import declaration_of
from combatlog_events.inputs import Declared, Line
from combatlog_events.sheet import HIDDEN, HIDING
from combatlog_projections.record import Record

_FOR_GOOD = "never met"
_DAYBREAK = "0"  # the cause of what passing days end, which is nobody's choice to be seen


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
        self._friends = {x.name for x in sheets if (x.side or x.name) in friendly}
        self._sheets = {sheet.name: sheet for sheet in sheets}
        self._never = night.unmet | night.strangers_in(record)
        self._begins: dict[str, int] = {}  # the place of each line's first outcome
        self._concealed: set[tuple[str, str]] = set(earlier._concealed if earlier else ())
        self._watching: list[out.EffectBegan] = list(earlier._watching if earlier else ())
        self._gone: dict[str, int] = dict.fromkeys(earlier._gone if earlier else (), 0)
        self.absences = list(self._absences())

    @property
    def unmet(self) -> frozenset[str]:
        """Those who are out of sight from first to last."""
        outcomes = self._record.outcomes
        lasting = (x for x in self.absences if x.gone < len(outcomes) < x.back)
        return frozenset(x.who for x in lasting if _entering(outcomes[x.gone]) == x.who)

    def hides(self, name: str, line: Line) -> bool:
        """Whether somebody is out of sight as a line is resolved."""
        if line.id not in self._begins:
            # An attack that is still to come, or its answer, is seen if they are in sight now.
            is_an_exchange = isinstance(line, Declared) and (
                line.verb in ATTACKS or (is_defence(line) and name != line.actor)
            )
            is_to_come = is_an_exchange and line.turn > self._record.closed
            is_in_sight = name in self._record.state.characters and name not in self._gone
            return not (is_to_come and is_in_sight) and self.hides_during(name, line.turn)
        place = self._begins[line.id]
        return any(x.who == name and x.gone <= place < x.back for x in self.absences)

    def hides_during(self, name: str, turn: int) -> bool:
        """Whether they are at any time in a turn."""
        sheet = self._sheets.get(name)
        if sheet and turn > self._record.closed and self._concealing(name, *sheet.conditions):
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
        outcomes, gone = self._record.outcomes, self._gone
        idle: dict[str, int] = {}  # where they entered, for those who have done nothing yet
        for place, event in enumerate(outcomes):
            line = self._record.lines.get(id := declaration_of(event.action))
            began = self._begins.setdefault(id, place)
            if newcomer := _entering(event):
                idle[newcomer] = place
            elif isinstance(event, out.ActionTaken) and event.turn and isinstance(line, Declared):
                for name in () if line.options.secret else (line.actor, *line.targets):
                    if name not in gone:
                        idle.pop(name, None)
            if not self._follow(event, line):
                continue
            unseen = self._out_of_sight()
            for who in sorted(unseen - gone.keys()):
                gone[who] = self._vanishes(place, idle.get(who))
            for who in sorted(gone.keys() - unseen):
                # The deed that gives somebody away is seen whole.
                since = gone.pop(who)
                idle.pop(who, None)
                yield Absence(who, since, began if line and began > since else place)
        yield from (Absence(who, since, len(outcomes) + 1) for who, since in gone.items())

    def _follow(self, event: Outcome, line: Line | None) -> bool:
        """Whether it may have changed who is in sight."""
        match event:
            case out.Entered(sheet=sheet):
                self._concealed |= self._concealing(sheet.name, *sheet.conditions)
                self._concealed |= {(sheet.name, _FOR_GOOD)} if sheet.name in self._never else set()
            case out.ConditionGained() if event.condition in HIDING:
                self._concealed |= self._concealing(event.who, event.condition)
            case out.ConditionEnded() if event.condition in HIDING and event.action != _DAYBREAK:
                self._concealed.discard((event.who, event.condition))
            case out.ActionTaken() if self._concealed and line and shows_its_actor(line):
                self._concealed -= {(line.actor, each) for each in HIDING}
            case out.EffectBegan() if event.who in self._friends:
                self._watching.append(event)
            case out.EffectEnded() if event.who in self._friends:
                mine = (x for x in self._watching if x.who != event.who or not event.ends(x))
                self._watching = list(mine)
            case _:
                return False
        return True

    def _concealing(self, name: str, *conditions: str) -> set[tuple[str, str]]:
        """Friends know where the obfuscated are; but the Storyteller can hide one of their side."""
        if name in self._friends:
            conditions = () if self._sheets[name].player else tuple({HIDDEN} & {*conditions})
        return {(name, each) for each in conditions if each in HIDING}

    def _out_of_sight(self) -> set[str]:
        made_out = {x.what for each in self._watching for x in each.modifiers if x.does == "sees"}
        return {who for who, how in self._concealed if who not in made_out or how == _FOR_GOOD}

    def _vanishes(self, place: int, entered: int | None) -> int:
        """Whoever hides before they are seen to do anything lies in wait, and was never seen."""
        outcomes = self._record.outcomes
        if entered is not None and outcomes[place].turn <= max(outcomes[entered].turn, 1):
            return entered
        return place + 1


def _entering(event: Outcome) -> str | None:
    return event.sheet.name if isinstance(event, out.Entered) else None
