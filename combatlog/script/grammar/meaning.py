"""From the fields of a form to what the line means, with what it left unsaid filled in."""

from collections.abc import Iterator
from typing import Any

import attrs
from attrs import evolve, field, frozen

from combatlog.engine.core.declarations import ATTACKS, DEFENDS, EXTRA_ACTION
from combatlog.script.grammar import arms
from combatlog.script.grammar.forms import ENDURES, OF_A_SHEET, RULING_VERBS
from combatlog.script.grammar.glossary import Glossary
from combatlog.script.grammar.slots import New
from combatlog.script.lex.cursor import Cursor
from combatlog.script.lex.patterns import Fields
from combatlog.script.lex.text import Misread
from combatlog_events.dice import Purpose
from combatlog_events.inputs import NO_OPTIONS, Declared, DiceGiven, Line, Options, Ruled
from combatlog_events.sheet import LEVELS

Said = Declared | Ruled

OF_HEALTH = (*LEVELS[:-1], "unhurt", "standing")  # for `check` lines, and not for rulings

WITH_A_ROLL_LINE = ("rolls", "uses", "escapes", "resists", "ambushes")

_OF_OPTIONS = attrs.fields_dict(Options)


@frozen
class Statement:
    """One line of the grammar. Its ids, and its place in the turn, are yet to be given."""

    line: Line | None = None  # a bare `Line` for `endures`
    dice: tuple[DiceGiven, ...] = ()
    separately: bool = False
    under: str | None = None  # whose action the dice are for, if it is not simply the nearest
    at: str | None = None  # and at whom, of several
    is_net: bool = False  # its `hit` is what a defence has left of one
    is_all_soaked: bool = False  # its `soak`, or its `took: 0`, is of all the damage
    new_words: tuple[str, ...] = field(default=(), eq=False)  # that no rule knows
    doubt: str = field(default="", eq=False)  # why it may only be offered, and never taken


def own_roll(line: Declared) -> Purpose | None:
    """The name of the roll that decides it."""
    if line.verb in ATTACKS:
        return "hit"
    return "roll" if line.verb in WITH_A_ROLL_LINE else DEFENDS.get(line.verb)


def meanings(fields: Fields, cursor: Cursor, glossary: Glossary) -> Iterator[Statement]:
    """More than one, if the line leaves open something that matters."""
    said: dict[str, Any] = dict(fields)
    then, verb, actor = said.pop("then"), said["verb"], said["actor"]
    if then and verb not in RULING_VERBS:
        raise Misread(
            "`then` goes before a Storyteller's line, not before a declaration", cursor.at
        )
    names = (said.get("word"), *said.get("traits", ()), *said.get("against", ()))
    whole = Statement(
        separately=said.pop("separately", False),
        new_words=tuple(str(name) for name in names if isinstance(name, New)),
    )
    if isinstance(said.get("word"), New):
        said |= {"word": str(said["word"]), "unheard_of": verb not in ("uses", "ends")}
    said |= {key: tuple(map(str, said[key])) for key in ("traits", "against") if key in said}
    options = Options(**{key: said.pop(key) for key in list(said) if key in _OF_OPTIONS})
    if verb == ENDURES.opening:
        yield evolve(whole, line=Line(id="", actor=actor))
    elif verb in RULING_VERBS:
        yield evolve(
            whole, line=_ruling(Ruled(id="", options=options, then=then, **said), cursor, glossary)
        )
    else:
        if_held = said.pop("if_held", False)
        line = Declared(id="", options=options, **said)
        _check(line, cursor, glossary)
        doubt, others = _doubt(line, cursor, glossary, if_held=if_held)
        for each in others or _armed(line, glossary):
            yield evolve(whole, line=each, doubt=doubt)


def _ruling(line: Ruled, cursor: Cursor, glossary: Glossary) -> Ruled:
    row = glossary.rules.conditions.get(line.word or "")
    if line.options.size and not (row and row.burns):
        raise Misread("only a fire, or the sun on the skin, has a `size`", cursor.at)
    if line.options.secret and line.verb in OF_A_SHEET:
        cause = (
            "a player would see that on their own sheet, and nobody sees yours: leave out `secret`"
        )
        raise Misread(cause, cursor.at)
    if line.counts_successes and not line.then:
        raise Misread("only a `then` line has `successes` to count", cursor.at)
    is_a_level = line.word in OF_HEALTH and '"' not in cursor.keys
    if line.verb == "is" and is_a_level:
        cause = f"only wounds make somebody {line.word}. Give the wound; or, to note what the "
        cause += "paper sheet shows"
        raise Misread(cause, cursor.at + 1, [f"check {line.actor} is {line.word}"])
    return line


def _armed(line: Declared, glossary: Glossary) -> Iterator[Declared]:
    if line.verb != "attacks":
        yield line
    else:
        for name in line.gear or arms.to_attack_with(line.actor, glossary):
            weapon = glossary.known_weapon(name)
            if weapon and not weapon.hand_to_hand:
                yield evolve(line, verb="shoots", gear=(name,))
            else:  # with no gear, an attack is a punch
                yield evolve(line, gear=() if name == arms.PUNCH else (name,))


def _doubt(
    line: Declared, cursor: Cursor, glossary: Glossary, *, if_held: bool
) -> tuple[str, list[Said]]:
    """Why the line may not mean what it says, and what it could mean."""
    table, sheet, word = glossary.power_table, glossary.sheets[line.actor], line.word or ""
    has_dice = ";" in cursor.keys
    if if_held:
        bearing, is_bare = glossary.bearing(line.actor), line.options == NO_OPTIONS and not has_dice
        fled = Ruled(id="", actor=line.actor, verb="is", word="fled")
        if "held" not in bearing.may_be:
            return ("", [fled]) if is_bare else (f"nothing has held {line.actor}", [fled, line])
        if bearing.has_struggled and is_bare:
            return f"{line.actor} may have broken free already", [line, fled]
    is_plain = line.verb == "uses" and not (line.traits or line.options.blood)
    is_plain &= not any(x.key == '"' and x.text == word for x in cursor.tokens)  # a mere label
    if is_plain and not table().named(word) and (powers := table().of_discipline(word)):
        rows = [table().rows[name] for name in powers]
        dots = sheet.traits.get(rows[0].discipline, 0) or rows[-1].level
        known = [x for x, row in zip(powers, rows, strict=True) if row.level <= dots] or powers
        if not rows[0].path:  # a path alone means its highest power
            return "say which power" * (len(known) > 1), [evolve(line, word=name) for name in known]
    return "", []


def _check(line: Declared, cursor: Cursor, glossary: Glossary) -> None:
    for name in line.gear:
        weapon = glossary.known_weapon(name)
        if weapon is None:
            continue
        if line.verb in ("shoots", "sprays", "reloads") and not arms.SORTS["gun"].fits(weapon):
            raise Misread(f"{name} is not a gun or a bow", cursor.at)
        if line.verb == "throws" and weapon.kind != "grenade":
            raise Misread(f"{name} is not a grenade", cursor.at)
        if line.verb == "attacks" and weapon.kind == "grenade":
            raise Misread(f"a grenade is thrown: write `throws {name} at …`", cursor.at)
    if len(set(line.targets)) < len(line.targets) and line.verb != "shoots":
        raise Misread("a target is named twice", cursor.at)
    if line.verb == "shoots" and (line.options.shots or len(line.targets)) < len(line.targets):
        raise Misread("there are fewer shots than targets", cursor.at)
    if line.word == EXTRA_ACTION and line.resource in ("willpower", "gnosis"):
        raise Misread("an extra action is bought with Rage, or with blood", cursor.at)
    table = glossary.power_table
    if (
        line.verb == "uses"
        and line.traits
        and line.traits[0] in table().of_discipline(line.word or "")
    ):
        raise Misread(f"{line.traits[0]} is a power, and no trait", cursor.at)
    if line.against and not (line.targets and line.traits):
        raise Misread("`against` needs a roll, and somebody to use it `on`", cursor.at)
