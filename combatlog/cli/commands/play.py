"""`play`."""

import sys
from contextlib import closing
from pathlib import Path

import click
from attrs import evolve

from combatlog.chronicle.store.safekeeping import SafeStore
from combatlog.chronicle.store.storage import stored_name
from combatlog.chronicle.store.version import Version
from combatlog.cli import BAD_INPUT, common
from combatlog.errors import CombatlogError
from combatlog.rules.ruleset import DEFAULT, load
from combatlog.script.sheets.header import opening_for
from combatlog.words import visible
from combatlog_events.ids import fight_name
from combatlog_events.store import Store


@click.command()
@click.argument("name", type=common.Words(), shell_complete=common.complete_fight)
@click.option("--rules", metavar="R", help=f"The rules of a new fight.  [default: {DEFAULT}]")
@click.option(
    "--dice",
    type=click.Choice(["table", "players", "auto"]),
    help="Ask for every roll (the default), only for the players', or for none.",
)
@common.players_option
@common.pass_store
def play(store: Store, name: str, rules: str | None, dice: str | None, players: bool) -> None:
    """Enter a fight line by line as it happens, or resume one. Each line is stored at once.

    \b
    Example:
      combatlog play "Dockside brawl" --rules gatherings
    """
    from combatlog.cli.conversation import Conversation
    from combatlog.cli.prompt import Keyboard, Pipe
    from combatlog.live.game import Game

    safe = SafeStore(store.path, _warn, discreet=players)
    store = click.get_current_context().with_resource(closing(safe))
    if name.lower().endswith(".fight") and not store.last(stored_name(store, name)):
        raise CombatlogError(_not_a_title(Path(name)))
    ruleset = load(rules or DEFAULT)
    opening = opening_for(name, ruleset)
    auto, players_roll = dice == "auto", dice == "players"
    name = stored_name(store, name)
    opening = evolve(opening, name=name, auto=auto, players_roll=players_roll)
    game = Game(store, opening, auto=auto if dice else None, players_roll=players_roll)
    played = game.record.opening
    if rules and played.rules != ruleset.name:
        raise CombatlogError(
            f"{played.name} is played under {played.rules}: `edit` can change that"
        )
    so_far = Version.latest(game.stored) if game.stored else Version.in_memory(game.record)
    view = common.view_of([so_far], players=True) if players else None
    lines = Keyboard(game, view) if sys.stdin.isatty() else Pipe()
    if not Conversation(store, game, lines, view).run():
        raise click.exceptions.Exit(BAD_INPUT)


def _warn(words: str) -> None:
    sys.stdout.flush()
    click.echo(visible(f"Warning: {words}"), err=True)


def _not_a_title(script: Path) -> str:
    from combatlog.chronicle.editing.queueing import title_of
    from combatlog.chronicle.editing.reading import source_at

    if not script.is_file():
        return f'`play` takes a title, and writes no file: `combatlog play "{script.stem}"`'
    return (
        f"`play` takes a title, and {script} is a script. To go on from where it ends:\n"
        f'    combatlog record "{script}"\n'
        f"    combatlog play {fight_name(title_of(source_at(script)))}"
    )
