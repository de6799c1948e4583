"""Names for what a power may summon. How many come is for the dice to say."""

from attrs import evolve

from combatlog.engine.power.summoning import summoned
from combatlog.rules import phrases
from combatlog.rules.powers import Powers
from combatlog.script.grammar.glossary import Glossary
from combatlog.script.lex.inflections import third_person
from combatlog_events.inputs import Declared

_MOST_AT_ONCE = 12


def expect_summoned(line: Declared, glossary: Glossary) -> None:
    """From here on, `Tentacle 2` means this summoner's, unless it could be another's."""
    table = Powers([glossary.rules], glossary.own_gear.values())
    name = table.named(line.word or "")
    for effect in map(phrases.effect, table.rows[name].effects if name else ()):
        if effect.does == "summon":
            owner = glossary.sheets[line.actor]
            known = sum(
                x.startswith(summoned(owner, effect.what, 1).name[:-1]) for x in glossary.sheets
            )
            for number in range(1, known + _MOST_AT_ONCE + 1):
                sheet, short = summoned(owner, effect.what, number), f"{effect.what} {number}"
                glossary.add_character(evolve(sheet, side=owner.side or owner.name))
                glossary.expected.add(sheet.name)
                glossary.characters.shorten(sheet.name, short)
            kind = sheet.name.rpartition(" ")[0]
            for short in (effect.what, third_person(effect.what)):
                glossary.summoned_kinds.shorten(kind, short)
