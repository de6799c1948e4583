"""The arguments and options that commands share."""

import json
import sys
from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from pathlib import Path

import click
from click.shell_completion import CompletionItem

from combatlog import limits
from combatlog.chronicle.continuity.continuity import Continuity, Stale
from combatlog.chronicle.store import storage
from combatlog.chronicle.store.version import Version
from combatlog.cli import FOR_PLAYERS
from combatlog.errors import CombatlogError, did_you_mean
from combatlog.files import write_new
from combatlog.story.players import ALL_PLAYERS, View, view_for
from combatlog.story.players.viewer import Night
from combatlog.words import visible
from combatlog_events.store import Store
from combatlog_projections.record import Record

FOUND_SOMETHING = 1
_WARNED = "combatlog.warned_of_no_players"


class Words(click.ParamType[str]):
    """Text that will be stored."""

    name = "text"

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        if not 0 < len(value.strip()) <= limits.LINE_LENGTH:
            self.fail(f"it needs from 1 to {limits.LINE_LENGTH:,} characters", param, ctx)
        return value.encode(errors="replace").decode()  # the shell may pass bytes that are no text


def complete_fight(ctx: click.Context, param: click.Parameter, typed: str) -> list[CompletionItem]:
    names: list[str] = []
    with suppress(CombatlogError), closing(Store(Path(ctx.find_root().params["db"]))) as store:
        names = [name for name in store.fights() if name.startswith(typed)]
    return [CompletionItem(name) for name in names] or [CompletionItem(typed, type="file")]


def _note_audience(ctx: click.Context, param: click.Parameter, players: bool) -> bool:
    ctx.meta[FOR_PLAYERS] = players
    return players


pass_store = click.make_pass_decorator(Store)
fight_argument = click.argument("name", metavar="FIGHT", shell_complete=complete_fight)
optional_fight = click.argument(
    "name", metavar="[FIGHT]", required=False, shell_complete=complete_fight
)
session_option = click.option("--session", metavar="NAME", help="Every fight of this game night.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
players_option = click.option(
    "--players", is_flag=True, callback=_note_audience, help="Show only what players may see."
)
storyteller_option = click.option(
    "--storyteller", is_flag=True, help="Show secrets and all sheets."
)
cascade_option = click.option(
    "--cascade/--no-cascade",
    default=None,
    help="Carry a correction into the fights that follow, as it is unless you say not.",
)
roll_option = click.option(
    "--roll",
    "may_roll",
    is_flag=True,
    help="Roll any dice that are newly needed, and do not ask.",
)
output_option = click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help="Write to this file.",
)
force_option = click.option("--force", is_flag=True, help="Overwrite files that exist.")


def open_fight(store: Store, name: str, revision: int | None = None) -> Version:
    """FIGHT: a script if it looks like a path, and otherwise a stored fight before a file."""
    fight = _fight_called(store, name, revision)
    if (ctx := click.get_current_context(silent=True)) and ctx.meta.get(FOR_PLAYERS):
        _warn_if_nobody_plays(_night_of([fight]))
    return fight


def _fight_called(store: Store, name: str, revision: int | None) -> Version:
    path = Path(name)
    like_a_path = path.suffix.lower() == ".fight" or len(path.parts) > 1
    stored = not (like_a_path and path.exists()) and store.last(storage.stored_name(store, name))
    if not stored and (like_a_path or path.is_file()):
        if revision not in (None, 1):
            raise CombatlogError(f"{name} is a script: only a stored fight has revisions")
        from combatlog.chronicle.editing.reading import play_in_memory, source_at

        return Version.in_memory(play_in_memory(store, source_at(path)))
    fight = Version.fetch(store, name, revision)
    if fight.stored and not fight.stored.intact:
        click.echo(
            visible(f"Warning: {fight.name} has been altered. Run `combatlog verify`."), err=True
        )
    return fight


def open_night(store: Store, name: str | None, session: str | None) -> list[Version]:
    """One fight, or those of a game night in the order of the story."""
    if (name is None) == (session is None):
        raise click.UsageError("give either a FIGHT or --session NAME")
    if name is not None:
        return [open_fight(store, name)]
    return [Version.fetch(store, each) for each in night_called(Continuity(store), session or "")]


def night_called(continuity: Continuity, session: str) -> list[str]:
    store = continuity.store
    if not (names := storage.fights_of_night(store, session)):
        nights = filter(None, (each["session"] for each in store.summaries()))
        hint = did_you_mean(session, nights)
        raise CombatlogError(f"no session {session!r} in {store.path}{hint}")
    return continuity.ordered(names)


def view_of(fights: Sequence[Version], *, players: bool) -> View:
    """The view for a fight, or those of a night. What any of the night hides, it hides in all."""
    if not players:
        return view_for(players=False)
    night = _night_of(fights)
    _warn_if_nobody_plays(night)
    return view_for(players=True, night=night)


def _night_of(fights: Sequence[Version]) -> list[Record]:
    stored = [fight.stored for fight in fights if fight.stored]
    return [*(fight.record for fight in fights), *storage.with_their_nights(stored)]


def _warn_if_nobody_plays(night: Sequence[Record]) -> None:
    """Once in a run, however many fights it shows."""
    ctx = click.get_current_context(silent=True)
    if ctx and night and not ctx.meta.get(_WARNED) and not Night.of(night, ALL_PLAYERS).played:
        ctx.meta[_WARNED] = True
        click.echo("Note: every sheet is hidden, as no character has `player NAME`.", err=True)


def staleness(store: Store, fights: Sequence[Version]) -> dict[str, Stale]:
    return Continuity(store).stale(fight.name for fight in fights if fight.stored)


def warn_of(stale: Mapping[str, Stale]) -> None:
    for name, why in stale.items():
        warn(name, str(why))


def warn(fight: str, message: str) -> None:
    click.echo(visible(f"Warning, {fight}: {message}"), err=True)


def print_json(data: Mapping[str, object] | Sequence[object]) -> None:
    click.echo(json.dumps(data, indent=2))


def write_out(text: str, output: Path | None, *, overwrite: bool) -> None:
    if output:
        write_new(output, text, overwrite=overwrite)
    else:
        sys.stdout.write(text)
