"""A fight with only what one player knows in it, to read their lines and offer their choices.

What is not there cannot be given away: by a menu, nor by a line's being taken or refused.
"""

from collections.abc import Iterable

from attrs import evolve

from combatlog.chronicle.editing.reading import carried_from_store
from combatlog.engine.core.fight import Fight
from combatlog.engine.power.knowing import powers_of
from combatlog.live.session.seated_fight import SeatedFight
from combatlog.live.session.seats import Seat
from combatlog.live.session.sight import Sight
from combatlog.resolver import NoFiles
from combatlog.rules.traits import KNOWN
from combatlog.script.reader import Reader
from combatlog.story.players.viewer import cast_of
from combatlog_events.base import Input
from combatlog_events.inputs import CharacterJoined, GearDefined, Line, TurnOpened
from combatlog_events.sheet import RESOURCES
from combatlog_projections.points import Reserve
from combatlog_projections.state import Combatant, State


def reader_for(seated: SeatedFight, seat: Seat) -> Reader:
    sight, game = seated.sights.of(seat), seated.game
    sheets, turn = [who.sheet for who in sight.everyone.values()], game.reader.turn.number
    unknown = unknown_gear(seated, sight)
    inputs: list[Input] = [game.reader.opening]
    inputs += [x for x in _gear(seated) if x.name not in unknown]
    inputs += [CharacterJoined(sheet=x, line=1) for x in sheets]  # not 0, or they would stay open
    inputs += [x for x in seated.deeds(sight) if x.turn < turn]  # for `again`, and their weapons
    inputs += [TurnOpened(turn=turn)]
    inputs += [
        x for x in sight.now.every(Line) if x.turn == turn and x.actor in sight.now.state.everyone
    ]
    return Reader(inputs, NoFiles(), carried_from_store(seated.store))


def unknown_gear(seated: SeatedFight, sight: Sight) -> set[str]:
    """The fight's own weapons, armour and powers that are on no open sheet, and were never seen."""
    if sight.night is None:
        return set()
    gear, sheets = _gear(seated), [who.sheet for who in sight.everyone.values()]
    known = sight.named.union(*((*x.carries, *x.ammo, *x.knows) for x in sheets))
    known |= _manoeuvres(gear, seated)
    if any(each.power for each in gear):
        fight = as_far_as_known(seated.game.in_hand(), sight)
        for who in (fight.who(sheet.name) for sheet in sheets if not sight.veils(sheet.name)):
            known |= {x for x, power in powers_of(fight, who).items() if not power.is_anybodys}
            known |= {fight.book.powers.named(listed) or listed for listed in who.sheet.knows}
    return {each.name for each in gear} - known


def as_far_as_known(fight: Fight, sight: Sight) -> Fight:
    """The turn in hand, with everybody as the seat sees them."""
    if sight.night is None:
        return fight
    fight, whole = fight.aside(), fight.state.characters
    everyone = {x: _known(who, whole.get(sight.as_stored(x))) for x, who in sight.everyone.items()}
    fight.state = State(everyone, fight.state.gear)
    seen = set(map(sight.as_stored, sight.now.lines))
    for doings in fight.turn.doings.values():
        doings.declared = tuple(
            x for x in doings.declared if x.id in seen and {x.actor, *x.targets} <= everyone.keys()
        )
        doings.attackers = doings.attackers.intersection(everyone)
    return fight


def _gear(seated: SeatedFight) -> list[GearDefined]:
    return [*seated.game.progress.state.gear, *seated.sights.unclosed.every(GearDefined)]


def _manoeuvres(gear: Iterable[GearDefined], seated: SeatedFight) -> set[str]:
    """Anybody may try one of the fight's own, unless a sheet has it as its own."""
    carried = {name for sheet in cast_of(seated.sights.unclosed) for name in sheet.carries}
    return {x.name for x in gear if x.weapon and x.weapon.kind == "manoeuvre"} - carried


def _known(seen: Combatant, whole: Combatant | None) -> Combatant:
    if seen.veiled:  # any dots will do, so long as a figure that rests on them says whose they are
        points = dict.fromkeys(RESOURCES, Reserve(1, 1))
        build = evolve(seen.build, traits=dict.fromkeys(KNOWN, 1))
        return evolve(seen, build=build, traits=build.traits, points=points)
    # A view has no aim held and no bow half drawn, which a player knows of all the same.
    return evolve(seen, readiness=(whole or seen).readiness)
