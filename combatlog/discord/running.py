"""Running the bot from a terminal, with a cause and a cure for whatever keeps it from starting."""

import asyncio
import logging
import re
from collections.abc import Callable
from contextlib import suppress

import discord

from combatlog.discord.bot import Bot
from combatlog.discord.mirror import FAILURES
from combatlog.discord.permissions import invitation
from combatlog.errors import CombatlogError
from combatlog.words import visible

_CURE = (
    "In the Developer Portal, open your application, then Bot, then Reset Token, and copy that. "
    "The application's ID, public key and client secret will not do."
)


def run(bot: Bot, token: str, say: Callable[[str], None]) -> None:
    """Until Ctrl-C."""
    logging.basicConfig(format="%(message)s")
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # it has no voice
    with suppress(KeyboardInterrupt):
        asyncio.run(_run(bot, token, say))


async def _run(bot: Bot, token: str, say: Callable[[str], None]) -> None:
    async with bot:
        try:
            await bot.login(_tidied(token))
            _greet(bot, say)
            await bot.connect()
        except discord.LoginFailure:
            raise CombatlogError(f"Discord does not know that token. {_CURE}") from None
        except discord.HTTPException as error:
            raise CombatlogError(f"Discord refused the bot ({error}). Try again later.") from None
        except (*FAILURES, discord.GatewayNotFound, discord.ConnectionClosed):
            cure = "Check this computer's connection to the internet, and try again."
            raise CombatlogError(f"Discord cannot be reached. {cure}") from None


def _tidied(token: str) -> str:
    token = token.strip().strip("\"'“”").removeprefix("Bot ")
    if not re.fullmatch(r"[\w-]+\.[\w-]+\.[\w-]+", token, re.ASCII):
        raise CombatlogError(
            f"That is not a bot's token, which has three parts with dots between. {_CURE}"
        )
    return token


def _greet(bot: Bot, say: Callable[[str], None]) -> None:
    assert bot.application
    say(f"Signed in as {visible(bot.application.name)}. To add it to a server, open this link:")
    say(invitation(bot.application.id))
    ids = ", ".join(map(str, sorted(bot.desk.storytellers)))
    say(f"The Storyteller is whoever has the user ID {ids}. Type /fight in a channel to begin.")
    say("Ctrl-C stops it, and loses nothing.")
