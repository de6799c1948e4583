"""`discord`."""

import os

import click

from combatlog.cli import common
from combatlog_events.store import Store

_TOKEN = "COMBATLOG_DISCORD_TOKEN"


def _user_id(given: str) -> int:
    if not given.isdecimal():
        cure = "with Developer Mode on, right-click the person and choose Copy User ID"
        raise click.BadParameter(f"a user ID is a long number, and no name: {cure}")
    return int(given)


@click.command()
@click.option(
    "--storyteller",
    "storytellers",
    multiple=True,
    type=_user_id,
    metavar="ID",
    help="A Storyteller's Discord user ID. With none, it is the application's owner.",
)
@common.pass_store
def discord(store: Store, storytellers: tuple[int, ...]) -> None:
    """Play in a Discord channel, with a bot that runs on this computer.

    It asks for the bot's token, unless that is in COMBATLOG_DISCORD_TOKEN, and prints the link
    that invites the bot to a server. Ctrl-C stops it, and loses nothing.

    \b
    Example:
      combatlog discord
    """
    from combatlog.discord import make_bot

    bot = make_bot(store.path, storytellers)
    from combatlog.discord.running import run

    asking = "The bot's token (nothing shows as you paste it)"
    run(bot, os.environ.get(_TOKEN) or click.prompt(asking, hide_input=True, err=True), click.echo)
