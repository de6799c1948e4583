"""The dice that a clause gives: `3 successes, 4 damage, she soaks 2`."""

from collections.abc import Collection, Iterator

from attrs import evolve

from combatlog.engine.core.declarations import ATTACKS, DEFENDS, is_defence, shots_of
from combatlog.rules.traits import ABILITIES
from combatlog.script.grammar.arms import PUNCH, is_worse
from combatlog.script.grammar.dice_lines import read_dice_line
from combatlog.script.grammar.glossary import Glossary
from combatlog.script.grammar.meaning import Statement, own_roll
from combatlog.script.lex.cursor import Cursor
from combatlog.script.lex.text import Misread
from combatlog.script.phrases.clauses import Clause, Unlikely
from combatlog.script.phrases.people import Unnamed
from combatlog.script.phrases.pieces import AS_WRITTEN, Piece
from combatlog_events.dice import Reading
from combatlog_events.inputs import Declared, DiceGiven

_ABILITIES = {"manoeuvre": "Brawl", "melee": "Melee", "gun": "Firearms"}
_DEFENDED_WITH = {"dodges": {"Dodge", "Athletics"}, "parries": {"Melee"}, "blocks": {"Brawl"}}


def dice_of(clause: Clause, glossary: Glossary) -> list[Statement]:
    """`glossary` has the clause's own deed in it."""
    _check_it_has_a_roll(clause, glossary)
    last = glossary.last
    said, pool = list[Statement](), None
    for piece in filter(None, (clause.pool, *clause.dice)):
        _check_ability(piece, glossary)
        if piece.section == "pools":
            pool = _one_pool(pool, piece)
            continue
        if "{defended}" in piece.meaning and (said or not clause.deed):
            raise Unlikely
        if "_of_a_blow" in piece.fields and clause.deed and clause.deed.verb in DEFENDS:
            raise Unlikely
        subject = None if said or clause.deed else clause.subject
        said.append(_statement(piece, pool, piece.fields.get("_roller", subject), glossary))
        pool = None
    if tells_of_each(clause):
        return said * (shots_of(last) if isinstance(last, Declared) else 1)
    said = list(_joined(said, last))
    hits = [x.reading.result for each in said for x in each.dice if x.purpose == "hit"]
    if hits == [0] and clause.deed and isinstance(last, Declared) and shots_of(last) > 1:
        raise Misread("say what came of each shot, as in `misses, misses`", 1)
    if pool and not pool.fields:
        raise Misread("say how well it hit, as in `3 successes`, or leave that to the dice", 1)
    if pool and clause.deed is None and isinstance(clause.subject, tuple):
        raise Unlikely
    if pool and (pool is not clause.pool or "amount" in pool.fields):
        raise Misread("say what came of those dice, as in `7 dice, 3 successes`", 1)
    return said


def _check_it_has_a_roll(clause: Clause, glossary: Glossary) -> None:
    if clause.deed is None and isinstance(clause.subject, tuple) and len(clause.subject) > 1:
        raise Misread("dice are one character's: give each of these a line of its own", 1)
    last = glossary.last
    if clause.pool and not (clause.deed and last and last.verb in (*ATTACKS, *DEFENDS, "uses")):
        raise Unlikely
    if clause.deed and isinstance(last, Declared):
        _check_ability(clause.deed, glossary)
        is_worded = any(each.meaning != AS_WRITTEN for each in clause.dice)
        if is_worded and not _its_roll(last) and last.verb not in ("squeezes", "declines"):
            raise Misread(f"`{last.verb}` has no roll that these dice could be for", 1)


def tells_of_each(clause: Clause) -> bool:
    """`both miss`."""
    return [each.meaning.endswith(", each") for each in clause.dice] == [True]


def _joined(said: list[Statement], last: object) -> Iterator[Statement]:
    """`9 8 1, for 1 success` is one roll."""
    is_one_roll = not isinstance(last, Declared) or shots_of(last) == 1
    while said:
        first, *said = said
        (given,), (following,) = first.dice, said[0].dice if said else (None,)
        if following and first.is_all_soaked and following.purpose in ("damage", "took"):
            raise Unlikely  # the levels of `soaks all 3 levels` are no wound
        if following and is_one_roll and _is_its_result(following, given):
            reading = evolve(given.reading, result=said.pop(0).dice[0].reading.result)
            first = evolve(first, dice=(evolve(given, reading=reading),))
        yield first


def _is_its_result(result: DiceGiven, faces: DiceGiven) -> bool:
    is_counted = result.reading == Reading(result=result.reading.result)
    is_uncounted = bool(faces.reading.dice) and faces.reading.result is None
    return result.purpose == faces.purpose and is_counted and is_uncounted


def _its_roll(line: Declared) -> str | None:
    if line.verb == "aborts":
        return line.word if line.word in DEFENDS.values() else None
    return "roll" if line.verb == "shifts" else own_roll(line)


def may_be_its_pool(traits: Collection[str], action: Declared, glossary: Glossary) -> bool:
    if action.verb == "uses":
        table = glossary.power_table()
        name = table.named(action.word or "")
        return bool(name) and all(trait in table.rows[name or ""].roll for trait in traits)
    if action.verb in _DEFENDED_WITH:
        return not _DEFENDED_WITH[action.verb].isdisjoint(traits)
    return action.verb in ATTACKS and _ability_for(action, glossary) in traits


def _ability_for(attack: Declared, glossary: Glossary) -> str | None:
    weapon = glossary.known_weapon(attack.gear[0] if attack.gear else PUNCH)
    return (weapon.ability or _ABILITIES.get(weapon.kind)) if weapon else None


def _check_ability(piece: Piece, glossary: Glossary) -> None:
    """`Dexterity + Brawl` is no pool for the sword that a bare `attacks` would take."""
    last, named = glossary.last, set(piece.fields.get("_traits", ())) & set(ABILITIES)
    if not (named and isinstance(last, Declared)):
        return
    if last.verb in ATTACKS and (ability := _ability_for(last, glossary)) not in named:
        weapon = last.gear[0] if last.gear else PUNCH
        raise Misread(f"an attack with {weapon} is rolled with {ability or 'another pool'}", 1)
    if last.verb == "uses" and not may_be_its_pool(named, last, glossary):
        raise Misread(f"that is not what is rolled for {last.word}", 1)


def _one_pool(earlier: Piece | None, piece: Piece) -> Piece:
    """`Strength + Brawl, 6 dice`."""
    if earlier and "amount" in earlier.fields and "amount" in piece.fields:
        raise Unlikely
    return piece if earlier is None or "amount" in piece.fields else earlier


def _statement(piece: Piece, pool: Piece | None, subject: object, glossary: Glossary) -> Statement:
    if piece.meaning == AS_WRITTEN:
        return Statement(dice=(piece.fields["given"],))
    purpose, _, dice = piece.meaning.partition(": ")
    purpose, _, victim = purpose.partition(" ")
    dice, _, remark = dice.partition(", ")
    name = subject[0] if isinstance(subject, tuple) else None
    last, fields = glossary.last, piece.fields
    if victim and subject is Unnamed.PRONOUN and last:
        if len(last.targets) > 1:
            raise Misread(f"say who: {' or '.join(last.targets)}", 1)
        name = last.targets[0] if last.verb not in DEFENDS and last.targets else last.actor
    action = glossary.declared_by(name) if name and not victim else last
    if purpose.startswith("{"):
        purpose = (pool and pool.meaning) or _own(purpose, action, subject)
    if purpose == "took" and pool and pool.meaning == "damage" and "amount" in fields:
        purpose, dice = "damage", f"{fields['amount']}s"  # `7 dice of damage, for 4 lethal`
        fields |= {"_harm": fields["harm"]} if "harm" in fields else {}
    if "_whom" in fields and fields["_whom"] is not Unnamed.PRONOUN:
        if not (action and action.verb in ATTACKS and fields["_whom"] == action.targets):
            raise Misread("there is no such attack above for these dice", 1)
    if purpose in ("took", "damage", "soak") and action and action.verb in ("shifts", "rolls"):
        raise Unlikely
    if "_harm" in fields and isinstance(action, Declared):
        if is_worse(fields["_harm"], action, glossary):
            raise Misread(f"that attack does no {fields['_harm']} damage", 1)
    wound = f"{fields.get('amount')} {fields.get('harm', '')}"
    text = fields["dice"] if dice == "{dice}" else wound if dice.startswith("{n}") else dice
    given = _of_its_pool(read_dice_line(Cursor(f"{purpose}: {text}"), glossary), pool)
    if "_pool" in fields:
        given = evolve(given, reading=evolve(given.reading, pool=fields["_pool"]))
    if victim:
        return Statement(dice=(evolve(given, roller=name),), is_all_soaked=remark == "all soaked")
    is_attacking = action is not None and action.verb in ATTACKS
    if "_at" in fields and (fields["_at"] is Unnamed.PRONOUN or (name and not is_attacking)):
        raise Unlikely
    at = fields.get("_at", [None])[0]
    return Statement(dice=(given,), under=name, at=at, is_net=remark == "net")


def _own(slot: str, action: object, subject: object) -> str:
    if not isinstance(action, Declared):
        raise Misread("nothing has been declared that these dice could be for", 1)
    if slot == "{defended}" and not is_defence(action):
        raise Unlikely
    if subject is Unnamed.PRONOUN and action.verb == "uses" and action.targets:
        raise Misread("say whose dice these are", 1)
    if purpose := _its_roll(action):
        return purpose
    raise Misread(f"`{action.verb}` has no roll that these dice could be for", 1)


def _of_its_pool(given: DiceGiven, pool: Piece | None) -> DiceGiven:
    size, reading = pool.fields.get("amount") if pool else None, given.reading
    if size is None:
        return given
    assert pool
    is_its_own = given.purpose == pool.meaning or (
        not pool.meaning and given.purpose not in ("damage", "soak", "took")
    )
    if not is_its_own or not size:
        raise Unlikely
    if reading.dice is None:
        return evolve(given, reading=evolve(reading, pool=size))
    if len(reading.dice) != size:
        raise Misread(f"that is {len(reading.dice)} faces for {size} dice", 1)
    return given
