"""The one thread that the host is used from, for front ends that must never wait."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from combatlog.live.session.host import Host

T = TypeVar("T")


class Keeper:
    """Waiting for the disk, or for another program's lock, holds up only that one thread."""

    def __init__(self, chronicle: Path) -> None:
        self._thread = ThreadPoolExecutor(1, "chronicle")
        self.host = self.now(lambda: Host(chronicle))

    def now(self, work: Callable[[], T]) -> T:
        return self._thread.submit(work).result()

    def run(self, work: Callable[[], T]) -> Awaitable[T]:
        """It takes its place in the queue at once, before it is awaited."""
        return asyncio.get_running_loop().run_in_executor(self._thread, work)

    def close(self) -> None:
        self.now(self.host.close)
        self._thread.shutdown()
