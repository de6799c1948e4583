"""A Discord bot on the same session as the shared table. `make_bot` is public."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from combatlog.errors import CombatlogError

if TYPE_CHECKING:
    from combatlog.discord.bot import Bot

__all__ = ["make_bot"]


def make_bot(path: str | PathLike[str], storytellers: Iterable[int | str] | None = None) -> "Bot":
    """A `discord.Client` for the chronicle at `path`, ready to be `run` with its token.

    The `storytellers` are Discord's user IDs. With none, it is the application's owner.
    """
    try:
        from combatlog.discord.bot import Bot
    except ModuleNotFoundError as error:
        if error.name != "discord":
            raise
        raise CombatlogError(
            'the bot needs discord.py: in combatlog\'s folder, run `pip install ".[discord]"`'
        ) from None
    return Bot(Path(path), frozenset(map(int, storytellers or ())))
