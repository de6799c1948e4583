"""The conversation of `play`: a line in, and what came of it out."""

import sys

import click
from rich.text import Text

from combatlog.cli.prompt import Lines
from combatlog.cli.terminal import Screen, text
from combatlog.cli.views.fight import cast_table, roll_line, show_title
from combatlog.errors import CombatlogError, Mistake
from combatlog.live import editing
from combatlog.live.game import Game
from combatlog.live.suggestions import help_on
from combatlog.script.cursor import Cursor
from combatlog.story.narrator import narrate
from combatlog.words import turn_words, visible
from combatlog_events.store import Store


class TableSide:
    def __init__(self, store: Store, game: Game, lines: Lines) -> None:
        self._store, self._game, self._lines = store, game, lines
        self._screen = Screen()
        self._told: set[object] = set()
        self._draft: str | None = None  # an edit that was refused, kept for the next `edit`
        self._faultless = True

    def run(self) -> bool:
        """False if a pipe held a line that had to be refused."""
        game, by_hand, number, mend = self._game, self._lines.typed_by_hand, 0, ""
        show_title(self._screen, game.record)
        if game.stored:
            self._screen.show(cast_table(game.progress.state))
        if by_hand:
            self._screen.print("`help` lists what can be typed; Tab completes.", style="dim")
        while True:
            self._tell()
            typed = self._lines.read(prompt := self._prompt(), mend)
            number, mend = number + 1, ""
            if typed is None or typed.strip().casefold() in ("quit", "exit", "end"):
                self._leave(resolve=typed.strip().casefold() == "end" if typed else not by_hand)
                return self._faultless
            if game.progress.owed and not by_hand:
                self._screen.print(prompt, typed)
            try:
                self._obey(typed)
            except CombatlogError as error:
                self._complain(
                    str(error if by_hand else Mistake("input", number, str(error), typed))
                )
                mend = typed if by_hand and typed.strip() not in ("edit", "undo") else ""

    def _obey(self, typed: str) -> None:
        game, screen = self._game, self._screen
        match Cursor(typed).keys:
            case ["undo"]:
                screen.print(f"Took back: {game.undo()}")
                self._told = set(self._news())
            case ["status"]:
                screen.show(cast_table(game.progress.state))
            case ["help" | "?", *word] if len(word) < 2:
                for line in help_on("".join(word)):
                    screen.print(line, indent=2)
            case ["edit"]:
                self._edit()
            case [] if typed.strip():
                pass  # a comment
            case _ if game.progress.owed:
                game.answer(typed)
            case _:
                reopened = game.enter(typed, careful=self._lines.typed_by_hand)
                if reopened is not None:
                    what = f"turn {reopened}" if reopened else "the start of the fight"
                    screen.print(f"That changes {what}: this is revision {game.record.revision}.")

    def _edit(self) -> None:
        script = editing.script_to_edit(self._game)
        try:
            edited = click.edit(self._draft or script, extension=".fight", require_save=False)
        except click.ClickException as error:
            raise CombatlogError(f"{error.message}: set EDITOR to your editor") from None
        self._draft = edited
        if edited is not None and edited != script:
            editing.amend(self._game, self._store, edited)
            self._screen.print(f"Stored as revision {self._game.record.revision}.")
            self._told = set(self._news())
        self._draft = None

    def _prompt(self) -> str:
        owed, turn = self._game.progress.owed, self._game.reader.turn.number
        return f"{owed.summary}> " if owed else f"turn {turn}> " if turn else "setup> "

    def _news(self) -> dict[object, Text]:
        """Each roll and finished passage of the turns in play, by what identifies it."""
        progress, news = self._game.progress, dict[object, Text]()
        unfinished = progress.owed.call.line.id if progress.owed else None
        for passage in (each for chapter in narrate(progress.record) for each in chapter.told):
            for roll in passage.rolls:
                line = roll_line(roll, self._screen.console.width - 2)
                news[roll.id, roll.dice, roll.successes] = text("  ", line)
            id = passage.line.id if passage.line else passage.turn
            if passage.text and not passage.is_note and id != unfinished:
                news[id, passage.text] = text(passage.text)
            news |= {(id, x): text(f"! {x}", style="yellow") for x in passage.remarks}
        return news

    def _tell(self) -> None:
        for key, line in self._news().items():
            if key not in self._told:
                self._told.add(key)
                self._screen.show(line)
        sys.stdout.flush()

    def _leave(self, *, resolve: bool) -> None:
        game = self._game
        try:
            game.close(draw=resolve)
        except CombatlogError as error:
            self._complain(str(error))
        self._tell()
        if game.turn_is_open:
            owed = f", and owes {game.progress.owed.summary}" if game.progress.owed else ""
            self._screen.print(
                f"{turn_words(game.reader.turn.number)} is still open{owed}. `play` resumes it."
            )
        if game.stored:
            self._screen.show(cast_table(game.progress.state))
            self._screen.receipt(str(game.stored.receipt))

    def _complain(self, message: str) -> None:
        self._faultless &= self._lines.typed_by_hand
        sys.stdout.flush()
        for line in message.split("\n"):
            if self._lines.typed_by_hand:
                self._screen.print(line, style="red")
            else:
                click.echo(visible(line), err=True)
