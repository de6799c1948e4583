"""One character's turn, by her style and a few reflexes that everybody has."""

from collections.abc import Iterator, Sequence
from itertools import chain, repeat

from combatlog.engine.action.plan import rate_of
from combatlog.engine.blow.autofire import loaded, rounds_in
from combatlog.engine.character.conditions import hindered
from combatlog.engine.character.flames import ON_FIRE
from combatlog.engine.core.declarations import ATTACKS, Action
from combatlog.engine.core.fight import Fight
from combatlog.engine.power.forms import take_form
from combatlog.engine.power.knowing import natural_weapons
from combatlog.engine.supernatural.powers import by_its_row, is_wasted_on, price_of
from combatlog.engine.turn.questions import ask, supposing
from combatlog.engine.verbs.weapon_handling import draws_owed, draws_per_shot
from combatlog.tactics import spending
from combatlog.tactics.blows import is_bound, next_blow
from combatlog.tactics.deeds import altered, by, numbered, with_options
from combatlog.tactics.ground import can_walk_up, gap, runs_to
from combatlog.tactics.options import attack_with, enemies_of
from combatlog.tactics.powers import is_hostile, is_in_force, waits_for_a_wound
from combatlog.tactics.purse import Purse
from combatlog.tactics.style import BLOWS, Extra, Style, Way
from combatlog_events.inputs import Options
from combatlog_projections.state import Combatant
from combatlog_projections.sway import is_swayed

_FEWEST_DICE = 2  # nobody splits a pool to roll a single die
_BY_RAGE, _BY_ROLL = Options(extra="rage"), Options(by_roll=True)


class OwnTurn:
    def __init__(
        self,
        fight: Fight,
        who: Combatant,
        style: Style,
        target: Combatant,
        threat: Action | None,
    ) -> None:
        """The `threat` is an attack that is coming at her."""
        self._fight, self._style, self._target, self._threat = fight, style, target, threat
        assailants = [fight.who(threat.actor)] if threat else []
        self._purse = Purse(fight, who, [target, *assailants])
        self._who, self._rehearsal = self._purse.who, self._purse.rehearsal
        if who.ammo and threat and threat.verb == "attacks":
            self._rehearsal.doings(who).attackers = frozenset({threat.actor})

    def actions(self, *, has_cover: bool) -> list[Action]:
        """She `has_cover` if a friend is free to fight while she only defends."""
        style, purse = self._style, self._purse
        first = [*self._shift(), *self._power(style.knack)]
        if rest := spending.rest(purse, style, is_set_upon=bool(self._threat)):
            return first + rest
        grit = spending.grit(purse)
        main = self._reflex(has_cover) or self._preparation() or self._fighting()
        main = spending.pressed(purse, style, main)
        is_idle = is_swayed(self._who, self._fight.state.characters)
        return [*first, *main, *grit, *spending.blood(purse, style, () if is_idle else main)]

    def _shift(self) -> list[Action]:
        who, form = self._who, self._style.form
        if not form or who.form == form:
            return []
        if not self._purse.pays(("rage", 1)):
            return [by(who, "shifts", word=form, options=_BY_ROLL)]
        take_form(self._rehearsal, who, form)
        return [by(who, "shifts", word=form, options=_BY_RAGE)]

    def _reflex(self, has_cover: bool) -> list[Action]:
        """What comes before any fighting."""
        who, rules = self._who, self._fight.rules
        if who.conditions or who.flags:
            if is_bound(who):
                return []
            if hindered(rules, who, "must-dig"):
                return [by(who, "digs")]
            if ON_FIRE in who.conditions:
                return [by(who, "douses")]
            if hindered(rules, who, "no-attacks"):
                return [by(who, "dodges", everything=True)]
        if self._style.rhythm == "lies low" and self._threat and has_cover:
            return self._guarded([], everything=True)
        return []

    def _preparation(self) -> list[Action]:
        """A power that takes her turn. Any extra actions still go on blows."""
        who, way = self._who, self._style.way
        powers = [self._style.boon]
        if way:
            powers += [way.lead, None if way.weapon in natural_weapons(who) else way.power]
        if not (use := next(filter(None, map(self._power, powers)), None)):
            return []
        blow = next_blow(self._rehearsal, who, self._style, self._target)
        if blow.verb != "attacks":
            return use
        if gap(self._fight, who, self._target):
            return use if way and way.lead else use + self._dash(blow, has_run=False)
        return use + [with_options(blow, extra=extra) for extra in self._extras()]

    def _power(self, name: str | None) -> list[Action]:
        """If it is wanted and lawful, and she will pay."""
        if not name:
            return []
        fight, who, power = self._rehearsal, self._who, self._fight.book.powers.rows[name]
        target = self._target if is_hostile(fight.rules, power) else None
        if is_in_force(self._fight, who, name, target):
            return []
        if waits_for_a_wound(power) and not who.health.penalty:
            return []
        use = by(who, "uses", word=name, targets=(target.name,) if target else ())
        by_row = by_its_row(fight, use)
        if (target and is_wasted_on(fight, by_row, target)) or not self._is_sound([use]):
            return []
        if target and power.time == "reflexive" and not power.reaches:
            foes = (x.name for x in enemies_of(self._fight, who) if not x.has_surrendered)
            use = altered(use, targets=tuple(foes))
        return [use] if self._purse.pays(*price_of(fight, by_row)) else []

    def _fighting(self) -> list[Action]:
        who, target = self._who, self._target
        blow = next_blow(self._rehearsal, who, self._style, target)
        if blow.verb in ("shoots", "draws"):
            return self._shooting(blow)
        if is_bound(who):
            return [blow, *(with_options(blow, extra=extra) for extra in self._extras())]
        if blow.verb not in ("attacks", "squeezes"):
            return [blow]
        if "prone" in who.conditions:
            return [by(who, "stands")]
        if not gap(self._fight, who, target):
            return self._striking(blow)
        if can_walk_up(self._rehearsal, blow, target):
            return [by(who, "moves"), *self._striking(blow)]
        if hindered(self._fight.rules, who, "no-running"):
            return [by(who, "moves")]
        return [by(who, "runs"), *self._dash(blow, has_run=True)]

    def _dash(self, blow: Action, *, has_run: bool) -> list[Action]:
        """Extra actions go on the rest of the way, and then on blows.

        She does not pay to arrive with no blow left before somebody who is coming anyway.
        """
        fight, who = self._rehearsal, self._who
        if (runs := runs_to(fight, who, self._target)) is None:
            return []
        if runs > 1 and not fight.rules.movement.extra_runs:
            return []
        further = runs - has_run
        if self._threat and self._threat.verb == "attacks":
            trial = Purse(fight, who, ())
            if len(list(self._extras(trial))) <= further:
                return []
        deeds = chain([by(who, "runs")] * further, repeat(blow))
        return [with_options(x, extra=y) for x, y in zip(deeds, self._extras(), strict=False)]

    def _striking(self, blow: Action) -> list[Action]:
        is_a_hold = blow.verb != "attacks" or "holds" in self._weapon_qualities(blow)
        twice = self._style.rhythm in BLOWS and not is_a_hold and self._is_sound([blow, blow])
        further = [with_options(blow, extra=extra) for extra in self._extras()]
        main = [blow] * (1 + twice)
        return main + further if is_a_hold else self._guarded(main, further)

    def _shooting(self, blow: Action) -> list[Action]:
        """As many shots as her rhythm, the gun and her extra actions allow, with their draws."""
        steps = list(self._shots(blow))
        shots = [place + 1 for place, step in enumerate(steps) if step.verb == "shoots"]
        wanted = shots[: BLOWS.get(self._style.rhythm, 1)][-1]
        taken = next((n for n in range(wanted, 1, -1) if self._is_sound(steps[:n])), 1)
        bought = zip(steps[taken:], self._extras(), strict=False)
        return self._guarded(steps[:taken], [with_options(x, extra=extra) for x, extra in bought])

    def _shots(self, blow: Action) -> Iterator[Action]:
        """All that the weapon could do in one turn, in order."""
        fight, who, name = self._rehearsal, self._who, blow.weapon
        if blow.verb == "draws":
            own = self._style.way
            way = own if own and own.weapon == name else Way(name)
            blow = attack_with(fight, who, way, self._target)
        shot, draw = loaded(fight, blow), by(who, "draws", gear=(name,))
        most, left = rate_of(shot.weapon), rounds_in(shot)
        yield from [draw] * draws_owed(fight, who, name)
        for _ in range(most if left is None else max(min(most, left // shot.rounds), 1)):
            yield blow
            yield from [draw] * draws_per_shot(fight, name)

    def _guarded(
        self, main: list[Action], further: Sequence[Action] = (), *, everything: bool = False
    ) -> list[Action]:
        """With a defence, if that is her rhythm: in an extra action, or else from her pool."""
        if self._threat and (everything or self._style.rhythm in ("dodges", "wards")):
            for defence in self._defences(main):
                defence = altered(defence, everything=True) if everything else defence
                if further and self._is_sound([defence]):
                    return [*main, with_options(defence, extra=further[0].extra), *further[1:]]
                if self._is_sound([*main, defence]):
                    return [*main, defence, *further]
        return [*main, *further]

    def _defences(self, main: Sequence[Action]) -> Iterator[Action]:
        who = self._who
        if self._style.rhythm == "wards" and self._threat and self._threat.verb == "attacks":
            is_armed = "parries" in self._weapon_qualities(main[0])
            yield by(who, "parries", gear=main[0].gear) if is_armed else by(who, "blocks")
        yield by(who, "dodges")

    def _extras(self, trial: Purse | None = None) -> Iterator[Extra]:
        kinds, purse = self._style.extras, trial or self._purse
        return purse.extra_actions(("granted", *kinds) if self._who.effects else kinds)

    def _weapon_qualities(self, blow: Action) -> Sequence[str]:
        return self._fight.weapon(blow.weapon)[0].qualities if blow.verb in ATTACKS else ()

    def _is_sound(self, actions: Sequence[Action]) -> bool:
        """Whether the rules allow these together, with dice enough for each."""
        who, turn = self._who, self._fight.turn.number
        declared = [numbered(each, who, turn, nth) for nth, each in enumerate(actions, start=1)]
        fight = supposing(self._rehearsal, declared)
        for action in declared:
            attempt = ask(fight, action, self._threat)
            if attempt.refusal and not _awaits_a_draw(action, declared):
                return False
            if attempt.call and attempt.call.price.asked.pool < _FEWEST_DICE:
                return False
        return True


def _awaits_a_draw(action: Action, declared: Sequence[Action]) -> bool:
    return action.verb == "shoots" and declared[0].verb == "draws"
