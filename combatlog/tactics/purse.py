"""What a character will pay this turn, in blood, Willpower and the rest."""

from combatlog.engine.character.points import NOT_IN_A_TURN_WITH, spendable
from combatlog.engine.core.fight import Fight
from combatlog.tactics.sparring import Cost
from combatlog_events.sheet import Resource
from combatlog_projections.state import Combatant

_NEVER = float("inf")

# What a point from a full pool must be worth, as a share of a turn's attacks.
_PRICES: dict[Resource, float] = {"blood": 0.12, "willpower": 0.25, "rage": 0.1, "gnosis": 0.1}
# Unless the sheet says otherwise, nobody spends their last.
_KEPT: dict[Resource, int] = {"blood": 1, "willpower": 1}


class Purse:
    def __init__(self, fight: Fight, who: Combatant, thrift: float) -> None:
        self._fight, self._who, self._thrift = fight, who, thrift
        self._spent: dict[Resource, int] = {}
        self._blood_this_turn = 0

    @property
    def blood_to_spare(self) -> int:
        """Of what this turn allows."""
        return max(spendable(self._fight, self._who, "blood") - self._blood_this_turn, 0)

    def price(self, cost: Cost) -> float:
        """A point is dearer as the pool runs low."""
        price = 0.0
        for resource, points in cost.points:
            reserve = self._who.points.get(resource)
            left = reserve.left - self._spent.get(resource, 0) if reserve else 0
            if not reserve or left < points:
                return _NEVER
            price += points * _PRICES[resource] * (reserve.most / left) ** 0.5
        return price * self._thrift

    def pays(self, cost: Cost) -> bool:
        """Set it aside, if she can and will."""
        if able := self.can_pay(cost):
            self.pay(cost)
        return able

    def can_pay(self, cost: Cost) -> bool:
        fight, who, spent = self._fight, self._who, self._spent
        if cost.blood_this_turn and cost.blood_this_turn > self.blood_to_spare:
            return False
        for resource, points in cost.points:
            whole = spent.get(resource, 0) + points
            kept = who.sheet.tactics.keeps.get(resource, _KEPT.get(resource, 0))
            if (
                who.points[resource].left - whole < kept
                or NOT_IN_A_TURN_WITH.get(resource) in spent
            ):
                return False
            if whole > spendable(fight, who, resource, limited=False):
                return False
        return True

    def pay(self, cost: Cost) -> None:
        self._blood_this_turn += cost.blood_this_turn
        for resource, points in cost.points:
            self._spent[resource] = self._spent.get(resource, 0) + points
