"""`watch`."""

import os
import sys
from collections.abc import Callable
from functools import partial

import click
from attrs import evolve
from rich.console import RenderableType

from combatlog.cli import common
from combatlog.cli.terminal import Screen
from combatlog.cli.views.fight import cast_table, show_fight, show_passage, show_title
from combatlog.recap.contents.playhead import Playhead, Stride
from combatlog.recap.contents.recap import Recap
from combatlog.recap.formats.data import data
from combatlog.story.blow_by_blow import Passage
from combatlog.story.players import whole_view
from combatlog_events.store import Store
from combatlog_projections.state import State

# The keys that go back by each stride, and those that go forward.
_KEYS: dict[Stride, tuple[str, str]] = {
    "step": ("left backspace h", "right space enter l"),
    "turn": ("up pageup k", "down pagedown j"),
    "fight": ("[", "]"),
    "night": ("home g", "end G"),
}
_QUIT = "q escape c-c c-d"
_HELP = "←→ step   ↑↓ turn   [ ] fight   Home End   q quit"


@click.command()
@common.optional_fight
@common.session_option
@common.storyteller_option
@common.json_option
@common.pass_store
def watch(
    store: Store, name: str | None, session: str | None, storyteller: bool, as_json: bool
) -> None:
    """Step through a past fight or game night, as the players saw it.

    Left and right go by a step, up and down by a turn, [ and ] by a fight; q quits. In a pipe it
    prints everything.

    \b
    Example:
      combatlog watch --session "Night 3"
    """
    fights = common.open_night(store, name, session)
    view = common.view_of(fights, players=not storyteller)
    records = [view(fight.record) for fight in fights]
    if as_json:
        sys.stdout.write(data(Recap.of(records, whole_view, night=session is not None)))
        return
    at_a_terminal = sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    if at_a_terminal and (playhead := Playhead(records)):
        _step_through(playhead)
        return
    screen = Screen()
    for place, record in enumerate(records):
        if place:
            screen.print()
        show_fight(screen, record)


class _Pane(Screen):
    """A screen that keeps its lines, so that they can be cut to fit."""

    def __init__(self, columns: int) -> None:
        super().__init__()
        self.console.width = min(columns, self.console.width)
        self.lines: list[str] = []

    def show(self, thing: RenderableType, indent: int = 0) -> None:
        self.lines += self.rendered(thing, indent).splitlines()


def _step_through(playhead: Playhead) -> None:
    from prompt_toolkit import ANSI, Application
    from prompt_toolkit.key_binding import KeyBindings
    from prompt_toolkit.layout import FormattedTextControl, Layout, Window

    keys = KeyBindings()

    def bind(names: str, action: Callable[[], None]) -> None:
        for key in names.split():
            keys.add(key)(lambda event: action())

    def draw() -> ANSI:
        return ANSI("\n".join(_frame(playhead, *viewer.output.get_size())))

    window = Window(FormattedTextControl(draw, show_cursor=False))
    viewer: Application[None] = Application(Layout(window), key_bindings=keys, full_screen=True)
    for stride, (back, forward) in _KEYS.items():
        bind(back, partial(playhead.back, stride))
        bind(forward, partial(playhead.forward, stride))
    bind("c-l", viewer.renderer.clear)
    bind(_QUIT, viewer.exit)
    viewer.run()


def _frame(playhead: Playhead, rows: int, columns: int) -> list[str]:
    """The title, as much of the story so far as there is room for, then everyone's state."""
    top, story, bottom = _Pane(columns), _Pane(columns), _Pane(columns)
    show_title(top, playhead.records[playhead.fight])
    _show_progress(top, playhead)
    bottom.print("─" * bottom.console.width, style="dim")
    _show_cast(bottom, playhead, rows // 2)
    bottom.print(_HELP, style="dim")
    room = max(rows - len(top.lines) - len(bottom.lines), 1)
    newest = _show_story(story, playhead, room)
    first = min(max(len(story.lines) - room, 0), newest)
    return [*top.lines, *[*story.lines[first:], *[""] * room][:room], *bottom.lines]


def _show_progress(pane: _Pane, playhead: Playhead) -> None:
    fights, turn = len(playhead.records), playhead.step.chapter.turn
    where = playhead.step.chapter.heading
    where += f" of {playhead.records[playhead.fight].closed}" if turn else ""
    where += f", fight {playhead.fight + 1} of {fights}" if fights > 1 else ""
    width = max(pane.console.width - len(where) - 2, 0)
    done = round(playhead.progress * width)
    pane.print(("━" * done, "red"), ("─" * (width - done), "dim"), f"  {where}")


def _show_cast(pane: _Pane, playhead: Playhead, room: int) -> None:
    """If there is not room for everyone, those whom this step changed come first."""
    step, state = playhead.step, playhead.state
    lines = pane.rendered(cast_table(state)).splitlines()
    if len(lines) > room:
        changed_first = State({who.name: who for who in step.changed} | state.characters)
        lines = [*pane.rendered(cast_table(changed_first)).splitlines()[: room - 1], "…"]
    pane.lines += lines


def _show_story(pane: _Pane, playhead: Playhead, most: int) -> int:
    """Only the newest step has its dice. Returns the line at which that step begins."""
    *earlier, newest = playhead.latest(most)
    chapter = None
    for step in (*earlier, newest):
        if step.chapter is not chapter:
            chapter = step.chapter
            pane.heading(chapter.heading)
        if step is not newest and step.text:
            pane.print(step.text, style="dim", indent=2)
    begins = len(pane.lines)
    passage = newest.passage
    if newest.text:
        show_passage(pane, Passage(passage.turn, newest.text, passage.is_note, passage.secret))
    for part in () if passage.is_note else passage.parts:
        show_passage(pane, evolve(part, secret=False), style="dim", indent=4)
    return begins
