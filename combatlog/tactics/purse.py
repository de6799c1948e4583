"""What a character will pay this turn, in blood, Willpower and the rest."""

from combatlog.engine.character.points import spendable
from combatlog.engine.core.fight import Fight
from combatlog.tactics.sparring import Cost
from combatlog_events.sheet import Resource
from combatlog_projections.state import Combatant

NEVER = float("inf")

# What a point from a full pool must be worth, as a share of a turn's attacks.
_PRICES: dict[Resource, float] = {"blood": 0.12, "willpower": 0.25, "rage": 0.1, "gnosis": 0.1}
# Unless the sheet says otherwise, nobody spends their last.
_KEPT: dict[Resource, int] = {"blood": 1, "willpower": 1}
_NEVER_WITH: dict[Resource, Resource] = {"rage": "gnosis", "gnosis": "rage"}


class Purse:
    def __init__(self, fight: Fight, who: Combatant, thrift: float) -> None:
        self._fight, self._who, self._thrift = fight, who, thrift
        self._spent: dict[Resource, int] = {}
        self._blood_this_turn = 0

    def price(self, cost: Cost) -> float:
        """A point is dearer as the pool runs low."""
        who, price = self._who, 0.0
        for resource, points in cost.points:
            reserve = who.points[resource]
            left = reserve.left - self._spent.get(resource, 0)
            if left - points < who.sheet.tactics.keeps.get(resource, _KEPT.get(resource, 0)):
                return NEVER
            if points > spendable(self._fight, who, resource, limited=False):
                return NEVER
            if _NEVER_WITH.get(resource) in self._spent:
                return NEVER
            price += points * _PRICES[resource] * (reserve.most / left) ** 0.5
        blood = self._blood_this_turn + cost.blood_this_turn
        if cost.blood_this_turn and blood > spendable(self._fight, who, "blood"):
            return NEVER
        return price * self._thrift

    def pay(self, cost: Cost) -> None:
        for resource, points in cost.points:
            self._spent[resource] = self._spent.get(resource, 0) + points
        self._blood_this_turn += cost.blood_this_turn
