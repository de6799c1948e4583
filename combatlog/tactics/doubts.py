"""What on the sheets would have invented turns played otherwise than their writer meant."""

from collections.abc import Iterator

from combatlog.dice.call import Dice
from combatlog.engine.core.fight import Fight
from combatlog.engine.core.referee import Referee
from combatlog.engine.power.knowing import powers_of
from combatlog.errors import did_you_mean
from combatlog.rules.ruleset import Ruleset
from combatlog.tactics.ground import A_TURNS_WALK, gap
from combatlog.tactics.options import enemies_of, is_wrestling
from combatlog.tactics.repertoire import can_wound
from combatlog.words import listed
from combatlog_projections.record import Record
from combatlog_projections.state import Combatant


def doubts(record: Record) -> Iterator[str]:
    fight = Fight(Ruleset.of(record.opening).rules, Referee(Dice()), record.state)
    everyone = fight.state.characters.values()
    sides = list(dict.fromkeys(who.side for who in everyone))
    if len(sides) > 2:  # as when one is misspelt, or left off a sheet
        yield f"there are {len(sides)} sides, and each fights all the others: {listed(sides)}"
    apart = (gap(fight, one, other) for one in everyone for other in enemies_of(fight, one))
    if fight.rules.movement.grid == "unchecked" and any(each > A_TURNS_WALK for each in apart):
        yield (
            "these rules count no distances, so anybody reaches anybody at once: "
            "to count them, add `set movement.grid squares`"
        )
    for who in everyone:
        yield from _of_targets(fight, who)
        yield from _of_favourites(fight, who)


def _of_targets(fight: Fight, who: Combatant) -> Iterator[str]:
    everyone = fight.state.characters
    for name in who.sheet.tactics.targets:
        if name not in everyone:
            hint = did_you_mean(name, everyone)
            yield f"{who.name} targets {name!r}, who is not in the fight{hint}"
        elif everyone[name].side == who.side:
            yield f"{who.name} targets {name}, who is on the same side and so is left alone"


def _of_favourites(fight: Fight, who: Combatant) -> Iterator[str]:
    for name in who.sheet.tactics.favours:
        powers = powers_of(fight, who)
        if who.sheet.tactics.never_wrestles and fight.book.has_weapon(name):
            if is_wrestling(fight, who, name):
                yield f"{who.name} favours {name}, but never wrestles, and so will not use it"
        if fight.book.has_weapon(name):
            yield from _of_a_weapon(fight, who, name)
        elif fight.book.powers.named(name) not in powers:
            hint = did_you_mean(name, [*fight.rules.weapons, *powers])
            yield f"{who.name} favours {name!r}, which is no weapon and no power of theirs{hint}"


def _of_a_weapon(fight: Fight, who: Combatant, name: str) -> Iterator[str]:
    carried = who.sheet.carries
    alike = [each for each in carried if name not in carried and name in each.split()]
    if not can_wound(fight, name) and not is_wrestling(fight, who, name):
        yield f"{who.name} favours {name}, which the tactician never uses"
    elif alike:
        yield f"{who.name} favours {name}, and so has one as well as the {alike[0]}"
