"""What a character could declare, and what each choice would roll."""

from collections.abc import Iterator
from typing import get_args

from attrs import frozen

from combatlog.dice.call import Call
from combatlog.engine.action.actions import Attempt
from combatlog.engine.character.conditions import hindered
from combatlog.engine.character.holds import are_clinched, has_hold_of
from combatlog.engine.core.declarations import Action
from combatlog.engine.core.fight import Fight
from combatlog.engine.power.knowing import natural_weapons, powers_of, weapons_from
from combatlog.engine.supernatural.spending import takes_blood
from combatlog.engine.turn.questions import ask, supposing
from combatlog.engine.verbs.weapon_handling import draws_owed
from combatlog.rules.powers import is_aimed, takes_targets
from combatlog.tactics.deeds import altered, by, numbered, with_options
from combatlog.tactics.habits import Habits
from combatlog.tactics.style import Extra, Way
from combatlog_events.inputs import NO_OPTIONS, Options, Verb
from combatlog_projections.state import Combatant

_ANYBODYS = ("punch", "kick", "clinch")
_MANNERS = {
    "burst": Options(fire="burst"),
    "automatic": Options(fire="auto"),
    "wooden": Options(place="heart"),
}
_WAYS_OUT: dict[str, Verb] = {"held": "escapes", "prone": "stands", "on fire": "douses"}


@frozen
class Option:
    action: Action
    pool: int | None  # None if it takes no roll
    difficulty: int | None
    call: Call | None = None


def lawful_options(fight: Fight, who: Combatant, habits: Habits) -> list[Option]:
    """All that she may add to what she has declared in the turn in hand."""
    options = (weighed(fight, action) for action in _candidates(fight, who, habits))
    return [option for option in options if option]


def weighed(fight: Fight, action: Action, against: Action | None = None) -> Option | None:
    """What one more declaration would roll; or None, if it is not lawful."""
    attempt = attempted(fight, action, against)
    if attempt.refusal:
        return None
    if not (call := attempt.call):
        return Option(action, None, None)
    return Option(action, call.price.asked.pool, call.price.asked.difficulty, call)


def attempted(fight: Fight, action: Action, against: Action | None = None) -> Attempt:
    """Were it declared next."""
    who = fight.who(action.actor)
    action = numbered(action, who, fight.turn.number, len(fight.doings(who).declared) + 1)
    return ask(supposing(fight, [action]), action, against)


def enemies_of(fight: Fight, who: Combatant) -> list[Combatant]:
    everyone = fight.state.characters.values()
    return [other for other in everyone if other.side != who.side and other.standing]


def arsenal(fight: Fight, who: Combatant, habits: Habits) -> list[str]:
    """What she carries, has used, or was born with."""
    sheet = who.sheet
    favoured = [name for name in sheet.tactics.favours if fight.book.has_weapon(name)]
    natural = natural_weapons(who)
    # What a power or a form gave earlier has to be brought out again.
    sheathed = grown_weapons(fight, who)
    known = (x for x in (*favoured, *habits.weapons) if x not in sheathed)
    names = dict.fromkeys((*known, *sheet.carries, *sheet.ammo, *natural, *_ANYBODYS))
    return [name for name in names if name not in who.parted_with]


def attacks(fight: Fight, who: Combatant, target: Combatant, habits: Habits) -> Iterator[Action]:
    """Each weapon, in each way that it can be used. Only a werewolf bites with no hold."""
    for name in arsenal(fight, who, habits):
        weapon = fight.weapon(name)[0]
        qualities, holding = weapon.qualities, has_hold_of(who, target)
        if "bites" in qualities and not holding and who.sheet.kind != "werewolf":
            continue
        if "holds" in qualities and holding and not are_clinched(who, target):
            continue
        for way in ways_with(fight, name, habits):
            yield attack_with(fight, who, way, target)


def ways_with(fight: Fight, weapon: str, habits: Habits) -> list[Way]:
    qualities = fight.weapon(weapon)[0].qualities
    manners = [habits.weapons.get(weapon) or NO_OPTIONS, NO_OPTIONS]
    manners += [manner for quality, manner in _MANNERS.items() if quality in qualities]
    return [Way(weapon, manner) for manner in dict.fromkeys(manners)]


def attack_with(fight: Fight, who: Combatant, way: Way, target: Combatant) -> Action:
    weapon = fight.weapon(way.weapon)[0]
    verb: Verb = "attacks" if weapon.hand_to_hand else "shoots"
    verb = "throws" if weapon.kind == "grenade" else verb
    return by(who, verb, targets=(target.name,), gear=(way.weapon,), options=way.manner)


def defences(fight: Fight, who: Combatant, habits: Habits) -> Iterator[Action]:
    yield by(who, "dodges")
    yield by(who, "blocks")
    for name in arsenal(fight, who, habits):
        if "parries" in fight.weapon(name)[0].qualities:
            yield by(who, "parries", gear=(name,))


def powers(fight: Fight, who: Combatant, target: Combatant | None) -> Iterator[Action]:
    """Those that can be used on this enemy, or with nobody named."""
    for name, power in powers_of(fight, who).items():
        if power.time == "passive" or power.innate:
            continue
        if takes_targets(power) if target else not is_aimed(power):
            yield by(who, "uses", word=name, targets=(target.name,) if target else ())


def boosts(fight: Fight, who: Combatant) -> Iterator[Action]:
    for trait in takes_blood(fight):
        if who.left("blood") and who.dots(trait):
            yield by(who, "spends", amount=1, resource="blood", word=trait)


def preparations(fight: Fight, who: Combatant) -> Iterator[Action]:
    """What makes her readier for the blows to come."""
    if who.sheet.kind == "werewolf":
        forms = (form for form in fight.rules.forms if form != who.form)
        paid = Options(extra="rage") if who.dots("Rage") else Options(by_roll=True)
        yield from (by(who, "shifts", word=form, options=paid) for form in forms)
    yield from (by(who, verb) for held, verb in _WAYS_OUT.items() if held in who.conditions)
    if hindered(fight.rules, who, "must-dig"):
        yield by(who, "digs")


def mendings(who: Combatant) -> Iterator[Action]:
    if who.health.bashing + who.health.lethal:
        is_a_werewolf = who.sheet.kind == "werewolf"
        yield by(who, "regenerates") if is_a_werewolf else by(who, "heals", amount=1)


def chore_before(fight: Fight, who: Combatant, attack: Action, rounds: int = 1) -> Verb | None:
    """What must be done to a weapon before it can attack with so many rounds."""
    dropped = who.conditions.get("disarmed")
    if dropped and dropped.about in (attack.weapon, None) and fight.weapon(attack.weapon)[0].held:
        return "picks"
    if attack.verb != "shoots":
        return None
    left = who.ammo.get(attack.weapon, fight.weapon(attack.weapon)[0].clip)
    if left is not None and left < rounds:
        return "reloads"
    return "draws" if draws_owed(fight, who, attack.weapon) else None


def _candidates(fight: Fight, who: Combatant, habits: Habits) -> Iterator[Action]:
    chores: dict[tuple[Verb, str], None] = {}
    for target in enemies_of(fight, who):
        yield from powers(fight, who, target)
        for attack in attacks(fight, who, target, habits):
            yield attack
            yield from (with_options(attack, extra=extra) for extra in get_args(Extra))
            if chore := chore_before(fight, who, attack, fight.weapon(attack.weapon)[0].clip or 0):
                chores[chore, attack.weapon] = None
    for defence in defences(fight, who, habits):
        yield from (defence, altered(defence, everything=True))
    yield from (by(who, verb, gear=(weapon,)) for verb, weapon in chores)
    yield from preparations(fight, who)
    yield from powers(fight, who, None)
    yield from boosts(fight, who)
    yield from mendings(who)
    if who.health.penalty:
        yield by(who, "ignores")


def grown_weapons(fight: Fight, who: Combatant) -> set[str]:
    """Those that a power or a form of hers gives."""
    claws = {"claws"} if who.sheet.kind == "werewolf" else set()
    return weapons_from(powers_of(fight, who)) | claws


def is_wrestling(fight: Fight, who: Combatant, name: str) -> bool:
    qualities = fight.weapon(name)[0].qualities
    return "holds" in qualities or ("bites" in qualities and who.sheet.kind == "vampire")
