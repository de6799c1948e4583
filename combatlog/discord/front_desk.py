"""Every interaction's way: acknowledged at once, done on the chronicle's thread, then answered."""

import asyncio
import logging
import sys
import threading
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path

import discord
from discord.app_commands import Choice

from combatlog import limits
from combatlog.discord import sending
from combatlog.discord.completing import Offers
from combatlog.discord.memory import Memory
from combatlog.discord.mirror import FAILURES, Mirror
from combatlog.discord.presses import Moment
from combatlog.discord.refusing import refusing
from combatlog.discord.replies import OPTIONS, Later, Reply, clipped
from combatlog.discord.visit import Caller, Visit
from combatlog.errors import CombatlogError
from combatlog.live.session.keeper import Keeper
from combatlog.readings.reading import Reading
from combatlog.recap.formats.outline import Note, Paragraph
from combatlog.words import visible
from combatlog_events.store import Store

Work = Callable[[Visit], Reply | Later]

_COMPLETING_SECONDS = 2  # of the three that Discord allows
_SWITCH_SECONDS = 0.0005
_CHOICE = 100  # characters
_FAULT = "combatlog has a fault: see the terminal that it runs in."

_log = logging.getLogger(__package__)


class FrontDesk:
    def __init__(
        self, client: discord.Client, chronicle: Path, storytellers: frozenset[int]
    ) -> None:
        self.storytellers, self._keeper = storytellers, Keeper(chronicle)
        self._memory = self._keeper.now(lambda: Memory(self._keeper.host.seats))
        self.mirror = Mirror(client, self._keeper, self._memory)
        # Not processes: each would run again whatever script has made the bot.
        self._readers = ThreadPoolExecutor(limits.REPORTS, "reading")
        # A tap gives way to them at each row that it reads, and must soon get its turn again.
        sys.setswitchinterval(min(sys.getswitchinterval(), _SWITCH_SECONDS))
        self._is_closing = threading.Event()
        self._notices_told = 0

    def close(self) -> None:
        if not self._is_closing.is_set():
            self._is_closing.set()
            self._readers.shutdown(cancel_futures=True)
            self._keeper.close()

    def tells(self, interaction: discord.Interaction) -> bool:
        return interaction.user.id in self.storytellers

    async def serve(self, interaction: discord.Interaction, work: Work | Awaitable[Work]) -> None:
        """Work that has first to fetch something is awaited once Discord has been answered."""
        caller, is_in_place = self._caller(interaction), _is_in_a_private_reply(interaction)
        with suppress(*FAILURES):  # what was asked for is done all the same
            await interaction.response.defer(ephemeral=True, thinking=not is_in_place)
        try:
            reply, ids = await self._reply(caller, work, is_in_place=is_in_place)
        except Exception:
            await self._say(interaction, Reply([Paragraph(_FAULT)]), [])
            raise
        if caller.tells and not reply.is_public:
            reply = reply.after(*map(Note, await self._warnings(caller.channel)))
        await asyncio.gather(
            self._say(interaction, reply, ids), self.mirror.catch_up(caller.channel)
        )

    async def complete(
        self, interaction: discord.Interaction, typed: str, offers: Callable[[Visit], Offers]
    ) -> list[Choice[str]]:
        """Those whose words have all that is typed. It cannot be put off, so it may offer none."""
        caller, found = self._caller(interaction), Offers()
        with suppress(CombatlogError, TimeoutError):
            asked = self._keeper.run(lambda: offers(self._visit(caller)))
            found = await asyncio.wait_for(asked, _COMPLETING_SECONDS)
        return [
            Choice(name=clipped(visible(words), _CHOICE), value=value)
            for value, words in found.items()
            if clipped(value, _CHOICE) == value
            and all(word in f"{value} {words}".casefold() for word in typed.casefold().split())
        ][:OPTIONS]

    async def _reply(
        self, caller: Caller, work: Work | Awaitable[Work], *, is_in_place: bool
    ) -> tuple[Reply, list[str]]:
        try:
            reply, moment = await self._keeper.run(
                partial(self._work, caller, work if callable(work) else await work)
            )
            if isinstance(reply, Later):
                loop = asyncio.get_running_loop()
                reply = await loop.run_in_executor(self._readers, self._read, reply)
        except CombatlogError as error:
            reply = refusing(error, storyteller=caller.tells, with_a_way_back=is_in_place)
            moment = Moment()
        with suppress(CombatlogError):  # what was stored must be said to be, if with no buttons
            if presses := sending.presses_in(reply):
                return reply, await self._keeper.run(partial(self._memory.offer, presses, moment))
        return reply, []

    async def _warnings(self, channel: int) -> list[str]:
        """What has befallen the files is told once, and the channel's trouble while it lasts."""
        notices = await self._keeper.run(lambda: self._keeper.host.notices)
        warnings, self._notices_told = notices[self._notices_told :], len(notices)
        if trouble := self.mirror.trouble(channel):
            warnings.append(f"The channel is behind, and nothing is lost: {trouble}.")
        return warnings

    def _work(self, caller: Caller, work: Work) -> tuple[Reply | Later, Moment]:
        visit = self._visit(caller)
        return work(visit), visit.moment

    def _read(self, later: Later) -> Reply:
        with closing(Store(self._keeper.host.store.path)) as store:
            return later.lay_out(Reading(store, later.wanted, self._until_closing))

    @contextmanager
    def _until_closing(self, label: str, total: int) -> Iterator[Callable[[int], None]]:
        def advance(done: int) -> None:
            if self._is_closing.is_set():
                raise CombatlogError("the bot was stopped")

        yield advance

    async def _say(self, interaction: discord.Interaction, reply: Reply, ids: list[str]) -> None:
        try:
            await sending.send(interaction, reply, ids)
        except FAILURES as error:
            _log.warning("A reply did not reach Discord, and nothing is lost: %s", error)

    def _caller(self, interaction: discord.Interaction) -> Caller:
        where = interaction.guild_id or 0, interaction.channel_id or 0
        return Caller(interaction.user.id, *where, interaction.id, self.tells(interaction))

    def _visit(self, caller: Caller) -> Visit:
        return Visit(self._keeper.host, self._memory, caller)


def _is_in_a_private_reply(interaction: discord.Interaction) -> bool:
    return interaction.message is not None and interaction.message.flags.ephemeral
