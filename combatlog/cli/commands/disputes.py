"""`dispute` and `settle`."""

from contextlib import nullcontext

import click
from attrs import evolve

from combatlog.audit.contrast import Contrast
from combatlog.chronicle.continuity.continuity import Continuity
from combatlog.chronicle.editing import disputes
from combatlog.chronicle.editing.missing_dice import view_of
from combatlog.chronicle.editing.refreshing import Refresh, names_a_fight
from combatlog.chronicle.store import storage
from combatlog.chronicle.store.storage import Stored
from combatlog.chronicle.store.version import Version
from combatlog.cli import common
from combatlog.cli.asking import asking_for_dice
from combatlog.cli.commands.refresh import Aftermath
from combatlog.cli.terminal import Screen
from combatlog.cli.views.fight import cast_table
from combatlog.story.report import report
from combatlog.story.sentences import history_words
from combatlog_events.keeping import Settled
from combatlog_events.store import Store

by_option = click.option(
    "--by", required=True, metavar="NAME", type=common.Words(), help="Who says so."
)
reason_argument = click.argument("reason", type=common.Words())


@click.command()
@common.fight_argument
@click.argument("roll")
@by_option
@reason_argument
@common.players_option
@common.json_option
@common.pass_store
def dispute(
    store: Store, name: str, roll: str, by: str, reason: str, players: bool, as_json: bool
) -> None:
    """Put a dispute about a roll on record.

    \b
    Example:
      combatlog dispute alley-mugging 1.allen.1.soak --by Sam "It was a 7, not a 1"
    """
    stored = store.transact(
        lambda store: disputes.dispute(store, name, _meant(store, name, roll, players), by, reason)
    )
    fight = Version.latest(stored)
    if as_json:
        common.print_json({**fight.report(players=players), "receipt": fight.receipt})
        return
    screen = Screen()
    view = common.view_of([fight], players=players)
    earlier = view(evolve(stored.record, history=stored.record.history[:-1])).history
    for disputed in view(stored.record).history[len(earlier) :]:
        screen.print(history_words(disputed))
    screen.receipt(fight.receipt)


@click.command()
@common.fight_argument
@click.argument("roll")
@by_option
@click.option("--stands", is_flag=True, help="The roll stands as it was played.")
@click.option("--dice", multiple=True, metavar="[ID=]FACES", help="These were the dice.")
@click.option("--by-the-book", is_flag=True, help="Drop the table's mistakes on this roll.")
@click.option(
    "--adjust", metavar="LINE", type=common.Words(), help="Add a Storyteller's line at the end."
)
@click.option("--dry-run", is_flag=True, help="Show before and after, and store nothing.")
@common.roll_option
@common.cascade_option
@reason_argument
@common.players_option
@common.json_option
@common.pass_store
def settle(
    store: Store,
    name: str,
    roll: str,
    by: str,
    stands: bool,
    dice: tuple[str, ...],
    by_the_book: bool,
    adjust: str | None,
    dry_run: bool,
    may_roll: bool,
    cascade: bool | None,
    reason: str,
    players: bool,
    as_json: bool,
) -> None:
    """Rule on a roll, and work out all that follows. Nothing is overwritten.

    \b
    Example:
      combatlog settle alley-mugging 1.allen.1.soak --by Jo --dice "7 7" "Misread"
    """
    if cascade is False and any(map(names_a_fight, dice)):
        raise click.UsageError("--dice for a later fight cannot go with --no-cascade")
    ruling = disputes.Ruling(
        by=by, reason=reason, stands=stands, by_the_book=by_the_book, adjust=adjust
    )
    storage.fetch(store, name)  # before a transaction could create the file

    def attempt(how: Refresh) -> tuple[Stored, Stored, Aftermath]:
        later = list(filter(names_a_fight, how.dice))
        own = evolve(ruling, dice=[x for x in how.dice if x not in later], may_roll=how.may_roll)
        with nullcontext() if dry_run else store.writing():
            continuity = Continuity(store)
            before = continuity.fight(name)
            events = disputes.settlement(store, before, _meant(store, name, roll, players), own)
            after = continuity.add(before.name, events, dry_run=dry_run)
            revised = after.record.revision > before.record.revision
            onward = evolve(how, dice=later) if (revised if cascade is None else cascade) else None
            return before, after, Aftermath.of(continuity, [before.name], onward)

    how = Refresh(by=by, dice=dice, may_roll=may_roll, dry_run=dry_run)
    stored, written, aftermath = asking_for_dice(attempt, how, players=players)
    view = common.view_of([Version.latest(stored)], players=players).beside(written.record)
    contrast = Contrast(stored.record, written.record, view)
    then, now = contrast.then, contrast.now
    receipt = None if dry_run else str(written.receipt)
    if as_json:
        more = {"receipt": receipt, "dry_run": dry_run, "before": report(then)}
        faces = [x.report() for x in contrast.faces()]
        later = aftermath.report(players=players)
        common.print_json({**report(now), **more, "faces": faces, **later})
        return
    screen = Screen()
    for settled in now.every(Settled)[len(then.every(Settled)) :]:
        screen.print(history_words(settled))
    if now.revision > then.revision:
        for line in contrast.in_words() or ["No roll and nobody's end changes."]:
            screen.print(line, indent=2)
        for heading, record in (("Before", then), ("After", now)):
            screen.heading(f"{heading} (revision {record.revision})")
            screen.show(cast_table(record.state), indent=2)
    if not dry_run:
        screen.print()
        screen.receipt(receipt)
    aftermath.show(screen, players=players)
    if dry_run:
        screen.print()
        unseeded = may_roll and not stored.record.opening.seed
        screen.print("Nothing was stored." + " The program's dice will be rolled anew." * unseeded)


def _meant(store: Store, name: str, roll: str, players: bool) -> str:
    """The id that is stored for one that the players are shown."""
    if not players:
        return roll
    stored = storage.fetch(store, name)
    return view_of(stored)(stored.record).aliases.undone.over(roll.strip().casefold())
