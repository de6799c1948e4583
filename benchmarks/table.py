"""How soon a tap is on every screen of the shared table, early in a fight and late."""

import json
import subprocess
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from itertools import zip_longest
from pathlib import Path
from queue import Queue
from statistics import quantiles
from typing import Any
from urllib.parse import urlsplit

from benchmarks.measuring import COMMAND, Figure
from combatlog import Chronicle

PLAYERS, CHARACTERS, ROUNDS = 7, 12, 3
NAMES = [f"Fighter {number}" for number in range(1, CHARACTERS + 1)]


def taps(folder: Path) -> Iterator[Figure]:
    """Seven players and a Storyteller play a whole turn: initiative, attacks, answers, rolls."""
    times: dict[int, list[float]] = {1: [], 100: []}
    for attempt in range(ROUNDS):
        one, other = (folder / f"{attempt}-{number}.db" for number in times)
        with _table(one, 1) as early, _table(other, 100) as late:
            # They take turns, so that a busy spell slows each alike.
            for pair in zip_longest(early.turn(), late.turn()):
                for number, took in zip(times, pair, strict=True):
                    times[number] += [] if took is None else [took * 1000]
    first, hundredth = (quantiles(each, n=20)[-1] for each in times.values())
    work = "A tap reaching 8 screens, 95th percentile"
    yield Figure(f"{work}, turn 1", f"{first:.0f} ms", "100 ms", first / 100, most=1)
    yield Figure(f"{work}, turn 100", f"{hundredth:.0f} ms", "100 ms", hundredth / 100, most=1)
    beside = f"{first:.0f} ms in turn 1"
    yield Figure(f"{work}, turn 100", f"{hundredth:.0f} ms", beside, hundredth / first, most=1.5)


class _Party:
    def __init__(self, links: dict[str, Any]) -> None:
        self._site = urlsplit(links["url"]).netloc
        seated = {None: links["storyteller"], **links["players"]}
        self._tokens = {player: link.partition("#")[2] for player, link in seated.items()}
        self._screens: list[Queue[dict[str, Any]]] = [Queue() for _ in seated]
        for player, screen in zip(seated, self._screens, strict=True):
            threading.Thread(target=self._watch, args=(player, screen), daemon=True).start()
        for screen in self._screens:
            self._owed = screen.get(timeout=60)["owed"]

    def turn(self) -> Iterator[float]:
        yield self._tap(None, "lines", line="turn\ninitiative\ngo")
        yield from self._rolls()
        for name in NAMES:
            yield self._tap(_player_of(name), "lines", line=_attack(name))
        yield self._tap(None, "lines", line="go")
        for name in filter(_player_of, map(_target_of, NAMES)):
            yield self._tap(_player_of(name), "lines", line=f"{name} does not dodge")
        yield from self._rolls()
        yield self._tap(None, "lines", line="end")

    def _rolls(self) -> Iterator[float]:
        while self._owed:
            roll = self._owed[-1]
            yield self._tap(_player_of(roll["actor"]), f"rolls/{roll['id']}", dice=None)

    def _tap(self, player: str | None, route: str, **fields: object) -> float:
        started = time.perf_counter()
        with closing(HTTPConnection(self._site)) as connection:
            body = json.dumps(fields | {"key": str(started)})
            connection.request("POST", f"/api/fights/melee/{route}", body, self._headers(player))
            receipt = json.load(connection.getresponse())["receipt"]
        for screen in reversed(self._screens):  # the Storyteller's last
            while (change := screen.get(timeout=60))["receipt"] != receipt:
                pass
        self._owed = change["owed"]
        return time.perf_counter() - started

    def _watch(self, player: str | None, screen: Queue[dict[str, Any]]) -> None:
        with closing(HTTPConnection(self._site)) as connection:
            connection.request("GET", "/api/fights/melee/stream", headers=self._headers(player))
            for line in connection.getresponse():
                if line.startswith(b"data: ") and (change := json.loads(line[6:])):
                    screen.put(change)

    def _headers(self, player: str | None) -> dict[str, str]:
        return {"Authorization": f"Bearer {self._tokens[player]}"}


@contextmanager
def _table(path: Path, turn: int) -> Iterator[_Party]:
    with Chronicle(path) as chronicle:
        chronicle.record_text(_script(turn - 1))
    command = [*COMMAND, "--db", str(path), "serve", "melee", "--port", "0", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout
            yield _Party(json.loads(server.stdout.readline()))
        finally:
            server.terminate()


def _script(turns: int) -> str:
    lines = ["fight Melee", "seed table"]
    for name in NAMES:
        whose = f"side us, player {player}" if (player := _player_of(name)) else "side them"
        lines += [f"character {name}: vampire, {whose}, Dexterity 3, Brawl 3, Stamina 5"]
    turn = ["turn", "initiative", *map(_attack, NAMES), "go", *(f"{x} recovers 7" for x in NAMES)]
    return "\n".join(lines + turn * turns)


def _player_of(name: str) -> str | None:
    return f"Player {number}" if (number := NAMES.index(name) + 1) <= PLAYERS else None


def _attack(name: str) -> str:
    return f"{name} attacks {_target_of(name)}"


def _target_of(name: str) -> str:
    foes = NAMES[PLAYERS:] if _player_of(name) else NAMES[:PLAYERS]
    return foes[NAMES.index(name) % len(foes)]
