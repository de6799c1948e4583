"""`backup`, `export` and `restore`."""

from pathlib import Path

import click

from combatlog.chronicle.store import transfer
from combatlog.chronicle.store.backup import back_up
from combatlog.chronicle.store.script_export import as_script
from combatlog.cli import common
from combatlog.cli.terminal import Screen
from combatlog.errors import CombatlogError
from combatlog.words import counted
from combatlog_events.store import Store


@click.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@common.force_option
@common.json_option
@common.pass_store
def backup(store: Store, file: Path, force: bool, as_json: bool) -> None:
    """Copy the whole chronicle to FILE, even in the middle of a fight.

    The copy is a chronicle, secrets and all: open it with --db.

    \b
    Example:
      combatlog backup spare.db
    """
    fights = back_up(store, file, overwrite=force)
    if as_json:
        common.print_json({"file": str(file), "fights": fights})
    else:
        Screen().print(f"{file}: {counted(len(fights), 'fight')} copied")


@click.command()
@common.fight_argument
@click.option(
    "--format",
    "form",
    type=click.Choice(["jsonl", "script"]),
    default="jsonl",
    show_default=True,
    help="Every event with its hash, or the latest revision as a script.",
)
@click.option("--revision", type=int, metavar="N", help="As a script: an earlier revision.")
@common.output_option
@common.force_option
@common.pass_store
def export(
    store: Store, name: str, form: str, revision: int | None, output: Path | None, force: bool
) -> None:
    """Print a fight or save it to a file, secrets and all.

    \b
    Example:
      combatlog export alley-mugging -o alley-mugging.jsonl
    """
    if revision is not None and form != "script":
        raise click.UsageError("--revision goes with --format script: jsonl holds every revision")
    fight = common.open_fight(store, name, revision)
    if form == "script":
        text = as_script(fight.record)
    elif fight.stored:
        text = "".join(transfer.exported(store.rows(fight.stored.name)))
    else:
        raise CombatlogError(f"{name} is a script, and has no hashes yet: record it first")
    common.write_out(text, output, overwrite=force)


@click.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@common.json_option
@common.pass_store
def restore(store: Store, file: Path, as_json: bool) -> None:
    """Add exported fights to the chronicle, keeping every hash.

    \b
    Example:
      combatlog --db copy.db restore alley-mugging.jsonl
    """
    restored = transfer.restore(store, file)
    if as_json:
        common.print_json(
            [{"fight": x.fight, "added": new, "receipt": str(x)} for x, new in restored]
        )
        return
    screen = Screen()
    for receipt, new in restored:
        screen.print(
            f"{receipt.fight}: {counted(new, 'event')} restored"
            if new
            else f"{receipt.fight}: already here"
        )
        screen.receipt(str(receipt))
