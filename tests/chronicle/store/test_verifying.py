"""Each kind of tampering, caught as far as it can be."""

import pytest

from combatlog_events.chain import link
from combatlog_events.schema import TRIGGERS

WOUND = "(SELECT sequence FROM events WHERE type = 'wounded')"
FORGE_WOUND = "UPDATE events SET payload = json_set(payload, '$.levels', 1) WHERE type = 'wounded'"
OLD_ENGINE = "UPDATE events SET payload = json_set(payload, '$.engine', 0) WHERE type = 'written'"
RENAME = "UPDATE events SET payload = replace(payload, 'Alley mugging', 'Alley Mugging')"
FIRST_WRITE = "(SELECT min(sequence) FROM events WHERE type = 'written')"


def tamper(combatlog, *statements, rehash=False):
    combatlog.sql(*(f"DROP TRIGGER {name}" for name in TRIGGERS), *statements)
    previous = ""
    for *row, _ in combatlog.sql("SELECT * FROM events ORDER BY sequence") if rehash else ():
        previous = link(previous, *row)
        combatlog.sql(f"UPDATE events SET hash = '{previous}' WHERE sequence = {row[1]}")


def verdict(combatlog, *arguments):
    result = combatlog("verify", *arguments, "--json", status=None)
    report = combatlog.json("verify", *arguments, status=result.exit_code)
    assert result.exit_code == (not report["ok"])
    return report["fights"][0] if report["fights"] else {"ok": True}


@pytest.fixture
def receipt(combatlog, mugging):
    script = combatlog.append("mugging.fight", "turn\nAllen moves 1\n")
    return combatlog.json("record", script)["receipt"]


@pytest.mark.parametrize(
    ("statements", "rehash", "first_bad"),
    [
        pytest.param([FORGE_WOUND], False, WOUND, id="edit"),
        pytest.param(["DELETE FROM events WHERE sequence = 5"], False, "5", id="delete"),
        pytest.param(
            [
                "UPDATE events SET sequence = -11 + sequence WHERE sequence IN (5, 6)",
                "UPDATE events SET sequence = -sequence WHERE sequence < 0",
            ],
            False,
            "5",
            id="swap",
        ),
        pytest.param(
            [
                "UPDATE events SET sequence = -sequence - 1 WHERE sequence >= 9",
                "UPDATE events SET sequence = -sequence WHERE sequence < 0",
                "INSERT INTO events VALUES ('alley-mugging', 9, 'go', 1, '{}', 'f00d')",
            ],
            False,
            "9",
            id="insert",
        ),
        pytest.param(
            [f"DELETE FROM events WHERE sequence >= {WOUND}"],
            False,
            WOUND,
            id="truncate within a write",
        ),
        pytest.param([FORGE_WOUND], True, WOUND, id="an outcome forged with valid hashes"),
        pytest.param(
            ["UPDATE events SET payload = '[' WHERE sequence = 3"],
            True,
            "3",
            id="garbage with valid hashes",
        ),
    ],
)
def test_caught_without_a_receipt(combatlog, receipt, statements, rehash, first_bad):
    ((expected,),) = combatlog.sql(f"SELECT {first_bad}")
    tamper(combatlog, *statements, rehash=rehash)
    assert verdict(combatlog)["first_bad"] == expected
    assert f"event {expected} " in combatlog("verify", status=1).stdout
    assert not verdict(combatlog, "--receipt", receipt)["ok"]


@pytest.mark.parametrize(
    "statements",
    [
        pytest.param([f"DELETE FROM events WHERE sequence > {FIRST_WRITE}"], id="truncate"),
        pytest.param(["DELETE FROM events"], id="drop the fight"),
        pytest.param([RENAME], id="rewrite and rehash"),
        pytest.param(
            [FORGE_WOUND, OLD_ENGINE],
            id="forge, and claim an older engine",
        ),
    ],
)
def test_caught_only_with_a_receipt(combatlog, receipt, statements):
    assert verdict(combatlog, "--receipt", receipt)["receipt_matches"]
    tamper(combatlog, *statements, rehash=True)
    assert verdict(combatlog)["ok"]
    assert not verdict(combatlog, "--receipt", receipt)["ok"]


@pytest.mark.parametrize("altered", [1, 5, 6, 11])
def test_a_fight_is_checked_across_its_pages(combatlog, receipt, monkeypatch, altered):
    whole = combatlog("show", "alley-mugging").output
    monkeypatch.setattr("combatlog_events.store._PAGE", 5)
    assert combatlog("show", "alley-mugging").output == whole
    tamper(combatlog, f"UPDATE events SET hash = 'x' WHERE sequence = {altered}")
    assert "has been altered" in combatlog("show", "alley-mugging").stderr


def test_an_altered_fight_is_shown_with_a_warning_and_is_not_added_to(combatlog, receipt):
    tamper(combatlog, RENAME)
    assert "has been altered" in combatlog("show", "alley-mugging").stderr
    assert "fails `combatlog verify`" in combatlog.error(
        "dispute", "alley-mugging", "1.allen.1.hit", "--by", "A", "x"
    )


def test_verify_claims_no_more_than_it_can_prove(combatlog, mugging):
    said = " ".join(combatlog("verify").stdout.split())
    assert "its keeper could rewrite and rehash it" in said
    assert "Neither proves that typed dice were really rolled" in said
