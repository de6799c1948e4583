"""What a style spends blood and Willpower on, besides powers and extra actions."""

from collections.abc import Iterator, Sequence

from combatlog.engine.character.conditions import hindered
from combatlog.engine.character.points import blood_of
from combatlog.engine.core.declarations import Action
from combatlog.engine.supernatural.spending import mendable
from combatlog.engine.turn.questions import ask
from combatlog.rules.traits import PHYSICAL
from combatlog.tactics.deeds import ROLLED, by, with_options
from combatlog.tactics.purse import Purse
from combatlog.tactics.style import Style

_BADLY_HURT, _CRIPPLED = 2, 5  # wound penalties


def rest(purse: Purse, style: Style, *, is_set_upon: bool) -> list[Action]:
    """A whole turn of healing. One level at a time is no use to somebody under attack."""
    who = purse.who
    if who.health.penalty < _BADLY_HURT or hindered(purse.rehearsal.rules, who, "painless"):
        return []
    is_wanted = style.heals == "resting" and (purse.spare("blood") > 1 or not is_set_upon)
    is_all_she_can_do = who.health.penalty >= _CRIPPLED and not purse.spare("willpower")
    return _heal(purse) if is_wanted or is_all_she_can_do else []


def grit(purse: Purse) -> list[Action]:
    """Willpower against the pain of bad wounds."""
    fight, who = purse.rehearsal, purse.who
    if who.health.penalty < _BADLY_HURT or hindered(fight.rules, who, "painless"):
        return []
    ignoring = by(who, "ignores")
    if ask(fight, ignoring).refusal or not purse.pays(("willpower", 1)):
        return []
    fight.doings(who).ignores_wounds = True
    return [ignoring]


def pressed(purse: Purse, style: Style, actions: list[Action]) -> list[Action]:
    """With Willpower behind the first blow, if that is her way."""
    for place, action in enumerate(actions):
        if style.presses and action.verb in ROLLED and purse.pays(("willpower", 1)):
            return [*actions[:place], with_options(action, willpower=True), *actions[place + 1 :]]
    return actions


def blood(purse: Purse, style: Style, actions: Sequence[Action]) -> list[Action]:
    """What is left of the turn's blood goes on wounds, and then on a body that is to fight."""
    who = purse.who
    if who.sheet.kind == "werewolf":
        regenerating = by(who, "regenerates")
        is_of_use = mendable(who, regenerating) and not ask(purse.rehearsal, regenerating).refusal
        return [regenerating] if is_of_use else []
    healing = _heal(purse) if style.heals == "fighting on" and who.health.penalty else []
    is_idle = all(each.verb == "uses" and each.targets for each in actions)
    return healing if is_idle else [*healing, *_boosts(purse, style, actions)]


def _heal(purse: Purse) -> list[Action]:
    who = purse.who
    levels = min(mendable(who, by(who, "heals")), purse.spare("blood"))
    return [by(who, "heals", amount=levels)] if levels and purse.pays(("blood", levels)) else []


def _boosts(purse: Purse, style: Style, actions: Sequence[Action]) -> Iterator[Action]:
    who = purse.who
    if not style.blood_on or not (generation := blood_of(purse.rehearsal, who)):
        return
    for_wounds = generation.pool // 3
    is_at_close_quarters = any(each.verb in ("attacks", "squeezes", "escapes") for each in actions)
    for trait in dict.fromkeys((style.blood_on, *PHYSICAL)):
        spare = min(purse.spare("blood"), (who.left("blood") or 0) - for_wounds)
        if spare < 1:
            return
        if not is_at_close_quarters and trait not in ("Dexterity", "Stamina"):
            continue
        # Dots past this would fade; and what is no Attribute is set going by one point.
        points = min(generation.traits + 1 - who.dots(trait), spare) if trait in PHYSICAL else 1
        if points > 0 and purse.pays(("blood", points)):
            yield by(who, "spends", amount=points, resource="blood", word=trait)
