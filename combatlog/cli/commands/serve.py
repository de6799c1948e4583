"""`serve`."""

import json
import sys
from contextlib import suppress
from itertools import zip_longest
from typing import Any

import click

from combatlog.cli import common
from combatlog.words import listed, visible
from combatlog_events.store import Store

USUAL_PORT = 8613

_HALVES = " ▄", "▀█"
_BLACK_ON_WHITE = "color(16) on color(231)"  # themes change only the first sixteen


@click.command()
@common.optional_fight
@click.option("--lan", is_flag=True, help="Let phones on this network in. It is not encrypted.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=USUAL_PORT,
    show_default=True,
    metavar="N",
    help="0 picks a free one.",
)
@click.option("--url", metavar="URL", help="What the links begin with: an HTTPS proxy, say.")
@click.option("--rules", metavar="NAME|FILE", help="The rules of a new fight.")
@click.option("--revoke", multiple=True, metavar="SEAT", help="Give this seat a new link.")
@common.json_option
@common.pass_store
def serve(
    store: Store,
    name: str | None,
    lan: bool,
    port: int,
    url: str | None,
    rules: str | None,
    revoke: tuple[str, ...],
    as_json: bool,
) -> None:
    """Put the fight on every phone, and run it from a browser.

    FIGHT is a stored fight, or the title of a new one. Ctrl-C stops it, and loses nothing.

    \b
    Examples:
      combatlog serve --lan
      combatlog serve warehouse --lan --revoke Sam
    """
    from combatlog.table.web.server import Table

    if rules and not name:
        raise click.UsageError("--rules is for a new FIGHT: give its title")
    with Table(store.path, port, lan=lan, url=url) as table:
        table.lay(name, rules, revoke)
        if as_json:
            click.echo(json.dumps(table.links()))
        else:
            _show(table.links(), is_local=table.address.is_local)
        sys.stdout.flush()
        with suppress(KeyboardInterrupt):
            table.run()


def _show(links: dict[str, Any], *, is_local: bool) -> None:
    for player, link in links["players"].items():
        click.echo(f"{visible(player)}: {link}")
        _show_code(link)
        click.echo()
    click.echo(f"A shared screen, which can only watch: {links['screen']}")
    click.echo(f"The Storyteller (keep this one to yourself): {links['storyteller']}")
    if is_local:
        click.echo("These links work on this computer only. For phones, add --lan.")
    if others := links.get("other_urls"):
        click.echo(f"If phones cannot connect, this computer is also at {listed(others)}.")
        click.echo(f"Choose one under Seats, or start with --lan --url {others[0]}")
    click.echo("Ctrl-C stops it, and loses nothing.")


def _show_code(link: str) -> None:
    """In its own colours: in the terminal's, it would be a negative on a light background."""
    import segno
    from rich.console import Console

    console = Console(force_terminal=True, color_system="256", no_color=False)
    rows = list(segno.make(link).matrix_iter())
    for upper, lower in zip_longest(rows[::2], rows[1::2], fillvalue=[0] * len(rows)):
        line = "".join(_HALVES[above][below] for above, below in zip(upper, lower, strict=True))
        console.out(line, style=_BLACK_ON_WHITE, highlight=False)
