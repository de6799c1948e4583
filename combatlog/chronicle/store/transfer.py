"""A fight's events as JSON Lines, out of one chronicle and into another."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from combatlog import limits
from combatlog.chronicle.store.verifying import verify
from combatlog.errors import CombatlogError, Mistake, ScriptError
from combatlog.files import read_text
from combatlog_events.chain import Receipt, Row
from combatlog_events.codec import decode, to_json
from combatlog_events.ids import slug
from combatlog_events.schema import FORMAT
from combatlog_events.store import Store
from combatlog_projections.record import Record

_KEYS = {
    "format": int,
    "fight": str,
    "sequence": int,
    "of": int,  # how many events there are in all, so that a file cut short shows it
    "type": str,
    "version": int,
    "payload": dict,
    "hash": str,
}


def exported(rows: Sequence[Row]) -> Iterator[str]:
    for row in rows:
        fields = row._asdict() | {
            "format": FORMAT,
            "of": len(rows),
            "payload": json.loads(row.payload),
        }
        yield json.dumps({key: fields[key] for key in _KEYS}, separators=(",", ":")) + "\n"


def restore(store: Store, path: Path) -> list[tuple[Receipt, int]]:
    """Each fight's receipt, and how many of its events were new. It is all stored, or none."""
    fights = _read(path)
    with store.writing():
        return [_merge(store, path, rows) for rows in fights]


def _merge(store: Store, path: Path, rows: list[Row]) -> tuple[Receipt, int]:
    name = rows[0].fight
    held = store.rows(name)
    if held[: len(rows)] != rows[: len(held)]:
        raise CombatlogError(
            f"{path}: {store.path} already has another fight called {name}: "
            "restore into a new chronicle with --db"
        )
    store.insert(rows[len(held) :])
    return Receipt.of(rows[-1]), len(rows[len(held) :])


def _read(path: Path) -> list[list[Row]]:
    fights: dict[str, list[tuple[int, int, Row]]] = {}
    lines = read_text(path, limits.EXPORT_BYTES).replace("\r\n", "\n").replace("\r", "\n")
    for number, line in enumerate(lines.split("\n"), start=1):
        if line.strip():
            try:
                fields = _fields(line)
            except CombatlogError as error:
                raise ScriptError([Mistake(str(path), number, str(error))]) from None
            row = Row(**{key: fields[key] for key in Row._fields})
            fights.setdefault(row.fight, []).append((number, fields["of"], row))
    if not fights:
        raise CombatlogError(f"{path}: there are no events in it")
    return [_checked(path, entries) for entries in fights.values()]


def _fields(line: str) -> dict[str, Any]:
    try:
        fields = json.loads(line)
        if not isinstance(fields, dict):
            raise ValueError("it is not an object")
        payload = to_json(fields.get("payload"))
        payload.encode()
    except (ValueError, RecursionError) as error:
        cause = "it is nested too deeply" if isinstance(error, RecursionError) else error
        raise CombatlogError(f"this is not a line of `combatlog export`: {cause}") from None
    if isinstance(fields.get("format"), int) and fields["format"] > FORMAT:
        raise CombatlogError(f"a later combatlog wrote this (format {fields['format']}): upgrade")
    for key, kind in _KEYS.items():
        if type(fields.get(key)) is not kind:
            raise CombatlogError(
                f"this is not a line of `combatlog export`: {key!r} is missing or wrong"
            )
    return fields | {"payload": payload}


def _checked(path: Path, entries: list[tuple[int, int, Row]]) -> list[Row]:
    rows = [row for _, _, row in entries]
    name, verdict = rows[0].fight, verify(rows[0].fight, rows)
    for place, (_, expected, _) in enumerate(entries, start=1):
        if expected != entries[0][1] or place > expected:
            verdict.fails(place, "disagrees about how many events there are")
    if len(rows) < entries[0][1]:
        verdict.fails(len(rows) + 1, f"of {entries[0][1]} is missing: the file is cut short")
    if not verdict.fault and not _opens_as(name, rows):
        verdict.fails(1, "does not open a fight of this name")
    if verdict.fault:
        number = entries[min(max(verdict.first_bad or 1, 1), len(rows)) - 1][0]
        raise ScriptError([Mistake(str(path), number, f"{verdict.fault}; nothing was restored")])
    return rows


def _opens_as(name: str, rows: list[Row]) -> bool:
    try:
        return slug(name) == name == Record.of(decode(*row[2:5]) for row in rows).opening.name
    except CombatlogError:
        return False
