"""Which of a fight's lines a viewer sees."""

from attrs import evolve

from combatlog.engine.core.declarations import is_action, is_defence
from combatlog.story.labels import label_of, own_words
from combatlog.story.players.disclosure import OPEN_VERBS, disclosed
from combatlog.story.players.hiding import Hiding
from combatlog.story.players.traces import SOMEBODY
from combatlog.story.players.viewer import Night, cast_of, hanging
from combatlog_events.base import Input
from combatlog_events.inputs import Checked, Declared, Line, Noted, Ruled
from combatlog_events.outcomes import TurnBegan
from combatlog_projections.record import Record

_COUNTS_THE_SHEET = ("rolls", "heals", "drinks")


class Lines:
    def __init__(self, record: Record, night: Night, earlier: Hiding | None = None) -> None:
        self.record, self.night, self.hiding = record, night, Hiding(record, night, earlier)
        self.names = {sheet.slug: sheet.name for sheet in cast_of(record)}
        self.unseen: set[str] = set()
        self.defences: set[str] = set()  # with the `then` lines under them
        self.scheming: set[tuple[int, str]] = set()  # who takes an unseen action in which turn
        self._used_unseen: set[tuple[str, str]] = set()  # by or on whom, and which power
        self.invented = {each.turn for each in record.every(TurnBegan) if each.invented}
        actions = hanging(record)
        for line in record.lines.values():
            if self._is_unseen(line) or actions.get(line.id) in self.unseen:
                self.unseen.add(line.id)
            if actions.get(line.id) in self.defences:
                self.defences.add(line.id)
            if isinstance(line, Declared):
                if is_defence(line):
                    self.defences.add(line.id)
                if line.id in self.unseen and is_action(line):
                    self.scheming.add((line.turn, line.actor))
                if line.verb == "uses" and line.id in self.unseen:
                    power = (line.word or "").casefold()
                    self._used_unseen |= {(name, power) for name in (line.actor, *line.targets)}

    def seen(self) -> list[Input]:
        seen: list[Input] = []
        above: Line | None = None
        for line in self.record.inputs:
            if shown := self._as_seen(line, above):
                seen.append(shown)
                above = shown if isinstance(shown, Line) else above
        return seen

    def _is_unseen(self, line: Line) -> bool:
        if line.options.secret or self.hiding.hides(line.actor, line):
            return True
        if self.record.opening.secrets_unmarked:
            return True
        if line.turn in self.invented:
            return True  # the tactician knows every sheet, and would give them away
        if isinstance(line, Declared) and line.verb == "ends":
            named = line.actor, (line.word or "").casefold()
            if named in self._used_unseen and not line.options.by_right:
                return True
        if isinstance(line, Ruled) and (line.actor, line.word) in self.night.untold:
            return True
        if not self.night.veils(line.actor):
            return False
        outward = isinstance(line, Declared | Ruled) and line.verb in OPEN_VERBS
        return not outward or any(self.hiding.hides(name, line) for name in line.targets)

    def _as_seen(self, line: Input, above: Line | None) -> Input | None:
        match line:
            case Declared() | Ruled():
                veiled = self.night.veils(line.actor)
                if veiled and line.verb in _COUNTS_THE_SHEET:
                    line = evolve(line, amount=None)
                if veiled and line.options.label:  # what a tool logged has their traits in it
                    line = evolve(line, options=evolve(line.options, label=label_of(line) or None))
                if any(self.hiding.hides(name, line) for name in line.targets):
                    aimed = (SOMEBODY if self.hiding.hides(x, line) else x for x in line.targets)
                    line = evolve(line, targets=tuple(aimed))
                return None if line.id in self.unseen else disclosed(line, sheet_open=not veiled)
            case Checked():
                untold = (line.who, line.what) in self.night.untold
                if untold or self.hiding.hides_during(line.who, line.turn):
                    return None
                return disclosed(line, sheet_open=not self.night.veils(line.who))
            case Noted() if line.is_secret or (line.then and line.after in self.unseen):
                return None
            case Noted() if line.text and not own_words(line.text):  # it may be anybody's figures
                return None
            case Noted() if line.after in self.unseen:
                line = evolve(line, after=above.id if above and above.turn == line.turn else None)
        return disclosed(line, sheet_open=False)
