"""The arguments and options that commands share."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import click
from click.shell_completion import CompletionItem

from combatlog import limits
from combatlog.api import Chronicle, Fight
from combatlog.errors import CombatlogError, did_you_mean
from combatlog.words import visible
from combatlog_events.ids import slug

FOUND_SOMETHING = 1


class Words(click.ParamType[str]):
    """Text that will be stored."""

    name = "text"

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        if not 0 < len(value.strip()) <= limits.LINE_LENGTH:
            self.fail(f"it needs from 1 to {limits.LINE_LENGTH:,} characters", param, ctx)
        return value.encode(errors="replace").decode()  # the shell may pass bytes that are no text


def complete_fight(ctx: click.Context, param: click.Parameter, typed: str) -> list[CompletionItem]:
    names: list[str] = []
    with suppress(CombatlogError), Chronicle(ctx.find_root().params["db"]) as chronicle:
        names = [name for name in chronicle.names() if name.startswith(typed)]
    return [CompletionItem(name) for name in names] or [CompletionItem(typed, type="file")]


pass_chronicle = click.make_pass_decorator(Chronicle)
fight_argument = click.argument("name", metavar="FIGHT", shell_complete=complete_fight)
optional_fight = click.argument(
    "name", metavar="[FIGHT]", required=False, shell_complete=complete_fight
)
session_option = click.option("--session", metavar="NAME", help="Every fight of this game night.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
players_option = click.option("--players", is_flag=True, help="Show only what players may see.")
storyteller_option = click.option(
    "--storyteller", is_flag=True, help="Show secrets and all sheets."
)
force_option = click.option("--force", is_flag=True, help="Overwrite files that exist.")


def open_fight(chronicle: Chronicle, name: str, revision: int | None = None) -> Fight:
    """FIGHT: a script if it looks like a path, and otherwise a stored fight before a file."""
    path = Path(name)
    like_a_path = path.suffix.lower() == ".fight" or len(path.parts) > 1
    stored = not (like_a_path and path.exists()) and chronicle._store.last(slug(name))
    if not stored and (like_a_path or path.is_file()):
        if revision not in (None, 1):
            raise CombatlogError(f"{name} is a script: only a stored fight has revisions")
        return chronicle.preview(path)
    fight = chronicle.fight(name, revision=revision)
    if fight._stored and not fight._stored.intact:
        click.echo(
            visible(f"Warning: {fight.name} has been altered. Run `combatlog verify`."), err=True
        )
    return fight


def open_night(chronicle: Chronicle, name: str | None, session: str | None) -> list[Fight]:
    """One fight, or those of a game night in the order that they were recorded."""
    if (name is None) == (session is None):
        raise click.UsageError("give either a FIGHT or --session NAME")
    if name is not None:
        return [open_fight(chronicle, name)]
    nights = {each["fight"]: each["session"] for each in chronicle._store.summaries()}
    wanted = slug(session or "") or session
    names = [
        x for x in chronicle.names() if nights.get(x) and (slug(nights[x]) or nights[x]) == wanted
    ]
    if not names:
        hint = did_you_mean(session or "", filter(None, nights.values()))
        raise CombatlogError(f"no session {session!r} in {chronicle._store.path}{hint}")
    return [chronicle.fight(each) for each in names]


def print_json(data: Mapping[str, object] | Sequence[object]) -> None:
    click.echo(json.dumps(data, indent=2))
