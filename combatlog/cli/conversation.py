"""The conversation of `play`: a line in, and what came of it out."""

import sys
from collections import deque
from functools import partial

import click
from rich.text import Text

from combatlog.chronicle.continuity.continuity import Continuity
from combatlog.chronicle.editing.recording import storyteller
from combatlog.chronicle.editing.refreshing import Refresh
from combatlog.cli.asking import asking_for_dice
from combatlog.cli.commands.refresh import Aftermath
from combatlog.cli.prompt import Lines, Mend
from combatlog.cli.terminal import Screen, text
from combatlog.cli.views.fight import cast_table, roll_line, show_title
from combatlog.dice.table import RollOwed
from combatlog.errors import CombatlogError, Mistake
from combatlog.live import editing, pasting
from combatlog.live.desk import Desk
from combatlog.live.game import Game
from combatlog.live.seen import Seen
from combatlog.live.shorthand import spelled_out
from combatlog.live.suggestions import help_on
from combatlog.script.blocks import is_stat_block, read_blocks
from combatlog.script.grammar.glossary import Glossary
from combatlog.script.lex.cursor import Cursor
from combatlog.script.lex.text import Misread
from combatlog.story.blow_by_blow import blow_by_blow
from combatlog.story.players import View, error_words
from combatlog.words import turn_words, visible
from combatlog_events.store import Store
from combatlog_projections.state import State


class Conversation(Desk[None]):
    def __init__(self, store: Store, game: Game, lines: Lines, view: View | None = None) -> None:
        """With a `view`, all that is printed goes through it."""
        self._store, self._game, self._lines, self._view = store, game, lines, view
        self._screen = Screen()
        self._told: set[object] = set()
        self._draft: str | None = None  # an edit that was refused, kept for the next `edit`
        self._faultless, self._has_left = True, False
        self._ahead: deque[str | None] = deque()  # read, and not yet obeyed
        self._number = 0  # of the line in hand
        self._last_refused: int | None = None

    def run(self) -> bool:
        """False if a pipe held a line that had to be refused."""
        game, by_hand, mend = self._game, self._lines.typed_by_hand, Mend()
        show_title(self._screen, game.record)
        if game.stored:
            self._screen.show(cast_table(self._state()))
        if by_hand:
            self._screen.print("`help` lists what can be typed; Tab completes.", style="dim")
        while not self._has_left:
            self._tell()
            prompt = self._prompt()
            typed = self._ahead.popleft() if self._ahead else self._lines.read(prompt, mend)
            self._number, mend = self._number + 1, Mend()
            if typed is None:
                self._leave(resolve=not by_hand)
                break
            if game.progress.owed and not by_hand:
                self._screen.print(prompt, "" if self._view else typed)
            try:
                self._take(typed)
            except CombatlogError as error:
                self._last_refused = self._number
                cause, line = self._words_for(error), "" if self._view else typed
                self._complain(
                    cause if by_hand else str(Mistake("input", self._number, cause, line))
                )
                if by_hand and typed.strip() not in ("edit", "undo"):
                    offers = error.offers if isinstance(error, Misread) else ()
                    mend = Mend(typed, () if self._view else offers)
                if mend.offers:
                    which = "it" if len(mend.offers) == 1 else "each in turn"
                    self._screen.print(f"Tab takes {which}.", style="dim")
        return self._faultless

    @property
    def glossary(self) -> Glossary:
        return self._game.reader.glossary

    def roll_answered_by(self, cursor: Cursor) -> RollOwed | None:
        """The prompt has just asked for it."""
        return self._game.progress.owed

    def give(self, owed: RollOwed, dice: str) -> None:
        self._game.answer(dice)

    def undo(self) -> None:
        words = self._game.undo()
        self._screen.print("Took back the last line." if self._view else f"Took back: {words}")
        self._told = set(self._news())

    def undo_action(self, whose: str) -> None:
        taken_back = self._game.undo_action(self.actor_named(whose))
        for words in ["the action"] if self._view else taken_back:
            self._screen.print(f"Took back, with its dice: {words}")
        self._told = set(self._news())

    def end(self) -> None:
        self._leave(resolve=True)

    def command(self, word: str, topic: str) -> None:
        if word == "status":
            self._screen.show(cast_table(self._state()))
        elif word == "help":
            for line in help_on(topic):
                self._screen.print(line, indent=2)
        elif word == "edit":
            self._edit()
        else:
            self._leave(resolve=False)

    def enter(self, typed: str) -> None:
        """A pipe gives a stat block a line at a time, and the first of them is refused."""
        try:
            self._enter(typed)
        except CombatlogError:
            continues_a_mistake = self._last_refused == self._number - 1
            if (
                self._lines.typed_by_hand
                or continues_a_mistake
                or not pasting.may_begin_block(typed)
            ):
                raise
            block = self._gather(typed)
            if not is_stat_block("\n".join(block)):
                self._ahead.extendleft(reversed(block[1:]))
                raise
            self._game.reload()  # its first line was no mistaken declaration after all
            self._paste("\n".join(block))
            self._number += len(block) - 1

    def _take(self, typed: str) -> None:
        said, keys = typed.strip().casefold(), Cursor(typed.strip("\n")).keys
        if "\n" in said:
            self._paste(typed)
        elif said in ("end.", "quit.", "exit."):
            # It may end some prose, and the rest of the paste or the pipe would be lost.
            raise CombatlogError(f"to leave, write `{keys[0]}` with no full stop")
        elif keys or not said:  # or else it is a comment
            self.obey(typed.strip("\n"))

    def _gather(self, first: str) -> list[str]:
        block = [first]
        while len(block) < pasting.LONGEST_BLOCK:
            line = self._ahead.popleft() if self._ahead else self._lines.read("", Mend())
            if line is None or pasting.ends_block(self._game, "\n".join(block), line):
                self._ahead.appendleft(line)
                break
            block.append(line)
        return block

    def _paste(self, pasted: str) -> None:
        if self._game.progress.owed or not is_stat_block(pasted):
            self._ahead.extendleft(reversed([x for x in pasted.splitlines() if x.strip()]))
            return
        blocks = read_blocks(pasted)
        for line in blocks.lines:
            self._enter(line)
        for line in () if self._view else blocks.summary:
            self._screen.print(line)

    def _enter(self, typed: str) -> None:
        game = self._game
        whole = spelled_out(typed, game.reader.glossary, game.powers_of)
        reopened = game.enter(whole, careful=self._lines.typed_by_hand)
        read_as = game.read_as or whole.strip() * (whole != typed)
        for line in () if self._view else read_as.splitlines():
            self._screen.print(line, style="dim", indent=2)
        if reopened is not None:
            what = f"turn {reopened}" if reopened else "the start of the fight"
            self._screen.print(f"That changes {what}: this is revision {game.record.revision}.")
        for sheet in () if self._view else game.sheets_entered:
            for warning in sheet.warnings:
                self._screen.print(f"! {sheet.name}: {warning}", style="yellow")
                self._told.add(f"warning: {warning}")  # the story has it too, when they arrive

    def _edit(self) -> None:
        script = editing.script_to_edit(self._game)
        try:
            edited = click.edit(self._draft or script, extension=".fight", require_save=False)
        except click.ClickException as error:
            raise CombatlogError(f"{error.message}: set EDITOR to your editor") from None
        self._draft = edited
        if edited is not None and edited != script:
            how, players = Refresh(by=storyteller()), self._view is not None
            aftermath = asking_for_dice(partial(self._amend, edited), how, players=players)
            self._screen.print(f"Stored as revision {self._game.record.revision}.")
            aftermath.show(self._screen, players=players)
            self._told = set(self._news())
        self._draft = None

    def _amend(self, script: str, how: Refresh) -> Aftermath:
        try:
            with self._store.writing():
                editing.amend(self._game, self._store, script)
                return Aftermath.of(Continuity(self._store), [self._game.record.opening.name], how)
        finally:
            self._game.reload()  # in case all of it was taken back

    def _prompt(self) -> str:
        owed, turn = self._game.progress.owed, self._game.reader.turn.number
        return f"{self._owed_words(owed)}> " if owed else f"turn {turn}> " if turn else "setup> "

    def _owed_words(self, owed: RollOwed) -> str:
        return Seen.of(self._game, self._view).prompt if self._view else owed.summary

    def _words_for(self, error: CombatlogError) -> str:
        return error_words(error) if self._view else str(error)

    def _state(self) -> State:
        game = self._game
        return Seen.of(game, self._view).record.state if self._view else game.progress.state

    def _news(self) -> dict[object, Text]:
        """Each roll and finished passage that may be new, by what identifies it."""
        progress, news = self._game.progress, dict[object, Text]()
        unfinished = progress.owed.call.line.id if progress.owed else None
        chapters = blow_by_blow(
            Seen.of(self._game, self._view).record if self._view else progress.news
        )
        in_play = (chapter for chapter in chapters if chapter.turn > progress.rest.closed)
        for passage in (each for chapter in in_play for each in chapter.told):
            for roll in passage.rolls:
                line = roll_line(roll, self._screen.console.width - 2)
                news[roll.id, roll.dice, roll.successes] = text("  ", line)
            id = passage.line.id if passage.line else passage.turn
            if passage.text and not passage.is_note and id != unfinished:
                news[id, passage.text] = text(passage.text)
            remarks = (x for x in passage.remarks if x not in self._told)
            news |= {(id, x): text(f"! {x}", style="yellow") for x in remarks}
        return news

    def _tell(self) -> None:
        for key, line in self._news().items():
            if key not in self._told:
                self._told.add(key)
                self._screen.show(line)
        sys.stdout.flush()

    def _leave(self, *, resolve: bool) -> None:
        game, self._has_left = self._game, True
        try:
            game.close(draw=resolve)
        except CombatlogError as error:
            self._complain(self._words_for(error))
        self._tell()
        if game.turn_is_open:
            owed = (
                f", and owes {self._owed_words(game.progress.owed)}" if game.progress.owed else ""
            )
            self._screen.print(
                f"{turn_words(game.reader.turn.number)} is still open{owed}. `play` resumes it."
            )
        if game.stored:
            self._screen.show(cast_table(self._state()))
            self._screen.receipt(str(game.stored.receipt))

    def _complain(self, message: str) -> None:
        self._faultless &= self._lines.typed_by_hand
        sys.stdout.flush()
        for line in message.split("\n"):
            if self._lines.typed_by_hand:
                self._screen.print(line, style="red")
            else:
                click.echo(visible(line), err=True)
