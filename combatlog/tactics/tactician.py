"""Everybody's orders for a turn, each by their own style."""

from collections.abc import Sequence

from attrs import define

from combatlog.engine.character.conditions import hindered
from combatlog.engine.core.declarations import Action
from combatlog.engine.core.fight import Fight
from combatlog.tactics.options import attack_with
from combatlog.tactics.style import FISTS, Style, Styles
from combatlog.tactics.targets import Targets
from combatlog.tactics.turn import OwnTurn
from combatlog_events.sheet import LEVELS
from combatlog_projections.state import Combatant
from combatlog_projections.sway import is_swayed

_SUMMONED = Style()


@define
class Orders:
    style: Style
    target: Combatant | None = None
    actions: Sequence[Action] = ()
    flees: bool = False


def orders_for(
    fight: Fight, standing: Sequence[Combatant], styles: Styles, targets: Targets
) -> dict[str, Orders]:
    """For everyone `standing`, in the turn just opened."""
    orders = {who.name: Orders(styles.get(who.name, _SUMMONED)) for who in standing}
    willing = (who for who in standing if not who.has_surrendered)
    able = [who for who in willing if not hindered(fight.rules, who, "no-actions")]
    for who in able:
        orders[who.name].flees = _flees(fight, who)
    fighting = [who for who in able if not orders[who.name].flees]
    threats: dict[str, Action] = {}
    idle = {x.name for x in fighting if x.conditions and is_swayed(x, fight.state.characters)}
    for who in sorted(fighting, key=lambda x: x.name in idle):
        own = orders[who.name]
        # No order can make somebody stand still to be hurt.
        if who.name not in idle or who.name in threats:
            own.target = targets.choose(fight, who, own.style)
        if own.target and own.target.name not in threats:
            threats[own.target.name] = attack_with(fight, who, own.style.way or FISTS, own.target)
    covered = {who.side for who in fighting if who.name not in threats}
    for who in fighting:
        if (own := orders[who.name]).target:
            turn = OwnTurn(fight, who, own.style, own.target, threats.get(who.name))
            own.actions = turn.actions(has_cover=who.side in covered)
    return orders


def _flees(fight: Fight, who: Combatant) -> bool:
    level = who.sheet.tactics.flees_when
    if not level or not who.health.damage or LEVELS.index(who.health.level) < LEVELS.index(level):
        return False
    return "held" not in who.conditions and not hindered(fight.rules, who, "fearless")
