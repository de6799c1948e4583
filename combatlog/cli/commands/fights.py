"""`record`, `list` and `show`."""

import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from combatlog.chronicle.continuity.continuity import Continuity
from combatlog.chronicle.store.storage import opening_of
from combatlog.chronicle.store.version import Version
from combatlog.cli import common
from combatlog.cli.terminal import Screen
from combatlog.cli.views.fight import rules_named, show_fight, show_list
from combatlog.errors import CombatlogError
from combatlog.words import listed
from combatlog_events.store import Store

if TYPE_CHECKING:  # `show` needs neither the script reader nor the engine
    from combatlog.chronicle.editing.dropping import Dropped
    from combatlog.script.script import Source


@click.command()
@click.argument("scripts", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False))
@click.option("--amend", metavar="REASON", type=common.Words(), help="Store changes as a revision.")
@click.option(
    "--by", metavar="NAME", type=common.Words(), help="Who amends; your login by default."
)
@click.option("--yes", "-y", is_flag=True, help="Let an amendment drop turns, without asking.")
@common.cascade_option
@click.option(
    "--roll",
    "may_roll",
    is_flag=True,
    help="Roll what later fights newly need. For this one's dice, write `dice auto`.",
)
@click.option("--dice", multiple=True, metavar="FIGHT:ID=FACES", help="Dice for a later fight.")
@common.players_option
@common.json_option
@common.pass_store
def record(
    store: Store,
    scripts: tuple[Path, ...],
    amend: str | None,
    by: str | None,
    yes: bool,
    cascade: bool | None,
    may_roll: bool,
    dice: tuple[str, ...],
    players: bool,
    as_json: bool,
) -> None:
    """Store fights, and print each with its receipt.

    Record a script again to add turns or notes to its end. Any other change needs --amend.
    Several scripts are taken in the order that they need.

    \b
    Example:
      combatlog record alley-mugging.fight
    """
    from combatlog.chronicle.editing.queueing import queued
    from combatlog.chronicle.editing.reading import source_at
    from combatlog.chronicle.editing.recording import record_script, storyteller
    from combatlog.chronicle.editing.refreshing import Refresh
    from combatlog.cli.asking import asking_for_dice
    from combatlog.cli.commands.refresh import Aftermath

    if (may_roll or dice) and not (amend if cascade is None else cascade):
        raise click.UsageError(
            "--roll and --dice are for the later fights that an amendment is carried into. "
            "To have a script's missing dice rolled, put `dice auto` at its top."
        )
    sources = queued([source_at(path) for path in scripts])
    losses = _losses(store, sources, players=players) if amend else {}
    if losses and sys.stdin.isatty() and not yes:
        _ask_about(losses.values())
        yes = True

    def write(how: Refresh, store: Store) -> tuple[list[tuple[Version, str]], Aftermath]:
        results = [record_script(store, source, amend, by, may_drop=yes) for source in sources]
        changed = [x.name for x, done in results if cascade or done in ("appended", "amended")]
        amended = any(done == "amended" for _, done in results)
        onward = how if (amended if cascade is None else cascade) else None
        aftermath = Aftermath.of(Continuity(store), changed, onward)
        latest = {each.after.name: each.after for each in aftermath.refreshed}
        results = [(latest.get(stored.name, stored), done) for stored, done in results]
        return [(Version.latest(stored), done) for stored, done in results], aftermath

    recorded, aftermath = asking_for_dice(
        lambda how: store.transact(partial(write, how)),
        Refresh(by=by or storyteller(), dice=dice, may_roll=may_roll),
        players=players,
    )
    if as_json:
        reports = [
            {**x.report(players=players), "receipt": x.receipt, "result": done}
            for x, done in recorded
        ]
        for (fight, _), report in zip(recorded, reports, strict=True):
            if dropped := losses.get(fight.name):
                report["dropped"] = {"turns": dropped.turns, "lines": dropped.lines}
                click.echo(_loss_words(dropped), err=True)
        reports[-1] |= aftermath.report(players=players)
        common.print_json(reports if len(reports) > 1 else reports[0])
        return
    screen = Screen()
    for place, (fight, done) in enumerate(recorded):
        if place:
            screen.print()
        show_fight(screen, fight.seen(players=players))
        screen.heading(f"{fight.name}: {done}")
        if dropped := losses.get(fight.name):
            click.echo(_loss_words(dropped))
        screen.receipt(fight.receipt)
    aftermath.show(screen, players=players)


def _losses(store: Store, sources: "list[Source]", *, players: bool) -> "dict[str, Dropped]":
    from combatlog.chronicle.editing.recording import would_drop

    losses = {}
    for source in sources:
        with suppress(CombatlogError):  # recording it will say what is wrong
            dropped = would_drop(store, source)
            if dropped := dropped and (dropped.public if players else dropped):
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
@common.pass_store
def list_fights(store: Store, as_json: bool) -> None:
    """List the stored fights.

    \b
    Example:
      combatlog --db chicago.db list
    """
    fights = store.summaries()
    stale = Continuity(store).stale(each["fight"] for each in fights)
    if as_json:
        common.print_json([each | {"stale": each["fight"] in stale} for each in fights])
        return
    screen = Screen()
    if fights:
        named = [x | {"rules": rules_named(opening_of(store, x["fight"]))} for x in fights]
        show_list(screen, named)
    else:
        screen.print(f"No fights in {store.path} yet.")
    if stale:
        screen.print()
        for each in stale.values():
            screen.print(
                f"{each.fight} is stale: {listed([*each.causes])} changed.", style="yellow"
            )
        screen.print("`combatlog refresh` carries the changes forward.")


@click.command()
@common.fight_argument
@click.option("--turn", type=int, metavar="N", help="As this turn ended; 0 is before the first.")
@click.option("--revision", type=int, metavar="N", help="As an earlier revision had it.")
@common.players_option
@common.json_option
@common.pass_store
def show(
    store: Store,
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
    fight = common.open_fight(store, name, revision)
    stale = common.staleness(store, [fight]).get(fight.name) if fight.is_latest else None
    seen = None
    if turn is None and fight.record.is_open:
        from combatlog.live.seen import Seen  # only an open turn needs the engine

        seen = Seen.so_far(fight.record, fight.view(players=players))
    if as_json:
        more = ({"so_far": seen.report()} if seen else {}) | ({"stale": True} if stale else {})
        common.print_json({**fight.report(turn=turn, players=players), **more})
        return
    screen = Screen()
    if seen:
        show_fight(screen, seen.record, seen.owed)
    else:
        show_fight(screen, fight.seen(turn=turn, players=players))
    if stale:
        screen.print()
        screen.print(str(stale), style="yellow")
