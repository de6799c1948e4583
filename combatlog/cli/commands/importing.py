"""`import`."""

import json
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from combatlog.cli import common
from combatlog.errors import CombatlogError
from combatlog.files import write_new
from combatlog.words import visible
from combatlog_events.store import Store

if TYPE_CHECKING:
    from combatlog.importers.fights.night import Rebuilding

_FILE = click.Path(path_type=Path, readable=False, allow_dash=True)


@click.command("import")
@click.argument("file", type=_FILE)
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
@click.option("--attacks", is_flag=True, help="Rebuild the fight: attacks, targets and wounds.")
@click.option(
    "--sheets",
    metavar="FILE",
    type=_FILE,
    multiple=True,
    help="Take characters and gear from here.",
)
@click.option(
    "--as",
    "played_by",
    metavar="PLAYER=CHARACTER",
    multiple=True,
    help="Say whom a player rolls for.",
)
@click.option("--split", is_flag=True, help="Write each fight to a script of its own.")
@click.option(
    "--public-chat", is_flag=True, help="Show players all of a log that cannot mark secrets."
)
@click.option("--json", "as_json", is_flag=True, help="Print the summary as JSON.")
@common.pass_store
def import_(
    store: Store,
    file: Path,
    output: Path | None,
    force: bool,
    since: str | None,
    until: str | None,
    attacks: bool,
    sheets: tuple[Path, ...],
    played_by: tuple[str, ...],
    split: bool,
    public_chat: bool,
    as_json: bool,
) -> None:
    """Turn a chat log or a character sheet into a script.

    FILE is recognised by what is in it: a Foundry VTT chat log (text, JSON or messages.db) or
    WoD20 actor, a Discord channel as DiscordChatExporter's JSON, a Roll20 chat archive, or stat
    blocks. - is standard input. Without -o, the summary goes to standard error. --sheets, --as and
    --split imply --attacks.

    \b
    Examples:
      combatlog import dice.json -o night.fight --since "2026-03-14 19:00"
      combatlog import dice.json -o night.fight --attacks --sheets coterie.fight --as "Sam=Rook"
      combatlog import fvtt-Actor-lucia.json -o lucia.fight
    """
    from combatlog.cli.interview import Interview
    from combatlog.cli.terminal import progress_bar
    from combatlog.importers.conversion import import_file
    from combatlog.importers.window import Window
    from combatlog.importers.witness import NOBODY_PRESENT

    if split and not output:
        raise CombatlogError(
            "--split writes several scripts: name them with -o, as in -o night.fight"
        )
    _spare([file, *sheets], [output] if output and not split else [])
    window, wanted = Window.between(since, until), attacks or sheets or played_by or split
    rebuilding = _rebuilding(store, sheets, played_by, split) if wanted else None
    witness = Interview() if sys.stdin.isatty() and sys.stderr.isatty() else NOBODY_PRESENT
    imported = import_file(file, window, progress_bar, rebuilding, witness, public_chat=public_chat)

    paths = (
        [] if output is None else _numbered(output, len(imported.scripts)) if split else [output]
    )
    _spare([file, *sheets], paths)
    if split and not force and (taken := next(filter(Path.exists, paths), None)):
        raise CombatlogError(f"{taken}: already exists; add --force to overwrite it")
    for path, script in zip(paths, imported.scripts, strict=False):
        write_new(path, script, overwrite=force)
    if not output:
        sys.stdout.write(imported.script)
        sys.stdout.flush()

    if as_json:
        names = list(map(str, paths))
        written = {"script": names[0] if names else None, "scripts": names}
        click.echo(json.dumps(imported.summary.report() | written, indent=2), err=not output)
        return
    for line in (*imported.summary.lines(), *(f"Wrote {path}." for path in paths)):
        click.echo(visible(line), err=not output)


def _spare(sources: Sequence[Path], outputs: Sequence[Path]) -> None:
    for output in filter(Path.exists, outputs):
        if any(source.exists() and output.samefile(source) for source in sources):
            raise CombatlogError(
                f"{output}: the script would overwrite the file that it is read from"
            )


def _numbered(output: Path, count: int) -> list[Path]:
    """Padded, so that the shell lists them in order."""
    suffix, width = output.suffix or ".fight", len(str(count))
    return [output.parent / f"{output.stem}-{n:0{width}}{suffix}" for n in range(1, count + 1)]


def _rebuilding(
    store: Store, sheets: Sequence[Path], played_by: Sequence[str], split: bool
) -> "Rebuilding":
    from combatlog.chronicle.editing.reading import carried_from_store
    from combatlog.importers.fights.night import Rebuilding
    from combatlog.importers.given_sheets import read_sheets

    return Rebuilding(
        definitions=read_sheets(sheets, carried_from_store(store)),
        played_by=list(map(_pair, played_by)),
        split=split,
    )


def _pair(written: str) -> tuple[str, str]:
    player, _, character = (part.strip() for part in written.partition("="))
    if not (player and character):
        raise CombatlogError(f'--as: write {written!r} as a player and a character: "Sam=Rook"')
    return player, character
