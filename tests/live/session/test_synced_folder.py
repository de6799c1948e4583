"""The chronicle and the seats, overwritten, replaced, deleted and locked in the middle of play."""

import shutil
import sqlite3
import stat
import threading
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

import pytest

from combatlog.chronicle.store import meddling
from combatlog.cli.prompt import Pipe
from combatlog.live.session import entering, seats_file, setting_up
from combatlog.live.session.host import Host
from combatlog.live.session.refusals import Unwritten
from combatlog.live.session.seats import STORYTELLER, Seat
from combatlog.live.session.table_rules import TableRules
from combatlog_events.inputs import Noted
from combatlog_events.store import Store

SAM = Seat("player", "Sam")
CAST = "character Rook: vampire, player Sam\ncharacter Guard: mortal"


def overwrite(path, contents):
    path.write_bytes(contents)


def rename(path, contents):
    (arriving := path.with_name("arriving")).write_bytes(contents)
    arriving.replace(path)


WAYS = {
    "overwritten": overwrite,
    "renamed": rename,
    "deleted": lambda path, contents: path.unlink(),
    "emptied": lambda path, contents: overwrite(path, b""),
    "half copied": lambda path, contents: overwrite(path, contents[: len(contents) // 2]),
    "rubbish": lambda path, contents: rename(path, b"<html>Sign in</html>" * 99),
}


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr(meddling, "STILL_SECONDS", 0.02)
    monkeypatch.setattr(seats_file, "READ_SECONDS", 0.02)
    monkeypatch.setattr(seats_file, "WRITE_SECONDS", 0.02)


@pytest.fixture
def path(combatlog):
    return combatlog.folder / "combatlog.db"


@pytest.fixture
def sit():
    with ExitStack() as hosts:
        yield lambda path: hosts.enter_context(closing(Host(path)))


@pytest.fixture
def host(path, sit):
    setting_up.begin(host := sit(path), "Docks", None, TableRules("v20"), [CAST, "turn"])
    return host


def note(host, words, fight="docks"):
    deed = partial(entering.enter, f"note {words}")
    return host.do(host.fight(fight, STORYTELLER), deed, STORYTELLER, words)


def notes(path, fight="docks"):
    with closing(Store(path)) as store:
        store.check()
        return [x.text for x in store.decoded(store.rows(fight)) if isinstance(x, Noted)]


def elsewhere(path):
    """The same folder, on another computer."""
    (folder := path.parent / "elsewhere").mkdir()
    return shutil.copy(path, folder / path.name)


@pytest.mark.parametrize("way", WAYS)
def test_all_that_was_acknowledged_is_put_back(combatlog, path, host, way, caplog):
    older = path.read_bytes()
    first = note(host, "One")
    setting_up.begin(host, "Pier", None, TableRules("v20"), [CAST])
    note(host, "Gulls", "pier")
    assert host.notices == []
    WAYS[way](path, older)
    note(host, "Two")
    assert note(host, "One") == first
    assert (notes(path), notes(path, "pier")) == (["One", "Two"], ["Gulls"])
    assert host.store.fights() == ["docks", "pier"]
    combatlog("verify", "docks", "--receipt", first)
    (notice,) = host.notices
    assert caplog.messages == [notice]
    assert {"overwritten": "older", "renamed": "older", "deleted": "deleted"}.get(way, "") in notice
    kept = list(path.parent.glob("*unreadable*"))
    assert len(kept) == (way in ("emptied", "half copied", "rubbish"))
    assert all(each.name in notice for each in kept)


def test_it_is_put_back_on_closing_though_nothing_more_was_played(path, host, caplog):
    older = path.read_bytes()
    note(host, "One")
    overwrite(path, older)
    host.close()
    assert notes(path) == ["One"]
    assert "put back" in caplog.text


def test_what_another_command_stored_meanwhile_is_kept_too(combatlog, path, host):
    older = path.read_bytes()
    combatlog("play", "pier", input="note Gulls\n")
    assert host.notices == []
    rename(path, older)
    assert len(host.notices) == 1
    assert notes(path, "pier") == ["Gulls"]


def test_a_copy_that_lacks_nothing_is_simply_played_on(path, host, sit):
    note(sit(copy := elsewhere(path)), "There")
    rename(path, copy.read_bytes())
    note(host, "Here")
    assert (notes(path), host.notices) == (["There", "Here"], [])


def test_an_older_copy_keeps_its_own_other_fights(path, host, sit):
    setting_up.begin(sit(copy := elsewhere(path)), "Pier", None, TableRules("v20"), ["note Gulls"])
    note(host, "One")
    overwrite(path, copy.read_bytes())
    assert len(host.notices) == 1
    assert (notes(path), notes(path, "pier")) == (["One"], ["Gulls"])


def test_a_slow_copy_is_waited_for(path, host, monkeypatch):
    monkeypatch.setattr(meddling, "STILL_SECONDS", 30)
    older = path.read_bytes()
    note(host, "One")
    overwrite(path, older[:5000])
    threading.Timer(0.2, overwrite, [path, older]).start()
    note(host, "Two")
    assert notes(path) == ["One", "Two"]
    assert not list(path.parent.glob("*unreadable*"))


def test_damage_that_leaves_the_last_lines_alone_is_mended(path, host):
    for number in range(20):
        note(host, f"{number} {'long ' * 200}.")
    assert host.notices == []
    whole = path.read_bytes()
    page = whole.index(b'"3 long') // 4096 * 4096
    overwrite(path, whole[:page] + bytes(4096) + whole[page + 4096 :])
    assert "damaged" in host.notices[0]
    assert len(notes(path)) == 20


@pytest.mark.parametrize("way", [overwrite, rename])
def test_a_fight_that_went_two_ways_is_kept_both_ways(combatlog, path, host, sit, way):
    """Each has had one write, so SQLite's own counter cannot tell the two files apart."""
    note(sit(copy := elsewhere(path)), "Yon")
    note(host, "Our")
    for _ in range(2):
        way(path, copy.read_bytes())
        notice = host.notices[-1]
    note(host, "More")
    (ours,), (theirs,) = (path.parent.glob(f"combatlog-{x}-*.db") for x in ("ours", "theirs"))
    assert [notes(x) for x in (path, ours, theirs)] == [["Our", "More"], ["Our"], ["Yon"]]
    assert all(each in notice for each in ("docks", ours.name, theirs.name))
    combatlog("verify")


def test_two_front_ends_both_tell_of_one_rescue(path, host, sit):
    other, older = sit(path), path.read_bytes()
    note(host, "One")
    note(other, "Two")
    assert host.notices == []
    rename(path, older)
    note(host, "Three")
    assert host.notices == other.notices != []
    note(other, "Four")
    assert notes(path) == ["One", "Two", "Three", "Four"]


def test_two_front_ends_that_disagree_come_to_rest(combatlog, path, host, sit):
    other, older = sit(path), path.read_bytes()
    note(other, "Unseen")
    overwrite(path, older)
    note(host, "Forked")
    for words, each in zip("ABCD", [other, host] * 2, strict=True):
        note(each, words)
    assert notes(path) == ["Unseen", *"ABCD"]
    (theirs,) = path.parent.glob("combatlog-theirs-*.db")
    assert notes(theirs) == ["Forked"]
    assert f"played here is in {theirs.name}" in host.notices[-1]
    combatlog("verify")


def test_with_its_folder_gone_nothing_is_acknowledged_and_a_copy_is_saved(path, sit, monkeypatch):
    monkeypatch.setattr(Path, "home", lambda: path.parent)
    (folder := path.parent / "drive").mkdir()
    docks = setting_up.begin(
        host := sit(folder / path.name), "Docks", None, TableRules("v20"), ["note One"]
    )
    shutil.rmtree(folder)
    with pytest.raises(Unwritten):
        host.do(docks, partial(entering.enter, "note Two"), STORYTELLER, None)
    (kept,) = path.parent.glob("combatlog-ours-*.db")
    assert notes(kept) == ["One"]
    assert sum(str(kept) in each for each in host.notices) == 1
    folder.mkdir()
    note(host, "Two")
    assert notes(folder / path.name) == ["One", "Two"]


@pytest.mark.parametrize("way", ["overwritten", "renamed", "deleted"])
@pytest.mark.parametrize("then", [["note Two"], []])
def test_play_puts_back_what_was_entered(combatlog, path, monkeypatch, way, then):
    def typing():
        yield "character Rook: vampire"
        older = path.read_bytes()
        yield "note One"
        WAYS[way](path, older)
        yield from [*then, "quit"]

    lines = typing()
    monkeypatch.setattr(Pipe, "read", lambda *_: next(lines))
    assert "Warning: combatlog.db was" in combatlog("play", "docks").stderr
    assert notes(path) == ["One", "Two"][: 1 + len(then)]


@pytest.mark.parametrize("way", WAYS)
def test_the_seats_are_put_back_and_no_revoked_link_returns(path, host, sit, way):
    file, seats = path.with_name("combatlog.db.seats"), host.seats
    older, revoked = file.read_bytes(), seats.tokens[SAM]
    seats.revoke(SAM)
    seats.keep_plan("a", "{}")
    seats.execute("CREATE TABLE own (word TEXT)")
    tokens = dict(seats.tokens)
    WAYS[way](file, older)
    seats.reread()
    assert seats.holder(revoked) is None
    assert ["put back" in each for each in host.notices] == [True]
    again = sit(path).seats
    assert (again.tokens, again.plans(), again.current) == (tokens, {"a": "{}"}, "docks")
    assert again.execute("SELECT * FROM own") == []
    assert stat.S_IMODE(file.stat().st_mode) == 0o600


def test_another_computers_seats_are_kept_aside(path, host, sit):
    copy, file = elsewhere(path), path.with_name("combatlog.db.seats")
    sit(copy).seats.keep_plan("theirs", "{}")
    rename(file, copy.with_name(file.name).read_bytes())
    assert host.seats.plans() == {}
    (kept,) = path.parent.glob("combatlog-theirs-*.db.seats")
    assert kept.name in host.notices[0]
    assert sit(kept.with_suffix("")).seats.plans() == {"theirs": "{}"}


def test_two_front_ends_share_the_seats_and_come_to_rest(path, host, sit):
    other, file = sit(path), path.with_name("combatlog.db.seats")
    other.seats.keep_plan("a", "{}")
    assert (list(host.seats.plans()), host.notices) == (["a"], [])
    older = file.read_bytes()
    other.seats.keep_plan("unseen", "{}")
    overwrite(file, older)
    for id, each in zip("bcde", [host, other] * 2, strict=True):
        each.seats.keep_plan(id, "{}")
    assert list(host.seats.plans()) == list(other.seats.plans()) == [*"edc", "unseen", "a"]


def test_play_goes_on_while_the_seats_are_locked(combatlog, path, host):
    with closing(sqlite3.connect(path.with_name("combatlog.db.seats"))) as other:
        other.execute("BEGIN EXCLUSIVE")
        note(host, "One")
        newcomer = partial(entering.enter, "character Vesna: vampire, player Priya")
        assert host.do(host.fight("docks", STORYTELLER), newcomer, STORYTELLER, None)
        with pytest.raises(Unwritten, match="locked"):
            host.seats.revoke(SAM)
        assert ["locked" in each for each in host.notices] == [True]
    host.fight("docks", STORYTELLER)
    assert host.seats.named("Priya").player == "Priya"
