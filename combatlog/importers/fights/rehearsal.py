"""Playing each rebuilt turn before it is written, so that the script follows the log.

The engine shows which rolls the rules call for. An attack that would need a roll which nobody
made is left loose, and a roll that the rules would not use stays a loose one. Where a pool differs
from a sheet or a weapon that was only a guess, the guess gives way.
"""

from collections.abc import Iterator, Sequence

from attrs import evolve

from combatlog import limits
from combatlog.dice.lines import DiceError
from combatlog.dice.terms import Price, total
from combatlog.engine.core.agenda import agenda_for
from combatlog.engine.turn.as_played import play_on, resume
from combatlog.engine.turn.turns import play_turn
from combatlog.importers.fights.exchanges import Throw
from combatlog.importers.fights.logged_dice import LoggedDice
from combatlog.importers.fights.staging import Attack, Stage
from combatlog.rules.settings import Rules
from combatlog_events.base import Event, Input
from combatlog_events.inputs import Options, Ruled
from combatlog_events.outcomes import Finding, Wounded
from combatlog_projections.record import Record
from combatlog_projections.state import State

_TRIES = 5
# No tool keeps track of these. Someone who goes on to act was plainly ruled free of them.
_PASSING = {"conditions.dazed": "dazed", "conditions.held": "held"}


class Rehearsal:
    def __init__(self, definitions: Sequence[Input], rules: Rules) -> None:
        record = Record(list(definitions))
        self._fight = resume(record, auto=False, seed=None, rules=rules)
        play_on(self._fight, record)
        self._wounds_known = True  # until an attack that did damage is left loose

    @property
    def state(self) -> State:
        return self._fight.state

    def settle(self, stage: Stage) -> list[Input]:
        """The turn's lines, once the rules can follow them."""
        for _ in range(_TRIES):
            lines, dice = stage.lines(), LoggedDice()
            self._wounds_known &= not stage.has_loose_damage
            if not (stage.attacks or stage.places):
                return lines
            fight = self._fight.fork(dice, [])
            try:
                play_turn(fight, agenda_for(stage.number, lines))
            except DiceError:  # such as a pool over the limit
                break
            played = _Played(stage, dice, fight.events or [], self._wounds_known)
            if not played.mend():
                self._fight = fight
                return stage.lines() if played.fit() else lines
        for attack in list(stage.attacks.values()):
            stage.leave_loose(attack, "the rules cannot follow this turn's dice")
        stage.places = {}
        return stage.lines()


class _Played:
    """One playing of a turn, beside the log."""

    def __init__(
        self, stage: Stage, dice: LoggedDice, events: Sequence[Event], wounds_known: bool
    ) -> None:
        self._stage, self._dice, self._events = stage, dice, events
        self._wounds_known = wounds_known

    def mend(self) -> bool:
        """Put right what changes the course of the turn, and say whether there was any."""
        findings = [each for each in self._events if isinstance(each, Finding)]
        mended = False
        for attack in list(self._stage.attacks.values()):
            mended |= self._missing_rolls(attack) or self._spare_rolls(attack) or self._soak(attack)
            for finding in findings:
                if attack.id in (finding.action, finding.action.rpartition(".")[0]):
                    mended |= self._refusal(attack, finding)
        return mended

    def fit(self) -> bool:
        """Make the book's pools those that were rolled, which changes no result."""
        fitted = self._fit_initiative()
        for attack in self._stage.attacks.values():
            for throw in attack.throws:
                for line, option, more in self._differences(attack, throw):
                    if more:
                        self._stage.options[line][option] = more
                        fitted = True
        return fitted

    def _price(self, attack: Attack, throw: Throw) -> Price | None:
        return self._dice.asked.get((attack.id, throw.role or "roll"))

    def _missing_rolls(self, attack: Attack) -> bool:
        missing = self._dice.missing.get(attack.id)
        damage, soak = attack.exchange.damage, attack.exchange.soak
        if not missing:
            return False
        if "damage" in missing:
            attack.took = 0
        elif "soak" in missing and soak and damage and soak.dice < 1:
            attack.took = damage.successes  # the tool gave the soak no dice
        elif "soak" in missing:
            self._stage.leave_loose(attack, f"the log has no soak by {attack.target}")
        else:  # such as keeping one's feet: with `took`, no such roll is made
            wounds = (x for x in self._events if isinstance(x, Wounded) and x.action == attack.id)
            attack.took = sum(each.levels for each in wounds if each.who == attack.target)
        return True

    def _spare_rolls(self, attack: Attack) -> bool:
        spare = {throw for throw in attack.throws if not self._price(attack, throw)}
        attack.spare |= spare
        damage, soak = attack.exchange.damage, attack.exchange.soak
        if attack.exchange.hit in spare:
            self._stage.leave_loose(attack, "the rules make no roll for it")
        elif soak and soak in spare and damage and damage.successes and damage not in attack.spare:
            attack.took = max(damage.successes - soak.successes, 0)  # the table's soak stands
        return bool(spare)

    def _soak(self, attack: Attack) -> bool:
        """No option changes a soak's pool, so an inferred trait is changed instead."""
        soak = attack.exchange.soak
        price = soak and self._stage.sheets[attack.target].inferred and self._price(attack, soak)
        if not (soak and price and (more := soak.dice - price.asked.pool)):
            return False
        term = next((x for x in price.pool if x.label in ("Stamina", "Fortitude")), None)
        trait, dots = (term.label, term.value + more) if term else ("Fortitude", more)
        if not 0 <= dots <= limits.DOTS:
            return False
        attack.rulings = [each for each in attack.rulings if each.word != trait]
        ruling = Ruled(id="", actor=attack.target, verb="has", word=trait, amount=dots)
        return self._rule(attack, ruling, "as the soak shows")

    def _refusal(self, attack: Attack, finding: Finding) -> bool:
        if condition := _PASSING.get(str(finding.book)):
            ruling = Ruled(id="", actor=finding.actor, verb="is not", word=condition)
            return self._rule(attack, ruling, "acts in the log")
        if finding.book != "actions.several":
            return False
        # The shares as rolled came to more than the pool, so the rules deal it evenly.
        theirs = (x for throw, x in self._stage.options.items() if throw.roller == finding.actor)
        shares = [options.pop("share", None) for options in theirs]
        return any(shares)

    def _rule(self, attack: Attack, ruling: Ruled, why: str) -> bool:
        id = f"{attack.id}r{ruling.actor}{ruling.word}"
        ruling = evolve(ruling, turn=self._stage.number, id=id, options=Options(label=why))
        is_new = ruling not in attack.rulings
        attack.rulings += [ruling] * is_new
        return is_new

    def _fit_initiative(self) -> bool:
        stage, fitted = self._stage, False
        for name, place in list(stage.places.items()):
            price = self._dice.asked.get((stage.initiative_id(name), "initiative"))
            die = place.initiative.die
            is_guess = stage.sheets[name].inferred or not self._wounds_known
            if price is None:  # the record has them down
                del stage.places[name]
                fitted = True
            elif die and is_guess and price.score((die,)).successes != place.initiative.total:
                stage.totals_only.add(name)
                fitted = True
        return fitted

    def _differences(self, attack: Attack, throw: Throw) -> Iterator[tuple[Throw, str, int]]:
        """Options for the line of a roll, and their amounts."""
        price = self._price(attack, throw)
        if price is None or throw.role == "soak":
            return
        more = (len(throw.pool.faces) or throw.dice) - price.asked.pool
        if more and (self._is_a_guess(attack, throw, price) or _is_on_the_card(throw, price)):
            if throw.role == "damage":
                least = sum(x.value for x in price.pool if x.rule == "damage.least_dice")
                yield attack.exchange.hit, "damage", more + least
            else:
                yield throw, "dice", more
        if throw.role != "damage":  # the Storyteller set it, who saw more than the log shows
            yield throw, "harder", throw.pool.difficulty - total(price.difficulty)

    def _is_a_guess(self, attack: Attack, throw: Throw, price: Price) -> bool:
        """Whether the book's pool rests on one: a sheet, a weapon, a wound or the end of a turn."""
        if self._stage.sheets[throw.roller].inferred:
            return True
        if throw.role == "damage":
            may_be_hurt = throw.dice < price.asked.pool and not self._wounds_known
            return may_be_hurt or not attack.arm.is_sure
        if throw.role == "hit" and not attack.arm.is_named:
            return True
        if (short := price.asked.pool - throw.dice) > 0:
            # Nor does a log show which dots of Celerity went on extra actions.
            swift = sum(x.value for x in price.pool if x.rule == "powers.celerity")
            return short <= swift or not self._wounds_known
        return self._stage.is_a_guess and any(x.rule == "actions.several" for x in price.pool)


def _is_on_the_card(throw: Throw, price: Price) -> bool:
    """Whether the card itself accounts for a pool that is not the book's."""
    card, book = throw.card, {term.label: term.value for term in price.pool}
    if throw.role == "damage":
        return bool(card.weapon) and all(book.get(x, dots) == dots for x, dots in card.traits)
    return bool(card.extras) or any(trait not in book for trait, dots in card.traits if dots)
