"""Celerity, Rage and the like: actions at full pool, at a price."""

from combatlog.engine.character.points import shortfall, spend
from combatlog.engine.character.stance import Stance
from combatlog.engine.core.book import Book
from combatlog.engine.core.declarations import EXTRA_ACTION, Refusal
from combatlog.engine.core.fight import Fight
from combatlog_projections.state import Combatant


def extra_refused(fight: Fight, who: Combatant, extra: str) -> Refusal | None:
    if extra == "granted":
        spare = fight.doings(who).granted_used < who.build.added.get("actions", 0)
        return None if spare else Refusal("no extra action was left")
    if extra == "rage":
        most = (who.dots("Rage") + 1) // 2
        if fight.doings(who).rage_used >= most > 0 and fight.rules.garou.rage_limits:
            detail = f"Rage {who.dots('Rage')} buys {most}"
            refusal = Refusal("no extra action was left", detail, "garou.rage_limits")
            return fight.referee.by_the_sheet(refusal)
        return shortfall(fight, who, "rage", _rage_owed(fight, who))
    if fight.doings(who).celerity_used >= who.dots("Celerity"):
        detail = f"Celerity is {who.dots('Celerity')}"
        refusal = Refusal("no extra action was left", detail, "powers.celerity")
        return fight.referee.by_the_sheet(refusal)
    return shortfall(fight, who, "blood", _blood_owed(fight, who), limited=_limited(fight))


def pay_for_extra(fight: Fight, who: Combatant, extra: str) -> None:
    if extra == "granted":
        fight.doings(who).granted_used += 1
        return
    if extra == "rage":
        spend(fight, who, "rage", _rage_owed(fight, who), EXTRA_ACTION)
        fight.doings(who).rage_used += not fight.turn.downtime
        return
    doings, owed = fight.doings(who), _blood_owed(fight, who)
    spend(fight, who, "blood", owed, "Celerity", limited=_limited(fight))
    doings.celerity_paid += owed
    doings.celerity_used += 1


def overreach(book: Book, who: Stance) -> int:
    """The difficulty that a werewolf adds by acting faster than body and mind can follow."""
    declared, rules = who.rage_declared, book.rules.garou
    too_many = declared and declared > min(who.dots("Dexterity"), who.dots("Wits"))
    return rules.rage_difficulty if too_many and rules.rage_limits else 0


def _limited(fight: Fight) -> bool:
    return fight.rules.powers.celerity == "one-point"


def _rage_owed(fight: Fight, who: Combatant) -> int:
    doings = fight.doings(who)
    return int(doings.rage_paid <= doings.rage_used)


def _blood_owed(fight: Fight, who: Combatant) -> int:
    doings = fight.doings(who)
    price = 1 if _limited(fight) else doings.celerity_used + 1
    return int(doings.celerity_paid < price)
