"""`import`."""

import json
import sys
from pathlib import Path

import click

from combatlog.cli import common
from combatlog.errors import CombatlogError
from combatlog.files import write_new
from combatlog.words import visible


@click.command("import")
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option(
    "-o",
    "--output",
    metavar="SCRIPT",
    type=click.Path(path_type=Path, readable=False),
    help="Write the script here, and not to standard output.",
)
@common.force_option
@click.option("--since", metavar="TIME", help="Leave out what is older than this date or time.")
@click.option("--until", metavar="TIME", help="Leave out what is later than this date or time.")
@click.option("--json", "as_json", is_flag=True, help="Print the summary as JSON.")
def import_(
    file: Path,
    output: Path | None,
    force: bool,
    since: str | None,
    until: str | None,
    as_json: bool,
) -> None:
    """Turn a chat log or a character sheet into a script.

    FILE is recognised by what is in it: a Foundry VTT chat log (text, JSON or messages.db) or
    WoD20 actor, a Discord channel as DiscordChatExporter's JSON, or a Roll20 chat archive.
    Without -o, the summary goes to standard error.

    \b
    Examples:
      combatlog import dice.json -o night.fight --since "2026-03-14 19:00"
      combatlog import fvtt-Actor-lucia.json -o lucia.fight
    """
    from combatlog.cli.terminal import progress_bar
    from combatlog.importers.conversion import import_file
    from combatlog.importers.window import Window

    if output and output.exists() and file.exists() and output.samefile(file):
        raise CombatlogError(f"{output}: the script would overwrite the file that it is read from")
    imported = import_file(file, Window.between(since, until), progress_bar)
    if output:
        write_new(output, imported.script, overwrite=force)
    else:
        sys.stdout.write(imported.script)
        sys.stdout.flush()

    if as_json:
        report = imported.summary.report() | {"script": output and str(output)}
        click.echo(json.dumps(report, indent=2), err=not output)
        return
    for line in (*imported.summary.lines(), *([f"Wrote {output}."] if output else [])):
        click.echo(visible(line), err=not output)
