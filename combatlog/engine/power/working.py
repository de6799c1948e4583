"""A power at work on somebody, and what its sums come to."""

import operator
from functools import lru_cache

from attrs import Factory, define

from combatlog import limits
from combatlog.dice.terms import term, total
from combatlog.engine.character.points import generation_of, points_left
from combatlog.engine.core.fight import Fight
from combatlog.rules.amounts import Amount, Clause, Compares, Is, NobodyNamed, Part, Pool, Rolls
from combatlog.rules.powers import NO_POWER
from combatlog.rules.traits import virtue_of
from combatlog_events.dice import Term
from combatlog_events.powers import Power
from combatlog_projections.build import Build
from combatlog_projections.state import Combatant

_SIGNS = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    ">=": operator.ge,
    ">": operator.gt,
}


@define
class Working:
    source: str
    rule: str
    user: Combatant
    target: Combatant | None = None
    power: Power = NO_POWER
    successes: int = 1
    botch: bool = False
    spent: int = 0
    hit: int = 0  # the successes of the attack that set it off
    named: bool = True  # whether its line names anybody
    origin: str = ""  # the id of the line that began it, if that is not the one in hand
    # Several phrases can hang on one roll.
    tried: dict[tuple[str, Rolls], bool | None] = Factory(dict)

    def on(self, target: Combatant | None, successes: int | None = None) -> "Working":
        """The same use, as it falls on somebody."""
        got = self.successes if successes is None else successes
        whose = self.source, self.rule, self.user, target, self.power
        return Working(
            *whose, got, self.botch, self.spent, self.hit, self.named, self.origin, self.tried
        )

    def person(self, who: str) -> Combatant:
        return self.target if who == "target" and self.target else self.user


def value(fight: Fight, working: Working, amount: Amount | None) -> int:
    if amount is None:
        return 0
    if amount.fixed is not None:
        return amount.fixed
    return max(min(total(itemised(fight, working, amount)), limits.DOTS), -limits.DOTS)


def itemised(fight: Fight, working: Working, amount: Amount) -> list[Term]:
    def terms(parts: tuple[Part, ...]) -> list[Term]:
        return [each for part in parts if (each := _term(fight, working, part)).value]

    found = terms(amount.parts) or terms(amount.otherwise)
    if amount.most and (over := total(found) - total(terms(amount.most))) > 0:
        found.append(term("the most", -over, working.rule))
    if amount.least and (under := total(terms(amount.least)) - total(found)) > 0:
        found.append(term("the least", under, working.rule))
    # That a figure rests on the target's sheet must show, or a 0 there would be told to players.
    theirs = [_term(fight, working, part) for part in amount.parts if part.theirs]
    found += [each for each in theirs if each.of and not any(x.of == each.of for x in found)]
    return found or [term(working.source, 0, working.rule)]


def best_of(who: Combatant, pool: Pool) -> tuple[str, ...]:
    return _best_of(who.build, pool)


@lru_cache(maxsize=4096)
def _best_of(build: Build, pool: Pool) -> tuple[str, ...]:
    def dots(trait: str) -> int:
        return build.traits.get(trait, 0)

    return tuple(max((virtue_of(build.traits, x) for x in each), key=dots) for each in pool)


def holds(fight: Fight, working: Working, clause: Clause) -> bool:
    """Whether a clause is true, as far as can be told with no dice."""
    match clause:
        case Is():
            return _is(working, working.person(clause.who), clause.what) != clause.negated
        case Compares():
            left, right = (value(fight, working, each) for each in (clause.left, clause.right))
            return bool(_SIGNS[clause.sign](left, right))
        case NobodyNamed():
            return not working.named
    return False


def _is(working: Working, who: Combatant, what: str) -> bool:
    sheet = who.sheet
    if what == "user":
        return who is working.user
    form = who.form if sheet.kind == "werewolf" else None
    return what in (sheet.kind, (sheet.clan or "").casefold(), sheet.breed, form, *who.conditions)


def _term(fight: Fight, working: Working, part: Part) -> Term:
    who = working.person("target" if part.theirs else "user")
    what, figure = _figure(fight, working, who, part)
    figure = part.times * (figure // 2 if part.halved else figure)
    if part.only_if:
        what, figure = part.only_if.what, figure * holds(fight, working, part.only_if)
    if part.traits or part.left or part.figure == "generation":
        return term(f"{who.name}'s {what}", figure, working.rule, who.name)
    return term(what, figure, working.rule)


def _figure(fight: Fight, working: Working, who: Combatant, part: Part) -> tuple[str, int]:
    if part.traits:
        (trait,) = best_of(who, (part.traits,))
        return trait, who.dots(trait)
    if part.left:
        return f"{part.left} left", points_left(fight, who, part.left)
    if part.by_successes:
        place = min(max(working.successes, 1), len(part.by_successes)) - 1
        return "successes", part.by_successes[place]
    match part.figure:
        case "successes" | "spent" | "hit":
            return part.figure, getattr(working, part.figure)
        case "level":
            return part.figure, working.power.level
        case "generation":
            return part.figure, generation_of(who.physique)
    return part.figure or working.source, 1
