"""Lines of script, what a button says of one, and the story that they make."""

from collections.abc import Iterable, Mapping, Sequence

from attrs import evolve

from combatlog.dice.call import usual_roller
from combatlog.engine.core.declarations import Action
from combatlog.script.grammar.pen import Pen
from combatlog.story.blow_by_blow import Chapter
from combatlog.story.narrator import narrate
from combatlog.story.narrator.beats import beats_in
from combatlog.words import counted, listed
from combatlog_events.base import Input
from combatlog_events.inputs import (
    CharacterJoined,
    Declared,
    DiceGiven,
    Go,
    Line,
    Noted,
    Ruled,
    TurnOpened,
)
from combatlog_events.outcomes import Rolled
from combatlog_events.sheet import Sheet
from combatlog_projections.record import Record
from combatlog_projections.state import Combatant

ENDING = "The fight ends here."

_SOMEBODY = "Somebody"
_IRREGULAR = {"parries": "Parry", "ambushes": "Ambush"}
_OF_SOMEBODY = ("squeezes", "drinks", "releases", "gives", "unstakes", "ambushes")
_plain = Pen([])


class Scribe:
    def __init__(self, everyone: Iterable[Combatant]) -> None:
        self._pen = Pen(who.sheet for who in everyone)

    def line(self, line: Declared | Ruled) -> str:
        line = line.as_declared() if isinstance(line, Action) else line
        try:
            return self._pen.declaration(line)
        except StopIteration:  # no form fits, since a view has hidden how much or with what
            return f"{line.actor} {line.verb}"


def deed(action: Action) -> str:
    """`Parry with sword`: an order, without whoever gives it or whom it is aimed at."""
    aimed = (_SOMEBODY,) * (action.verb in _OF_SOMEBODY)
    words = _plain.declaration(evolve(action.as_declared(), actor=_SOMEBODY, targets=aimed)).split()
    verb, *rest = (word for word in words if word not in (_SOMEBODY, "from"))
    return " ".join([_IRREGULAR.get(verb, verb.removesuffix("s").capitalize()), *rest])


def manner(attack: Action, sheet: Sheet) -> str:
    """`Heavy pistol, burst`; or `Tire iron`, if that is what the sheet calls its club."""
    bare = evolve(attack.as_declared(), actor=_SOMEBODY, targets=(_SOMEBODY,), gear=("it",))
    _, *options = _plain.declaration(bare).split(", ")
    weapon = sheet.called.get(attack.weapon, attack.weapon)
    return ", ".join([weapon[:1].upper() + weapon[1:], *options])


def tap_words(lines: Sequence[Input], rest: Record, everyone: Mapping[str, Combatant]) -> str:
    """What one tap entered, for the button that would take it back."""
    said = [line for line in lines if isinstance(line, Declared | Ruled)]
    joined = [line.sheet.name for line in lines if isinstance(line, CharacterJoined)]
    if said:
        more = f", and {len(said) - 1} more" * (len(said) > 1)
        if said[0].verb == "declines":
            return f"{said[0].actor} does not defend{more}"
        return Scribe(everyone.values()).line(said[0]) + more
    if joined:
        return f"adding {listed(list(dict.fromkeys(joined)))}"
    match first := lines[0]:
        case DiceGiven():
            above = rest.lines.get(first.action)
            roller = first.roller or (usual_roller(above, first.purpose) if above else "somebody")
            return f"{roller}'s {first.purpose}" + " roll" * (first.purpose != "roll")
        case TurnOpened():
            return f"beginning turn {first.turn}"
        case Noted():
            return "ending the fight" if first.text == ENDING else f"the note “{first.text}”"
    return "resolving" if isinstance(first, Go) else "the last line"


def dice_words(pool: int | None, difficulty: int | None) -> str:
    dice = "dice" if pool is None else counted(pool, "die", "dice")
    return f"{dice} at {difficulty}" if difficulty else dice


def owed_words(roll: Rolled, cause: Line | None = None) -> str:
    """`Soak, 5 dice at 6`; or, with the line that it is for, `Dread Gaze, 6 dice at 7`."""
    purpose = purpose_words(roll, cause)
    return purpose if roll.pool is None else f"{purpose}, {dice_words(roll.pool, roll.difficulty)}"


def purpose_words(roll: Rolled, cause: Line | None = None) -> str:
    purpose = "To hit" if roll.purpose == "hit" else roll.purpose.capitalize()
    if isinstance(cause, Declared) and cause.verb == "uses" and cause.word:
        return cause.word if roll.purpose == "roll" else f"{purpose} ({cause.word})"
    return purpose


def so_far(record: Record, under_way: Sequence[Declared] = ()) -> list[Chapter]:
    """The story. An action that awaits a roll has no outcome yet, and is told as it was put."""
    scribe = Scribe(record.state.characters.values())
    begun = {line.id: f"{scribe.line(line)}…" for line in under_way}
    return narrate(record, beats_in(record, begun))
