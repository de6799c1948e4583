"""Keeping each channel as its fight stands, through whatever Discord fails to do."""

import asyncio
import logging
from collections import defaultdict
from contextlib import suppress
from functools import partial
from hashlib import sha256

import aiohttp
import discord
from attrs import Factory, define

from combatlog.discord.errands import Errand, Mark, Stamp, errands
from combatlog.discord.memory import Memory, Post
from combatlog.discord.permissions import NO_LEAVE
from combatlog.discord.sending import view_of
from combatlog.errors import CombatlogError
from combatlog.live.session.keeper import Keeper

FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)

_UNKNOWN_CHANNEL, _UNKNOWN_MESSAGE = 10003, 10008
_FILTERS = (200000, 240000)  # AutoMod, and harmful links
_NONCE = 25  # characters
# In place of words that a filter blocks, which would otherwise hold up all that follows.
_BLOCKED = "-# Discord would not take this message. /recap and /sheet have what it said."
_MOST_LOOKS_SKIPPED = 7  # Discord blocks an address whose requests keep failing

_log = logging.getLogger(__package__)


@define
class _Channel:
    lock: asyncio.Lock = Factory(asyncio.Lock)
    mark: Mark | None = None
    trouble: str = ""  # why it is behind
    failures: int = 0
    looks_to_skip: int = 0


class Mirror:
    def __init__(self, client: discord.Client, keeper: Keeper, memory: Memory) -> None:
        self._client, self._keeper, self._memory = client, keeper, memory
        self._channels: dict[int, _Channel] = defaultdict(_Channel)

    def trouble(self, channel: int) -> str:
        return self._channels[channel].trouble

    async def look(self) -> None:
        """For what other programs have changed, and at whatever is still behind."""
        with suppress(CombatlogError):  # if the chronicle is busy, there is a next time
            for id, stamp in (await self._keeper.run(self._stamps)).items():
                channel = self._channels[id]
                channel.looks_to_skip -= 1
                is_right = channel.mark and channel.mark.stamp == stamp and not channel.trouble
                if not is_right and channel.looks_to_skip < 0:
                    await self.catch_up(id)

    async def catch_up(self, id: int) -> None:
        channel = self._channels[id]
        async with channel.lock:
            try:
                while not await self._put_right(id, channel):
                    pass
            except (*FAILURES, CombatlogError) as error:
                await self._fall_behind(id, error)
            else:
                channel.trouble, channel.failures, channel.looks_to_skip = "", 0, 0

    async def _put_right(self, id: int, channel: _Channel) -> bool:
        to_do, mark = await self._keeper.run(partial(self._errands, id, channel.mark))
        for errand in to_do:
            if not await self._run(errand, id):
                return False
        channel.mark = mark
        return True

    async def _run(self, errand: Errand, id: int) -> bool:
        """False if the tracker turns out to have been deleted."""
        place, (message, post) = self._client.get_partial_messageable(id), errand
        if message is None:
            assert post
            message = await self._send(place, post)
        else:
            is_there = await _change(place.get_partial_message(message), post)
            # A passage that a moderator has deleted stays so, but the tracker has to come back.
            if post is None or (post.kind == "tracker" and not is_there):
                await self._keeper.run(partial(self._memory.deleted, message))
                return post is None
        await self._keeper.run(partial(self._memory.posted, id, message, post))
        return True

    async def _send(self, place: discord.PartialMessageable, post: Post) -> int:
        # Discord drops a second message with the same nonce, as when only its answer was lost.
        latest = await self._keeper.run(partial(self._memory.latest, place.id))
        nonce = sha256(repr((place.id, latest, post)).encode()).hexdigest()[:_NONCE]
        send = partial(place.send, view=view_of(post), nonce=nonce, suppress_embeds=True)
        try:
            return (await send(post.text)).id
        except discord.HTTPException as error:
            if error.code not in _FILTERS:
                raise
            return (await send(_BLOCKED)).id

    async def _fall_behind(self, id: int, error: Exception) -> None:
        channel = self._channels[id]
        if isinstance(error, discord.NotFound) and error.code == _UNKNOWN_CHANNEL:
            with suppress(CombatlogError):
                await self._keeper.run(partial(self._memory.leave, id))
            return
        trouble = NO_LEAVE if isinstance(error, discord.Forbidden) else str(error) or "no answer"
        if trouble != channel.trouble:
            _log.warning("Channel %d is behind, and will catch up: %s", id, trouble)
        channel.trouble, channel.failures = trouble, channel.failures + 1
        channel.looks_to_skip = min(channel.failures - 1, _MOST_LOOKS_SKIPPED)

    def _stamps(self) -> dict[int, Stamp]:
        host, memory = self._keeper.host, self._memory
        return {id: Stamp.of(host, memory.shown(id)) for id in memory.channels()}

    def _errands(self, id: int, was: Mark | None) -> tuple[list[Errand], Mark | None]:
        if shown := self._memory.shown(id):
            return errands(self._keeper.host, shown, self._memory.posts(id), was)
        return [], None


async def _change(message: discord.PartialMessage, post: Post | None) -> bool:
    """Whether it was still there."""
    try:
        if post is None:
            await message.delete()
        else:
            await message.edit(content=post.text, view=view_of(post))
    except discord.HTTPException as error:
        if error.code == _UNKNOWN_MESSAGE:
            return False
        if post is None or error.code not in _FILTERS:
            raise
        await message.edit(content=_BLOCKED)
    return True
