"""What a character can pay for this turn. A copy of her pays, so that every price is the rules'."""

from collections.abc import Iterator, Sequence

from combatlog.engine.character.extra_actions import extra_refused, overreach, pay_for_extra
from combatlog.engine.character.points import spend, spendable
from combatlog.engine.character.stance import stance_of
from combatlog.engine.core.fight import Fight
from combatlog.tactics.style import Extra
from combatlog_events.sheet import Resource
from combatlog_projections.state import Combatant, State

# Unless the sheet says otherwise, nobody spends their last.
_KEPT: dict[Resource, int] = {"blood": 1, "willpower": 1}
_MOST_EXTRAS = 5


class Purse:
    def __init__(self, fight: Fight, who: Combatant, others: Sequence[Combatant]) -> None:
        """Her turn can be tried out in `rehearsal`, with these `others` in it."""
        self.who = who.copy()
        state = State({each.name: each for each in (*others, self.who)}, fight.state.gear)
        self.rehearsal = fight.among(state)

    def spare(self, resource: Resource) -> int:
        """What this turn allows, and she is willing to part with."""
        over = self._over_what_she_keeps(resource)
        return min(over, spendable(self.rehearsal, self.who, resource)) if over > 0 else 0

    def pays(self, *price: tuple[Resource, int]) -> bool:
        """Set it aside, if she can and will."""
        if any(points > self.spare(resource) for resource, points in price):
            return False
        for resource, points in price:
            spend(self.rehearsal, self.who, resource, points, "")
        return True

    def extra_actions(self, kinds: Sequence[Extra]) -> Iterator[Extra]:
        """Each is paid for as it is taken."""
        fight, who = self.rehearsal, self.who
        for kind in kinds:
            for _ in range(_MOST_EXTRAS):
                if extra_refused(fight, who, kind) or (kind == "rage" and self._is_overreaching()):
                    break
                before = who.points
                pay_for_extra(fight, who, kind)
                spent = (name for name in before if who.points[name] != before[name])
                if any(self._over_what_she_keeps(resource) < 0 for resource in spent):
                    break
                yield kind

    def _over_what_she_keeps(self, resource: Resource) -> int:
        kept = self.who.sheet.tactics.keeps.get(resource, _KEPT.get(resource, 0))
        return (self.who.left(resource) or 0) - kept

    def _is_overreaching(self) -> bool:
        """With one more action from Rage."""
        fight = self.rehearsal.aside()
        fight.doings(self.who).rage_declared = fight.doings(self.who).rage_used + 1
        return bool(overreach(fight.book, stance_of(fight, self.who)))
