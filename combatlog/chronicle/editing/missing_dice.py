"""Dice that a correction calls for, and nobody rolled. The program makes up none unasked."""

from collections.abc import Sequence
from typing import NamedTuple

from combatlog.chronicle.editing.revisions import Revision
from combatlog.chronicle.store.storage import Stored
from combatlog.dice.table import roll_summary
from combatlog.errors import CombatlogError
from combatlog.story.players import Revealing, View, view_for
from combatlog.words import counted
from combatlog_events.dice import as_written
from combatlog_events.ids import roll_key, turn_of
from combatlog_events.inputs import DiceCorrected, DiceDrawn
from combatlog_events.outcomes import Rolled


class Missing(NamedTuple):
    id: str  # as `--dice` takes it: with its fight, if that is a later one
    words: str
    public: str | None  # None if the players may not know of it
    kept: tuple[int, ...]  # the faces on record, if it is only short of some
    short: int

    @property
    def in_words(self) -> str:
        """With no id."""
        fight, _, id = self.id.rpartition(":")
        where = f"Turn {turn_of(id)}" + f" of {fight}" * bool(fight)
        return f"{where}: {self.words.removeprefix(self.id).strip()}"


class DiceWanted(Revealing):
    def __init__(self, rolls: Sequence[Missing], later: str) -> None:
        self.rolls = rolls
        cause = f"carrying this forward into {later}" if later else "this ruling"
        form = "FIGHT:ID=FACES" if later else "ID=FACES"
        cure = f'Give each roll whole, as --dice "{form}", or let the program roll with --roll. '
        cure += "Which of the later ones are needed may depend on the earlier. Nothing was stored."

        def message(lines: list[str]) -> str:
            listed = "".join(f"    {line}\n" for line in lines)
            return (
                f"{cause} calls for dice that nobody rolled{':' if lines else '.'}\n{listed}{cure}"
            )

        public = [roll.public for roll in rolls if roll.public]
        super().__init__(message([roll.words for roll in rolls]), message(public))


def refuse_invention(revision: Revision, stored: Stored, later: str = "") -> None:
    """`later` names the fight, if it is not the one that was ruled on."""
    drawn = {each.roll for each in revision.new_bindings if isinstance(each, DiceDrawn)}
    if owed := [roll for roll in revision.record.rolls if roll_key(roll.id) in drawn]:
        seen, fight = view_of(stored)(revision.record), f"{later}:" if later else ""
        public = {seen.aliases.undone.over(each.id): each for each in seen.rolls}
        before = {roll_key(each.id): each.dice for each in stored.record.rolls}
        kept = {x.id: before.get(roll_key(x.id)) or () for x in owed}
        raise DiceWanted([_missing(fight, x, public.get(x.id), kept[x.id]) for x in owed], later)


def refuse_strays(
    revision: Revision, corrections: Sequence[DiceCorrected], disputed: str = ""
) -> None:
    """Only the `disputed` roll may have other dice than the book gives: it is what was ruled on."""
    made = {roll_key(roll.id): roll for roll in revision.record.rolls}
    for correction in corrections:
        if (roll := made.get(correction.roll)) is None:
            raise CombatlogError(
                f"--dice {correction.roll}=…: this ruling calls for no such roll"
            ).plainly("this ruling no longer calls for some of those dice: clear them")
        given, pool = len(correction.reading.dice or ()), roll.book.pool
        if given and given != pool and correction.roll != roll_key(disputed):
            cause = f"{roll.id} is not a roll of {counted(given, 'die', 'dice')}"
            raise Revealing(f"{cause}: it has {pool}", cause)


def view_of(stored: Stored) -> View:
    """The players', for the words of an error."""
    return view_for(players=True, night=stored.night).beside(stored.record)


def _missing(fight: str, whole: Rolled, seen: Rolled | None, kept: tuple[int, ...]) -> Missing:
    short = max(whole.book.pool - len(kept), 0) if kept else 0

    def in_words(roll: Rolled) -> str:
        words = roll_summary(roll.actor, roll.purpose, roll.book if roll.pool_terms else None)
        if short and roll.dice:
            faces = " ".join(map(as_written, kept))
            words += f", {counted(short, 'die', 'dice')} short after {faces}"
        return f"{fight}{roll.id}  {words}"

    public = in_words(seen) if seen else None
    return Missing(fight + whole.id, in_words(whole), public, kept, short)
