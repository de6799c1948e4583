"""Every event and field that a viewer can ever be shown. Whatever is not listed is hidden."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple, TypeVar, get_args

import attrs

from combatlog.rules.keys import Laid, keys_set_by
from combatlog.rules.names import traits_counted_by
from combatlog.rules.tables import HouseRule
from combatlog.rules.traits import ABILITIES, ATTRIBUTES, DISCIPLINES
from combatlog_events import base, inputs, keeping
from combatlog_events import outcomes as out
from combatlog_events.dice import Scoring, Term
from combatlog_events.effects import Modifier
from combatlog_events.gear import Weapon
from combatlog_events.powers import Power
from combatlog_events.sheet import Health, Origin, Sheet

T = TypeVar("T")


class Shown(NamedTuple):
    """The names of a class's own fields, by who may see them."""

    to_all: str = ""
    with_sheet: str = ""  # only if the sheet of whoever it concerns is open to the viewer
    never: str = ""


# Said beside a fight's title, or an empty report would pass for the whole story.
HELD_BACK = "rolls held back from the players (secrets unmarked)"

# These are hidden whole, whatever fields they gain.
NEVER = {
    *(inputs.GearDefined, inputs.CharacterJoined, inputs.Go, inputs.InitiativeCalled),
    *(inputs.BlastNamed, inputs.DiceGiven, inputs.DiceBound, inputs.DiceDrawn),
    *(inputs.DiceCorrected, inputs.LetGo, out.Readied),
    *(keeping.Written, keeping.Signed, keeping.Retracted),
}

# A class with fields `with_sheet` and none `to_all` is hidden whole where the sheet is.
FIELDS: dict[type, Shown] = {
    base.Input: Shown("turn", never="line"),
    inputs.FightOpened: Shown(
        "name title rules based_on settings changes house session date auto players_roll "
        "table_difficulty imported_from secrets_unmarked",
        never="seed",
    ),
    inputs.TurnOpened: Shown(),
    inputs.DaysPassed: Shown("days"),
    inputs.Line: Shown("id actor targets amount word resource options"),
    inputs.Declared: Shown(
        "verb gear called to everything", "traits against provocations harm", never="unheard_of"
    ),
    inputs.Ruled: Shown(
        "verb harm then per_success", "lasts gear called", never="settles unheard_of"
    ),
    inputs.Options: Shown(
        "label place fire shots angle range time size",
        "difficulty harder dice successes damage share willpower specialty extra free blood "
        "two_handed off_hand blind bullets hexes feet window room pin_in soakable no_armour "
        "scored_as assumed spending by_the_book by_roll by_right load",
        never="secret after",
    ),
    inputs.Noted: Shown("text after late then", never="secret"),
    inputs.Checked: Shown(with_sheet="id who what number negated"),
    base.Outcome: Shown("action"),
    base.Change: Shown("who"),
    out.TurnBegan: Shown("invented"),
    out.TurnEnded: Shown(),
    out.TimePassed: Shown("days"),
    out.Entered: Shown("sheet boxes health", "points most"),
    out.OrderSet: Shown("order"),
    out.ActionTaken: Shown("actor shot"),
    out.ActionSkipped: Shown("actor reason", "detail rule"),
    out.ActionEnded: Shown("succeeded"),
    out.Rolled: Shown(
        "id actor purpose successes botch source",
        "pool difficulty dice filled scoring pool_terms difficulty_terms bonus_terms",
    ),
    out.Missed: Shown("attacker target"),
    out.Defended: Shown("who how successes"),
    out.Avoided: Shown("attacker target"),
    out.Hit: Shown("attacker target place riposte"),
    out.Exploded: Shown("near yards"),
    out.Soaked: Shown("who incoming left terms ruled", "halved"),  # only a vampire halves a blow
    out.Wounded: Shown("levels harm health by"),
    out.Healed: Shown("levels health"),
    out.TrackChanged: Shown("health", "boxes"),
    out.PointsChanged: Shown(with_sheet="resource change left why spent"),
    out.TraitChanged: Shown(with_sheet="trait dots"),
    out.SheetChanged: Shown(with_sheet="generation blood_pool carries wears called"),
    out.SideChanged: Shown("side"),
    out.EffectBegan: Shown(
        with_sheet="source modifiers until lasts rule by conditions hits origin",
        never="triggers successes spent",
    ),
    out.EffectEnded: Shown(with_sheet="source since until lasts replaced"),
    out.Shifted: Shown("form"),
    out.ConditionGained: Shown("condition until about size heat"),
    out.ConditionEnded: Shown("condition"),
    out.RoundsChanged: Shown("gun left"),
    out.Loaded: Shown(with_sheet="gun load"),
    out.Moved: Shown("distance to"),
    out.Finding: Shown(with_sheet="kind actor message roll played book"),
    out.CheckSuperseded: Shown(with_sheet="who message"),
    out.Warned: Shown(with_sheet="actor message roll"),
    out.Adapted: Shown(with_sheet="actor message"),
    keeping.Revised: Shown("revision by reason turns roll", never="stands moved"),
    keeping.Disputed: Shown("roll by reason"),
    keeping.Settled: Shown("roll by reason ruling detail"),
    Sheet: Shown(
        "name slug side position conditions pronoun",
        "kind traits player generation points ambidextrous wears wounds extra_boxes ammo origin "
        "clan breed knows carries specialties virtues inferred loads rested called",
        never="effects untold believed unmet tactics warnings awaits",
    ),
    Origin: Shown("fight revision", never="sequence named side own format"),
    Health: Shown("bashing lethal aggravated level penalty"),
    Term: Shown("label value rule of"),
    Modifier: Shown("does what amount how on against"),
    Scoring: Shown(
        "tens botch ones_cancel rerolled_ones_cancel tens_cancel_ones one_cancels_double "
        "ones_cancel_automatic automatic penalty least most"
    ),
}

# What somebody whose sheet is hidden can be seen to do, or to undergo; and what they cannot.
OPEN_VERBS = {
    *("attacks", "shoots", "sprays", "throws", "dodges", "parries", "blocks", "aborts", "declines"),
    *("moves", "runs", "reloads", "aims", "draws", "digs", "stands", "picks", "cancels", "acts"),
    *("rolls", "uses", "heals", "squeezes", "escapes", "releases", "drinks", "resists", "shifts"),
    *("regenerates", "ends", "douses", "ambushes", "unstakes", "gives"),
    *("takes", "recovers", "is", "is not", "has side"),
}
INWARD_VERBS = {
    *("spends", "ignores", "gains", "loses", "has", "gets", "cannot"),
    *("carries", "is without", "wears", "has generation"),
}

# Anybody can see these, however they came about.
PLAIN_CONDITIONS = {
    *("dead", "torpor", "staked", "incapacitated", "unconscious", "fled", "obfuscated", "hidden"),
    *("surprised", "prone", "in light cover", "in good cover", "in superior cover", "off balance"),
    *("disarmed", "held", "burning", "frenzied", "blind", "mute", "paralysed", "helpless"),
    *("broken ribs", "gut wound", "arm broken", "arm severed", "leg broken", "leg severed"),
    *("dazed", "reattached", "battle scar", "clinching", "on fire", "in sunlight", "dismissed"),
    *("startled", "holding", "terrified"),
}
# The settings that may be named as a cause. Any other could say what somebody is, or has.
_OPEN_SECTIONS = {
    *("dice", "initiative", "actions", "attack", "melee", "ranged", "autofire", "gunplay"),
    *("locations", "defence", "damage", "movement", "grenades", "penalties", "footwork"),
    *("called_shots", "hit_locations"),
}
_OPEN_SETTINGS = {
    *("soak.against_blow", "soak.must_beat_blow", "soak.ones_cancel", "soak.bashing_difficulty"),
    *("soak.lethal_difficulty", "soak.aggravated_difficulty", "wounds.penalty_from"),
    *("wounds.penalty_on_reflexes", "wounds.stun", "wounds.stun_margin", "wounds.surplus_counts"),
}

# A house rule is as open as a setting, unless it has one of these words or another trait.
_OF_A_SHEET = {
    *(
        "is",
        "blood",
        "rage",
        "gnosis",
        "generation",
        "armour",
        "armor",
        "regenerate",
        "regenerates",
    ),
    *("silver", "staked", "rotschreck", "frenzy", *map(str.casefold, DISCIPLINES)),
}
_EVERYBODYS = {*ATTRIBUTES, *ABILITIES, "Willpower"}

# What stands in for a hidden field that has no default.
_BLANKS: dict[tuple[type, str], object] = {
    (Sheet, "kind"): "mortal",
    (Origin, "sequence"): 0,
    (out.Rolled, "pool"): None,
    (out.Rolled, "difficulty"): None,
    (out.Rolled, "dice"): None,
    (out.Rolled, "filled"): 0,
    (out.Rolled, "scoring"): Scoring(),
}


def disclosed(thing: T, *, sheet_open: bool) -> T | None:
    """As much of an event as may be shown, if any may."""
    kind: type = type(thing)
    plan = _plan(kind, sheet_open)
    if plan is None:
        return None
    changes = {name: x for name, x in plan.blanks.items() if getattr(thing, name) != x}
    for name in plan.nested:
        value = getattr(thing, name)
        if isinstance(value, tuple):
            changes[name] = tuple(disclosed(each, sheet_open=sheet_open) for each in value)
        elif value is not None:
            changes[name] = disclosed(value, sheet_open=sheet_open)
    return attrs.evolve(thing, **changes) if changes else thing  # type: ignore[misc]


def outward(gear: inputs.GearDefined) -> inputs.GearDefined:
    """What anybody can tell of gear that they see used."""
    weapon = gear.weapon and Weapon(kind=gear.weapon.kind, told=gear.weapon.told)
    power = gear.power and Power(told=gear.power.told)
    return inputs.GearDefined(name=gear.name, weapon=weapon, power=power)


def is_open_setting(key: str, values: Sequence[object] = ()) -> bool:
    rules = [each.rule for each in values if isinstance(each, Laid) and each.rule]
    if rules:
        return all(map(_is_open_rule, rules))
    return key.partition(".")[0] in _OPEN_SECTIONS or key in _OPEN_SETTINGS


def _is_open_rule(rule: HouseRule) -> bool:
    """That it mattered must not show that somebody is a vampire, or has Fortitude or armour."""
    words = re.findall(r"[a-z]+", " ".join(rule.effects).casefold().replace("it is", ""))
    is_of_a_sheet = not _OF_A_SHEET.isdisjoint(words) or traits_counted_by(rule) - _EVERYBODYS
    return not is_of_a_sheet and all(map(is_open_setting, keys_set_by(rule)))


def classes_in(annotation: Any) -> set[type]:
    """The classes with fields of their own that a field can hold."""
    if isinstance(annotation, type) and attrs.has(annotation):
        return {annotation}
    return {kind for each in get_args(annotation) for kind in classes_in(each)}


def rulings_for(kind: type) -> Shown:
    """With those of its base classes."""
    inherited = [FIELDS[each] for each in kind.__mro__ if each in FIELDS]
    return Shown(*(" ".join(names) for names in zip(*inherited, strict=True)))


class _Plan(NamedTuple):
    blanks: dict[str, object]
    nested: list[str]  # the fields that are shown, but have hidden fields within


@cache
def _plan(kind: type, sheet_open: bool) -> _Plan | None:
    own = FIELDS.get(kind)
    if own is None or (own.with_sheet and not own.to_all and not sheet_open):
        return None
    rulings, plan = rulings_for(kind), _Plan({}, [])
    shown = f"{rulings.to_all} {rulings.with_sheet if sheet_open else ''}".split()
    for field in attrs.fields(kind):
        within = [_plan(each, sheet_open) for each in classes_in(field.type)]
        if field.name in shown and None not in within:
            if any(each and (each.blanks or each.nested) for each in within):
                plan.nested.append(field.name)
        elif (blank := _blank(kind, field)) is not attrs.NOTHING:
            plan.blanks[field.name] = blank
        else:
            return None
    return plan


def _blank(kind: type, field: Any) -> object:
    default = _BLANKS.get((kind, field.name), field.default)
    return default.factory() if hasattr(default, "factory") else default
