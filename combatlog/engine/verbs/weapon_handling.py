"""Actions with no roll: reloading, aiming, drawing, standing, picking up and unstaking."""

from combatlog.engine.action.actions import Attempt, begin, consider
from combatlog.engine.character.conditions import lose
from combatlog.engine.character.points import shortfall, spend
from combatlog.engine.character.unable import unable_to_wield
from combatlog.engine.core.declarations import DONE, NOT_TAKEN, Achieved, Action, Refusal
from combatlog.engine.core.fight import Fight
from combatlog.words import counted
from combatlog_events.gear import Load
from combatlog_events.outcomes import Loaded, Readied, RoundsChanged
from combatlog_projections.state import Combatant

_WINDING = "ranged.crossbow_reload"
_NO_FASTER = Refusal("it can be wound only once in a turn", rule=_WINDING)


def may_reload(fight: Fight, action: Action) -> Attempt:
    refusal = None
    if _is_hurried(fight, action):
        refusal = shortfall(fight, fight.who(action.actor), "willpower", 1)
        if fight.turn.doings[action.actor].reloaded + len(action.gear) > 2:
            too_many = "no more than two guns can be reloaded in a turn"
            refusal = Refusal(too_many, rule="gunplay.enabled")
    if fight.turn.doings[action.actor].wound_up and any(is_wound(fight, x) for x in action.gear):
        refusal = _NO_FASTER
    return consider(fight, action, refusal)


def reload(fight: Fight, action: Action) -> Achieved:
    who = fight.who(action.actor)
    if not begin(fight, action, may_reload(fight, action)):
        return NOT_TAKEN
    if _is_hurried(fight, action):
        spend(fight, who, "willpower", 1, "reloading two guns")
    fight.doings(who).reloaded += len(action.gear)
    for gun in action.gear:
        reload_once(fight, who, gun)
        note_the_load(fight, who, gun, action.options.load)
    return DONE


def reload_once(fight: Fight, who: Combatant, gun: str) -> None:
    """A crossbow is only a turn nearer to being loaded."""
    if is_wound(fight, gun) and not fight.turn.downtime:
        if fight.doings(who).wound_up or not is_short(fight, who, gun):
            return
        fight.doings(who).wound_up = True
        turns = (_turns_wound(who, gun) + 1) % fight.rules.ranged.crossbow_reload
        fight.emit(Readied(fight.cause, who.name, "progress", turns, f"winding {gun}"))
        if turns:
            return
    fill_clip(fight, who, gun)


def is_wound(fight: Fight, name: str) -> bool:
    """Whether it takes turns to reload, as a crossbow does."""
    weapon = fight.weapon(name)[0]
    return weapon.kind == "bow" and bool(weapon.clip) and fight.rules.ranged.crossbow_reload > 1


def is_short(fight: Fight, who: Combatant, gun: str) -> bool:
    clip = fight.weapon(gun)[0].clip or 0
    return who.ammo.get(gun, clip) < clip


def unwound(fight: Fight, who: Combatant, name: str) -> Refusal:
    turns = counted(fight.rules.ranged.crossbow_reload - _turns_wound(who, name), "more turn")
    return Refusal(f"{name} is empty", f"it takes {turns} of reloading", _WINDING)


def _turns_wound(who: Combatant, name: str) -> int:
    return who.readiness.progress.get(f"winding {name}", 0)


def wind_at_leisure(fight: Fight, who: Combatant) -> None:
    """Nobody goes from one fight to the next with a crossbow left unloaded."""
    for name in who.ammo:
        if fight.book.has_weapon(name) and is_wound(fight, name) and is_short(fight, who, name):
            fill_clip(fight, who, name)


def note_the_load(fight: Fight, who: Combatant, gun: str, load: Load | None) -> None:
    """A gun has that kind of round until a line names another."""
    row = fight.book.row_of(gun)
    if load and load != who.loads.get(row):
        fight.emit(Loaded(fight.cause, who.name, row, load))


def fill_clip(fight: Fight, who: Combatant, gun: str) -> None:
    clip = fight.weapon(gun)[0].clip
    if clip is not None:
        fight.emit(RoundsChanged(fight.cause, who.name, gun, clip))


def aim(fight: Fight, action: Action) -> Achieved:
    who = fight.who(action.actor)
    if not begin(fight, action, consider(fight, action)):
        return NOT_TAKEN
    if not fight.doings(who).aimed:
        fight.doings(who).aimed = not fight.turn.downtime
        fight.emit(Readied(fight.cause, who.name, "aim", who.readiness.turns_aimed + 1))
    return DONE


def may_draw(fight: Fight, action: Action) -> Attempt:
    who = fight.who(action.actor)
    return consider(fight, action, unable_to_wield(fight, who, action.weapon, action))


def draw(fight: Fight, action: Action) -> Achieved:
    who, bow = fight.who(action.actor), action.gear[0]
    if not begin(fight, action, may_draw(fight, action)):
        return NOT_TAKEN
    draw_once(fight, who, bow)
    return DONE


def draw_once(fight: Fight, who: Combatant, bow: str) -> None:
    if draws_owed(fight, who, bow):
        fight.emit(Readied(fight.cause, who.name, "draw", who.readiness.draws.get(bow, 0) + 1, bow))


def draws_owed(fight: Fight, who: Combatant, name: str) -> int:
    if name not in who.readiness.draws and fight.rules.ranged.starts_drawn:
        return 0
    return max(draws_per_shot(fight, name) - who.readiness.draws.get(name, 0), 0)


def draws_per_shot(fight: Fight, name: str) -> int:
    rules = fight.rules.ranged
    if not rules.slow_weapons:
        return 0
    weapon, _ = fight.weapon(name)
    usual = rules.bow_actions if weapon.kind == "bow" and weapon.rate is None else 1
    return (weapon.actions or usual) - 1


def undrawn(fight: Fight, who: Combatant, name: str) -> Refusal | None:
    if draws_owed(fight, who, name):
        return Refusal(f"{name} is not drawn", rule="ranged.slow_weapons")
    return None


def let_fly(fight: Fight, who: Combatant, name: str) -> None:
    """A slow weapon, once used, has to be drawn or wound all over again."""
    if who.readiness.progress and _turns_wound(who, name):
        fight.emit(Readied(fight.cause, who.name, "progress", 0, f"winding {name}"))
    if fight.rules.ranged.slow_weapons and who.readiness.draws.get(name) != 0:
        weapon, _ = fight.weapon(name)
        if weapon.actions or weapon.kind == "bow":
            fight.emit(Readied(fight.cause, who.name, "draw", 0, name))


def wield(fight: Fight, who: Combatant, name: str) -> None:
    """Note the weapon last used: it is the one that ripostes, and the one that is dropped."""
    if who.readiness.wielding != name and fight.weapon(name)[0].held:
        fight.emit(Readied(fight.cause, who.name, "wield", 1, name))


def stand(fight: Fight, action: Action) -> Achieved:
    return _ends(fight, action, "prone")


def pick_up(fight: Fight, action: Action) -> Achieved:
    return _ends(fight, action, "disarmed")


def may_unstake(fight: Fight, action: Action) -> Attempt:
    other = fight.who(action.targets[0])
    refusal = None if "staked" in other.conditions else Refusal(f"{other.name} is not staked")
    return consider(fight, action, refusal)


def unstake(fight: Fight, action: Action) -> Achieved:
    if not begin(fight, action, may_unstake(fight, action)):
        return NOT_TAKEN
    lose(fight, fight.who(action.targets[0]), "staked")
    return DONE


def _ends(fight: Fight, action: Action, condition: str) -> Achieved:
    if not begin(fight, action, consider(fight, action)):
        return NOT_TAKEN
    lose(fight, fight.who(action.actor), condition)
    return DONE


def _is_hurried(fight: Fight, action: Action) -> bool:
    guns = fight.turn.doings[action.actor].reloaded + len(action.gear)
    return fight.rules.gunplay.enabled and not fight.turn.downtime and guns > 1
