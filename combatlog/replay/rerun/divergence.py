"""The first point at which a replay parts from the real fight, and what parted them."""

from itertools import zip_longest
from operator import attrgetter

from attrs import evolve, field, frozen

from combatlog.engine.core.declarations import is_action, is_defence
from combatlog.replay.rerun.replayer import Replayer
from combatlog.rules.keys import differences, switched
from combatlog.rules.ruleset import Ruleset
from combatlog.rules.settings import Rules
from combatlog.rules.watching import watched
from combatlog.story.players import View
from combatlog.story.rolls import outcome_words, pool_words
from combatlog.story.sentences import effect
from combatlog.story.summary import state_in_full
from combatlog_events import outcomes as out
from combatlog_events.base import Change, Outcome
from combatlog_events.ids import roll_key
from combatlog_events.inputs import CharacterJoined, Declared, DiceGiven
from combatlog_projections.record import Record
from combatlog_projections.state import Combatant

_TERMS = attrgetter("pool_terms", "difficulty_terms", "bonus_terms")
_TOOK = "only the wound was written down, and other rules roll for it"


@frozen
class Beat:
    step: object  # what happens
    result: object  # and how it comes out
    outcome: Outcome = field(eq=False)


@frozen
class Divergence:
    turn: int
    played: str
    replayed: str
    setting: str | None = None
    values: tuple[object, object] | None = None
    mistake: str | None = None
    earlier: str | None = None  # in a chain: the fight that hands somebody on otherwise


def divergence(replayer: Replayer, replay: Record, view: View) -> Divergence | None:
    """`view` is applied before anything is compared, so a hidden roll is never the answer."""
    if entrance := _other_entrance(replayer, replay, view):
        return entrance
    played = _beats(view(replayer.record))
    replayed = _beats(view(replay.through(replayer.record.last_turn)))
    at = _first_difference(played, replayed)
    if at is None:
        return None
    then, now = (beats[at].outcome if at < len(beats) else None for beats in (played, replayed))
    turn = min(event.turn for event in (then, now) if event)
    words = _like_with_like(played[at:], replayed[at:])
    trial = _Trial(replayer, Ruleset.of(replay.opening), view, turn, at)
    real, wanted = played[: at + 1], replayed[: at + 1]
    if trial.under(replayer.own.rules, other=False) != wanted:
        if trial.under(replayer.own.rules) == wanted and _has_took(replayer.record, turn):
            return Divergence(turn, *words, mistake=_TOOK)
        if key := trial.culprit(real, wanted, _terms_that_differ(then, now)):
            return Divergence(turn, *words, setting=key, values=trial.changed[key])
    return Divergence(turn, *words, mistake=_mistake(view(replayer.record), turn, then))


def _other_entrance(replayer: Replayer, replay: Record, view: View) -> Divergence | None:
    """In a chain, somebody may bring another sheet. Other rules' reading of one does not count."""
    record = replayer.record
    entered = {x.sheet.name: evolve(x.sheet, origin=None) for x in record.every(out.Entered)}
    cast = (evolve(x.sheet, origin=None) for x in record.every(CharacterJoined))
    if not (changed := {sheet.name for sheet in cast if sheet != entered.get(sheet.name)}):
        return None
    real = {each.sheet.name: each for each in view(record).every(out.Entered)}
    for now in view(replay).every(out.Entered):
        name, origin, then = now.sheet.name, now.sheet.origin, real.get(now.sheet.name)
        was, is_now = (x and state_in_full(Combatant.entering(x)) for x in (then, now))
        if was != is_now and name in changed:
            return Divergence(
                max(now.turn, 1),
                f"{name} comes in {was}" if was else f"{name} is not there",
                f"{name} comes in {is_now}",
                earlier=origin.fight if origin else "an earlier fight",
            )
    return None


class _Trial:
    """Replays as far as the divergence with one setting switched, to see which does it."""

    def __init__(
        self, replayer: Replayer, ruleset: Ruleset, view: View, turn: int, at: int
    ) -> None:
        self._replayer, self._ruleset, self._view = replayer, ruleset, view
        self._turn, self._at = turn, at
        self.changed = differences(replayer.own.rules, ruleset.rules)

    def under(self, rules: Rules, *, other: bool = True) -> list[Beat]:
        replayer = self._replayer
        fight = replayer.by_the_book(rules, replayer.seed, other=other, through=self._turn)
        return _beats(self._view(replayer.recorded(self._ruleset, fight, [])))[: self._at + 1]

    def culprit(self, real: list[Beat], wanted: list[Beat], named: set[str]) -> str | None:
        own, theirs, seen = self._replayer.own.rules, self._ruleset.rules, set[str]()
        unchanged = self.under(watched(own, seen))
        self.under(watched(theirs, seen))

        def blame(key: str) -> tuple[bool, ...]:
            was, becomes = self.changed[key]
            alone, all_but = (
                self.under(switched(own, key, becomes)),
                self.under(switched(theirs, key, was)),
            )
            moves = alone != unchanged
            return (
                moves or all_but != wanted,
                key in named,
                moves and _steps(alone) == _steps(wanted),  # it brings on the same kind of step
                all_but == real,
                alone == wanted,
                moves,
            )

        suspects = [key for key, pair in self.changed.items() if key in seen and None not in pair]
        blames = {key: blame(key) for key in suspects}
        return max(
            (key for key in suspects if blames[key][0]), key=blames.__getitem__, default=None
        )


def _steps(beats: list[Beat]) -> list[object]:
    return [beat.step for beat in beats]


def _beats(record: Record) -> list[Beat]:
    """The outcomes that matter. A different pool with the same result has not parted them yet."""
    acting = {
        (line.turn, line.actor)
        for line in record.every(Declared)
        if is_action(line) and not is_defence(line)
    }
    beats: list[Beat] = []
    for event in record.outcomes:
        if isinstance(event, out.OrderSet):
            order = tuple(name for name in event.order if (event.turn, name) in acting)
            beat = Beat(("order", event.turn), order, out.OrderSet(event.action, order))
            beats += [beat] * (len(order) > 1)
        elif isinstance(event, out.Rolled) and event.purpose != "initiative":
            beats.append(Beat(roll_key(event.id), (event.successes, event.botch), event))
        elif isinstance(event, out.ActionSkipped):
            beats.append(Beat(("skipped", event.action), None, event))
        elif said := effect(event):
            beats.append(Beat((event.action, type(event), said[0]), said[1], event))
    return beats


def _first_difference(one: list[Beat], other: list[Beat]) -> int | None:
    return next((at for at, pair in enumerate(zip_longest(one, other)) if pair[0] != pair[1]), None)


def _terms_that_differ(then: Outcome | None, now: Outcome | None) -> set[str]:
    """The settings behind them, if it is the same roll."""
    if not (isinstance(then, out.Rolled) and isinstance(now, out.Rolled)):
        return set()
    if roll_key(then.id) != roll_key(now.id):
        return set()
    # Part by part, as dice that become successes are the same term.
    parts = zip(_TERMS(then), _TERMS(now), strict=True)
    return {term.rule for one, other in parts for term in {*one} ^ {*other}}


def _mistake(record: Record, turn: int, then: Outcome | None) -> str | None:
    findings = [
        x for x in record.every(out.Finding) if x.turn <= turn and x.kind not in ("unused", "check")
    ]
    here = [x for x in findings if isinstance(then, out.Rolled) and x.roll == then.id]
    here += [x for x in findings if then and x.action.startswith(then.action)]
    return next((finding.message for finding in (*here, *reversed(findings))), None)


def _has_took(record: Record, turn: int) -> bool:
    return any(each.purpose == "took" and each.turn == turn for each in record.every(DiceGiven))


def _like_with_like(played: list[Beat], replayed: list[Beat]) -> tuple[str, str]:
    """One step, as it went in each. Both lists start where they first differ."""
    if played and replayed and played[0].step == replayed[0].step:
        return _in_words(played[0].outcome), _in_words(replayed[0].outcome)
    # A skipped action is why its rolls are missing, so it is told before them.
    if not (played and isinstance(played[0].outcome, out.ActionSkipped)):
        if replayed and replayed[0].step not in _steps(played):
            return _lack_of(replayed[0].outcome), _in_words(replayed[0].outcome)
    if played[0].step not in _steps(replayed):
        return _in_words(played[0].outcome), _lack_of(played[0].outcome)
    return f"first {_in_words(played[0].outcome)}", "that comes later in the turn"


def _lack_of(event: Outcome) -> str:
    if isinstance(event, out.Rolled):
        kind = "such" if event.purpose == "roll" else event.purpose
        return f"{event.actor} makes no {kind} roll there"
    if isinstance(event, out.OrderSet):
        return "no order of action is rolled for"
    if isinstance(event, out.ActionSkipped):
        return f"{event.actor}'s action goes ahead"
    if isinstance(event, out.Wounded):
        return f"{event.who} takes no wound there"
    return f"no such thing happens to {event.who}" if isinstance(event, Change) else "it does not"


def _in_words(event: Outcome) -> str:
    if isinstance(event, out.Rolled):
        pool = f", {pool_words(event)}," if pool_words(event) else ""
        return f"{event.actor}'s {event.purpose}{pool} is {outcome_words(event)} ({event.id})"
    if isinstance(event, out.OrderSet):
        return f"the order is {', '.join(event.order)}"
    if isinstance(event, out.ActionSkipped):
        return f"{event.actor}'s action is skipped: {event.why}"
    return " ".join(said) if (said := effect(event)) else "something else happens"
