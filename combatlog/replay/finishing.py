"""Playing on when the choices run out: everyone does again what they last did."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from combatlog.engine.blow import autofire
from combatlog.engine.character.unable import unable_to_wield
from combatlog.engine.core.agenda import Agenda, agenda_for
from combatlog.engine.core.declarations import DEFENDS, Action
from combatlog.engine.core.fight import Fight
from combatlog.engine.turn.turns import play_turn
from combatlog.engine.verbs.weapon_handling import draws_owed
from combatlog.errors import CombatlogError
from combatlog_events.base import Input
from combatlog_events.inputs import InitiativeCalled, Options, TurnOpened
from combatlog_projections.state import Combatant, State

MOST_TURNS = 20

_REPEATED = ("attacks", "shoots", "sprays", *DEFENDS)


def require_sides(state: State) -> None:
    everyone = state.characters.values()
    if len(everyone) > 2 and sum(who.sheet.side is None for who in everyone) > 1:
        names = ", ".join(who.name for who in everyone if who.sheet.side is None)
        raise CombatlogError(
            f"--finish needs to know who is on which `side`, and these have none: {names}"
        )


def play_to_a_finish(fight: Fight, played: Sequence[Agenda]) -> list[Input]:
    """Invent turns until one side is left or `MOST_TURNS` have passed, and give their lines."""
    habits = _habits(played)
    stretches = [stretch for agenda in played for stretch in agenda.stretches]
    rolls = any(stretch.everyone_rolls or stretch.initiative for stretch in stretches)
    invented: list[Input] = []
    for turn in range(played[-1].number + 1, played[-1].number + MOST_TURNS + 1):
        if len(fight.state.sides_standing()) < 2:
            break
        lines: list[Input] = [TurnOpened(turn=turn), *[InitiativeCalled(turn=turn)] * rolls]
        standing = [who for who in fight.state.characters.values() if who.standing]
        for who in standing:
            enemies = [other.name for other in standing if other.side != who.side]
            for number, line in enumerate(_turn_for(fight, who, habits, enemies), start=1):
                lines.append(evolve(line, turn=turn, id=f"{turn}.{who.sheet.slug}.{number}"))
        play_turn(fight, agenda_for(turn, lines))
        invented += lines
    return invented


def _habits(played: Sequence[Agenda]) -> dict[str, list[Action]]:
    """Each character's attacks and defences in the last turn in which they made any."""
    habits: dict[str, list[Action]] = {}
    for agenda in played:
        this_turn: dict[str, list[Action]] = {}
        for stretch in agenda.stretches:
            for action in stretch.actions:
                if action.verb in _REPEATED:
                    this_turn.setdefault(action.actor, []).append(action)
        habits |= this_turn
    return habits


def _turn_for(
    fight: Fight, who: Combatant, habits: dict[str, list[Action]], enemies: list[str]
) -> Iterator[Action]:
    punch = Action(id="", actor=who.name, verb="attacks", targets=(enemies[0],))
    habit = habits.get(who.name, [])
    if all(action.verb in DEFENDS for action in habit):
        habit = [punch, *habit]
    for action in habit:
        if first := _needed_first(fight, who, action):
            yield first
            return
    for action in habit:
        targets = tuple(name for name in action.targets if name in enemies)
        if action.verb not in DEFENDS:
            targets = targets or punch.targets
            if unable_to_wield(fight, who, action.weapon, action):
                action = punch
        # The moment's advantages do not come again; the way of fighting does.
        options = evolve(action.options, willpower=False, angle=None, after=None, label=None)
        yield evolve(action, targets=targets[: len(action.targets) or None], options=options)


def _needed_first(fight: Fight, who: Combatant, action: Action) -> Action | None:
    instead = evolve(action, targets=(), options=Options(secret=action.options.secret))
    if "burning" in who.conditions:
        return evolve(instead, verb="digs", gear=())
    if "held" in who.conditions:
        return evolve(instead, verb="escapes", gear=())
    dropped = who.conditions.get("disarmed")
    if dropped and dropped.about in action.gear:
        return evolve(instead, verb="picks")
    if action.verb not in ("shoots", "sprays"):
        return None
    shot = autofire.loaded(fight, action)
    if autofire.too_few_rounds(shot):
        return evolve(instead, verb="reloads")
    return evolve(instead, verb="draws") if draws_owed(fight, who, shot.gear) else None
