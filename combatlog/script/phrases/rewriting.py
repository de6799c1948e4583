"""From a deed as it was worded to the grammar's own line for it, which is then read as any is."""

import re
from collections.abc import Iterator
from typing import Any

from attrs import evolve

from combatlog.engine.character.flames import IN_SUNLIGHT
from combatlog.engine.character.points import blood_for
from combatlog.engine.core.declarations import is_defence
from combatlog.script.grammar import arms
from combatlog.script.grammar.glossary import Glossary
from combatlog.script.grammar.meaning import Statement, own_roll
from combatlog.script.grammar.pen import Pen
from combatlog.script.grammar.slots import SLOTS
from combatlog.script.grammar.statements import statements_in
from combatlog.script.lex.patterns import pattern_of
from combatlog.script.lex.text import Misread
from combatlog.script.phrases.clauses import Clause, Unlikely
from combatlog.script.phrases.figures import counted_by_the_rules, with_its_difficulty
from combatlog.script.phrases.pieces import Piece
from combatlog_events.inputs import Declared, Ruled

AGAIN = "again"

_SLOT = re.compile(r"{(\w+)(?::(\w+))?}")
_SORT = re.compile(rf"{{({'|'.join(arms.SORTS)})}}")


def rewritten(clause: Clause, fields: dict[str, Any], glossary: Glossary) -> Iterator[Statement]:
    """Each thing that it could mean, of the one `actor` in `fields`."""
    assert clause.deed
    actor, template, pen = (
        fields["actor"],
        clause.deed.meaning,
        Pen(glossary.sheets.values(), wary=True),
    )
    is_a_werewolf = glossary.sheets[actor].kind == "werewolf"
    if fields.get("_is_a_werewolf", is_a_werewolf) != is_a_werewolf:
        raise Unlikely
    if "_if_spendable" in fields and not _can_spend(fields, glossary):
        raise Unlikely
    if any(_is_anothers(name, actor, glossary) for name in fields.get("_dropped", ())):
        raise Unlikely
    declared = glossary.declared_by(actor)
    if "_is_news" in fields and declared and declared.targets == fields["targets"]:
        raise Unlikely
    if template == AGAIN:
        meant = [Statement(_again(fields, glossary))]
    else:
        meant = list(
            _as_the_template(template, {**fields, "typed": clause.deed.typed}, pen, glossary)
        )
    used = {
        "actor",
        "sort",
        *(
            field or SLOTS.get(kind, SLOTS["weapon"]).field
            for kind, field in _SLOT.findall(template)
        ),
    }
    left = {x: value for x, value in fields.items() if x not in used and not x.startswith("_")}
    if template == AGAIN:
        left.pop("targets", None)
    for statement in (_naming_the_holder(each, fields, glossary) for each in meant):
        whole = _with_options(statement, dict(left), clause.options, pen, glossary)
        if ways := list(with_its_difficulty(whole, glossary)):
            yield from ways
            continue
        yield whole
        counted = counted_by_the_rules(whole)
        others = [each for each in clause.options if counted.isdisjoint(each.fields)]
        if others != clause.options:
            yield _with_options(statement, dict(left), others, pen, glossary)


def _is_anothers(weapon: str, name: str, glossary: Glossary) -> bool:
    """It was just used by somebody else, and nothing shows that `name` has one."""
    last, has = glossary.last, (*glossary.bearing(name).used, *glossary.carried(name))
    is_in_use = isinstance(last, Declared) and last.actor != name and weapon in last.gear
    return is_in_use and weapon not in has


def _naming_the_holder(said: Statement, fields: dict[str, Any], glossary: Glossary) -> Statement:
    """Whom somebody breaks free of matters only if another may be holding them."""
    line, holder = said.line, fields.get("_holder")
    if not (isinstance(line, Declared) and isinstance(holder, tuple)):
        return said
    others = glossary.bearing(line.actor).grabbed_by.difference(holder)
    return evolve(said, line=evolve(line, targets=holder)) if others else said


def _can_spend(fields: dict[str, Any], glossary: Glossary) -> bool:
    """More blood than a turn allows can only be what is left."""
    sheet = glossary.sheets[fields["actor"]]
    blood = blood_for(glossary.rules, sheet.kind, sheet.generation)
    return fields["resource"] != "blood" or blood is None or fields["amount"] <= blood.per_turn


def _again(fields: dict[str, Any], glossary: Glossary) -> Declared:
    last = glossary.bearing(fields["actor"]).last
    if last is None:
        raise Misread(f"{fields['actor']} has declared nothing yet that could be done again", 1)
    if "targets" in fields and not last.targets:
        raise Unlikely
    return evolve(last, id="", turn=0, line=0, targets=fields.get("targets", last.targets))


def _as_the_template(
    template: str, fields: dict[str, Any], pen: Pen, glossary: Glossary
) -> Iterator[Statement]:
    weapons, doubt = _weapons(template, fields, glossary)
    pattern = pattern_of(_SORT.sub("{weapon}", template))
    for gear in weapons:
        words = pen.filled(pattern, {**fields, "gear": gear})
        if words is None:
            raise Unlikely
        for statement in statements_in(f"{pen.name(fields['actor'])} {words}", glossary):
            yield evolve(statement, doubt=statement.doubt or doubt)


def _weapons(
    template: str, fields: dict[str, Any], glossary: Glossary
) -> tuple[list[tuple[str, ...]], str]:
    """Each that could be meant; and, if that is only for want of a better, what they lack."""
    actor, found = fields["actor"], _SORT.search(template)
    called_for = found[1] if found else None
    if "gear" in fields:
        (name,) = fields["gear"]
        weapon = glossary.known_weapon(name)
        if weapon and not weapon.hand_to_hand and called_for not in (None, "gun", "arm"):
            raise Misread(f"{name} is for shooting: for a blow with it, write `with club`", 1)
        if weapon and not weapon.held:  # `claw` and `claws` are one reading
            return [(glossary.weapon_called(name) or name,)], ""
        return [(arms.their_own(name, actor, glossary) if fields.get("_plain") else name,)], ""
    said = fields.get("sort")
    if said and not (called_for or "{weapon}" in template):
        raise Unlikely
    if (
        called_for
        and said
        and "arm" not in (said, called_for)
        and (said == "gun") != (called_for == "gun")
    ):
        raise Unlikely
    sort = (called_for or said) if said == "arm" else (said or called_for)
    if sort is None:
        return [()], ""
    if fitting := arms.of_the_sort(sort, actor, glossary):
        return [(name,) for name in fitting], ""
    _, failing_that, lack = arms.SORTS[sort]
    return [(failing_that,)], lack and f"{actor} carries nothing {lack}"


def _with_options(
    statement: Statement, left: dict[str, Any], chosen: list[Piece], pen: Pen, glossary: Glossary
) -> Statement:
    """Whatever a wording found has to have a place in the line."""
    line = statement.line
    assert isinstance(line, Declared | Ruled)
    if line.options.label or any("label" in each.fields for each in chosen):
        left.pop("label", None)
    elif "label" in left and line.word == IN_SUNLIGHT:  # `through the window` is a difficulty
        raise Unlikely
    if isinstance(line, Declared) and "gear" in left:  # `rakes him with his claws`
        if glossary.weapon_called(*left.pop("gear")) != glossary.weapon_called(
            "".join(line.gear) or arms.PUNCH
        ):
            raise Unlikely
    options = [*pen.options(line.verb, left)]
    options += [pen.filled(pattern_of(x.meaning), x.fields) or "" for x in chosen]
    has_a_roll = isinstance(line, Declared) and (own_roll(line) or is_defence(line))
    if left or ("willpower" in options and not has_a_roll):
        raise Unlikely
    if not options:
        return statement
    (read, *_) = statements_in(", ".join([pen.declaration(line), *options]), glossary)
    return evolve(read, dice=statement.dice, doubt=statement.doubt)
