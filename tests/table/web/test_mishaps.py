"""What the table does when its files, its workers or its streams fail it."""

import multiprocessing
import sqlite3
import time
from contextlib import ExitStack, closing
from itertools import islice

import pytest

from combatlog.live.session import seats_file
from combatlog.table.pages import reports
from combatlog.table.web.room import Room
from tests.live.session.test_synced_folder import notes, overwrite, rename


def until(changes, wanted):
    return next(filter(wanted, changes))


@pytest.mark.parametrize("way", [overwrite, rename])
def test_only_the_storyteller_is_told_of_a_rescue_and_it_needs_no_tap(table, combatlog, way):
    older = (path := combatlog.folder / "combatlog.db").read_bytes()
    table.storyteller.enter("note Kept")
    with table.storyteller.stream() as changes:
        assert next(changes)["notices"] == []
        way(path, older)
        assert "put back" in until(changes, lambda x: x["notices"])["notices"][-1]
    assert notes(path, "alley")[-1] == "Kept"
    table.sam.enter("Rook dodges")
    for route in ("/api/table", f"{table.sam.path}/screen"):
        assert table.sam.http.get(route).json()["notices"] == []


@pytest.mark.slow
def test_the_watch_outlasts_a_lock_on_the_seats(table, combatlog, monkeypatch):
    monkeypatch.setattr(seats_file, "READ_SECONDS", 0.02)
    with table.storyteller.stream() as changes:
        with closing(sqlite3.connect(combatlog.folder / "combatlog.db.seats")) as other:
            other.execute("BEGIN EXCLUSIVE")
            assert "locked" in until(changes, lambda x: x["notices"])["notices"][0]
            table.sam.enter("Rook dodges")
        combatlog("play", "alley", input="note From a terminal.\nquit\n")
        assert until(changes, lambda x: "From a terminal" in str(x["parts"]))


def test_the_watch_outlasts_a_fault_and_tells_of_it(table, combatlog, monkeypatch, caplog):
    faults, stamp = [ValueError("odd")] * 2, Room._stamp

    def faulty(room):
        if faults:
            raise faults.pop()
        return stamp(room)

    with table.sam.stream() as changes:
        next(changes)
        monkeypatch.setattr(Room, "_stamp", faulty)
        combatlog("play", "alley", input="note From a terminal.\nquit\n")
        assert until(changes, lambda x: "From a terminal" in str(x["parts"]))
    assert caplog.text.count("has a fault") == 1


def test_the_storyteller_alone_can_download_a_backup(table, combatlog):
    table.storyteller.enter("note Kept")
    assert [x.http.get("/api/backup").status_code for x in (table.sam, table.screen)] == [403] * 2
    (copy := combatlog.folder / "spare.db").write_bytes(
        table.storyteller.http.get("/api/backup").content
    )
    assert notes(copy, "alley")[-1] == "Kept"


def test_a_heartbeat_follows_each_change(table):
    with table.sam.http.stream("GET", f"{table.sam.path}/stream") as response:
        names = (line for line in response.iter_lines() if line.startswith("event"))
        for line in ("note One", "note Two"):
            table.storyteller.enter(line)
            assert list(islice(names, 2)) == ["event: change", "event: heartbeat"]


def test_a_poll_has_what_a_stream_has_and_no_secret_stirs_it(table):
    def poll(version=""):
        return table.sam.http.get(f"{table.sam.path}/screen", params={"version": version}).json()

    first = poll()
    with table.sam.stream() as changes:
        assert next(changes) | {"version": first["version"]} == first
    table.storyteller.enter("secret note Zanzibar")
    assert poll(first["version"]) == {"version": first["version"]}
    table.storyteller.enter("note Rain.")
    assert "Rain." in str(poll(first["version"])["parts"])
    table.storyteller.post("/api/fights/next-week/lines", line="character Prince: vampire")
    assert table.sam.http.get("/api/fights/next-week/screen").status_code == 403


def test_one_browser_gets_only_four_streams(table):
    table.sam.http.headers["X-Browser"] = "one"
    with ExitStack() as windows:
        streams = [windows.enter_context(table.sam.stream()) for _ in range(5)]
        assert [bool(next(each, None)) for each in streams] == [True] * 4 + [False]
        assert table.priya.screen()


def ask_for(table, kind):
    response = table.storyteller.http.get(f"{table.storyteller.path}/readings/{kind}")
    return response.raise_for_status().json()


def page(table, kind):
    while "label" in (news := ask_for(table, kind)):
        time.sleep(0.05)
    return news


def kill_the_workers(others):
    workers = set(multiprocessing.active_children()) - others
    assert workers
    for each in workers:
        each.kill()


@pytest.mark.slow
def test_pages_are_worked_out_though_workers_die_busy_or_idle(table):
    others = set(multiprocessing.active_children())
    assert "label" in ask_for(table, "recap")
    kill_the_workers(others)
    assert "html" in page(table, "recap")
    kill_the_workers(others)
    assert "html" in page(table, "audit")


@pytest.mark.slow
def test_a_pipe_that_breaks_as_on_windows_spoils_no_later_page(table, monkeypatch):
    def broken(self, timeout=0):
        raise BrokenPipeError(109, "The pipe has been ended")

    with monkeypatch.context() as windows:
        windows.setattr(reports.Connection, "poll", broken)
        assert "try once more" in page(table, "recap")["error"]
    assert "html" in page(table, "recap")
