"""Entering a fight, and the end of each turn."""

from combatlog.engine.character.conditions import gain, lose, out_of_it
from combatlog.engine.character.effects import fit_track
from combatlog.engine.character.flames import flames_on
from combatlog.engine.character.health_track import health_with
from combatlog.engine.character.points import blood_for, sink_if_dry
from combatlog.engine.character.wounds import bleed
from combatlog.engine.core.agenda import Arrival
from combatlog.engine.core.fight import Fight
from combatlog.engine.power.occasions import (
    begin_pending,
    each_turn,
    in_upkeep,
    on_entering,
    run_out,
)
from combatlog.engine.supernatural.werewolf import bear_silver
from combatlog.engine.verbs.fire import burn
from combatlog.engine.verbs.weapon_handling import wind_at_leisure
from combatlog.words import state_words
from combatlog_events.inputs import Checked, GearDefined
from combatlog_events.outcomes import CheckSuperseded, Entered, Finding
from combatlog_events.sheet import LEVELS, RESOURCES, Resource
from combatlog_projections.health import STATUSES
from combatlog_projections.state import Combatant


def admit(fight: Fight, arrival: Arrival) -> None:
    if isinstance(arrival, GearDefined):
        fight.state.apply(arrival)  # it is on record already, as an input
        return
    sheet = arrival.sheet
    if sheet.name in fight.state.characters:
        return
    boxes = tuple(level for level in LEVELS for _ in range(1 + sheet.extra_boxes.get(level, 0)))
    most: dict[Resource, int] = {"willpower": sheet.traits.get("Willpower", 0)}
    if blood := blood_for(fight.rules, sheet.kind, sheet.generation):
        most["blood"] = blood.pool
    elif "blood" in sheet.points:
        most["blood"] = fight.rules.blood.mortal_pool
    if sheet.kind == "werewolf" or "Rage" in sheet.traits:
        most["rage"] = sheet.traits.get("Rage", 0)
    if "Gnosis" in sheet.traits:
        most["gnosis"] = sheet.traits["Gnosis"]
    health = health_with(fight, boxes, sheet.wounds)
    fight.emit(Entered(str(arrival.turn), sheet, boxes, health, most | sheet.points, most))
    for message in sheet.warnings:
        fight.warn(sheet.name, message)
    who = fight.who(sheet.name)
    if fight.rules.rule:
        fit_track(fight, who)
    on_entering(fight, who)
    if sheet.origin:
        wind_at_leisure(fight, who)
    if sheet.kind == "werewolf":
        bear_silver(fight, who)


def end_turn(fight: Fight) -> None:
    turn, everyone = fight.turn, list(fight.state.characters.values())
    for who in everyone:
        if who.conditions and not turn.downtime and any(flames_on(fight, who)):
            burn(in_upkeep(fight, who), who)
        if "each turn" in who.waiting or fight.rules.rule:
            each_turn(fight, who)
        if who.health.level == "incapacitated":
            if _is_bleeding(fight, who):
                bleed(fight, who, 1)
            sink_if_dry(fight, who)
    for name, doings in turn.doings.items():
        if doings.must_move and not doings.has_moved and fight.who(name).standing:
            gain(fight, fight.who(name), "prone")
    # A sheet may show what held during the turn, or what is left of it afterwards.
    checks = fight.referee.checks(turn.agenda)
    doubtful = [
        check for check in checks if check.who in fight.state.characters and _mismatch(fight, check)
    ]
    for name, condition, until in turn.coming:
        gain(fight, fight.who(name), condition, until)
    for who in everyone:
        for condition, gained in who.conditions.items():
            if gained.until is not None and gained.until <= turn.number:
                lose(fight, who, condition)
        if who.effects:
            run_out(fight, who)
    begin_pending(fight)
    for check in doubtful:
        _report(fight, check)


def _is_bleeding(fight: Fight, who: Combatant) -> bool:
    if who.sheet.kind != "vampire" or out_of_it(fight, who, "no-bleeding") or fight.turn.downtime:
        return False
    return who.health.damage > len(who.boxes) and fight.rules.wounds.vampire_overflow == "bleed"


def _mismatch(fight: Fight, check: Checked) -> tuple[int | str, int | str] | None:
    """What the sheet says and what the record says, if they differ."""
    who = fight.who(check.who)
    if check.number is not None:
        points = (who.left(resource) for resource in RESOURCES if resource == check.what)
        found = next(points, who.health.damage)
        if found is None:
            found = fight.rules.blood.mortal_pool if check.what == "blood" else 0
        return None if found == check.number else (check.number, found)
    if (check.what in (who.health.level, who.status, *who.conditions)) != check.negated:
        return None
    said = f"not {check.what}" if check.negated else check.what
    if check.negated:
        return said, check.what
    if who.status == "dead" or (check.what in STATUSES and check.what not in LEVELS):
        return said, who.status
    return said, who.health.level if check.what in ("unhurt", *LEVELS) else f"not {check.what}"


def _report(fight: Fight, check: Checked) -> None:
    if mismatch := _mismatch(fight, check):
        said, found = mismatch
        claim = f"has {check.what} {said}" if isinstance(said, int) else state_words(said)
        message = f"the sheet says {check.who} {claim}; the record says {found}"
        if fight.referee.lets_stand(check.id, "check"):
            fight.emit(Finding(check.id, "check", check.who, message, played=said, book=found))
        else:
            fight.emit(CheckSuperseded(check.id, check.who, message))
