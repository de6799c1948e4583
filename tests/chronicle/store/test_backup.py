import sqlite3
import threading
from contextlib import closing

import pytest

from combatlog_events import store as store_module
from combatlog_events.outcomes import TurnBegan
from combatlog_events.store import Store


def files(combatlog):
    return sorted(each.name for each in combatlog.folder.iterdir())


def test_a_backup_is_the_whole_chronicle(combatlog, mugging):
    assert combatlog("backup", "spare.db").stdout == "spare.db: 1 fight copied\n"
    assert files(combatlog) == ["combatlog.db", "mugging.fight", "spare.db"]
    combatlog("--db", "spare.db", "verify")
    for command in (["export", "alley-mugging"], ["list"]):
        assert combatlog("--db", "spare.db", *command).stdout == combatlog(*command).stdout


def test_it_overwrites_only_when_told_to_and_leaves_no_old_journal(combatlog, mugging):
    combatlog.write("spare.db", "notes")
    combatlog.write("spare.db-journal", "of another file")
    assert "--force" in combatlog.error("backup", "spare.db")
    assert (combatlog.folder / "spare.db").read_text() == "notes"
    copied = combatlog.json("backup", "spare.db", "--force")
    assert copied == {"file": "spare.db", "fights": ["alley-mugging"]}
    assert "spare.db-journal" not in files(combatlog)


@pytest.mark.parametrize(
    ("file", "words"),
    [
        ("./combatlog.db", "own file"),
        ("combatlog.db.seats", "own file"),
        ("combatlog.db-journal", "own file"),
        (".", "is a folder"),
        ("nowhere/spare.db", "nowhere/spare.db: no such file"),
    ],
)
def test_a_bad_place_is_explained(combatlog, mugging, file, words):
    assert words in combatlog.error("backup", file, "--force")
    assert files(combatlog) == ["combatlog.db", "mugging.fight"]


def test_no_chronicle_or_a_damaged_one_makes_no_copy(combatlog):
    assert "nothing to copy" in combatlog.error("backup", "spare.db")
    assert files(combatlog) == []
    with closing(Store(path := combatlog.folder / "combatlog.db")) as store:
        store.append("duel", 0, [TurnBegan("0")] * 2000)
    whole = path.read_bytes()
    path.write_bytes(whole[:40960] + bytes(4096) + whole[45056:])
    assert "combatlog.db: the file is damaged" in combatlog.error("backup", "spare.db")
    assert files(combatlog) == ["combatlog.db"]


def test_a_write_that_is_under_way_is_wholly_in_it(combatlog, mugging):
    begun = threading.Event()

    def write():
        with closing(Store(combatlog.folder / "combatlog.db")) as store, store.writing() as db:
            db.execute("PRAGMA cache_size = 1")  # so that the file itself is half written
            store.append("duel", 0, [TurnBegan("0")] * 2000)
            begun.set()
            threading.Event().wait(0.2)

    (writer := threading.Thread(target=write)).start()
    begun.wait()
    combatlog("backup", "spare.db")
    writer.join()
    with closing(Store(combatlog.folder / "spare.db")) as copy:
        assert len(copy.rows("duel")) == 2000


def test_a_lock_is_not_waited_for_for_ever(combatlog, mugging, monkeypatch):
    monkeypatch.setattr(store_module, "WAIT_SECONDS", 0.05)
    with closing(sqlite3.connect(combatlog.folder / "combatlog.db")) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert "another program has held it" in combatlog.error("backup", "spare.db")
