"""Linking each defence, damage and soak to the attack that it belongs to."""

from collections import deque
from collections.abc import Callable

from combatlog.importers.fights import chat
from combatlog.importers.fights.cast import Cast
from combatlog.importers.fights.chat import Intent, Intents
from combatlog.importers.fights.exchanges import Clue, Exchange, Role, Throw
from combatlog.importers.fights.wording import Gist, gist_of, is_ranged
from combatlog.importers.record import Message

_OPEN_AT_ONCE = 8
_RECENT = 3  # rolls


class Chain:
    def __init__(self, cast: Cast) -> None:
        self._cast = cast
        self._open: list[Exchange] = []
        self._recent: deque[Throw] = deque(maxlen=_RECENT)
        self._intents = Intents(cast)
        self._rolls = 0
        self._turn_ended = False
        self._foes: dict[str, Exchange] = {}  # each attacker's last attack

    def end_turn(self) -> None:
        """The last attack stays open until the next one, since its soak may come late."""
        del self._open[:-1]
        self._turn_ended = True
        self._intents.end_turn()

    def pause(self) -> None:
        """After a lull, a roll has to be by the target who was named to belong to an attack."""
        self._open = [each for each in self._open if each.likeliest]
        self._recent.clear()

    def hear(self, sentence: str, message: Message) -> None:
        last = self._open[-1] if self._open and not self._turn_ended else None
        victim = chat.victim_in(sentence, self._cast)
        if victim and last and last.damage and victim != last.attacker:
            if last.said and last.said.target != victim and not last.soak:
                last.doubt = f"the chat names both {last.said.target} and {victim}"
            last.said = last.said or Clue(victim, "the chat", sentence)
        elif intent := chat.intent_in(sentence, message, self._cast):
            if told := self._retold(intent):
                told.hints += intent.targets
                self._intents.perhaps = intent
            else:
                self._intents.add(intent)

    def _retold(self, intent: Intent) -> Exchange | None:
        """The attack of this turn that these words may be the story of."""
        if not intent.firm or "again" in intent.words:
            return None
        same = (x for x in reversed(self._open) if x.likeliest in (None, intent.targets[0]))
        return None if self._turn_ended else next((x for x in same if intent.is_by(x.hit)), None)

    def add(self, throw: Throw) -> None:
        gist = _gist(throw)
        throw.number = self._rolls = self._rolls + 1
        role = gist.role if gist.firm else self._guess(throw, gist)
        throw.role, throw.guessed = role, not gist.firm
        if role == "hit":
            self._attack(throw)
        elif role == "damage":
            self._damage(throw)
        elif role == "soak":
            self._soak(throw)
        elif role:
            self._defence(throw)
        self._recent.append(throw)
        self._intents.perhaps = None

    def _guess(self, throw: Throw, gist: Gist) -> Role | None:
        """What a roll is, going by what the last attack is waiting for."""
        if gist.unrelated:
            return None
        if throw.pool.scored_as or gist.role in ("damage", "soak"):
            owed = gist.role != "soak" and any(self._is_owed_damage(x, throw) for x in self._open)
            return "damage" if owed or not self._may_soak(throw) else "soak"
        last = self._recent[-1].exchange if self._recent else None
        intent = self._intents.of(throw)
        if last and not gist.ability and self._is_owed_damage(last, throw):
            if throw.dice >= last.through and (gist.role or not throw.pool.label):
                return "damage"
        aimed = self._victim_noted(throw)
        if last and not aimed and self._is_answer(last, throw):
            if last.damage and not last.soak and not throw.pool.label and last.likeliest:
                return "soak"
            if not last.damage and not last.defence and last.hit.successes:
                if intent and intent.defence:
                    return intent.defence
                close = not is_ranged(last.hit.wording)
                if gist.role == "dodge" or (gist.role in ("parry", "block") and close):
                    return gist.role
        combative = gist.role in ("hit", "parry", "block") or not throw.pool.label
        declared = combative and intent and intent.firm
        return "hit" if gist.role == "hit" or declared or (aimed and combative) else None

    def _attack(self, throw: Throw) -> Exchange:
        if self._turn_ended:
            self._open, self._turn_ended = [], False
        intent = self._intents.of(throw)
        if intent and intent.actor:
            throw.roller, throw.vague = intent.actor, False
        exchange = throw.exchange = Exchange(throw, noted=self._victim_noted(throw))
        if intent:
            exchange.hints += intent.targets
            if intent.firm and intent.targets[0] != throw.roller:
                exchange.said = Clue(intent.targets[0], "the chat", intent.words)
        exchange.hints += filter(None, (x.name for x in self._cast.mentions(throw.pool.label)))
        exchange.hints += self._intents.unclaimed_targets()
        self._intents.carried_out(intent)
        if (earlier := self._foes.get(throw.roller)) and earlier.likeliest:
            exchange.hints.append(earlier.likeliest)
        if throw.vague:
            exchange.flaw = f"{throw.roller} rolls for several characters, and names none"
        elif len(throw.message.rolls) > 1 and throw.card.stage:
            exchange.flaw = "it is one of several rolls on a card"
        self._foes[throw.roller] = exchange
        self._open = [*self._open[1 - _OPEN_AT_ONCE :], exchange]
        return exchange

    def _defence(self, throw: Throw) -> None:
        waiting = [
            x for x in self._open if not (x.defence or x.damage) and self._is_answer(x, throw)
        ]
        # No defence is needed against a miss, but one rolled at once still shows the target.
        waiting = [x for x in waiting if x.hit.successes] or [
            x for x in waiting if self._is_last(x)
        ]
        named = {each.name for each in self._cast.mentions(throw.pool.label)}
        waiting = _narrowed(waiting, lambda each: each.attacker in named)
        if exchange := self._answered(waiting, throw):
            exchange.defence = throw
            self._intents.defended(throw)

    def _damage(self, throw: Throw) -> None:
        owed = [each for each in self._open if self._is_owed_damage(each, throw)]
        owed = _narrowed(owed, lambda each: each.through > 0)
        owed = _narrowed(owed, lambda each: each.hit.successes - 1 in throw.card.extras)
        exchange = owed[0] if owed else self._attack_in_hindsight(throw)
        if exchange is None:
            return
        if exchange.through < 1 and exchange.defence and exchange.defence.guessed:
            exchange.release(exchange.defence)  # it would have stopped the blow
        throw.roller, throw.exchange, exchange.damage = exchange.attacker, exchange, throw
        exchange.noted = exchange.noted or self._victim_noted(throw)

    def _attack_in_hindsight(self, damage: Throw) -> Exchange | None:
        """Damage shows that its roller's last roll was an attack, whatever that looked like."""
        throw = next((x for x in reversed(self._recent) if x.roller == damage.roller), None)
        if not (throw and throw.guessed and throw.successes) or _gist(throw).unrelated:
            return None
        if throw.role in ("hit", "damage", "soak") or throw.pool.scored_as:
            return None
        if throw.exchange:
            throw.exchange.release(throw)
        throw.role = "hit"
        exchange, since = self._attack(throw), list(self._recent)
        for later in since[since.index(throw) + 1 :]:
            if later.role in ("dodge", "parry", "block") and not later.exchange:
                self._defence(later)
        return exchange

    def _soak(self, throw: Throw) -> None:
        if exchange := self._answered(self._may_soak(throw), throw):
            exchange.soak = throw
            self._keep_soaks_in_order(exchange, throw)
            if exchange.defence and exchange.defence.roller != throw.roller:
                exchange.release(exchange.defence)
            elif exchange.defence is None:
                self._defence_rolled_first(exchange, throw.roller)
            return
        for each in self._open:
            if self._is_last(each) and each.damage and each.damage.successes and not each.soak:
                each.doubt = f"{throw.roller}'s soak does not fit it"
                each.hints.append(throw.roller)

    def _keep_soaks_in_order(self, exchange: Exchange, soak: Throw) -> None:
        """Someone who soaks two blows in a row takes the earlier first."""
        before = self._recent[-1] if self._recent else soak
        later = before.exchange if before is not soak and before.role == "soak" else None
        if later and before.roller == soak.roller and later.hit.number > exchange.hit.number:
            if exchange.damage and _cards_agree(exchange.damage, before):
                exchange.soak, later.soak = before, soak
                before.exchange, soak.exchange = exchange, later

    def _defence_rolled_first(self, exchange: Exchange, target: str) -> None:
        first = next((x for x in self._recent if x.number == exchange.hit.number - 1), None)
        if first and first.role in ("dodge", "parry", "block") and first.roller == target:
            if not (first.exchange or first.guessed) and first.successes < exchange.hit.successes:
                exchange.defence, first.exchange = first, exchange

    def _may_soak(self, throw: Throw) -> list[Exchange]:
        return [
            each
            for each in self._open
            if each.damage
            and not each.soak
            and (each.damage.successes or self._is_last(each))
            and _cards_agree(each.damage, throw)
            and (self._is_answer(each, throw) or self._is_surprise(each, throw))
        ]

    def _answered(self, waiting: list[Exchange], throw: Throw) -> Exchange | None:
        """The attack that a defence or a soak answers. Where that is unclear, all are in doubt."""
        theirs = [each for each in waiting if each.likeliest and self._is_answer(each, throw)]
        if not waiting:
            return None
        # A mortal's wound waits for a soak for ever: once play has moved on, it gives way.
        theirs = [x for x in theirs if waiting[-1].hit.number - x.throws[-1].number <= 1]
        exchange = waiting[-1]
        if theirs:  # those that were over before the last one began have had all that they will get
            exchange = next(x for x in theirs if x.throws[-1].number >= theirs[-1].hit.number)
        if theirs and exchange.likeliest:
            throw.roller, throw.vague = exchange.likeliest, False
        else:
            _weigh_rivals(exchange, [x for x in waiting[:-1] if not x.likeliest], throw)
        throw.exchange = exchange
        return exchange

    def _is_answer(self, exchange: Exchange, throw: Throw) -> bool:
        """Whether the roll is by the target, as far as that is known."""
        target = exchange.likeliest
        if target is None:
            return throw.roller != exchange.attacker or throw.vague
        return target == throw.roller or self._cast.may_roll_for(throw.pool, throw.message, target)

    def _is_surprise(self, exchange: Exchange, throw: Throw) -> bool:
        """A soak straight after the damage outweighs the chat, and what looked like a dodge."""
        settled = exchange.noted or (exchange.defence and not exchange.defence.guessed)
        others = throw.roller != exchange.attacker and not throw.vague
        claimed = any(x.likeliest == throw.roller and x.damage and not x.soak for x in self._open)
        return others and self._is_last(exchange) and not (settled or claimed or throw.guessed)

    def _is_owed_damage(self, exchange: Exchange, throw: Throw) -> bool:
        hit = exchange.hit
        if exchange.damage or not hit.successes:
            return False
        if hit.card.weapon and throw.card.weapon and hit.card.weapon != throw.card.weapon:
            return False
        return hit.roller == throw.roller or (
            hit.player == throw.player
            and self._cast.may_roll_for(throw.pool, throw.message, hit.roller)
        )

    def _is_last(self, exchange: Exchange) -> bool:
        linked = (each.exchange for each in reversed(self._recent) if each.exchange)
        return next(linked, None) is exchange

    def _victim_noted(self, throw: Throw) -> Clue | None:
        label = "" if throw.card.weapon else throw.pool.label
        names = {each.name for each in self._cast.mentions(label)} - {throw.roller}
        name = names.pop() if len(names) == 1 else None
        return Clue(name, "the roll's note", label) if name else None


def _weigh_rivals(latest: Exchange, passed_over: list[Exchange], answer: Throw) -> None:
    """The latest attack gets the answer. That is safe only if the earlier ones were over."""
    doubtful = [latest, *latest.rivals] if latest.rivals else []
    for earlier in passed_over:
        earlier.rivals.append(latest)
        if earlier.damage:
            overlaps = earlier.damage.number > latest.hit.number
        else:
            overlaps = earlier.hit.number == latest.hit.number - 1
        if overlaps:
            doubtful += [earlier, latest]
    for each in doubtful:
        each.doubt = "two attacks were waiting for the same roll"
        each.hints.append(answer.roller)
    if answer.vague and not doubtful:
        latest.doubt = f"{answer.roller} rolls for several characters"


def _gist(throw: Throw) -> Gist:
    if stage := throw.card.stage:
        return Gist(stage, firm=True)
    gist = gist_of(throw.wording)
    if throw.pool.scored_as and gist.role == "hit":  # an attack can botch, and this cannot
        return Gist("damage")
    return gist


def _cards_agree(damage: Throw, soak: Throw) -> bool:
    if soak.card.incoming not in (None, damage.successes):
        return False
    # Bullets only bruise a vampire, so lethal damage may be soaked as bashing.
    harms = damage.card.harm, soak.card.harm
    is_a_blade = "Strength" in dict(damage.card.traits)
    bruises = harms == ("lethal", "bashing") and not is_a_blade
    return None in harms or harms[0] == harms[1] or bruises


def _narrowed(exchanges: list[Exchange], test: Callable[[Exchange], bool]) -> list[Exchange]:
    return list(filter(test, exchanges)) or exchanges if len(exchanges) > 1 else exchanges
