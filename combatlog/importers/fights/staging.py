"""One turn of a log, as a script's lines."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from attrs import Factory, define, evolve

from combatlog.engine.core.agenda import initiative_line
from combatlog.importers.fights import evidence
from combatlog.importers.fights.armoury import Arm
from combatlog.importers.fights.exchanges import DEFENDS_WITH, Exchange, Remark, Round, Throw
from combatlog.importers.record import USUAL_DIFFICULTY
from combatlog.importers.scripting import loose_roll, note_sized, options_of, reading_of
from combatlog_events.base import Input
from combatlog_events.dice import Purpose, Reading
from combatlog_events.inputs import Declared, DiceGiven, Go, Noted, Options, Ruled, TurnOpened, Verb
from combatlog_events.sheet import Sheet

_DEFENDS: dict[str | None, Verb] = {"dodge": "dodges", "parry": "parries", "block": "blocks"}


@define(eq=False)
class Attack:
    """An exchange with a sure target, and what it takes for the rules to follow its dice."""

    id: str
    exchange: Exchange
    target: str
    arm: Arm
    spare: set[Throw] = Factory(set)  # rolls of its own that the rules do not call for
    took: int | None = None
    rulings: list[Ruled] = Factory(list)  # that go before it

    @property
    def throws(self) -> list[Throw]:
        return [x for x in self.exchange.throws if x not in self.spare and x.dice > 0]


class Stage:
    def __init__(
        self, number: int, whole: Round, arms: Mapping[Exchange, Arm], sheets: Mapping[str, Sheet]
    ) -> None:
        self.number, self.sheets, self._round = number, sheets, whole
        self.attacks = {
            exchange: Attack(f"{number}.a{place}", exchange, exchange.target, arms[exchange])
            for place, exchange in enumerate(whole.exchanges())
            if exchange.target
        }
        self.options: defaultdict[Throw, dict[str, Any]] = defaultdict(dict)
        # The rules would roll for an attacker who has no initiative, so then nobody's is used.
        complete = all(each.attacker in whole.open_places() for each in self.attacks)
        self.places = whole.open_places() if complete else {}
        self.totals_only: set[str] = set()
        self.is_a_guess = whole.guessed
        self._arms = arms
        self._lines: list[Input] = []
        self._rank: tuple[bool, int] | None = None  # of the last action since any `go`
        self._pairs: set[tuple[str, str]] = set()  # who has attacked whom since then
        self._actor = ""
        self._comments: list[tuple[Input, Exchange]] = []
        self._divide_pools()

    def lines(self) -> list[Input]:
        self._lines, self._comments = [TurnOpened(turn=self.number)], []
        self._rank, self._pairs = None, set()
        self._initiative()
        for entry in self._round.entries:
            if isinstance(entry, Remark):
                self._note(entry)
            elif entry.exchange is None:
                self._loose(entry)
            elif entry.exchange.hit is entry:
                self._exchange(entry.exchange)
        return self._lines

    def comments(self) -> Iterator[tuple[Input, str]]:
        """What goes above some of the lines last made."""
        for line, exchange in self._comments:
            if attack := self.attacks.get(exchange):
                yield line, evidence.of_attack(exchange, attack.arm, attack.spare)
            else:
                yield line, evidence.of_loose(exchange, self._arms[exchange])

    @property
    def has_loose_damage(self) -> bool:
        damage = (x for x in self._round.throws() if x.role == "damage" and x.successes)
        return any(each.exchange not in self.attacks for each in damage)

    def initiative_id(self, name: str) -> str:
        return initiative_line(self.number, self.sheets[name].slug, name).id

    def leave_loose(self, attack: Attack, why: str) -> None:
        attack.exchange.flaw = why
        self.attacks.pop(attack.exchange, None)

    def _divide_pools(self) -> None:
        """Several actions by one character share a pool, unless the extra ones were paid for."""
        actions: defaultdict[str, dict[Throw, str]] = defaultdict(dict)
        for exchange, attack in self.attacks.items():
            actions[exchange.attacker][exchange.hit] = attack.arm.ability
            if defence := exchange.defence:
                actions[defence.roller][defence] = DEFENDS_WITH[defence.role]
        for name, abilities in actions.items():
            if len(abilities) < 2:
                continue
            traits, throws = Counter(self.sheets[name].traits), list(abilities)
            least = min(traits[ability] for ability in abilities.values())
            if sum(x.dice for x in throws) <= traits["Dexterity"] + traits["Celerity"] + least:
                for throw in throws:
                    self.options[throw]["share"] = throw.dice
            elif traits["Celerity"] or traits["Rage"]:
                for throw in throws[1:]:
                    self.options[throw]["extra"] = "celerity" if traits["Celerity"] else "rage"

    def _initiative(self) -> None:
        for name, place in self._round.places.items():
            rolled = place.initiative
            if name in self.places:
                die = None if name in self.totals_only else rolled.die
                reading = Reading(dice=(die,) if die else None, result=rolled.total)
                self._dice(self.initiative_id(name), "initiative", reading, name)
            if name not in self.places or name in self.totals_only:
                self._note(place.note)

    def _exchange(self, exchange: Exchange) -> None:
        attack = self.attacks.get(exchange)
        if attack:
            self._comments.append((self._attack(attack), exchange))
        loose = [x for x in exchange.throws if not attack or x in attack.spare]
        for throw in (each for each in loose if each.dice > 0):
            line = self._loose(throw)
            if throw is exchange.hit:
                self._comments.append((line, exchange))

    def _attack(self, attack: Attack) -> Declared:
        exchange, throws = attack.exchange, attack.throws
        options = self._options(exchange.hit)
        if any(each.message.secret for each in throws):
            options = evolve(options, secret=True)
        pair = exchange.attacker, attack.target
        declared = next(
            (x for x in throws if x is exchange.defence and self._needs_a_line(x)), None
        )
        # A defence on a line of its own would answer the first of two attacks.
        afresh = bool(attack.rulings or (declared and pair in self._pairs))
        self._wait_for(exchange.attacker, options, afresh=afresh)
        self._pairs.add(pair)
        line = Declared(
            turn=self.number,
            id=attack.id,
            actor=exchange.attacker,
            verb="attacks" if attack.arm.weapon.hand_to_hand else "shoots",
            targets=(attack.target,),
            gear=(attack.arm.name,),
            options=options,
        )
        self._lines += [*attack.rulings, line]
        for throw in throws:
            self._dice(attack.id, throw.role or "roll", _reading(throw))
        if attack.took is not None:
            self._dice(attack.id, "took", Reading(result=attack.took))
        if declared:
            self._defence(attack, declared)
        return line

    def _needs_a_line(self, defence: Throw) -> bool:
        pool = defence.pool
        unusual = pool.difficulty != USUAL_DIFFICULTY or pool.willpower or pool.specialty
        return bool(unusual or pool.automatic or self.options.get(defence))

    def _defence(self, attack: Attack, throw: Throw) -> None:
        """Only a line of its own can give a defence options. Its dice stay under the attack."""
        line = Declared(
            turn=self.number,
            id=f"{attack.id}.defence",
            actor=attack.target,
            verb=_DEFENDS[throw.role],
            targets=(attack.exchange.attacker,),
            options=self._options(throw),
        )
        self._lines.append(line)

    def _options(self, throw: Throw) -> Options:
        pool, changes = throw.pool, dict[str, Any](scored_as=None)
        if pool.difficulty == USUAL_DIFFICULTY and not pool.assumed:
            changes["difficulty"] = None
        if throw.card.weapon:
            changes["label"] = None  # the line itself says all that the card did
        return options_of(pool, throw.message, self.sheets, **changes | self.options.get(throw, {}))

    def _wait_for(self, actor: str, options: Options, *, afresh: bool = False) -> None:
        """Write `go` where initiative would put an action before one that the log has first."""
        place = self.places.get(actor)
        rank = (bool(options.extra), -place.initiative.total if place else 0)
        if self._rank is not None:
            tied = rank == self._rank and actor != self._actor
            if afresh or (self.places and (rank < self._rank or tied)):
                self._lines.append(Go(turn=self.number))
                self._pairs = set()
        self._rank, self._actor = rank, actor

    def _loose(self, throw: Throw) -> Declared:
        pool = throw.pool
        if throw.role in ("damage", "soak") and not (throw.guessed or pool.botch):
            pool = evolve(pool, scored_as="soak" if throw.role == "soak" else "damage")
        id = f"{self.number}.r{len(self._lines)}"
        line, dice = loose_roll(self.number, id, throw.roller, pool, throw.message, self.sheets)
        self._lines += [line, dice]
        self._rank = self._rank or (False, -100)
        return line

    def _note(self, remark: Remark) -> None:
        parts = note_sized(remark.text)
        self._lines += (Noted(turn=self.number, text=x, secret=remark.secret) for x in parts)

    def _dice(
        self, action: str, purpose: Purpose, reading: Reading, roller: str | None = None
    ) -> None:
        id = f"{action}.{purpose}"
        self._lines.append(
            DiceGiven(
                turn=self.number,
                id=id,
                action=action,
                purpose=purpose,
                roller=roller,
                reading=reading,
            )
        )


def _reading(throw: Throw) -> Reading:
    pool, reading = throw.pool, reading_of(throw.pool)
    if not pool.faces:
        reading = evolve(reading, pool=throw.dice)
    if throw.role in ("damage", "soak") and pool.difficulty != USUAL_DIFFICULTY:
        reading = evolve(reading, difficulty=pool.difficulty)
    return reading
