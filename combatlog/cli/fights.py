"""`record`, `list` and `show`."""

import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from combatlog.api import Chronicle
from combatlog.cli import common
from combatlog.cli.terminal import Screen
from combatlog.cli.views.fight import show_fight, show_list
from combatlog.errors import CombatlogError

if TYPE_CHECKING:  # `show` needs neither the script reader nor the engine
    from combatlog.chronicle.dropping import Dropped
    from combatlog.script.script import Source


@click.command()
@click.argument("scripts", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False))
@click.option("--amend", metavar="REASON", type=common.Words(), help="Store changes as a revision.")
@click.option(
    "--by", metavar="NAME", type=common.Words(), help="Who amends; your login by default."
)
@click.option("--yes", "-y", is_flag=True, help="Do not ask before an amendment drops anything.")
@common.players_option
@common.json_option
@common.pass_chronicle
def record(
    chronicle: Chronicle,
    scripts: tuple[Path, ...],
    amend: str | None,
    by: str | None,
    yes: bool,
    players: bool,
    as_json: bool,
) -> None:
    """Store fights, and print each with its receipt.

    Record a script again to add turns or notes to its end. Any other change needs --amend.

    \b
    Example:
      combatlog record alley-mugging.fight
    """
    from combatlog.chronicle.reading import source_at

    sources = [source_at(path) for path in scripts]
    losses = _losses(chronicle, sources) if amend else {}
    if sys.stdin.isatty() and not yes:
        _ask_about(losses.values())
    fights = chronicle._record(sources, amend, by)
    if as_json:
        reports = [
            {**x.report(players=players), "receipt": x.receipt, "result": x._done} for x in fights
        ]
        for fight, report in zip(fights, reports, strict=True):
            if dropped := losses.get(fight.name):
                report["dropped"] = {"turns": dropped.turns, "lines": dropped.lines}
                click.echo(_loss_words(dropped), err=True)
        common.print_json(reports if len(reports) > 1 else reports[0])
        return
    screen = Screen()
    for place, fight in enumerate(fights):
        if place:
            screen.print()
        show_fight(screen, fight._view(players=players))
        screen.heading(f"{fight.name}: {fight._done}")
        if dropped := losses.get(fight.name):
            click.echo(_loss_words(dropped))
        screen.receipt(fight.receipt)


def _losses(chronicle: Chronicle, sources: "list[Source]") -> "dict[str, Dropped]":
    from combatlog.chronicle.recording import would_drop

    losses = {}
    for source in sources:
        with suppress(CombatlogError):  # recording it will say what is wrong
            if dropped := would_drop(chronicle._store, source):
                losses[dropped.fight] = dropped
    return losses


def _ask_about(losses: "Iterable[Dropped]") -> None:
    """Before the chronicle is locked, so that nobody else waits on the answer."""
    for dropped in losses:
        click.echo(_loss_words(dropped), err=True)
        if not click.confirm("Amend it all the same?", err=True):
            raise CombatlogError("nothing was stored")


def _loss_words(dropped: "Dropped") -> str:
    return f"This amendment of {dropped.fight} {dropped}.\n{dropped.way_back}"


@click.command("list")
@common.json_option
@common.pass_chronicle
def list_fights(chronicle: Chronicle, as_json: bool) -> None:
    """List the stored fights.

    \b
    Example:
      combatlog --db chicago.db list
    """
    fights = chronicle._store.summaries()
    if as_json:
        common.print_json(fights)
        return
    if fights:
        show_list(Screen(), fights)
    else:
        Screen().print(f"No fights in {chronicle._store.path} yet.")


@click.command()
@common.fight_argument
@click.option("--turn", type=int, metavar="N", help="As this turn ended; 0 is before the first.")
@click.option("--revision", type=int, metavar="N", help="As an earlier revision had it.")
@common.players_option
@common.json_option
@common.pass_chronicle
def show(
    chronicle: Chronicle,
    name: str,
    turn: int | None,
    revision: int | None,
    players: bool,
    as_json: bool,
) -> None:
    """Show a fight blow by blow, then everyone's state.

    \b
    Example:
      combatlog show alley-mugging --turn 1
    """
    fight = common.open_fight(chronicle, name, revision)
    if as_json:
        common.print_json(fight.report(turn=turn, players=players))
    else:
        show_fight(Screen(), fight._view(turn=turn, players=players))
