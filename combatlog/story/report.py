"""A fight as plain data. Keys may be added; those that are here keep their meaning."""

from typing import TypedDict

from combatlog.story.effects import end_words, modifier_words
from combatlog.story.labels import unmarked
from combatlog.words import state_words
from combatlog_events.dice import all_faces
from combatlog_events.keeping import Disputed, Revised, Settled
from combatlog_events.outcomes import (
    ActionSkipped,
    Adapted,
    CheckSuperseded,
    EffectBegan,
    Finding,
    Rolled,
    TurnBegan,
    Warned,
)
from combatlog_projections.record import Record
from combatlog_projections.state import Combatant


class EffectReport(TypedDict):
    source: str
    by: str | None
    does: list[str]
    end: str
    until: int | None


class CharacterReport(TypedDict):
    damage: int
    bashing: int
    lethal: int
    aggravated: int
    level: str
    penalty: int
    status: str
    blood: int | None
    willpower: int | None
    rage: int | None
    gnosis: int | None
    conditions: list[str]
    effects: list[EffectReport]
    ammo: dict[str, int]
    position: list[int] | None
    boxes: int
    side: str
    player: str | None


class RollReport(TypedDict):
    id: str
    turn: int
    actor: str
    purpose: str
    pool: int | None
    difficulty: int | None
    dice: list[int] | None
    successes: int | None
    botch: bool
    source: str
    filled: int
    label: str | None
    secret: bool


class Report(TypedDict):
    fight: str
    title: str
    session: str | None
    date: str | None
    rules: str
    house: list[str]
    settings_changed: dict[str, object]
    revision: int
    turns: int
    open_turn: int | None
    invented_turns: list[int]
    characters: dict[str, CharacterReport]
    rolls: list[RollReport]
    skipped: list[dict[str, object]]
    findings: list[dict[str, object]]
    warnings: list[dict[str, object]]
    superseded: list[dict[str, object]]
    adaptations: list[dict[str, object]]
    history: list[dict[str, object]]


def report(record: Record) -> Report:
    opening = record.opening
    return {
        "fight": opening.name,
        "title": opening.title,
        "session": opening.session,
        "date": opening.date,
        "rules": opening.rules,
        "house": list(opening.house),
        "settings_changed": opening.changes,
        "revision": record.revision,
        "turns": record.turns,
        "open_turn": record.last_turn if record.is_open else None,
        "invented_turns": [each.turn for each in record.every(TurnBegan) if each.invented],
        "characters": {name: character(who) for name, who in record.state.characters.items()},
        "rolls": [roll_report(record, roll) for roll in record.rolls],
        "skipped": [
            {"turn": each.turn, "actor": each.actor, "reason": each.why}
            for each in record.every(ActionSkipped)
        ],
        "findings": [finding_report(each) for each in record.findings],
        "warnings": [
            {"turn": each.turn, "actor": each.actor, "message": each.message}
            for each in record.every(Warned)
        ],
        "superseded": [
            {"turn": each.turn, "actor": each.who, "message": each.message}
            for each in record.every(CheckSuperseded)
        ],
        "adaptations": [
            {"turn": each.turn, "actor": each.actor, "message": each.message}
            for each in record.every(Adapted)
        ],
        "history": [_history(each) for each in record.history],
    }


def character(who: Combatant) -> CharacterReport:
    health = who.health
    return {
        "damage": health.damage,
        "bashing": health.bashing,
        "lethal": health.lethal,
        "aggravated": health.aggravated,
        "level": health.level,
        "penalty": health.penalty,
        "status": who.status,
        "blood": who.left("blood"),
        "willpower": who.left("willpower"),
        "rage": who.left("rage"),
        "gnosis": who.left("gnosis"),
        "conditions": who.afflictions,
        "effects": [_effect(each) for each in who.effects],
        "ammo": dict(who.ammo),
        "position": list(who.position) if who.position else None,
        "boxes": len(who.boxes),
        "side": who.side,
        "player": who.sheet.player,
    }


def roll_report(record: Record, roll: Rolled) -> RollReport:
    line = record.lines.get(roll.action)
    return {
        "id": roll.id,
        "turn": roll.turn,
        "actor": roll.actor,
        "purpose": roll.purpose,
        "pool": roll.pool,
        "difficulty": roll.difficulty,
        "dice": None if roll.dice is None else all_faces(roll.dice),
        "successes": roll.successes,
        "botch": roll.botch,
        "source": roll.source,
        "filled": roll.filled,
        "label": unmarked(line.options.label) if line and line.options.label else None,
        "secret": line is not None and line.options.secret,
    }


def finding_report(finding: Finding) -> dict[str, object]:
    return {
        "kind": finding.kind,
        "turn": finding.turn,
        "actor": finding.actor,
        "roll": finding.roll,
        "played": finding.played,
        "book": finding.book,
        "message": finding.message,
    }


def _effect(effect: EffectBegan) -> EffectReport:
    return {
        "source": effect.source,
        "by": effect.by,
        "does": [*map(modifier_words, effect.modifiers), *map(state_words, effect.conditions)],
        "end": end_words(effect),
        "until": effect.until,
    }


def _history(event: Revised | Disputed | Settled) -> dict[str, object]:
    entry: dict[str, object] = {"roll": event.roll, "by": event.by, "reason": event.reason}
    if isinstance(event, Revised):
        return {"event": "revised", "revision": event.revision, **entry}
    if isinstance(event, Settled):
        return {"event": "settled", "ruling": event.ruling, "detail": event.detail, **entry}
    return {"event": "disputed", **entry}
