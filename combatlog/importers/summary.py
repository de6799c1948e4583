"""What an import read, kept and passed over."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Self

import attrs
from attrs import Factory, define, frozen

from combatlog.importers.fights.exchanges import Bout
from combatlog.importers.foundry.messages import TOOL
from combatlog.importers.record import Message, OtherRoll, Pool
from combatlog.importers.scripting import fits, spoken
from combatlog.importers.window import Window
from combatlog.script.blocks import Blocks
from combatlog.words import counted, listed
from combatlog_events.base import Input
from combatlog_events.inputs import CharacterJoined, GearDefined, Noted


@define
class LogSummary:
    tool: str
    form: str
    first: datetime | None = None
    last: datetime | None = None
    messages: int = 0
    kept: int = 0
    outside_the_times: int = 0
    empty: int = 0
    characters: int = 0
    rolls: int = 0
    secret_rolls: int = 0
    without_faces: int = 0
    assumed_difficulty: int = 0
    other_rolls: int = 0
    notes: int = 0
    secret_chat: bool = False  # all of it, as the log does not say what was whispered
    secrets_unmarked: bool = False  # nor which rolls were blind, and nobody could be asked
    attacks: int = 0  # that were rebuilt, or that could be
    loose_attacks: int = 0
    fights: int = 0
    rebuilt: bool = False
    split: bool = False
    inferred: list[str] = Factory(list)
    taken_as_healed: list[str] = Factory(list)  # between two fights of a split log
    unheard: list[str] = Factory(list)  # named by `--as`, but not in the log

    def take_in(self, message: Message, window: Window) -> bool:
        """Count a message, and say whether it is wanted."""
        self.first, self.last = self.first or message.time, message.time or self.last
        self.messages += 1
        if not window.holds(self.last):  # a message with no time goes with the one before it
            self.outside_the_times += 1
            return False
        for roll in message.rolls:
            if isinstance(roll, Pool) and fits(roll):
                self.rolls += 1
                self.without_faces += not roll.faces
                self.assumed_difficulty += roll.assumed
            else:
                self.other_rolls += 1
        has_dice = any(not isinstance(x, OtherRoll) or x.words.strip() for x in message.rolls)
        if has_dice or spoken(message):
            self.kept += 1
        else:
            self.empty += 1
        return True

    def count_secret_rolls(self, messages: Sequence[Message]) -> None:
        rolls = (roll for message in messages if message.secret for roll in message.rolls)
        self.secret_rolls = sum(isinstance(roll, Pool) and fits(roll) for roll in rolls)

    def count_lines(self, inputs: Sequence[Input]) -> None:
        self.notes += sum(isinstance(line, Noted) for line in inputs)
        cast = sum(isinstance(line, CharacterJoined) for line in inputs)
        self.characters = max(self.characters, cast)

    def count_attacks(self, bouts: Sequence[Bout]) -> None:
        sure = [bool(exchange.target) for bout in bouts for exchange in bout.exchanges()]
        self.attacks, self.loose_attacks = sum(sure), len(sure) - sum(sure)
        self.fights = sum(any(bout.exchanges()) for bout in bouts)

    def report(self) -> dict[str, object]:
        times = {"first": self.first, "last": self.last}
        return attrs.asdict(self) | {
            key: time.isoformat(timespec="seconds") for key, time in times.items() if time
        }

    def lines(self) -> Iterator[str]:
        yield f"Read {counted(self.messages, 'message')} from {self.tool} ({self.form})."
        if self.first and self.last:
            yield f"The log runs from {self.first:%Y-%m-%d %H:%M} to {self.last:%Y-%m-%d %H:%M}."
        yield (
            f"Kept {self.kept:,}: {counted(self.rolls, 'roll')} by "
            f"{counted(self.characters, 'character')}, and {counted(self.notes, 'note')}."
        )
        yield from _some(
            "Of the rolls:",
            (self.secret_rolls, "secret"),
            (self.without_faces, "without faces"),
            (self.assumed_difficulty, "at an assumed difficulty"),
        )
        if self.secret_chat:
            yield (
                "This export does not mark whispers, so its chat is in secret notes, which players "
                "do not see. Only if nothing was whispered or rolled blind, add --public-chat: it "
                "shows them every message and every roll."
            )
        if self.secrets_unmarked:
            yield (
                "Nor does it mark blind rolls, so players see no roll yet. For each that was "
                "blind, put `, secret` at the end of the line that says who rolls or attacks; if "
                "it was initiative, put `secret note` before each `initiative` line of that turn. "
                "Then take the line `secrets unmarked` out of the script."
            )
        if self.other_rolls and not self.rebuilt:
            yield f"In the notes: {counted(self.other_rolls, 'other roll')}, such as initiative."
        yield from _some(
            f"Passed over {self.outside_the_times + self.empty:,}:",
            (self.outside_the_times, "outside the times asked for"),
            (self.empty, "with no text or dice"),
        )
        if self.rebuilt:
            yield from self._of_rebuilding()
        elif self.attacks or self.loose_attacks:
            unsure = f", and ask about {self.loose_attacks:,} more" if self.loose_attacks else ""
            yield f"With --attacks it could rebuild {counted(self.attacks, 'attack')}{unsure}."

    def _of_rebuilding(self) -> Iterator[str]:
        yield f"Rebuilt {counted(self.attacks, 'attack')}."
        if self.loose_attacks:
            loose = counted(self.loose_attacks, "attack")
            yield f"Left {loose} as loose rolls: a comment above each says why."
        if self.inferred:
            yield f"Inferred from the rolls: {listed(self.inferred)}. Give sheets with --sheets."
        if self.taken_as_healed:
            yield (
                f"Taken to have healed between fights: {listed(self.taken_as_healed)}. To carry "
                'wounds on, write `character NAME from "the earlier fight"`.'
            )
        if self.unheard:
            yield f"--as names {listed(self.unheard)}, but nobody of that name is in this log."
        if self.fights > 1 and not self.split:
            yield f"It looks like {self.fights:,} fights, whose wounds add up: try --split."


@frozen
class SheetSummary:
    characters: list[str]
    weapons: list[str]
    armour: list[str]
    remarks: list[str]

    @classmethod
    def of(cls, inputs: Sequence[Input], remarks: list[str]) -> Self:
        gear = [line for line in inputs if isinstance(line, GearDefined)]
        return cls(
            [line.sheet.name for line in inputs if isinstance(line, CharacterJoined)],
            [each.name for each in gear if each.weapon],
            [each.name for each in gear if each.armour],
            remarks,
        )

    def report(self) -> dict[str, object]:
        return {"tool": TOOL, "form": "actor", **attrs.asdict(self)}

    def lines(self) -> Iterator[str]:
        yield f"Read {listed(self.characters)} from {TOOL} (actor)."
        armour = counted(len(self.armour), "piece of armour", "pieces of armour")
        yield f"Kept {counted(len(self.weapons), 'weapon')} and {armour}."
        yield from self.remarks


@frozen
class BlockSummary:
    blocks: Blocks

    def report(self) -> dict[str, object]:
        passed_over = {each.sheet.name: each.passed_over for each in self.blocks.characters}
        read = SheetSummary.of(self.blocks.inputs, self.blocks.summary).report()
        return read | {"tool": None, "form": "stat block", "passed_over": passed_over}

    def lines(self) -> Iterator[str]:
        yield from self.blocks.summary


def _some(heading: str, *counts: tuple[int, str]) -> Iterator[str]:
    if parts := [f"{count:,} {words}" for count, words in counts if count]:
        yield f"{heading} {listed(parts)}."
