"""If two fights differ only in their secrets, the channel and a player are sent the same."""

import re
from contextlib import closing

import pytest

from tests.discord.server import Server
from tests.story.test_law_of_secrets import each_pair, without_receipts
from tests.twins import Twin


def played(folder, twin):
    folder.mkdir()
    with closing(Server(folder)) as server:
        jo, sam, seen = server.storyteller, server.sam, []
        server.begin("Cellar")
        jo.slash("characters", file=("cast.fight", twin.first(turns=0).encode()))
        for _ in range(2):
            jo.do(*twin.turn())
            seen += [sam.do("Ana attacks Boss"), sam.press("Attack"), sam.press("Power")]
            jo.do("go")
            seen += [sam.press("More"), sam.slash("sheet"), sam.complete("dispute", "roll")]
            seen += [sam.complete("do", "line", typed) for typed in ("", "Ana uses ", "Ana is ")]
        while awaited := server.report("cellar")["awaited"]:
            jo.do(f"{awaited[0]} does not dodge")
        jo.do("end")
        seen += [sam.slash("recap"), sam.slash("audit")]
        # Every request is compared, since even a message that stirs would tell of something.
        requests = (x for x in server.env.http_requests if x.path.startswith("/channels/"))
        channel = [
            (x.method, x.json and (x.json["content"], x.json.get("components"))) for x in requests
        ]
        return channel, [without_receipts(re.sub(r"\\", "", repr(each))) for each in seen]


@pytest.mark.slow
@each_pair
def test_in_every_message(combatlog, seed):
    one, other = (played(combatlog.folder / name, Twin(seed, name)) for name in "ab")
    assert one == other


def test_a_power_given_in_secret_is_not_offered_as_a_line_is_typed(server):
    before = server.priya.complete("do", "line", "Vesna uses ")
    server.storyteller.do("Vesna has Presence 2, secret", "go")
    assert "Vesna uses Dread Gaze" in server.storyteller.complete("do", "line", "Vesna uses ")
    assert server.priya.complete("do", "line", "Vesna uses ") == before
    assert "Vesna uses Command" in before
