"""Attacks that their targets are yet to answer."""

from collections.abc import Iterable, Iterator, Sequence

from combatlog.engine.character.conditions import hindered
from combatlog.engine.core.declarations import ATTACKS, is_defence
from combatlog.live.open_turn import OpenTurn
from combatlog.rules.settings import Rules
from combatlog_events.base import Event, Input
from combatlog_events.dice import DEFENCES
from combatlog_events.ids import declaration_of, turn_of
from combatlog_events.inputs import Declared, DiceDrawn, DiceGiven, Go, TurnOpened
from combatlog_events.keeping import Retracted, Revised
from combatlog_events.outcomes import PointsChanged, Rolled
from combatlog_projections.record import Record

_AGAINST = "against "
_PAST_THE_DEFENCE = ("damage", "soak", "took")

Threats = dict[str, Declared]  # the first attack, by the name of whoever has to answer it


def threats_in(turn: Record, pending: Iterable[Input]) -> Threats:
    """Among the `pending` lines, which have not been resolved."""
    # A point may be paid for a defence whose roll is still owed.
    used = {declaration_of(x.action) for x in turn.outcomes if not isinstance(x, PointsChanged)}
    landed = {x.action for x in turn.rolls if x.purpose == "damage"}
    declared = turn.every(Declared)
    spare = [x for x in declared if is_defence(x) and (x.everything or x.id not in used)]
    threats: Threats = {}
    for attack in _attacks(pending):
        below = declared[declared.index(attack) :]
        declining = {each.actor for each in below if waives(each, attack)}
        answering = {x.actor for x in turn.rolls if _answers(x, attack)}
        for name in dict.fromkeys(attack.targets if attack.id not in landed else ()):
            if name not in declining | answering and not _claim(spare, name, attack):
                threats.setdefault(name, attack)
    return threats


def awaited_in(progress: OpenTurn, rules: Rules) -> Threats:
    """Those on players' characters, which a `go` has begun to resolve.

    Nobody is awaited who could not defend, or cannot know of the attack.
    """
    if not progress.owed:
        return {}
    in_hand, everyone = progress.owed.call.line, progress.state.characters
    lines = [x for x in progress.rest.inputs[1:] if x.turn == in_hand.turn]
    outcomes = [x for x in progress.outcomes if x.turn == in_hand.turn]
    over = {declaration_of(each.action) for each in outcomes} - {in_hand.id}
    over |= {x.action for x in lines if type(x) is DiceGiven and x.purpose in _PAST_THE_DEFENCE}

    def is_open(attack: Declared) -> bool:
        who = everyone.get(attack.actor)
        is_seen = who and who.standing and not hindered(rules, who, "unseen")
        return bool(is_seen) and not attack.options.secret and attack.id not in over

    def can_answer(name: str) -> bool:
        who = everyone.get(name)
        if not (who and who.sheet.player and who.standing):
            return False
        return not (hindered(rules, who, "no-defence") or hindered(rules, who, "unready"))

    pending = (x for x in set_going(progress.rest) if x.turn == in_hand.turn and is_open(x))
    threats = threats_in(Record([progress.rest.opening, *lines], [], outcomes), pending)
    return {name: attack for name, attack in threats.items() if can_answer(name)}


def set_going(rest: Record) -> list[Declared]:
    """The attacks of the open turn that stand above a `go`, or above the next `turn`."""
    return _set_going([line for line in rest.inputs if line.turn > rest.closed])


def put_again(log: Iterable[Event], rest: Record) -> frozenset[str]:
    """The open turn's attacks that may come with dice, though they are yet to be answered.

    Their answer was taken back, or they were entered in place of a line that was.
    """
    standing = [x for x in rest.typed if x.turn > rest.closed]
    lines, drawn, found = list[Input](), dict[str, Input | None](), set[str]()
    for event in log:
        match event:
            case Revised():
                lines, drawn, found = [], {}, set()
            case Input(turn=turn) if turn > rest.closed:
                lines.append(event)
            case DiceDrawn(roll=roll) if turn_of(roll) > rest.closed:
                id = declaration_of(roll)
                drawn.setdefault(id, next((x for x in _attacks(lines) if x.id == id), None))
            case Retracted(inputs=count):
                gone = (x for x in lines[-count:] if isinstance(x, Declared) and x not in standing)
                unsaid = {x.actor for x in gone if is_defence(x) or x.verb == "declines"}
                found |= {x.id for x in _set_going(lines) if unsaid & {*x.targets}}
                del lines[-count:]
    return frozenset(found | {x.id for x in _attacks(standing) if drawn.get(x.id, x) != x})


def against(attack: Declared) -> str:
    """`against Marlowe (2)`: the label by which `does not dodge` is about one attack alone."""
    nth = attack.id.rpartition(".")[2]
    return f"{_AGAINST}{attack.actor}" + f" ({nth})" * (nth != "1")


def waives(line: Declared, attack: Declared) -> bool:
    """With no label to say which, it is every attack above it."""
    label = line.options.label or ""
    return line.verb == "declines" and (label == against(attack) or not label.startswith(_AGAINST))


def _set_going(lines: Sequence[Input]) -> list[Declared]:
    cut = max((at for at, x in enumerate(lines) if isinstance(x, Go | TurnOpened)), default=0)
    return list(_attacks(lines[:cut]))


def _attacks(lines: Iterable[Input]) -> Iterator[Declared]:
    return (line for line in lines if isinstance(line, Declared) and line.verb in ATTACKS)


def _answers(roll: Rolled, attack: Declared) -> bool:
    return roll.purpose in DEFENCES and declaration_of(roll.id) == attack.id


def _claim(spare: list[Declared], name: str, attack: Declared) -> bool:
    fitting = (x for x in spare if x.actor == name and x.targets in ((), (attack.actor,)))
    defence = next(fitting, None)
    if defence and not defence.everything:
        spare.remove(defence)
    return defence is not None
