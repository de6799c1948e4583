"""Playing each rebuilt turn before it is written, so that the script follows the log.

The engine shows which rolls the rules call for. An attack that would need a roll which nobody
made is left loose, and a roll that the rules would not use stays a loose one. Where a pool differs
from a sheet or a weapon that was only a guess, the guess gives way.
"""

from collections.abc import Sequence

from attrs import evolve

from combatlog import limits
from combatlog.dice.lines import DiceError
from combatlog.dice.table import TableDice
from combatlog.engine.core.agenda import agenda_for, initiative_line
from combatlog.engine.core.fight import Fight
from combatlog.engine.turn.as_played import play_on, resume
from combatlog.engine.turn.turns import play_turn
from combatlog.importers.fights.exchanges import Throw
from combatlog.importers.fights.staging import Attack, Stage
from combatlog.importers.scripting import fits
from combatlog_events.base import Input
from combatlog_events.inputs import Options, Ruled
from combatlog_events.outcomes import Finding, Rolled, Wounded
from combatlog_projections.record import Record

_TRIES = 5
# No tool keeps track of these. Someone who goes on to act was plainly ruled free of them.
_PASSING = ("dazed", "held")


class Rehearsal:
    def __init__(self, definitions: Sequence[Input]) -> None:
        self._record = Record(list(definitions))
        self._fight = resume(self._record, auto=True, seed="rehearsal")
        play_on(self._fight, self._record)
        self._wounds_known = True  # until an attack that did damage is left loose

    def settle(self, stage: Stage) -> list[Input]:
        """The turn's lines, once the rules can follow them."""
        for _ in range(_TRIES):
            lines = stage.lines()
            self._wounds_known &= not stage.has_loose_damage
            if not (stage.attacks or stage.places):
                return lines
            try:
                fight = self._play(stage.number, lines)
            except DiceError:  # such as a pool over the limit
                break
            if not _Notes(stage, fight, self._wounds_known).amend():
                self._fight = fight
                return lines
        for attack in list(stage.attacks.values()):
            stage.leave_loose(attack, "the rules cannot follow this turn's dice")
        stage.places = {}
        return stage.lines()

    def _play(self, number: int, lines: Sequence[Input]) -> Fight:
        fight = self._fight.fork(TableDice(self._record, auto=True, seed="rehearsal"), [])
        play_turn(fight, agenda_for(number, lines))
        return fight


class _Notes:
    """Where one playing of a turn strayed from the log, and what mends that."""

    def __init__(self, stage: Stage, fight: Fight, wounds_known: bool) -> None:
        self._stage, self._wounds_known, self._changed = stage, wounds_known, False
        events = fight.events or []
        self._rolls = {each.id: each for each in events if isinstance(each, Rolled)}
        self._findings = [each for each in events if isinstance(each, Finding)]
        self._wounds = [each for each in events if isinstance(each, Wounded)]
        self._invented = [each for each in self._rolls.values() if each.source == "rolled"]

    def amend(self) -> bool:
        """Whether anything had to change."""
        self._initiative()
        for name in {each.actor for each in self._findings if each.book == "actions.several"}:
            self._split_evenly(name)
        for attack in list(self._stage.attacks.values()):
            self._missing_rolls(attack)
            for throw in attack.throws if attack.exchange in self._stage.attacks else ():
                self._roll(attack, throw)
            if self._findings:
                self._conditions(attack)
        return self._changed

    def _initiative(self) -> None:
        stage = self._stage
        for name in list(stage.places):
            sheet = stage.sheets[name]
            id = f"{initiative_line(stage.number, sheet.slug, name).id}.initiative"
            if id not in self._rolls:  # the record has them down
                del stage.places[name]
                self._changed = True
            elif sheet.inferred or not self._wounds_known:
                if any(each.roll == id for each in self._findings):
                    stage.totals_only.add(name)
                    self._changed = True

    def _split_evenly(self, name: str) -> None:
        """The shares as rolled came to more than the pool."""
        for throw, options in self._stage.options.items():
            if throw.roller == name and options.pop("share", None):
                self._changed = True

    def _missing_rolls(self, attack: Attack) -> None:
        missing = {x.purpose for x in self._invented if x.id.startswith(f"{attack.id}.")}
        if not missing:
            return
        self._changed, exchange = True, attack.exchange
        if "damage" in missing:
            attack.took = 0
        elif (
            "soak" in missing and exchange.soak and exchange.damage and not fits(exchange.soak.pool)
        ):
            attack.took = exchange.damage.successes  # the tool gave the soak no dice
        elif "soak" in missing:
            self._stage.leave_loose(attack, f"the log has no soak by {attack.target}")
        else:  # such as keeping one's feet: with `took`, no such roll is made
            mine = (x for x in self._wounds if (x.action, x.who) == (attack.id, attack.target))
            attack.took = sum(each.levels for each in mine)

    def _roll(self, attack: Attack, throw: Throw) -> None:
        roll = self._rolls.get(f"{attack.id}.{throw.role}")
        if roll is None:
            self._not_called_for(attack, throw)
            return
        sheet, hit = self._stage.sheets[throw.roller], attack.exchange.hit
        more = (roll.pool or 0) - roll.book.pool
        if throw.role == "soak":
            if more and sheet.inferred:
                self._soak_differs(attack, roll, more)
        elif throw.role == "damage":
            if sheet.inferred or not attack.arm.is_sure or _is_adjusted(throw, roll):
                self._add(hit, "damage", more)
        else:
            if more and (self._rests_on_a_guess(attack, throw, roll) or _is_adjusted(throw, roll)):
                self._add(throw, "dice", more)
            # The difficulty was the Storyteller's, who saw more than the log shows.
            self._add(
                throw, "harder", min(max(throw.pool.difficulty, 2), 10) - (roll.difficulty or 0)
            )

    def _rests_on_a_guess(self, attack: Attack, throw: Throw, roll: Rolled) -> bool:
        """Whether the book's pool does: on a sheet, a weapon, a wound or the end of a turn."""
        if self._stage.sheets[throw.roller].inferred:
            return True
        if throw.role == "hit" and not attack.arm.is_named:
            return True
        if throw.dice < roll.book.pool:
            return not self._wounds_known
        return self._stage.is_a_guess and any(x.rule == "actions.several" for x in roll.pool_terms)

    def _not_called_for(self, attack: Attack, throw: Throw) -> None:
        self._changed, damage = True, attack.exchange.damage
        if throw.role == "hit":
            self._stage.leave_loose(attack, "the rules make no roll for it")
            return
        attack.spare.add(throw)
        if throw.role == "soak" and damage and damage not in attack.spare and damage.successes:
            attack.took = max(damage.successes - throw.successes, 0)  # the table's soak stands

    def _add(self, throw: Throw, option: str, more: int) -> None:
        if more:
            options = self._stage.options[throw]
            options[option] = options.get(option, 0) + more
            self._changed = True

    def _soak_differs(self, attack: Attack, roll: Rolled, more: int) -> None:
        term = next((x for x in roll.pool_terms if x.label in ("Stamina", "Fortitude")), None)
        trait, dots = (term.label, term.value + more) if term else ("Fortitude", more)
        if 0 <= dots <= limits.DOTS:
            attack.rulings = [each for each in attack.rulings if each.word != trait]
            ruling = Ruled(id="", actor=roll.actor, verb="has", word=trait, amount=dots)
            self._rule(attack, ruling, "as the soak shows")

    def _conditions(self, attack: Attack) -> None:
        for finding in self._findings:
            condition = str(finding.book).removeprefix("conditions.")
            is_here = finding.action == attack.id or finding.action.startswith(f"{attack.id}.")
            if is_here and condition in _PASSING:
                ruling = Ruled(id="", actor=finding.actor, verb="is not", word=condition)
                self._rule(attack, ruling, "acts in the log")

    def _rule(self, attack: Attack, ruling: Ruled, why: str) -> None:
        id = f"{attack.id}r{ruling.actor}{ruling.word}"
        ruling = evolve(ruling, turn=self._stage.number, id=id, options=Options(label=why))
        if ruling not in attack.rulings:
            attack.rulings.append(ruling)
            self._changed = True


def _is_adjusted(throw: Throw, roll: Rolled) -> bool:
    """Whether the card itself accounts for a pool that is not the book's."""
    card = throw.card
    if throw.role == "damage":
        rated = dict(card.traits)
        return bool(card.weapon) and all(
            rated.get(x.label, x.value) == x.value for x in roll.pool_terms
        )
    traits = {term.label for term in roll.pool_terms}
    return bool(card.extras) or any(trait not in traits for trait, dots in card.traits if dots)
