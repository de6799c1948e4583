"""Following a line's clauses in order, since each says whom and what the next is about."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Self

from attrs import evolve, frozen

from combatlog.engine.core.declarations import ATTACKS, DEFENDS
from combatlog.script.grammar.glossary import Glossary
from combatlog.script.grammar.meaning import Statement, own_roll
from combatlog.script.lex.text import Misread
from combatlog.script.phrases.clauses import Clause, Unlikely
from combatlog.script.phrases.people import MOST_MEANT, People, Unnamed
from combatlog.script.phrases.purchases import at_its_price, is_a_payment
from combatlog.script.phrases.results import dice_of, may_be_its_pool, tells_of_each
from combatlog.script.phrases.rewriting import AGAIN, rewritten
from combatlog_events.inputs import NO_OPTIONS, Declared, Ruled

_MOST_WAYS = 24
_OF_POINTS = ("spends", "loses", "gains")


@frozen
class Telling:
    """One way to take the line so far."""

    glossary: Glossary
    said: tuple[Statement, ...] = ()
    doers: People = ()  # whose deed it is, if no name comes before it

    def saying(self, statement: Statement) -> Self:
        line, glossary = statement.line, self.glossary
        after = glossary.after(line) if isinstance(line, Declared | Ruled) else glossary
        return evolve(self, glossary=after, said=(*self.said, statement))


def tellings(clauses: list[Clause], glossary: Glossary) -> list[Telling]:
    ways = [Telling(glossary)]
    for clause in clauses:
        ways = [each for way in ways for each in _told(clause, way)][:_MOST_WAYS]
    return ways


def _told(clause: Clause, before: Telling) -> Iterator[Telling]:
    if clause.deed is None:
        if clause.is_attempt:
            raise Unlikely
        yield _with_dice(clause, before, before)
        return
    last = before.glossary.last
    if clause.join == "to" and not is_a_payment(last):
        raise Unlikely
    if clause.deed.verb == "rolls" and isinstance(last, Declared):
        _check_it_is_another_roll(clause, last, before)
    is_past = clause.deed.verb in DEFENDS and clause.deed.typed.partition(" ")[0].endswith("ed")
    if is_past and not clause.dice and last and last.verb in ATTACKS:
        raise Misread("if the defence was rolled, say with what, as in `dodges with 3`", 1)
    is_what_it_did = "_is_rolled" in clause.fields and clause.deed.verb in ATTACKS
    if is_what_it_did and before.said and last and last.verb in ATTACKS and not clause.subject:
        raise Unlikely  # `punches him and knocks him down` is one blow
    if clause.deed.section == "sequels":
        goes_on = last and (last.verb == clause.deed.verb or _is_a_result(clause, before))
        if not goes_on:
            raise Unlikely
    if clause.deed.section == "jottings" and before.said and not clause.subject:
        # Only points go on without a name, and only where nobody else is about.
        if clause.deed.verb not in _OF_POINTS or not last or last.targets:
            raise Unlikely
    found = list[Telling]()
    for doers in filter(None, _doers(clause, before)):
        with suppress(Unlikely):
            ways = [evolve(before, doers=doers)]
            for doer in doers:
                ways = [x for way in ways for x in _done(clause, doer, way, before)][:_MOST_WAYS]
            found += [_with_dice(clause, way, before) for way in ways]
    if not found:
        raise Unlikely
    yield from found


def _check_it_is_another_roll(clause: Clause, last: Declared, before: Telling) -> None:
    """`…, rolling Dexterity + Melee` gives the pool of the blow, and is no second action."""
    if last.verb == "rolls" or clause.subject not in (None, Unnamed.PRONOUN, (last.actor,)):
        return
    purpose = own_roll(last) or DEFENDS.get(last.verb)
    if before.said and purpose:
        raise Unlikely
    if may_be_its_pool(clause.fields["traits"], last, before.glossary):
        raise Misread(
            f"if that is the roll for the line above, write only `{purpose}:` and its dice; "
            "if it is another action, write `; roll:` before its dice",
            1,
        )


def _is_a_result(clause: Clause, before: Telling) -> bool:
    """As `dead` is, in `4 lethal, dead`."""
    return bool(clause.deed and clause.deed.verb == "is" and before.said[-1].dice)


def _doers(clause: Clause, before: Telling) -> list[People]:
    assert clause.deed
    if isinstance(clause.subject, tuple):
        return [clause.subject]
    last, verb = before.glossary.last, clause.deed.verb
    if verb == AGAIN and not (clause.subject or before.doers):
        if not before.glossary.latest:
            raise Misread("nothing has been declared yet that could be done again", 1)
        return [before.glossary.latest]
    if last is None:
        raise Unlikely
    is_an_attack = last.verb in ATTACKS
    victims: list[People] = [(name,) for name in last.targets] if is_an_attack else []
    answers = (verb in DEFENDS or verb == "takes") and "victim" not in clause.fields
    if clause.subject is Unnamed.PRONOUN:
        others = [(name,) for name in last.targets]
        return victims if answers and victims else [(last.actor,), *others]
    if not before.said:  # `dodges with 3`, on the line under its attack
        is_felled = verb == "is" and clause.deed.section == "jottings"
        if (answers or is_felled) and victims:
            return victims
        if len(before.glossary.subjects) > 1:
            raise Unlikely
        return [(last.actor,), *((name,) for name in last.targets)]
    if not before.doers:  # `3 bashing, knocked down`, on the line under its attack
        if victims and clause.join == "," and (answers or clause.deed.section == "sequels"):
            return victims
        raise Unlikely
    is_theirs = before.doers == (last.actor,)
    if not (victims and is_theirs) or "victim" in clause.fields or not (answers or verb == "is"):
        return [before.doers]
    return _after_a_blow(clause, before, victims, answers=answers)


def _after_a_blow(
    clause: Clause, before: Telling, victims: list[People], *, answers: bool
) -> list[People]:
    """Whether `…, takes 2 lethal` or `… and dodges` is said of the attacker or of the victim."""
    assert clause.deed
    verb, last_dice = clause.deed.verb, before.said[-1].dice
    if verb not in DEFENDS and any(map(_is_a_miss, before.said)):
        return [before.doers, *victims]
    is_a_result = clause.dice or last_dice or verb == "takes" or clause.deed.typed.endswith("ed")
    if clause.join == "," and is_a_result and (answers or clause.deed.section == "sequels"):
        return victims
    if clause.join == "and" and verb != "takes" and not last_dice:
        return [before.doers]
    return [before.doers, *victims]


def _is_a_miss(statement: Statement) -> bool:
    return any(x.purpose == "hit" and x.reading.result == 0 for x in statement.dice)


def _done(clause: Clause, doer: str, telling: Telling, before: Telling) -> Iterator[Telling]:
    """Where the grammar's line takes one target and the wording has several, a line for each."""
    assert clause.deed
    fields: dict[str, Any] = {**clause.fields, "actor": doer}
    times, price = fields.pop("times", 1), (fields.pop("price", 0), fields.pop("paid_in", None))
    role = "victim" if "victim" in fields else "targets"
    said = fields.pop(role, ())
    for people in _objects(said, doer, clause.deed.verb, before.glossary):
        if doer in people and clause.deed.verb not in ("uses", "ends"):
            raise Unlikely
        one_by_one = people and "{whom}" not in clause.deed.meaning
        ways = [telling]
        for each in [(name,) for name in people] if one_by_one else [people]:
            about = {"actor": each[0]} if role == "victim" else {"targets": each} if each else {}
            ways = [
                _repeated(_checked(statement, clause, *price, way.glossary), times, way)
                for way in ways
                for written in rewritten(clause, fields | about, way.glossary)
                for statement in [_if_it_lands(written, before) if role == "victim" else written]
            ][:_MOST_WAYS]
        yield from ways


def _if_it_lands(statement: Statement, before: Telling) -> Statement:
    """In `punches Bo and knocks him down`, the fall hangs on the punch."""
    line, blow = statement.line, before.glossary.last if before.said else None
    if isinstance(line, Ruled) and line.verb == "is" and blow and blow.verb in ATTACKS:
        if line.actor in blow.targets:
            return evolve(statement, line=evolve(line, then=True))
    return statement


def _objects(said: People | Unnamed, doer: str, verb: str, glossary: Glossary) -> list[People]:
    if said is Unnamed.AS_BEFORE:
        last = glossary.bearing(doer).last
        if not (last and last.targets) or (verb == "shoots" != last.verb):
            raise Unlikely
        return [last.targets]
    if said is Unnamed.PRONOUN:
        spoken_of = (glossary.last.actor, *glossary.last.targets) if glossary.last else ()
        others = [x for x in spoken_of if x != doer] or [x for x in glossary.present if x != doer]
        return [(name,) for name in others[:MOST_MEANT]]
    return [said]


def _checked(
    statement: Statement, clause: Clause, price: int, paid_in: str | None, glossary: Glossary
) -> Statement:
    line = statement.line
    if clause.is_attempt and not (isinstance(line, Declared) and _can_be_tried(line)):
        raise Misread("that is only tried, and no roll decides it: say what came of it", 1)
    if paid_in and isinstance(line, Declared):
        return evolve(statement, line=at_its_price(line, price, paid_in, glossary))
    return statement


def _can_be_tried(line: Declared) -> bool:
    return bool(own_roll(line)) or line.verb in ("squeezes", "aborts", "aims", "reloads", "heals")


def _repeated(statement: Statement, times: int, telling: Telling) -> Telling:
    line = statement.line
    if times > 1 and isinstance(line, Declared) and line.verb == "shoots":
        if line.options.shots or line.options.fire or len(line.targets) > 1:
            raise Unlikely
        shots = evolve(line, options=evolve(line.options, shots=times))
        return telling.saying(evolve(statement, line=shots))
    for _ in range(times):
        telling = telling.saying(statement)
    return telling


def _with_dice(clause: Clause, telling: Telling, before: Telling) -> Telling:
    deeds = telling.said[len(before.said) :]
    if tells_of_each(clause):
        return _each_with_its_dice(clause, telling, before)
    if len(deeds) > 1 and any("_at" not in each.fields for each in clause.dice):
        raise Misread("dice belong to one action: give each of these a line of its own", 1)
    if isinstance(clause.subject, tuple):
        telling = evolve(telling, doers=clause.subject)
    dice = dice_of(clause, telling.glossary)
    if dice and clause.deed is None and (victim := dice[0].dice[0].roller):
        telling = evolve(telling, doers=(victim,))
    if dice and deeds and _only_answers(deeds[0], before.glossary):
        whose = evolve(dice[0].dice[0], roller=telling.doers[0])
        return evolve(telling, said=(*before.said, Statement(dice=(whose,)), *dice[1:]))
    return evolve(telling, said=(*telling.said, *dice))


def _each_with_its_dice(clause: Clause, telling: Telling, before: Telling) -> Telling:
    deeds, dice = telling.said[len(before.said) :], dice_of(clause, telling.glossary)
    are_attacks = all(isinstance(x.line, Declared) and x.line.verb in ATTACKS for x in deeds)
    if len(deeds) * len(dice) < 2 or not are_attacks:
        raise Unlikely
    return evolve(telling, said=(*before.said, *(x for deed in deeds for x in (deed, *dice))))


def _only_answers(statement: Statement, glossary: Glossary) -> bool:
    """`dodges with 3` gives the dice of a defence, which may have been declared already."""
    line, last = statement.line, glossary.last
    if not (isinstance(line, Declared) and line.verb in DEFENDS and last):
        return False
    is_declared = (last.actor, last.verb) == (line.actor, line.verb)
    is_open = last.verb in ATTACKS and not glossary.last_is_resolved
    is_under_it = is_open and line.actor in last.targets
    is_plain = line.options == NO_OPTIONS and not (line.everything or line.gear)
    return is_plain and (is_declared or (is_under_it and line.targets in ((), (last.actor,))))
