"""Celerity and Rage: actions at full pool, at a price."""

from combatlog.engine.character.points import shortfall, spend
from combatlog.engine.core.declarations import Refusal
from combatlog.engine.core.fight import Fight
from combatlog_projections.state import Combatant


def extra_refused(fight: Fight, who: Combatant, extra: str) -> Refusal | None:
    if extra == "rage":
        return shortfall(fight, who, "rage", 1)
    if fight.doings(who).celerity_used >= who.dots("Celerity"):
        detail = f"Celerity is {who.dots('Celerity')}"
        refusal = Refusal("no extra action was left", detail, "powers.celerity")
        return fight.referee.by_the_sheet(refusal)
    return shortfall(fight, who, "blood", _blood_owed(fight, who), limited=_limited(fight))


def pay_for_extra(fight: Fight, who: Combatant, extra: str) -> None:
    if extra == "rage":
        spend(fight, who, "rage", 1, "an extra action")
        return
    doings, owed = fight.doings(who), _blood_owed(fight, who)
    spend(fight, who, "blood", owed, "Celerity", limited=_limited(fight))
    doings.celerity_paid += owed
    doings.celerity_used += 1


def _limited(fight: Fight) -> bool:
    return fight.rules.powers.celerity == "one-point"


def _blood_owed(fight: Fight, who: Combatant) -> int:
    doings = fight.doings(who)
    price = 1 if _limited(fight) else doings.celerity_used + 1
    return int(doings.celerity_paid < price)
