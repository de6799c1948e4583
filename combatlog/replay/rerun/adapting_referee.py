"""A replay's referee, who knows how the fight really went and adapts the choices made in it."""

from collections.abc import Iterator, Sequence
from typing import Self

from attrs import evolve, frozen

from combatlog.dice.call import Call, Dice
from combatlog.engine.blow.autofire import loaded, too_few_rounds
from combatlog.engine.character.conditions import hindered
from combatlog.engine.character.flames import ON_FIRE
from combatlog.engine.character.pools import traits_for
from combatlog.engine.character.stance import stance_of
from combatlog.engine.character.unable import unable_to_act
from combatlog.engine.core.agenda import Agenda
from combatlog.engine.core.declarations import (
    NOT_TAKEN,
    UP_FRONT,
    Achieved,
    Action,
    Refusal,
)
from combatlog.engine.core.fight import Fight
from combatlog.engine.core.referee import Resolve
from combatlog.engine.supernatural.spending import mendable, takes_blood
from combatlog.engine.turn.wound_only import WoundsAsWritten
from combatlog.engine.verbs.fire import dig_out, douse
from combatlog.engine.verbs.weapon_handling import draw_once, draws_owed, reload_once
from combatlog.replay.rerun.ground import Places, close_in, cut_to_fit, places_of
from combatlog.replay.rerun.lost_choices import lost_choices
from combatlog.rules.ruleset import Ruleset
from combatlog.rules.settings import Rules
from combatlog.rules.standing import in_force
from combatlog_events.inputs import Checked
from combatlog_events.outcomes import (
    ActionEnded,
    ActionSkipped,
    ActionTaken,
    Adapted,
    Avoided,
    ConditionGained,
    Defended,
    Entered,
    Finding,
    Hit,
)
from combatlog_projections.record import Record
from combatlog_projections.state import Combatant


@frozen
class Precedent:
    """How a fight really went."""

    rules: Rules
    last_turn: int
    sheets_known: bool
    lawful: frozenset[str]  # the actions that were taken, and that the rules allowed
    connected: frozenset[tuple[str, str]]  # each attack that did not miss, with its target
    went: dict[str, bool]
    skipped: frozenset[str]
    free_dodges: frozenset[str]  # the attacks that met one, unasked
    fires: frozenset[tuple[str, str]]  # each line that set somebody alight, and whom
    places: Places
    let_go: frozenset[str]

    @classmethod
    def of(cls, record: Record) -> Self:
        forbidden = {each.action for each in record.every(Finding) if each.kind == "forbidden"}
        taken = {e.action for e in record.outcomes if isinstance(e, ActionTaken | Defended)}
        landed = (e for e in record.outcomes if isinstance(e, Hit | Avoided))
        return cls(
            Ruleset.of(record.opening).rules,
            record.last_turn,
            record.opening.imported_from is None,
            frozenset(taken - forbidden),
            frozenset((each.action, each.target) for each in landed),
            {each.action: each.succeeded for each in record.every(ActionEnded)},
            frozenset(each.action for each in record.every(ActionSkipped)),
            frozenset(id.removesuffix(".free") for id in taken if id.endswith(".free")),
            frozenset(_fires_in(record)),
            places_of(record),
            record.let_go,
        )


def _fires_in(record: Record) -> Iterator[tuple[str, str]]:
    yield from ((x.action, x.who) for x in record.every(ConditionGained) if x.condition == ON_FIRE)
    yield from (
        (x.action, x.sheet.name) for x in record.every(Entered) if ON_FIRE in x.sheet.conditions
    )


class AdaptingReferee(WoundsAsWritten):
    def __init__(
        self, dice: Dice, precedent: Precedent, *, other_rules: bool, keeps_wounds: bool
    ) -> None:
        """`other_rules` than those that the choices were made under."""
        super().__init__(dice, sheets_known=precedent.sheets_known, let_go=precedent.let_go)
        self.written_for = precedent.rules
        self._then, self._other_rules, self._keeps_wounds = precedent, other_rules, keeps_wounds
        self._said: set[str] = set()

    def cuts_plans(self) -> bool:
        """Players who never had the rule would have tried less, and not given up altogether."""
        return not self._then.rules.actions.all_or_nothing

    def offers_free_defences(self, fight: Fight) -> bool:
        """Players who never had the rule had no reason to declare one."""
        had_them = in_force(self._then.rules).setting("free defences")
        return not (had_them and self._is_on_record(fight))

    def checks(self, agenda: Agenda) -> Sequence[Checked]:
        return ()

    def resolve(self, fight: Fight, action: Action, as_declared: Resolve) -> Achieved:
        who = fight.who(action.actor)
        if who.conditions and self._must_dig(fight, who, action):
            fight.adapt(who.name, f"{who.name} digs out a burning round instead")
            dig_out(fight, evolve(action, verb="digs"))
            return NOT_TAKEN
        if who.conditions and (dousing := self._dousing(fight, who, action)):
            fight.adapt(who.name, f"{who.name} beats out the flames instead")
            douse(fight, dousing)
            return NOT_TAKEN
        if self._other_rules and action.verb in UP_FRONT:
            if pointless := _pointless(fight, who, action):
                return fight.skip(action, pointless)
            action = _no_more_than_needed(fight, who, action)
        if action.verb in ("moves", "runs"):
            was_too_long = action.id in self._then.skipped and not self._other_rules
            action = action if was_too_long else cut_to_fit(fight, action)
        elif action.id in self._then.places:
            if too_far := close_in(fight, action, *self._then.places[action.id]):
                return fight.skip(action, too_far)
        if self._keeps_wounds:
            return super().resolve(fight, action, as_declared)
        return as_declared(fight, action)

    def readies_instead(self, fight: Fight, action: Action, shot: int) -> bool:
        if not self._other_rules or action.id not in self._then.lawful:
            return False
        next_shot, who, gun = loaded(fight, action, shot), fight.who(action.actor), action.weapon
        empty = too_few_rounds(next_shot) and next_shot.rounds <= (next_shot.weapon.clip or 0)
        if not (empty or draws_owed(fight, who, gun)) or unable_to_act(fight, who, action):
            return False
        (reload_once if empty else draw_once)(fight, who, gun)
        instead = "reloads" if empty else "draws"
        fight.adapt(who.name, f"{who.name} {instead} {gun} instead of shooting")
        return True

    def declared(self, fight: Fight, actions: Sequence[Action]) -> None:
        if not self._other_rules or fight.events is None:
            return
        for action in actions:
            for message in lost_choices(fight, action, self._then.rules):
                fight.because_of(action).adapt(action.actor, message)

    def rolling(self, fight: Fight, call: Call) -> None:
        stand_in = self._stand_in(fight, call) if self._other_rules else None
        if stand_in and stand_in not in self._said:
            self._said.add(stand_in)
            fight.adapt(call.roller.name, stand_in)

    def skipped(self, fight: Fight, skipped: ActionSkipped) -> None:
        if skipped.action not in self._then.skipped and self._is_on_record(fight):
            message = f"{skipped.actor}'s action is skipped: {skipped.why}"
            fight.emit(Adapted(skipped.action, skipped.actor, message))

    def undefended(self, fight: Fight, action: Action, target: Combatant) -> None:
        if fight.events is None:
            return
        if action.id in self._then.free_dodges and not fight.rules.defence.free_dodge:
            fight.adapt(target.name, f"{target.name} has no free dodge here, and declared none")
        if (action.id, target.name) in self._then.connected:
            return
        if target.standing and self._is_on_record(fight):
            lands = f"{action.actor}'s attack now lands"
            fight.adapt(target.name, f"{lands}, and no defence by {target.name} is on record")

    def ended(self, fight: Fight, action: Action, *, succeeded: bool) -> None:
        if self._then.went.get(action.id, succeeded) != succeeded:
            now = f"{action.actor}'s action now {'succeeds' if succeeded else 'does not succeed'}"
            fight.adapt(action.actor, f"{now}, and a ruling was made on how it really went")

    def _is_on_record(self, fight: Fight) -> bool:
        return fight.turn.number <= self._then.last_turn

    def _must_dig(self, fight: Fight, who: Combatant, action: Action) -> bool:
        if not action.takes_time or action.verb == "digs" or action.id not in self._then.lawful:
            return False
        return hindered(fight.rules, who, "must-dig") is not None

    def _dousing(self, fight: Fight, who: Combatant, action: Action) -> Action | None:
        """Nobody would go on as before in a fire that they were never in."""
        fire = who.conditions.get(ON_FIRE)
        if not fire or (fire.action, who.name) in self._then.fires or not action.takes_time:
            return None
        dousing = evolve(action, verb="douses", targets=(), gear=(), power=None)
        is_free_to = action.verb != "douses" and not unable_to_act(fight, who, dousing)
        return dousing if is_free_to and self._is_on_record(fight) else None

    def _stand_in(self, fight: Fight, call: Call) -> str | None:
        action, attack = call.declared, fight.line
        if not (isinstance(action, Action) and isinstance(attack, Action) and attack.aimed_at):
            return None
        against = fight.weapon(attack.weapon)[0]
        who, own_book = (
            stance_of(fight, fight.who(action.actor)),
            evolve(fight.book, written_for=None),
        )
        read = traits_for(fight.book, who, action.intent, against)[-1]
        wanted = traits_for(own_book, who, action.intent, against)[-1]
        if read == wanted:
            return None
        return f"{action.actor}'s sheet lists no {wanted}, so {read} is read in its place"


def _pointless(fight: Fight, who: Combatant, action: Action) -> Refusal | None:
    if action.verb == "heals" and action.amount and who.standing:
        if not mendable(who, action):
            return Refusal("there is nothing to heal")
    if action.word == "Potence" and "Potence" not in takes_blood(fight):
        return Refusal("Potence costs nothing here", rule="powers.potence")
    return None


def _no_more_than_needed(fight: Fight, who: Combatant, action: Action) -> Action:
    hurt = mendable(who, action)
    if action.verb != "heals" or hurt >= (action.amount or 0) or not who.standing:
        return action
    fight.adapt(who.name, f"{who.name} has less to heal, and spends less blood on it")
    return evolve(action, amount=hurt)
