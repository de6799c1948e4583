"""The players' view: one filter on a fight's events, through which every report for them goes.

What it hides is removed, so that no format further on can let it slip.
"""

from collections.abc import Callable

from attrs import evolve

from combatlog.engine.core.declarations import is_defence
from combatlog_events import outcomes as out
from combatlog_events.base import Input, Outcome
from combatlog_events.dice import Scoring, Term
from combatlog_events.ids import declaration_of, roll_key
from combatlog_events.inputs import (
    CharacterJoined,
    Checked,
    Declared,
    FightOpened,
    Line,
    Noted,
    Options,
    Ruled,
    TurnOpened,
)
from combatlog_events.keeping import Disputed, Revised, Settled
from combatlog_events.sheet import Sheet
from combatlog_projections.record import Record

View = Callable[[Record], Record]

_ABOUT_THE_SHEET = ("spends", "ignores", "gains", "loses", "has")


def view_for(*, players: bool) -> View:
    return players_view if players else whole_view


def whole_view(record: Record) -> Record:
    return record


def players_view(record: Record) -> Record:
    veil = _Veil(record)
    return Record(
        list(filter(None, map(veil.input, record.inputs))),
        [],
        list(filter(None, map(veil.outcome, record.outcomes))),
        list(filter(None, map(veil.history, record.history))),
    )


class _Veil:
    def __init__(self, record: Record) -> None:
        sheets = [each.sheet for each in record.every(CharacterJoined)]
        anyone_plays = any(sheet.player for sheet in sheets)
        self._hidden = {sheet.name for sheet in sheets if anyone_plays and not sheet.player}
        self._secret = {id for id, line in record.lines.items() if line.options.secret}
        self._scheming = {(record.lines[id].turn, record.lines[id].actor) for id in self._secret}
        self._defences = {line.id for line in record.every(Declared) if is_defence(line)}
        self._unseen = self._secret | {
            id
            for id, line in record.lines.items()
            if isinstance(line, Declared | Ruled)
            and line.actor in self._hidden
            and line.verb in _ABOUT_THE_SHEET
        }
        self._succeeded = {each.action for each in record.every(out.ActionEnded) if each.succeeded}
        self._open_rolls = {roll_key(roll.id) for roll in record.rolls if self._roll(roll) == roll}
        self._last_seen: Line | None = None
        self._amid_secret = False

    def input(self, line: Input) -> Input | None:
        match line:
            case FightOpened():
                return evolve(line, seed=None)
            case Checked() if line.who not in self._hidden:
                return line
            case TurnOpened():
                return line
            case Declared() | Ruled() if line.id not in self._unseen:
                self._last_seen = line
                return self._line(line)
            case Noted() if not line.secret:
                return self._note(line)
        return None

    def outcome(self, event: Outcome) -> Outcome | None:
        line = declaration_of(event.action)
        if line not in self._defences:  # the answer to a secret attack would give the attack away
            self._amid_secret = line in self._secret
        if isinstance(event, out.Rolled):
            return self._roll(event)
        if line in self._unseen or self._amid_secret:
            return self._effect_alone(event)
        match event:
            case out.Entered() if event.sheet.name in self._hidden:
                return evolve(event, sheet=_outside_of(event.sheet), points={}, most={})
            case out.EffectBegan() | out.EffectEnded():
                return None if event.who in self._hidden else event
            case out.PointsChanged() | out.TraitChanged() | out.CheckSuperseded():
                return None if event.who in self._hidden else event
            case out.Finding() | out.Adapted() if event.actor in self._hidden:
                return None
            case out.Finding() if event.roll and event.kind != "unused":
                return event if roll_key(event.roll) in self._open_rolls else None
            case out.ActionSkipped() if event.actor in self._hidden:
                return evolve(event, detail="", rule="")
            case out.Soaked():
                return self._soak(event)
        return None if isinstance(event, out.Readied) else event

    def history(self, event: Revised | Disputed | Settled) -> Revised | Disputed | Settled | None:
        in_the_open = event.roll is None or roll_key(event.roll) in self._open_rolls
        if isinstance(event, Revised):
            shown = evolve(event, stands=())
            return shown if in_the_open else evolve(shown, reason="", roll=None)
        if declaration_of(event.roll) in self._secret:
            return None
        if isinstance(event, Settled) and (event.ruling == "adjust" or not in_the_open):
            event = evolve(event, detail="")
        # What was said of a hidden roll is likely to name its pool.
        return event if in_the_open else evolve(event, reason="")

    def _line(self, line: Declared | Ruled) -> Line:
        if line.actor not in self._hidden:
            return line
        seen = Options(
            label=line.options.label,
            place=line.options.place,
            fire=line.options.fire,
            shots=line.options.shots,
            angle=line.options.angle,
            range=line.options.range,
            time=line.options.time,
        )
        if isinstance(line, Declared):
            line = evolve(line, traits=(), against=())
        telling = line.verb in ("rolls", "heals", "drinks")
        return evolve(line, options=seen, amount=None if telling else line.amount)

    def _note(self, note: Noted) -> Noted | None:
        if note.after not in self._unseen:
            return note
        if note.then and note.after not in self._succeeded:
            return None
        above = self._last_seen
        return evolve(
            note, then=False, after=above.id if above and above.turn == note.turn else None
        )

    def _roll(self, roll: out.Rolled) -> out.Rolled | None:
        if {declaration_of(roll.id), declaration_of(roll.action)} & self._secret:
            return None
        hidden = roll.actor in self._hidden
        if hidden or self._gives_away(roll.pool_terms) or self._shares_with_a_secret(roll):
            roll = evolve(roll, pool=None, dice=None, filled=0, pool_terms=())
        if hidden or self._gives_away(roll.difficulty_terms):
            total = roll.purpose == "initiative" and roll.difficulty is None
            successes = None if total else roll.successes
            # With the faces and the result, the difficulty could be worked out.
            roll = evolve(
                roll, difficulty=None, difficulty_terms=(), dice=None, successes=successes
            )
        return evolve(roll, scoring=Scoring(), bonus_terms=()) if hidden else roll

    def _soak(self, soak: out.Soaked) -> out.Soaked:
        if soak.who in self._hidden:  # only a vampire halves a blow
            soak = evolve(soak, halved=False)
        return evolve(soak, incoming=None, terms=()) if self._gives_away(soak.terms) else soak

    def _effect_alone(self, event: Outcome) -> Outcome | None:
        """What a secret action leaves behind, with nothing of how it came about."""
        turn = str(event.turn)
        match event:
            case out.Wounded():
                return evolve(event, action=turn, by=None)
            case out.PointsChanged() if event.who not in self._hidden:
                return evolve(event, action=turn, why="")
            case out.ConditionGained():
                return evolve(event, action=turn, about=None)
            case out.Healed() | out.ConditionEnded() | out.Moved() | out.Shifted():
                return evolve(event, action=turn)
        return None

    def _shares_with_a_secret(self, roll: out.Rolled) -> bool:
        """A split pool is cut from the smallest of the turn, which may be the secret one."""
        split = any(term.rule == "actions.several" for term in roll.pool_terms)
        return split and (roll.turn, roll.actor) in self._scheming

    def _gives_away(self, terms: tuple[Term, ...]) -> bool:
        return any(term.of in self._hidden for term in terms)


def _outside_of(sheet: Sheet) -> Sheet:
    """What can be seen of somebody without reading their sheet."""
    return Sheet(
        name=sheet.name,
        slug=sheet.slug,
        kind="mortal",
        side=sheet.side,
        position=sheet.position,
        conditions=sheet.conditions,
    )
