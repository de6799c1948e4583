"""What a character could declare, and what each choice would roll."""

from collections.abc import Iterator
from typing import Any, Literal

from attrs import evolve, frozen

from combatlog.engine.character.conditions import hindered, holder_of
from combatlog.engine.core.declarations import Action
from combatlog.engine.core.fight import Fight
from combatlog.engine.turn.questions import ask, supposing
from combatlog.engine.verbs.weapon_handling import draws_owed
from combatlog.rules.traits import PHYSICAL
from combatlog.tactics.habits import Habits
from combatlog_events.inputs import NO_OPTIONS, Options, Verb
from combatlog_projections.state import Combatant

Extra = Literal["celerity", "rage"]
EXTRAS: tuple[Extra, ...] = ("celerity", "rage")

_ANYBODYS = ("punch", "kick", "clinch")
_WAYS_OUT: dict[str, Verb] = {"held": "escapes", "prone": "stands"}


@frozen
class Option:
    action: Action
    pool: int | None  # None if it takes no roll
    difficulty: int | None


def lawful_options(fight: Fight, who: Combatant, habits: Habits) -> list[Option]:
    """All that she may add to what she has declared in the turn in hand."""
    options = []
    for action in _candidates(fight, who, habits):
        action = numbered(action, who, fight.turn.number, len(fight.doings(who).declared) + 1)
        attempt = ask(supposing(fight, [action]), action)
        if attempt.refusal:
            continue
        asked = attempt.call.price.asked if attempt.call else None
        roll = (asked.pool, asked.difficulty) if asked else (None, None)
        options.append(Option(action, *roll))
    return options


def enemies_of(fight: Fight, who: Combatant) -> list[Combatant]:
    everyone = fight.state.characters.values()
    return [other for other in everyone if other.side != who.side and other.standing]


def arsenal(fight: Fight, who: Combatant, habits: Habits) -> list[str]:
    """What she carries, has used, or was born with."""
    sheet = who.sheet
    favoured = [name for name in sheet.tactics.favours if _is_weapon(fight, name)]
    natural = ["bite"] if sheet.kind == "vampire" else []
    if who.form != "homid":
        natural = ["claws", "bite"]
    names = (*favoured, *habits.weapons, *sheet.carries, *sheet.ammo, *natural, *_ANYBODYS)
    return list(dict.fromkeys(names))


def attacks(fight: Fight, who: Combatant, target: Combatant, habits: Habits) -> Iterator[Action]:
    """Each weapon, in each way that it can be used. Only somebody held can be bitten."""
    for name in arsenal(fight, who, habits):
        weapon = fight.weapon(name)[0]
        qualities, holding = weapon.qualities, holder_of(target) == who.name
        if ("bites" in qualities and not holding) or ("holds" in qualities and holding):
            continue
        manners = [habits.weapons.get(name) or NO_OPTIONS, NO_OPTIONS]
        manners += [Options(fire="burst")] * ("burst" in qualities)
        manners += [Options(fire="auto")] * ("automatic" in qualities)
        manners += [Options(place="heart")] * ("wooden" in qualities)
        verb: Verb = "attacks" if weapon.hand_to_hand else "shoots"
        verb = "throws" if weapon.kind == "grenade" else verb
        for manner in dict.fromkeys(manners):
            manner = NO_OPTIONS if manner == NO_OPTIONS else manner
            yield by(who, verb, targets=(target.name,), gear=(name,), options=manner)


def defences(fight: Fight, who: Combatant, habits: Habits) -> Iterator[Action]:
    yield by(who, "dodges")
    yield by(who, "blocks")
    for name in arsenal(fight, who, habits):
        if "parries" in fight.weapon(name)[0].qualities:
            yield by(who, "parries", gear=(name,))


def boosts(who: Combatant) -> Iterator[Action]:
    if who.left("blood"):
        for trait in PHYSICAL:
            yield by(who, "spends", amount=1, resource="blood", word=trait)


def preparations(fight: Fight, who: Combatant) -> Iterator[Action]:
    """What makes her readier for the blows to come."""
    if who.sheet.kind == "werewolf":
        yield from (by(who, "shifts", word=form) for form in fight.rules.forms if form != who.form)
    yield from (by(who, verb) for held, verb in _WAYS_OUT.items() if held in who.conditions)
    if hindered(fight, who, "must-dig"):
        yield by(who, "digs")


def mendings(who: Combatant) -> Iterator[Action]:
    if who.health.bashing + who.health.lethal:
        werewolf = who.sheet.kind == "werewolf"
        yield by(who, "regenerates") if werewolf else by(who, "heals", amount=1)


def chore_before(fight: Fight, attack: Action, rounds: int) -> Verb | None:
    """What must be done to a weapon before it can attack with so many rounds."""
    who = fight.who(attack.actor)
    dropped = who.conditions.get("disarmed")
    if dropped and dropped.about == attack.weapon:
        return "picks"
    if attack.verb != "shoots":
        return None
    left = who.ammo.get(attack.weapon, fight.weapon(attack.weapon)[0].clip)
    if left is not None and left < rounds:
        return "reloads"
    return "draws" if draws_owed(fight, who, attack.weapon) else None


def by(who: Combatant, verb: Verb, **parts: Any) -> Action:
    """An action that has no place in a turn yet."""
    return Action(id="", actor=who.name, verb=verb, **parts)


def as_extra(action: Action, extra: Extra) -> Action:
    return evolve(action, options=evolve(action.options, extra=extra))


def numbered(action: Action, who: Combatant, turn: int, nth: int) -> Action:
    return evolve(action, turn=turn, id=f"{turn}.{who.sheet.slug}.{nth}")


def _candidates(fight: Fight, who: Combatant, habits: Habits) -> Iterator[Action]:
    chores: dict[tuple[Verb, str], None] = {}
    for target in enemies_of(fight, who):
        for attack in attacks(fight, who, target, habits):
            yield attack
            yield from (as_extra(attack, extra) for extra in EXTRAS)
            if chore := chore_before(fight, attack, fight.weapon(attack.weapon)[0].clip or 0):
                chores[chore, attack.weapon] = None
    for defence in defences(fight, who, habits):
        yield from (defence, evolve(defence, everything=True))
    yield from (by(who, verb, gear=(weapon,)) for verb, weapon in chores)
    yield from preparations(fight, who)
    yield from boosts(who)
    yield from mendings(who)
    if who.health.penalty:
        yield by(who, "ignores")


def _is_weapon(fight: Fight, name: str) -> bool:
    own = any(gear.weapon and gear.name == name for gear in fight.state.gear)
    return own or name in fight.rules.weapons
