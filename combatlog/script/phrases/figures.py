"""A figure that is jotted beside an action may be one that the rules have counted already."""

from collections.abc import Iterator

from attrs import evolve

from combatlog.engine.character.pools import usual_difficulty
from combatlog.engine.core.declarations import ATTACKS
from combatlog.script.grammar.arms import PUNCH
from combatlog.script.grammar.glossary import Glossary
from combatlog.script.grammar.meaning import Statement
from combatlog_events.inputs import Declared, Ruled


def with_its_difficulty(said: Statement, glossary: Glossary) -> Iterator[Statement]:
    """As the whole, and as the base. A headshot at 8 is just what the rules make of the usual 6."""
    line, usual = said.line, usual_difficulty(glossary.rules).value
    if not isinstance(line, Declared) or not (added := _made_harder(line, glossary)):
        return

    def at(base: int) -> Statement:
        options = evolve(line.options, difficulty=None if base == usual else base, harder=0)
        return evolve(said, line=evolve(line, options=options))

    stated, harder = line.options.difficulty, line.options.harder
    if line.options.place and (stated, harder) in ((usual + added, 0), (None, added)):
        yield at(usual)
    elif stated and stated > added and not harder:
        yield from (at(stated - added), said)


def _made_harder(line: Declared, glossary: Glossary) -> int:
    """By its manoeuvre and its aim; or nothing, if more comes into it than the line shows."""
    options, rules = line.options, glossary.rules
    weapon = glossary.known_weapon(line.gear[0] if line.gear else PUNCH)
    is_plain = not (options.range or options.fire or options.blind or options.off_hand)
    place = None if rules.locations.enabled else rules.called_shots.get(options.place or "")
    if line.verb not in ATTACKS or not (weapon and is_plain):
        return 0
    stage = rules.melee if weapon.hand_to_hand else rules.ranged
    if (weapon.difficulty and stage.weapon_difficulty) or (options.place and not place):
        return 0
    harder, is_a_werewolf = weapon.harder, glossary.sheets[line.actor].kind == "werewolf"
    if is_a_werewolf and line.gear == ("bite",) and rules.garou.bite_difficulty:
        harder = rules.garou.bite_difficulty - rules.dice.difficulty
    return harder + (place.difficulty if place else 0)


def counted_by_the_rules(statement: Statement) -> set[str]:
    """The figures that its other options change."""
    assert isinstance(statement.line, Declared | Ruled)
    options = statement.line.options
    if options.place or options.fire or options.blind or options.off_hand:
        return {"difficulty", "harder", *["dice"] * bool(options.fire)}
    if options.range:  # point blank is a base, which an outright difficulty replaces
        return {"harder"} if options.range == "point blank" else {"difficulty", "harder"}
    return {"dice", "harder"} if options.angle else set()
