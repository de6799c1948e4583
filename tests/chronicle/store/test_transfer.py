import json
import sqlite3
from contextlib import closing

import pytest

from combatlog_events.codec import EVENTS
from combatlog_events.schema import FORMAT
from tests.support import ROOT

GOLDEN = ROOT / "tests" / "golden"
RELEASED = (1, 2, 3)


@pytest.fixture
def export(combatlog, mugging):
    combatlog(
        "settle",
        "alley-mugging",
        "1.allen.1.soak",
        "--by",
        "Zoë",
        "--dice",
        "7 7",
        "“misread”\u2028",
    )
    return combatlog("export", "alley-mugging").stdout


def test_export_then_restore_keeps_every_hash(combatlog, export):
    file = combatlog.write("a.jsonl", export)
    assert combatlog.json("--db", "copy.db", "restore", file)[0]["added"] == len(
        export.splitlines()
    )
    assert combatlog("--db", "copy.db", "export", "alley-mugging").stdout == export
    assert combatlog.json("--db", "copy.db", "restore", file)[0]["added"] == 0


def test_a_later_export_adds_to_an_earlier_one_but_another_fight_is_refused(combatlog, export):
    combatlog("--db", "copy.db", "restore", combatlog.write("a.jsonl", export))
    combatlog("dispute", "alley-mugging", "1.allen.1.hit", "--by", "Sam", "cocked die")
    later = combatlog.write("b.jsonl", combatlog("export", "alley-mugging").stdout)
    assert combatlog.json("--db", "copy.db", "restore", later)[0]["added"] == 2
    combatlog("--db", "other.db", "record", combatlog.edit("mugging.fight", "1 7", "2 7"))
    assert "already has another fight" in combatlog.error("--db", "other.db", "restore", later)


@pytest.mark.parametrize(
    ("damage", "line", "cause"),
    [
        (lambda lines: [*lines[:4], lines[4][:-9], *lines[5:]], 5, "not a line of"),
        (lambda lines: [*lines[:6], *lines[7:]], 7, "event 7 is missing"),
        (
            lambda lines: [lines[0].replace("Alley", "Ally"), *lines[1:]],
            1,
            "does not match its hash",
        ),
        (lambda lines: lines[:36], 36, "cut short"),
        (lambda lines: [*lines[:2], "[" * 100_000], 3, "nested too deeply"),
        (lambda lines: [lines[0].replace(f'"format":{FORMAT}', '"format":99')], 1, "upgrade"),
    ],
)
def test_a_damaged_export_is_refused_whole_with_its_line(combatlog, export, damage, line, cause):
    file = combatlog.write("a.jsonl", "\n".join(damage(export.splitlines())))
    error = combatlog.error("--db", "copy.db", "restore", file)
    assert error.startswith(f"a.jsonl:{line}: ")
    assert cause in error
    assert not (combatlog.folder / "copy.db").exists()


def test_an_exported_script_needs_no_file_of_house_rules(combatlog):
    combatlog.write(
        "house.toml",
        'dice.tens = "double"\n[weapons."war pick"]\nkind = "melee"\nqualities = ["silver"]',
    )
    script = """
        rules house.toml
        character A: mortal
        character B: werewolf
        A attacks B with war pick; hit 0 0; damage 2s
    """
    stored = combatlog.json("record", combatlog.write("a.fight", script))
    combatlog.write("b.fight", combatlog("export", "a", "--format", "script").stdout)
    (combatlog.folder / "house.toml").unlink()
    again = combatlog.json("show", "b.fight")
    assert (again["rolls"], again["characters"]["B"]["aggravated"]) == (stored["rolls"], 2)


class TestGoldenFiles:
    """These files are never made again: they are what a user of each format has."""

    def test_they_hold_every_kind_of_event(self):
        exports = (path.read_text(encoding="utf-8") for path in GOLDEN.glob("format-*.jsonl"))
        kinds = {json.loads(line)["type"] for text in exports for line in text.splitlines()}
        assert kinds == EVENTS.keys()

    @pytest.mark.parametrize("kept_as", ["chronicle", "export"])
    @pytest.mark.parametrize("number", RELEASED)
    def test_they_open_whole(self, combatlog, number, kept_as):
        golden = GOLDEN / f"format-{number}"
        if kept_as == "chronicle":
            (combatlog.folder / "combatlog.db").write_bytes(golden.with_suffix(".db").read_bytes())
        else:
            combatlog("restore", golden.with_suffix(".jsonl"))
        expected = json.loads(golden.with_suffix(".json").read_text(encoding="utf-8"))
        for name, then in expected.items():
            assert holds(combatlog.json("show", name), then)
            assert "another version" not in combatlog("verify", "--receipt", then["receipt"]).stdout
            combatlog("replay", name, "--rules", "all", "--once")
        exports = "".join(combatlog("export", name).stdout for name in expected)
        as_it_was = golden.with_suffix(".jsonl").read_text(encoding="utf-8")
        assert exports == as_it_was.replace(f'"format":{number},', f'"format":{FORMAT},')

    def test_only_a_write_brings_its_format_up_to_date(self, combatlog):
        path = combatlog.folder / "combatlog.db"
        path.write_bytes((GOLDEN / "format-1.db").read_bytes())
        combatlog("show", "every-event")
        assert format_of(path) == 1
        combatlog("record", combatlog.write("new.fight", "character Ana: mortal"))
        assert format_of(path) == FORMAT
        assert json.loads(combatlog("export", "new").stdout.splitlines()[0])["format"] == FORMAT


def format_of(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0]


def holds(now, then):
    """Keys may be added to a report, but none may change."""
    if isinstance(then, dict):
        return all(holds(now[key], value) for key, value in then.items() if key != "receipt")
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then
