"""A roll and a character, each in a line of a message."""

from combatlog.live.session.wording import purpose_words
from combatlog.story import rolls, summary
from combatlog.words import with_a_stop
from combatlog_events.inputs import Line
from combatlog_events.outcomes import Rolled
from combatlog_projections.health import marked_boxes
from combatlog_projections.state import Combatant

_BOXES = {"bashing": "◩", "lethal": "☒", "aggravated": "■", None: "☐"}


def roll_line(roll: Rolled, cause: Line | None = None) -> str:
    """`Rook, soak: 9 7 1 at 6 → 1 success`, or as much of it as may be seen."""
    faces = " ".join(face for face, _ in rolls.faces(roll))
    dice = f"{faces} at {roll.difficulty}" if faces and roll.difficulty else faces
    parts = filter(None, (dice or rolls.pool_words(roll), rolls.outcome_words(roll)))
    purpose = purpose_words(roll, cause) if roll.purpose == "roll" else purpose_words(roll).lower()
    return f"{roll.actor}, {purpose}: {' → '.join(parts)}"


def track(who: Combatant) -> str:
    boxes = len(who.boxes)
    return "".join(_BOXES[harm] for harm in marked_boxes(who.health, boxes)[:boxes])


def state_words(who: Combatant) -> str:
    return ", ".join([summary.health_words(who), *summary.form_words(who), *who.afflictions])


def as_a_sentence(text: str) -> str:
    return with_a_stop(text[:1].upper() + text[1:])
