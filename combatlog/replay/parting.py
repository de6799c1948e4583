"""The first point at which a replay parts from the real fight, and what parted them."""

from collections.abc import Callable, Iterable
from itertools import zip_longest

from attrs import frozen

from combatlog.engine.verbs import is_action, is_defence
from combatlog.replay.replayer import Replayer
from combatlog.rules.keys import differences, switched
from combatlog.rules.ruleset import Ruleset
from combatlog.rules.settings import Rules
from combatlog.rules.watching import watched
from combatlog.story.rolls import outcome_words, pool_words
from combatlog.story.sentences import effect
from combatlog_events import outcomes as out
from combatlog_events.base import Outcome
from combatlog_events.ids import roll_key
from combatlog_events.inputs import Declared, DiceGiven
from combatlog_projections.record import Record

View = Callable[[Record], Record]
Beat = tuple[object, Outcome]  # what is compared, and the outcome that it was taken from


@frozen
class Parting:
    turn: int
    played: str
    replayed: str
    setting: str | None = None
    values: tuple[object, object] | None = None
    mistake: str | None = None


def parting(replayer: Replayer, replay: Record, view: View) -> Parting | None:
    """`view` is applied before anything is compared, so a hidden roll is never the answer."""
    played = _beats(view(replayer.record))
    replayed = _beats(view(replay.through(replayer.record.last_turn)))
    at = _first_difference(played, replayed)
    if at is None:
        return None
    then, now = (beats[at][1] if at < len(beats) else None for beats in (played, replayed))
    turn = min(event.turn for event in (then, now) if event)
    ruleset, own = Ruleset.of(replay.opening), replayer.own.rules

    def beats_under(rules: Rules, *, other: bool = True) -> list[object]:
        fight = replayer.by_the_book(rules, replayer.seed, other=other, through=turn)
        return [gist for gist, _ in _beats(view(replayer.recorded(ruleset, fight, [])))][: at + 1]

    words = _in_words(then), _in_words(now)
    real, wanted = ([gist for gist, _ in beats[: at + 1]] for beats in (played, replayed))
    by_the_book = beats_under(own, other=False)
    if by_the_book != wanted:
        if beats_under(own) == wanted and (took := _took(replayer.record, turn)):
            return Parting(turn, *words, mistake=took)
        seen: set[str] = set()
        beats_under(watched(own, seen))
        beats_under(watched(ruleset.rules, seen))
        changed = differences(own, ruleset.rules)
        suspects = _likeliest_first([key for key in changed if key in seen], then, now)

        def alone(key: str) -> list[object]:
            return (
                beats_under(switched(own, key, changed[key][1]))
                if changed[key][1] is not None
                else by_the_book
            )

        def all_but(key: str) -> list[object]:
            return (
                beats_under(switched(ruleset.rules, key, changed[key][0]))
                if changed[key][0] is not None
                else wanted
            )

        tests: list[Callable[[str], bool]] = [
            lambda key: alone(key) == wanted and all_but(key) != wanted,
            lambda key: all_but(key) == real,
            lambda key: alone(key) == wanted,
            lambda key: alone(key)[:at] == real[:at] and alone(key) != by_the_book,
            lambda key: all_but(key) != wanted,
        ]
        if key := next((key for test in tests for key in suspects if test(key)), None):
            return Parting(turn, *words, setting=key, values=changed[key])
    return Parting(turn, *words, mistake=_mistake(view(replayer.record), turn, then))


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
            beats += [(order, out.OrderSet(event.action, order))] * (len(order) > 1)
        elif isinstance(event, out.Rolled) and event.purpose != "initiative":
            beats.append(((roll_key(event.id), event.successes, event.botch), event))
        elif isinstance(event, out.ActionSkipped):
            beats.append((("skipped", event.action), event))
        elif said := effect(event):
            beats.append(((event.turn, *said), event))
    return beats


def _first_difference(one: list[Beat], other: list[Beat]) -> int | None:
    pairs = enumerate(zip_longest(one, other, fillvalue=(None, None)))
    return next((at for at, (ours, theirs) in pairs if ours[0] != theirs[0]), None)


def _likeliest_first(keys: Iterable[str], *events: Outcome | None) -> list[str]:
    rolls = [event for event in events if isinstance(event, out.Rolled)]
    terms = [{*roll.pool_terms, *roll.difficulty_terms, *roll.bonus_terms} for roll in rolls]
    named = {term.rule for term in terms[0] ^ terms[1]} if len(terms) == 2 else set()
    return sorted(keys, key=lambda key: key not in named)


def _mistake(record: Record, turn: int, then: Outcome | None) -> str | None:
    findings = [
        x for x in record.every(out.Finding) if x.turn <= turn and x.kind not in ("unused", "check")
    ]
    here = [x for x in findings if isinstance(then, out.Rolled) and x.roll == then.id]
    here += [x for x in findings if then and x.action.startswith(then.action)]
    return next((finding.message for finding in (*here, *reversed(findings))), None)


def _took(record: Record, turn: int) -> str | None:
    if any(each.purpose == "took" and each.turn == turn for each in record.every(DiceGiven)):
        return "only the wound was written down, and other rules roll for it"
    return None


def _in_words(event: Outcome | None) -> str:
    if isinstance(event, out.Rolled):
        pool = f", {pool_words(event)}," if pool_words(event) else ""
        return f"{event.actor}'s {event.purpose}{pool} is {outcome_words(event)} ({event.id})"
    if isinstance(event, out.OrderSet):
        return f"the order is {', '.join(event.order)}"
    if isinstance(event, out.ActionSkipped):
        return f"{event.actor}'s action is skipped: {event.why}"
    return " ".join(said) if event and (said := effect(event)) else "nothing more happens"
