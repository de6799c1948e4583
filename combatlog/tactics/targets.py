"""Who goes for whom."""

from collections import Counter
from collections.abc import Iterator, Sequence

from combatlog.engine.character.unable import out_of_sight
from combatlog.engine.core.fight import Fight
from combatlog.tactics.ground import A_TURNS_WALK, gap
from combatlog.tactics.style import Style
from combatlog_projections.state import Combatant
from combatlog_projections.sway import is_swayed, is_won_over

_MOST_ON_ONE = 4  # while there is another to go for


class Targets:
    """For one turn. Where nothing else decides, the earlier of `standing` is taken."""

    def __init__(self, standing: Sequence[Combatant]) -> None:
        # Whoever is doing as they were told can wait, and the wounded are finished off.
        here = {who.name: who for who in standing}
        ranked = sorted(standing, key=lambda x: (is_swayed(x, here), -x.health.damage))
        sides = dict.fromkeys([who.side for who in standing])
        self._enemies = {side: [x for x in ranked if x.side != side] for side in sides}
        self._crowding = Counter[str]()

    def choose(self, fight: Fight, who: Combatant, style: Style) -> Combatant | None:
        target = _hers_alone(fight, who) or self._with_room(fight, who, style)
        if target:
            self._crowding[target.name] += 1
        return target

    def instead(self, fight: Fight, who: Combatant, meant: Combatant) -> Combatant | None:
        """When her moment comes, the one that she `meant` may have fallen."""
        if target := _hers_alone(fight, who):
            return target
        if _is_open_to(fight, who, meant):
            return meant
        return next(self._in_sight(fight, who), None)

    def _with_room(self, fight: Fight, who: Combatant, style: Style) -> Combatant | None:
        everyone = fight.state.characters
        prey = [x for x in _named(fight, who, style.prey) if not is_swayed(x, everyone)]
        prey.sort(key=lambda x: -x.health.damage)
        if who.position:
            prey += self._in_sight(fight, who)
            prey.sort(key=lambda x: gap(fight, who, x) // A_TURNS_WALK)
        for choices in (prey, self._in_sight(fight, who)):
            for each in choices:
                if self._crowding[each.name] < _MOST_ON_ONE:
                    return each
        return min(self._in_sight(fight, who), key=lambda x: self._crowding[x.name], default=None)

    def _in_sight(self, fight: Fight, who: Combatant) -> Iterator[Combatant]:
        return (each for each in self._enemies[who.side] if _is_open_to(fight, who, each))


def _hers_alone(fight: Fight, who: Combatant) -> Combatant | None:
    """Whoever she is wrestling with, or else whom her sheet targets."""
    if not (who.conditions or who.sheet.tactics.targets):
        return None
    holds = (who.conditions.get(each) for each in ("held", "clinching", "holding"))
    names = (*(hold.about or "" for hold in holds if hold), *who.sheet.tactics.targets)
    return next(_named(fight, who, names), None)


def _named(fight: Fight, who: Combatant, names: Sequence[str]) -> Iterator[Combatant]:
    here = filter(None, map(fight.state.characters.get, names))
    return (each for each in here if each.side != who.side and _is_open_to(fight, who, each))


def _is_open_to(fight: Fight, who: Combatant, target: Combatant) -> bool:
    if target.has_surrendered:
        return False
    if not (target.standing and target.conditions):
        return target.standing
    is_spared = is_won_over(target, fight.state.characters)
    if is_spared and target.name not in who.sheet.tactics.targets:
        return False
    return not out_of_sight(fight, who, target)
