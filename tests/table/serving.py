"""A table on this computer's loopback, and those who sit at it."""

import json
import threading
from contextlib import contextmanager
from uuid import uuid4

import httpx

from combatlog.table.web.server import Table


class Sitter:
    def __init__(self, link, fight):
        url, _, self.token = link.partition("/#")
        self.link, self.path = link, f"/api/fights/{fight}"
        headers = {"Authorization": f"Bearer {self.token}"}
        self.http = httpx.Client(
            base_url=url, headers=headers, timeout=60, trust_env=False, verify=False
        )

    def post(self, route, status=200, **fields):
        path = route if route.startswith("/") else f"{self.path}/{route}"
        response = self.http.post(path, json={"key": uuid4().hex} | fields)
        assert response.status_code == status, response.text
        return response.json()

    def enter(self, line, status=200, **fields):
        return self.post("lines", status, line=line, **fields)

    def roll(self, id, dice=None, status=200, **fields):
        return self.post(f"rolls/{id}", status, dice=dice, **fields)

    def report(self):
        return self.http.get(self.path).raise_for_status().json()

    def owed(self):
        return [each["id"] for each in self.report()["owed"]]

    def panel(self, name, status=200, **asked):
        asked = {"fight": self.path.rpartition("/")[2]} | asked
        response = self.http.get(f"/api/panels/{name}", params=asked)
        assert response.status_code == status, response.text
        return response.json().get("html")

    @contextmanager
    def stream(self):
        with self.http.stream("GET", f"{self.path}/stream") as response:
            assert response.headers["content-type"].startswith("text/event-stream")
            data = (x.removeprefix("data: ") for x in response.iter_lines() if x.startswith("data"))
            yield filter(None, map(json.loads, data))

    def screen(self):
        with self.stream() as changes:
            return next(changes)["parts"]


class Party:
    def __init__(self, links, fight):
        self.links, self.url = links, links["url"]
        self.storyteller = Sitter(links["storyteller"], fight)
        self.screen = Sitter(links["screen"], fight)
        self.players = {name: Sitter(link, fight) for name, link in links["players"].items()}
        self.sam, self.priya = self.players.get("Sam"), self.players.get("Priya")

    def leave(self):
        for each in (self.storyteller, self.screen, *self.players.values()):
            each.http.close()


class Served(Party):
    def __init__(self, folder, fight, port=0, **options):
        self._table = Table(folder / "combatlog.db", port, **options)
        self._table.lay(fight)
        self._thread = threading.Thread(target=self._table.run)
        self._thread.start()
        super().__init__(self._table.links(), fight)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.stop()

    def stop(self):
        if self._thread.is_alive():
            self.leave()
            self._table.stop()
            self._thread.join()
            self._table.__exit__()
