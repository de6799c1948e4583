import sqlite3
from contextlib import closing

import pytest

from combatlog_events import store as store_module
from combatlog_events.chain import Receipt
from combatlog_events.errors import CombatlogError
from combatlog_events.outcomes import TurnBegan, TurnEnded
from combatlog_events.store import Store

EVENTS = [TurnBegan("0"), TurnEnded("0")]


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path / "log.db")) as store:
        store.append("duel", 0, EVENTS)
        yield store


def test_events_come_back_in_order_with_a_receipt(store):
    receipt = store.append("duel", 2, [TurnBegan("1")])
    assert store.decoded(store.rows("duel")) == [*EVENTS, TurnBegan("1")]
    assert (receipt.fight, receipt.sequence, len(receipt.hash) * 4) == ("duel", 3, 128)
    assert Receipt.parse(f" `{receipt}` ") == receipt


def test_reading_creates_no_file(tmp_path):
    assert Store(tmp_path / "typo.db").fights() == []
    assert list(tmp_path.iterdir()) == []


def test_a_write_at_a_stale_version_is_refused(store):
    with pytest.raises(CombatlogError, match="has just changed duel"):
        store.append("duel", 1, [TurnBegan("1")])


def test_a_failed_batch_leaves_nothing(store):
    def half():
        yield TurnBegan("1")
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        store.append("duel", 2, half())
    assert store.decoded(store.rows("duel")) == EVENTS


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE events SET payload = '{}'",
        "DELETE FROM events",
        "REPLACE INTO events SELECT * FROM events WHERE sequence = 2",
        "INSERT INTO events VALUES ('duel', 9, 'go', 1, '{}', '')",
        "REPLACE INTO events (rowid, fight, sequence, type, version, payload, hash) "
        "VALUES (1, 'other', 1, 'go', 1, '{}', '')",
    ],
)
def test_the_table_is_append_only(store, statement):
    with (
        closing(sqlite3.connect(store.path)) as db,
        pytest.raises(sqlite3.Error, match="append-only"),
    ):
        db.execute(statement)


def test_a_chronicle_is_one_strict_file(store):
    with closing(sqlite3.connect(store.path)) as db:
        assert db.execute("PRAGMA journal_mode").fetchone() == ("delete",)
        assert (
            "STRICT"
            in db.execute("SELECT sql FROM sqlite_master WHERE name = 'events'").fetchone()[0]
        )
    assert list(store.path.parent.iterdir()) == [store.path]


def test_a_second_writer_waits_and_then_is_told(store, monkeypatch):
    monkeypatch.setattr(store_module, "WAIT_SECONDS", 0.05)
    held = pytest.raises(CombatlogError, match="another program has held it")
    with store.writing(), closing(Store(store.path)) as second, held:
        second.append("other", 0, EVENTS)


def test_a_full_disk_stores_nothing(store):
    with store.writing() as db:
        db.execute("PRAGMA max_page_count = 1")  # that is, no more than it has
    with pytest.raises(CombatlogError, match="disk is full; nothing was stored"):
        store.append("duel", 2, EVENTS * 5000)
    assert store.decoded(store.rows("duel")) == EVENTS
