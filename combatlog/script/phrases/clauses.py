"""From a line's pieces to its clauses: who, what they do, and the dice that follow."""

from itertools import pairwise
from typing import Any

from attrs import Factory, define

from combatlog.script.lex.text import Misread
from combatlog.script.phrases.people import People, Unnamed
from combatlog.script.phrases.pieces import DEEDS, DICE, Cut, Piece


class Unlikely(Misread):
    """This way of cutting the line makes no sense, and there is nothing to be learnt from why."""

    def __init__(self) -> None:
        super().__init__("", -1)


@define
class Clause:
    join: str = ""
    subject: People | Unnamed | None = None
    is_attempt: bool = False
    pool: Piece | None = None  # if it comes first: `rolls 5 dice to shoot`
    first_dice: Piece | None = None  # likewise: `rolls 3 successes to shoot`
    deed: Piece | None = None
    fields: dict[str, Any] = Factory(dict)  # the deed's, with those of its details
    options: list[Piece] = Factory(list)
    dice: list[Piece] = Factory(list)


def clauses_of(cut: Cut) -> list[Clause]:
    clauses, join = [Clause()], ""
    for piece in cut:
        clause = clauses[-1]
        opens = piece.section in ("subjects", "lead_ins", *DEEDS)
        if opens and (clause.deed or clause.dice):
            # What is tried first makes what follows from it no surer.
            is_attempt = clause.is_attempt and piece.section != "subjects" and not clause.dice
            clauses.append(clause := Clause(join, is_attempt=is_attempt))
        elif join == "to":
            raise Unlikely
        join = piece.meaning if piece.section == "joins" else ""
        _add(piece, clause)
    if any(map(_tells_of_a_result, clauses)):
        raise Unlikely
    for clause, following in pairwise(clauses):
        is_jotted = clause.deed and (clause.deed.section, clause.deed.verb) == ("jottings", "loses")
        is_paid_for = following.deed and following.deed.section == "deeds" and not following.subject
        if clause.deed and is_jotted and is_paid_for:
            # In `Rook -1 WP, slashes Prince`, the point is not merely lost.
            clause.deed = clause.deed._replace(meaning="spends {n} {resource}")
    return clauses


def _tells_of_a_result(clause: Clause) -> bool:
    """With no dice, `is hit by` and `dodges it` say more than that somebody tried."""
    is_rolled = "_is_rolled" in clause.fields and not clause.is_attempt
    return not clause.dice and (is_rolled or "_is_passive" in clause.fields)


def _add(piece: Piece, clause: Clause) -> None:
    if piece.section == "subjects":
        clause.subject = piece.fields["actors"]
    elif piece.section == "lead_ins":
        _add_lead_in(piece, clause)
    elif piece.section in DEEDS:
        _add_deed(piece, clause)
    elif piece.section in DICE:
        _add_dice(piece, clause)
    elif piece.section == "options":
        _add_option(piece, clause)
    elif piece.section == "details":
        _add_detail(piece, clause)


def _add_lead_in(piece: Piece, clause: Clause) -> None:
    clause.is_attempt |= piece.meaning == "attempt"
    if piece.meaning == "pool":
        clause.pool = piece._replace(section="pools", meaning="")
    elif piece.meaning in ("dice", "botch"):
        dice = "{dice}" if piece.meaning == "dice" else piece.meaning
        clause.first_dice = piece._replace(section="rolls", meaning=f"{{own}}: {dice}")


def _add_deed(piece: Piece, clause: Clause) -> None:
    clause.deed, clause.fields = piece, piece.fields
    clause.dice += filter(None, [clause.first_dice])
    if clause.pool and "difficulty" in clause.pool.fields:
        clause.fields["difficulty"] = clause.pool.fields["difficulty"]
    if "_doer" in piece.fields:  # `Rook's attack on Prince`
        if bool(clause.subject) != ("_is_passive" in piece.fields):
            raise Unlikely
        clause.fields |= {"targets": clause.subject} if clause.subject else {}
        clause.subject = piece.fields["_doer"]


def _add_dice(piece: Piece, clause: Clause) -> None:
    if clause.first_dice and not clause.deed:
        raise Unlikely
    is_first = clause.subject and not (clause.deed or clause.dice)
    if is_first and piece.section == "pools" and "amount" not in piece.fields:
        raise Unlikely  # `Rook rolls Dexterity + Athletics` is a deed
    clause.dice.append(piece)


def _add_option(piece: Piece, clause: Clause) -> None:
    # After the damage, a difficulty or a bonus may well be the damage's.
    is_late = piece.found and any(x.verb.startswith(("damage", "soak")) for x in clause.dice)
    if clause.deed is None or (is_late and "label" not in piece.fields):
        raise Unlikely
    if "_of_a_blow" in piece.fields and clause.deed.verb == "aborts":
        raise Unlikely  # the point is its price
    clause.options.append(piece)


def _add_detail(piece: Piece, clause: Clause) -> None:
    fits = clause.deed and clause.deed.verb in piece.meaning.split()
    if "_for_speed" in piece.fields:
        fits = fits and clause.fields.get("word") == "Celerity"
    if not fits or any(clause.fields.get(x, value) != value for x, value in piece.found):
        raise Unlikely
    clause.fields |= piece.fields
