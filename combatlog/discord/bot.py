"""The client: it signs in, hands each button to the front desk, and watches the chronicle."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import discord
from discord import app_commands
from discord.ext import tasks

from combatlog.discord import arranging, playing, sending, tracker
from combatlog.discord.commands import COMMANDS
from combatlog.discord.front_desk import FrontDesk, Work
from combatlog.discord.mirror import FAILURES
from combatlog.discord.presses import Moment, NextTurn, Resolve
from combatlog.discord.replies import Later, Reply
from combatlog.discord.visit import Visit

_LOOK_SECONDS = 2


class Bot(discord.Client):
    def __init__(self, chronicle: Path, storytellers: frozenset[int]) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True), allowed_mentions=discord.AllowedMentions.none()
        )
        self.desk = FrontDesk(self, chronicle, storytellers)
        in_servers = app_commands.AppInstallationType(guild=True)
        self.tree = app_commands.CommandTree(self, allowed_installs=in_servers)
        for command in COMMANDS:
            self.tree.add_command(command)

    async def setup_hook(self) -> None:
        if not self.desk.storytellers and (application := self.application):
            team = application.team
            owner = team.owner_id if team else application.owner.id
            self.desk.storytellers = frozenset(filter(None, [owner]))
        await self.tree.sync()
        self._keep_watch.start()

    async def close(self) -> None:
        self._keep_watch.cancel()
        await super().close()
        self.desk.close()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Buttons, lists and forms. The tree has the commands."""
        data: dict[str, Any] = dict(interaction.data or {})
        if "custom_id" not in data:
            return
        kind, _, rest = data["custom_id"].partition(":")
        if kind == sending.ASKS_FOR_DICE:
            with suppress(*FAILURES):
                await interaction.response.send_modal(sending.dice_form(rest))
        else:
            await self.desk.serve(interaction, _work(data))

    @tasks.loop(seconds=_LOOK_SECONDS)
    async def _keep_watch(self) -> None:
        await self.desk.mirror.look()


def _work(data: dict[str, Any]) -> Work:
    typed = dict(_typed_in(data))
    match data["custom_id"].split(":"):
        case [sending.TRACKER, name, turn]:
            return partial(_tracker_pressed, name, int(turn))
        case [sending.PASTE, hidden]:
            side, player = (" ".join(typed.get(x, "").split()) or None for x in ("side", "player"))
            return partial(arranging.pasted, typed["text"], side, player, bool(hidden))
    return partial(playing.pressed, data.get("values") or [data["custom_id"]], typed.get("dice"))


def _tracker_pressed(name: str, turn: int, visit: Visit) -> Reply | Later:
    if name in tracker.STORYTELLERS:
        visit.must_tell()
    press = (tracker.ANYBODYS | tracker.STORYTELLERS)[name].press
    is_for_that_turn = isinstance(press, Resolve | NextTurn)
    return playing.answer(press, Moment(turn=turn if is_for_that_turn else None), visit)


def _typed_in(component: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """A form's fields, by their ids."""
    if "value" in component:
        yield component["custom_id"], component["value"] or ""
    for inner in filter(None, [component.get("component"), *component.get("components", ())]):
        yield from _typed_in(inner)
