"""Carrying a correction forward: a new revision of each fight that it has left stale."""

import re
from collections.abc import Iterable, Sequence

from attrs import frozen

from combatlog.chronicle.continuity.continuity import Continuity
from combatlog.chronicle.editing.disputes import corrections_in
from combatlog.chronicle.editing.missing_dice import refuse_invention, refuse_strays
from combatlog.chronicle.editing.revisions import Revision, reason_for, revise
from combatlog.chronicle.store.storage import Stored
from combatlog.errors import CombatlogError
from combatlog.story.players import Revealing
from combatlog.words import listed
from combatlog_events.base import Input
from combatlog_events.ids import fight_name, roll_key
from combatlog_events.inputs import DiceDrawn
from combatlog_events.keeping import Revised

_DICE = re.compile(r"\s*(?:(?P<fight>[^\s:=]+)\s*:\s*)?(?P<dice>(?P<id>\d+\.[^\s=]+)\s*=.*)", re.S)


@frozen(kw_only=True)
class Refresh:
    by: str
    dice: Sequence[str] = ()  # "FIGHT:ID=7 7"; or "ID=7 7", for the first fight that is owed it
    may_roll: bool = False
    dry_run: bool = False


@frozen
class Refreshed:
    before: Stored
    after: Stored


def names_a_fight(dice: str) -> bool:
    found = _DICE.fullmatch(dice)
    return bool(found and found["fight"])


def carry_forward(continuity: Continuity, changed: Sequence[str], how: Refresh) -> list[Refreshed]:
    """Into all that follows from the `changed` fights."""
    return refresh(continuity, continuity.onward(*changed) if changed else [], how)


def refresh(continuity: Continuity, fights: Iterable[str], how: Refresh) -> list[Refreshed]:
    """Revise whichever of `fights`, and of those that they follow from, now begin otherwise."""
    spare, done = list(map(_given, how.dice)), []
    for name in continuity.leading_to(fights):
        if not continuity.has_moved_on(name) or not (recast := continuity.recast(name)).moved_by:
            continue
        for who, source in recast.lost:
            mend = "mend its script, and record both with --amend. Nothing was stored."
            raise Revealing(
                f"{name} takes {who} from {source}, which no longer has them: {mend}",
                f"{name} takes somebody from {source}, which no longer has them: {mend}",
            ).plainly(f"{name} takes {who} from {source}, which would no longer have them")
        before = continuity.fight(name)
        why = reason_for(before.record, how.by, f"carried forward from {listed(recast.moved_by)}")
        revision = _revision(before, recast.inputs, why, spare, may_roll=how.may_roll)
        done.append(Refreshed(before, continuity.add(name, revision.events, dry_run=how.dry_run)))
    for given in spare:
        raise CombatlogError(
            f"--dice {given[0].strip()!r}: no stale fight calls for this roll"
        ).plainly("no later fight calls for some of those dice: clear them")
    return done


def _given(dice: str) -> re.Match[str]:
    if found := _DICE.fullmatch(dice):
        return found
    raise CombatlogError(f'--dice {dice!r}: say which roll it is, as "FIGHT:ID=FACES"')


def _revision(
    stored: Stored, inputs: list[Input], why: Revised, spare: list[re.Match[str]], *, may_roll: bool
) -> Revision:
    """It takes the dice that it uses out of `spare`."""
    before, written = stored.record, list[str]()
    taken = [x for x in spare if x["fight"] and fight_name(x["fight"]) == stored.name]
    seed = None if may_roll else "trial"  # so that it names the same rolls each time
    while True:
        written += [each["dice"] for each in taken]
        spare[:] = [each for each in spare if each not in taken]
        corrections = corrections_in(before, "", written)
        revision = revise(
            before,
            inputs,
            why,
            auto=True,
            corrections=corrections,
            seed=seed,
            close=not before.is_open,
        )
        drawn = {each.roll for each in revision.new_bindings if isinstance(each, DiceDrawn)}
        taken = [x for x in spare if not x["fight"] and roll_key(x["id"].casefold()) in drawn]
        if not taken:
            break
    refuse_strays(revision, corrections)
    if not may_roll:
        refuse_invention(revision, stored, stored.name)
    return revision
