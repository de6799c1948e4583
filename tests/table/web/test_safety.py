"""Who may do and see what; and what the table survives."""

import json
import re
import signal
import socket
import sqlite3
import stat
import subprocess
import threading
import time
from contextlib import closing, suppress
from itertools import count

import httpx
import pytest

from combatlog import limits
from combatlog.table import address
from combatlog.table.address import Address
from tests.support import COMMAND, needs_unix
from tests.table.serving import Party, Served, Sitter


def test_nothing_is_given_without_a_seat(table):
    for headers in ({}, {"Authorization": "Bearer 0"}, {"Authorization": table.sam.token}):
        with httpx.Client(base_url=table.url, headers=headers, trust_env=False) as nobody:
            for path in ("/api/fights/alley", "/api/fights/alley/stream", "/api/panels/seats"):
                assert nobody.get(path, params={"token": table.sam.token}).status_code == 401
            assert nobody.post("/api/fights/alley/lines", json={"line": "go"}).status_code == 401
            assert "Alley" not in nobody.get("/").text


def test_a_player_gives_only_their_own_characters_lines(table):
    table.storyteller.enter("Marlowe attacks Vesna")
    before = table.storyteller.report()
    options = ("dice +3", "difficulty 2", "difficulty -2", "successes +1", "damage +4", "secret")
    for line in (
        *("Vesna dodges", "Marlowe stands", "Rook recovers 2", "Rook has Strength 9"),
        *("Marlowe takes 7 lethal", "then Rook is prone", "go", "turn", "end", "initiative"),
        *("note Hello", "character Friend: mortal", "set soak.ones_cancel false", "seed 1"),
        *("include x.fight", "dice auto", "check Rook is hurt", "weapon axe: melee, damage 9"),
        *(f"Rook attacks Marlowe, {option}" for option in (*options, "free")),
        *("Rook attacks Marlowe; soak: fail", "Rook attacks Marlowe; took: 7", "hit: botch"),
        *("Rook attacks Marlowe; hit: 9 9 rolled", "initiative Vesna = 1", "Rook dodges\ngo"),
    ):
        table.sam.enter(line, status=403)
    assert table.storyteller.report() == before
    table.sam.enter("Rook attacks Marlowe with knife, willpower, at head; hit: 9 9 9 9 2")
    table.screen.enter("Rook dodges", status=403)
    for panel in ("seats", "tactician", "characters", "settle"):
        table.sam.panel(panel, 403)
    table.sam.panel("choose", 403, who="Marlowe")
    for route in ("rolls", "players", "/api/seats", "/api/table"):
        table.sam.post(route, 403)


def test_a_players_dice_are_only_their_own(table):
    table.storyteller.enter("Rook attacks Marlowe\ngo")
    for dice in ("took: 7", "soak: botch", "dodge: botch", "hit Marlowe: 1s", "9 9 rolled"):
        table.sam.roll("1.rook.1.hit", dice, status=403)
    table.sam.roll("1.rook.1.hit", "9 9; soak: botch", status=422)
    assert "3 successes" in table.sam.roll("1.rook.1.hit", "3", status=422)["error"]
    assert table.sam.owed() == ["1.rook.1.hit"]


def test_no_secret_reaches_a_player_by_any_way(table):
    storyteller, sam = table.storyteller, table.sam
    with sam.stream() as changes, table.screen.stream() as shared:
        storyteller.enter('secret note Zanzibar\nRook is "hexed", secret\ninitiative\ngo')
        told = [sam.report()]
        storyteller.post("rolls", everyones=True)
        storyteller.enter("Lurker attacks Thug 1 with Widowmaker\nLurker aims at Rook")
        told += [sam.screen(), sam.panel("choose", who="Rook", path=["Attack", "Knife"])]
        told += [sam.panel("weapons", who="Rook"), sam.panel("story")]
        for line in ("Rook attacks Lurke", "Lurke dodges", "Rook attacks Marlowe with Widowmake"):
            told += [sam.enter(line, status=422)["error"]]
        told += [sam.post("disputes", 422, roll="1.lurke.initiative", reason="?")]
        storyteller.enter("undo\nundo\nturn\nturn\nturn\nnote The end.")
        for stream in (changes, shared):
            while "The end." not in json.dumps(told[-1:]):
                told.append(next(stream))
            told.append(sam.report())
    assert not re.search("Lurker|Zanzibar|hexed|Widowmaker", json.dumps(told), re.IGNORECASE)
    assert "Lurker" in storyteller.screen()["cast"]


def test_a_hidden_name_is_refused_like_one_that_nobody_has(table):
    table.storyteller.enter("Lurker rolls Wits + Stealth\ngo")
    for line in ("Rook attacks {}", "{} dodges", "Rook dodges, after {}"):
        answers = [table.sam.enter(line.format(x), status=422) for x in ("Lurker", "Zzzzzz")]
        assert json.dumps(answers[0]).replace("Lurker", "Zzzzzz") == json.dumps(answers[1])
    table.sam.roll("1.lurker.1.roll", status=422)


def test_a_difficulty_that_gives_a_sheet_away_is_not_offered(table):
    asked = {"who": "Vesna", "path": ["Power", "Command"]}
    assert "7 dice at 7" in table.storyteller.panel("choose", **asked)
    assert re.findall(r"7 dice[^<]*", table.priya.panel("choose", **asked))[0] == "7 dice"


def test_a_fight_in_preparation_is_closed_to_the_players(table):
    table.storyteller.post("/api/fights/next-week/lines", line="character Prince: vampire")
    for sitter in (table.sam, table.screen):
        for path in ("next-week", "next-week/stream", "next-week/readings/recap", "no-such"):
            assert sitter.http.get(f"/api/fights/{path}").status_code == 403
        assert "next-week" not in sitter.panel("chronicle")


def test_no_line_reads_a_file(table, combatlog):
    combatlog.write("cast.fight", "character Private: mortal")
    combatlog.write("house.toml", 'extends = "v20"')
    for line in ("include cast.fight", "rules house.toml", "continues cast.fight"):
        table.storyteller.enter(line, status=422)
    table.storyteller.enter("character Private from cast.fight", status=422)
    table.storyteller.post("/api/table", 422, title="New", rules="house.toml")
    assert table.sam.http.get("/static/..%2Fseats.py").status_code == 404


def test_other_sites_are_refused_and_every_answer_has_a_strict_policy(table):
    http, line = table.storyteller.http, {"line": "note x"}
    wrong_host = http.get("/api/fights/alley", headers={"Host": "evil.example"})
    assert wrong_host.status_code == 400
    for origin, status in (("http://evil.example", 403), ("null", 403), (table.url, 200)):
        sent = http.post("/api/fights/alley/lines", json=line, headers={"Origin": origin})
        assert sent.status_code == status
    for response in (wrong_host, http.get("/"), http.get("/nowhere")):
        policy = response.headers["content-security-policy"]
        assert "default-src 'none'" in policy
        assert "unsafe" not in policy


def test_requests_are_limited_in_size_and_shape(table):
    http, path = table.sam.http, "/api/fights/alley/lines"
    assert http.post(path, json={"line": "x" * limits.REQUEST_BYTES}).status_code == 413
    assert http.post(path, content=iter([b" " * 2**16] * 5)).status_code == 413
    for body in (b"", b"[]", b"[" * 10**5, b"\xff", b'{"line": 3}', b'{"line": "\\ud800"}'):
        assert http.post(path, content=body).json()["mistakes"]
    table.sam.enter("Rook dodges", status=422, key=["a"])


def test_one_seats_flood_does_not_shut_out_another(table, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS_AT_ONCE", 5)
    assert 429 in [table.sam.http.get("/api/table").status_code for _ in range(30)]
    table.priya.enter("Vesna dodges")


def test_a_revoked_link_is_shut_out_at_once_and_for_good(table, combatlog):
    with table.sam.stream() as changes:
        next(changes)
        link = table.storyteller.post("/api/seats", revoke="Sam")["link"]
        assert list(changes) == []
    table.sam.enter("Rook dodges", status=401)
    table.stop()
    with Served(combatlog.folder, "alley") as again:
        assert again.sam.token == link.partition("#")[2]


def test_no_token_is_in_the_chronicle(table, combatlog):
    table.sam.enter("Rook dodges")
    stored = (combatlog.folder / "combatlog.db").read_bytes()
    assert not any(x.token.encode() in stored for x in (table.sam, table.storyteller))
    assert stat.S_IMODE((combatlog.folder / "combatlog.db.seats").stat().st_mode) == 0o600


def test_a_tap_waits_for_a_chronicle_that_another_program_holds(table, combatlog):
    path = combatlog.folder / "combatlog.db"
    with closing(sqlite3.connect(path, check_same_thread=False)) as other:
        other.execute("BEGIN IMMEDIATE")
        threading.Timer(0.5, other.rollback).start()
        table.sam.enter("Rook dodges")


def test_the_network_is_let_in_only_when_asked(monkeypatch):
    monkeypatch.setattr(address, "lan_addresses", lambda: ["192.168.1.20"])
    assert [address.interface(lan=x) for x in (False, True)] == ["127.0.0.1", "0.0.0.0"]
    assert not Address.of(80).answers_to("192.168.1.20:80")
    lan = Address.of(80, lan=True)
    assert lan.link("abc") == "http://192.168.1.20:80/#abc"
    assert lan.answers_to("192.168.1.20:80")
    assert not lan.answers_to("192.168.1.20.evil.example")
    proxied = Address.of(80, url="https://Table.example.org/")
    assert proxied.answers_to("table.example.org")
    assert proxied.is_own_origin("https://table.example.org", "127.0.0.1:80")


def serve(*arguments):
    command = [*COMMAND, "serve", "alley", "--port", "0", *arguments]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(command, encoding="utf-8", **pipes)


@pytest.mark.slow
def test_nothing_acknowledged_is_lost_when_the_server_is_killed(alley, combatlog):
    acknowledged, numbers = {}, count()
    for seconds in (0.3, 0.45):
        with serve("--json") as server:
            party = Party(json.loads(server.stdout.readline()), "alley")
            party.storyteller.report()
            threading.Timer(seconds, server.kill).start()
            with suppress(httpx.TransportError):
                for key in map(str, numbers):
                    acknowledged[key] = party.storyteller.enter(f"note Number {key}.", key=key)
            party.leave()
    assert acknowledged
    with Served(combatlog.folder, "alley") as again:
        story = again.storyteller.panel("story")
        for key, answer in acknowledged.items():
            assert story.count(f"Number {key}.") == 1
            assert again.storyteller.enter("note Again.", key=key) == answer
    combatlog("verify", "alley")


@pytest.mark.slow
@needs_unix
def test_it_prints_a_code_for_each_player_and_stops_quietly(alley):
    with serve() as server:
        said = "".join(iter(server.stdout.readline, "Ctrl-C stops it, and loses nothing.\n"))
        sam = Sitter(re.search(r"Sam: (\S+)", said)[1], "alley")
        with sam.stream() as changes:
            next(changes)
            server.send_signal(signal.SIGINT)
            assert server.communicate(timeout=30) == ("", "")
        sam.http.close()
    assert server.returncode == 0
    assert "█" in said
    assert sam.link.startswith("http://127.0.0.1:")


@pytest.mark.slow
@needs_unix
@pytest.mark.parametrize("signals", [[signal.SIGTERM], [signal.SIGINT], [signal.SIGINT] * 2])
def test_it_stops_quietly_though_a_phone_has_stalled(alley, signals):
    with serve("--json") as server:
        party = Party(json.loads(server.stdout.readline()), "alley")
        host, _, port = party.url.removeprefix("http://").partition(":")
        with socket.create_connection((host, int(port))) as phone:
            phone.sendall(
                f"POST {party.sam.path}/lines HTTP/1.1\r\nHost: {host}:{port}\r\n"
                f"Authorization: Bearer {party.sam.token}\r\nContent-Length: 99\r\n\r\n{{".encode()
            )
            party.storyteller.report()
            for each in signals:
                server.send_signal(each)
                time.sleep(0.1)
            assert server.communicate(timeout=30) == ("", "")
        party.leave()
    assert server.returncode == 0


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["night.fight"], "record it"),
        (["alley", "--revoke", "Pria"], "did you mean Priya"),
        (["alley", "--rules", "second"], "already played under v20"),
        (["--url", "example.org"], "give a site"),
    ],
)
def test_a_bad_argument_is_explained(alley, combatlog, arguments, words):
    assert words in combatlog.error("serve", "--port", 0, *arguments)


def test_a_port_in_use_is_explained(table, combatlog):
    assert "--port" in combatlog.error("serve", "--port", table.url.rpartition(":")[2])
