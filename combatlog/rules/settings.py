"""Every setting, with the one line that describes it. The values are in data/*.toml.

A stored fight keeps its whole ruleset. So a setting added after a release needs a `default`:
the value under which older fights were played.
"""

from typing import Any, Literal

from attrs import NOTHING, Factory, field, frozen

from combatlog.rules.tables import (
    Condition,
    Creature,
    Footwork,
    Generation,
    HouseRule,
    Place,
    Provocation,
    Shape,
)
from combatlog_events.dice import Botch, Tens
from combatlog_events.gear import Armour, Weapon
from combatlog_events.powers import Power

Carry = Literal["none", "all", "beyond-first"]
SoakDice = Literal["none", "armour", "fortitude", "full"]


def setting(about: str, least: int = 0, *, default: Any = NOTHING) -> Any:
    """`least` is the lowest value that a number may have. † marks an unconfirmed figure."""
    return field(default=default, metadata={"about": about, "least": least})


# A section is compared by identity, so that it is cheap to use as a cache key.
@frozen(kw_only=True, eq=False)
class Dice:
    difficulty: int = setting("The difficulty of a roll when nothing sets another", 2)
    open_ended: bool = setting("Difficulty may pass 10: a ten is then re-rolled and added")
    botch: Botch = setting("A botch is more ones than successes, or a one with no success")
    ones_cancel: bool = setting("Each one cancels a success")
    tens: Tens = setting("What a ten does without a specialty")
    specialty_tens: Tens = setting("What a ten does with a specialty")
    rerolled_ones_cancel: bool = setting("A one on a re-rolled ten cancels a success")
    tens_cancel_ones: bool = setting("Each ten stops a one from cancelling")
    one_cancels_double: bool = setting(
        "Once the plain successes are gone, a one cancels both of a doubled ten"
    )
    specialty_prevents_botch: bool = setting("A roll with a specialty cannot botch")
    ones_cancel_automatic: bool = setting("Ones cancel Willpower and other automatic successes")
    willpower_dice: int = setting("Dice that a Willpower point buys; 0 buys a success instead")
    untrained: int = setting("Added difficulty for a Skill with no dots")


@frozen(kw_only=True, eq=False)
class Initiative:
    method: Literal["pool", "die", "fixed"] = setting(
        "A pool of Wits + Alertness; or Dexterity + Wits, with one die or with 6"
    )
    difficulty: int = setting("The difficulty of an initiative pool", 2)
    wounds: bool = setting("The wound penalty comes off initiative")
    once: bool = setting("The first initiative order holds for the whole fight")
    keeps_die: bool = setting(
        "Initiative is rolled once, and what is added to it is worked out each turn", default=False
    )
    may_roll_again: bool = setting(
        "A kept initiative gives way to a new one, for whoever's dice are written", default=False
    )
    manoeuvres: bool = setting("The first action declared adds its Initiative modifier")
    botch_loses_turn: bool = setting("A botched initiative allows no action and no defence")
    fumble: int = setting("Initiative lost in the turn after a botched to-hit roll")


@frozen(kw_only=True, eq=False)
class Actions:
    several: Literal["split", "penalty", "none"] = setting(
        "Several actions split the smallest pool, each lose more dice than the last, or lose none"
    )
    order: Literal["extras-last", "extras-in-passes", "in-passes", "at-once"] = setting(
        "Extra actions come last, or in passes; all actions come in passes; or all at once",
        default="extras-last",
    )
    all_or_nothing: bool = setting("If one of several actions has no dice, none is possible")
    no_repeats: bool = setting("An action cannot be repeated in a turn beyond a weapon's rate")
    last_die: bool = setting("If wounds leave an action no dice, the first such still gets one")


@frozen(kw_only=True, eq=False)
class Attack:
    off_hand: Literal["harder", "half-pool"] = setting(
        "An off-hand attack is a harder action, or a free one with half the main pool"
    )
    off_hand_difficulty: int = setting("Added difficulty for the off hand, where it is harder")
    blind_difficulty: int = setting("Added difficulty for attacking blind")
    blind_base: int = setting("The base difficulty of attacking blind; 0 keeps the usual one")
    stake_levels: int = setting("Levels after soak that stake a vampire's heart", 1)
    arrow_stake_levels: int = setting("The same, for a wooden arrow or bolt", 1)


@frozen(kw_only=True, eq=False)
class Melee:
    weapon_difficulty: bool = setting("A melee weapon's own difficulty is the base")
    outnumbered: bool = setting("+1 difficulty for each hand-to-hand attacker past the first")
    outnumbered_most: int = setting("The most that being outnumbered adds")
    flank_difficulty: int = setting("Added difficulty from the flank †", -9)
    behind_difficulty: int = setting("Added difficulty from behind †", -9)
    flank_dice: int = setting("Dice for attacking from the flank")
    behind_dice: int = setting("Dice for attacking from behind")
    two_handed_difficulty: int = setting("Added difficulty for two hands on a one-handed weapon")
    two_handed_damage: int = setting("Added damage for two hands on a one-handed weapon")
    clinch_binds: bool = setting(
        "A clinch binds both, and somebody in a hold can only resist", default=False
    )
    bite_needs_hold: bool = setting(
        "A vampire's bite needs a hold from an earlier turn", default=False
    )


@frozen(kw_only=True, eq=False)
class Ranged:
    weapon_difficulty: bool = setting("A ranged weapon's own difficulty is the base")
    heavy_ability: str = setting("The ability for anything larger than a rifle")
    bow_ability: str = setting("The ability for bows and crossbows")
    thrown_ability: str = setting("The ability for throwing")
    point_blank: int = setting("The base difficulty at point blank", 2)
    long_range: int = setting("Added difficulty at long range †")
    cover: bool = setting("A target in cover, or prone, is harder to hit")
    aim_dice: int = setting("Dice for each turn spent aiming, up to Perception turns")
    later_shots: int = setting("Added difficulty for each earlier shot in the turn †")
    recoil: bool = setting("Each earlier shot in the turn adds the gun's Recoil to the difficulty")
    extra_target: int = setting("Added difficulty for each target past the first in a turn")
    volley: bool = setting("Shots from one gun, up to its rate, are one action")
    slow_weapons: bool = setting("A weapon of rate 1/N needs N - 1 draws before each shot")
    bow_actions: int = setting("Actions to draw and shoot a bow with no rate of its own", 1)
    starts_drawn: bool = setting("A slow weapon starts the fight ready to shoot")
    crossbow_reload: int = setting("Turns to reload a crossbow: any bow with a clip", 1, default=1)
    scope_dice: int = setting("Dice that a scope adds to an aimed shot", default=2)


@frozen(kw_only=True, eq=False)
class Autofire:
    burst: Literal["bonus", "each-round"] = setting(
        "A burst is one roll with a bonus, or a roll for each round"
    )
    burst_rounds: int = setting("Rounds in a burst", 1)
    burst_dice: int = setting("Dice for a burst rolled once †")
    burst_difficulty: int = setting("Added difficulty for a burst rolled once †")
    auto_rounds: int = setting("The fewest rounds for full auto", 1)
    auto_dice: int = setting("Dice for full auto †")
    auto_rounds_per_die: int = setting(
        "If not 0, full auto adds a die for this many rounds instead"
    )
    auto_difficulty: int = setting("Added difficulty for full auto †")
    spray: Literal["hexes", "harder", "auto"] = setting(
        "A spray's difficulty goes by its hexes, or is raised, or it is simply full auto"
    )
    spray_rounds: int = setting("The fewest rounds for a spray", 1)
    spray_dice: int = setting("Dice for a spray")
    spray_base: int = setting("The difficulty of a spray before its hexes are added")
    spray_difficulty: int = setting("Added difficulty for a spray")
    spray_dodge: int = setting("Added difficulty for dodging a spray")
    spray_lone_least: int = setting("The fewest successes that a spray's lone target takes")
    auto_limits: bool = setting(
        "Full auto needs a clip half full, and allows no called shot", default=False
    )


@frozen(kw_only=True, eq=False)
class Gunplay:
    enabled: bool = setting("Diving from bullets, short full auto and whole-turn reloads")
    auto_rounds: int = setting("The fewest rounds for full auto that leaves some in the clip", 1)
    auto_most: int = setting("The most Accuracy and Damage that it gives, at one for two rounds")
    auto_difficulty: int = setting("Its added difficulty")
    spray_dodge: int = setting("Added difficulty for diving from a spray")


@frozen(kw_only=True, eq=False)
class Locations:
    enabled: bool = setting("Aimed blows use the table hit_locations in place of called_shots")
    agony_difficulty: int = setting("The Willpower roll to act with broken ribs or a gut wound", 2)
    tender_levels: int = setting("Levels added by a hand-to-hand hit on such a wound")
    broken_spine: bool = setting("A felling blow to the chest from behind paralyses instead")


@frozen(kw_only=True, eq=False)
class Defence:
    dodge_ability: str = setting("The ability for dodging; Dodge stands in if it is higher")
    block_ability: str = setting("The ability for blocking")
    gunfire_by_cover: bool = setting("The cover at hand sets the difficulty of dodging gunfire †")
    open_ground: int = setting("That difficulty where there is no cover †", 2)
    free_dodge: bool = setting("One dodge a turn is free, and each further one is an extra action")
    free_dodge_unasked: bool = setting("The free dodge is taken even if it was not declared")
    shots_per_dodge: int = setting("Shots from one gun that one dodge roll counts against", 1)
    one_dodge: bool = setting(
        "A dodge's successes count against every later attack in the turn", default=False
    )
    all_or_nothing: bool = setting(
        "A defence that does not stop a blow takes nothing from it", default=False
    )
    surprise: Literal["turn", "first-attack"] = setting(
        "Surprise allows no defence all turn; or it, and being behind, spoil only the first"
    )
    abort: Literal["free", "willpower"] = setting("What aborting to a defence costs †")
    abort_difficulty: int = setting("Added difficulty for a defence aborted to")
    abort_to_move: bool = setting("Aborting to a move spoils a hand-to-hand attack")
    full: Literal["split", "dwindling"] = setting(
        "Full defence splits the pool among the attacks, or loses a die on each"
    )
    riposte: bool = setting("A parry's surplus successes are the pool of a riposte")
    leap_successes: int = setting("Dodge successes that give a free leap; 0 for none")
    leap_feet: int = setting("The length of that leap")
    bare_block: Literal["any", "bashing"] = setting(
        "What a block stops with no weapon, Fortitude or armour", default="any"
    )
    parry_wounds: bool = setting(
        "A blade that outdoes an unarmed attack in a parry wounds the attacker", default=False
    )


@frozen(kw_only=True, eq=False)
class Damage:
    model: Literal["rolled", "flat"] = setting(
        "Damage is rolled, or is the to-hit successes plus the weapon's figure"
    )
    melee_successes: Carry = setting("To-hit successes that join a hand-to-hand damage pool")
    ranged_successes: Carry = setting("To-hit successes that join a ranged damage pool")
    least_dice: int = setting("The smallest damage pool")
    ones_cancel: bool = setting("Ones cancel successes on a damage roll")
    wound_penalty: bool = setting("The wound penalty comes off Strength-based damage")
    add_ability: bool = setting("Brawl or Melee joins a hand-to-hand damage pool")
    less_soak: bool = setting("Soak dice come off a hand-to-hand damage pool, and are not rolled")
    flat_dodge_cancels: bool = setting(
        "With no damage roll, a dodge that ties the hit avoids it all"
    )
    lethal_to_the_head: bool = setting("A blunt weapon is lethal to the head", default=False)


@frozen(kw_only=True, eq=False)
class Soak:
    against_blow: bool = setting("Soak's difficulty is the attacker's Strength or the Impact")
    must_beat_blow: bool = setting("A face must be higher than that figure, not just equal to it")
    ones_cancel: bool = setting("Ones cancel successes on a soak roll")
    mortal_lethal: SoakDice = setting("What a mortal soaks lethal damage with")
    mortal_aggravated: SoakDice = setting("What a mortal soaks aggravated damage with")
    ghoul_aggravated: SoakDice = setting("What a ghoul soaks aggravated damage with †")
    vampire_aggravated: SoakDice = setting("What a vampire soaks aggravated damage with †")
    werewolf_aggravated: SoakDice = setting("What a werewolf soaks aggravated damage with")
    bullets_bash_vampires: bool = setting("Bullets do bashing to a vampire, except to the head")
    vampires_halve_bashing: bool = setting("A vampire halves bashing after soak, rounding down")
    bashing_difficulty: int = setting(
        "The difficulty of soaking bashing; 0 for the usual", default=0
    )
    lethal_difficulty: int = setting("The same, for lethal damage", default=0)
    aggravated_difficulty: int = setting("The same, for aggravated damage", default=0)
    breed_form_aggravated: SoakDice = setting(
        "What a werewolf in breed form soaks aggravated damage with", default="armour"
    )


@frozen(kw_only=True, eq=False)
class Protection:
    fitting: bool = setting("Whom armour was fitted for changes its penalty by one")
    layer_penalty: int = setting("Added penalty for each layer of armour after the first")
    against_aggravated: bool = setting("Aggravated blows meet armour's lethal rating")
    own_difficulty: int = setting(
        "The difficulty at which armour is rolled apart; with 0 it is part of soak", default=0
    )


@frozen(kw_only=True, eq=False)
class Wounds:
    penalty_from: Literal["dice", "successes"] = setting("What the wound penalty comes off")
    penalty_on_reflexes: bool = setting("It also comes off soak, Stamina, Virtues and Willpower")
    stun: bool = setting("More levels from one blow than Stamina leaves a character dazed †")
    stun_margin: int = setting("Levels past Stamina that vampires and werewolves shrug off")
    surplus_counts: bool = setting("A blow's levels past the last health box still count")
    mortal_overflow: Literal["death", "upgrade", "drop"] = setting(
        "Further bashing on a mortal's full track kills, turns bashing to lethal, or is dropped"
    )
    vampire_overflow: Literal["blood", "torpor", "upgrade", "bleed"] = setting(
        "Further levels cost a vampire blood †, bring torpor, upgrade bashing first, or bleed"
    )
    werewolf_overflow: Literal["rage", "upgrade"] = setting(
        "Further bashing calls for a werewolf's Rage, or first turns bashing to lethal",
        default="rage",
    )
    dry_torpor: bool = setting(
        "A vampire who is incapacitated with no blood falls into torpor", default=False
    )


@frozen(kw_only=True, eq=False)
class Blood:
    heal_difficulty: int = setting("The difficulty of healing while acting", 2)
    ghoul_pool: int = setting("The blood that a ghoul holds †")
    ghoul_per_turn: int = setting("The blood that a ghoul may spend in a turn")
    mortal_pool: int = setting("The blood that a mortal holds")
    drink_per_turn: int = setting("The blood that a vampire can drink in a turn †")
    safe_loss: int = setting("The blood that a mortal loses before each point is a wound †")
    boost_turns: int = setting(
        "Turns until blood-bought dots above the limit + 1 fade; 0 for the scene",
        default=0,
    )
    heal_botch: bool = setting(
        "A botched healing costs another point and a health level", default=False
    )


@frozen(kw_only=True, eq=False)
class Powers:
    celerity: Literal["one-point", "per-action", "none"] = setting(
        "One blood point buys every extra action; or each costs one and unused dots add dice"
    )
    potence: Literal["successes", "dice", "none"] = setting(
        "Potence gives successes; or dice, which a blood point makes successes for a turn"
    )
    fortitude: Literal["dice", "successes", "none"] = setting(
        "What each dot of Fortitude gives on soak", default="dice"
    )
    regenerate_difficulty: int = setting("A werewolf's Stamina roll to heal a level †", 2)
    rage_difficulty: int = setting("A werewolf's Rage roll to stay alive", 2)
    physical_celerity: bool = setting("Celerity's actions must be physical", default=False)
    dismissal: bool = setting(
        "What is summoned goes when its summoner flees or falls; or else only dies with them",
        default=False,
    )


@frozen(kw_only=True, eq=False)
class Beast:
    successes: int = setting("Successes, over several turns, that put the Beast down", 1, default=1)
    hunger_caps_virtues: bool = setting(
        "A vampire rolls no more dice against the Beast than the blood held †", default=False
    )
    botch_frenzies: bool = setting(
        "A botch against Rötschreck brings frenzy, and not flight", default=False
    )
    degeneration_difficulty: int = setting(
        "The Conscience roll not to lose Humanity †", 2, default=8
    )


@frozen(kw_only=True, eq=False)
class Garou:
    rage_limits: bool = setting(
        "Half of Rage buys actions, too many are harder, and none goes with Gnosis", default=False
    )
    rage_difficulty: int = setting(
        "Added difficulty for more Rage actions than Dexterity or Wits", default=3
    )
    frenzy_successes: int = setting(
        "Rage successes that bring frenzy; with 0, a werewolf rolls Self-Control", default=0
    )
    thrall_successes: int = setting(
        "Rage successes that bring a frenzy which cannot be ended", 1, default=6
    )
    silver_least: int = setting("The levels that any hit with silver does to a werewolf", default=0)
    silver_saps_gnosis: bool = setting(
        "Each silver weapon carried takes a dot of Gnosis", default=False
    )
    botch_stops_healing: bool = setting(
        "A botched regeneration ends it for the scene", default=False
    )
    scars: bool = setting("Raging back from death leaves a battle scar", default=False)
    bite_difficulty: int = setting(
        "The difficulty of a werewolf's bite; with 0 it is a vampire's, with its die", default=0
    )
    felled_revert: bool = setting(
        "A werewolf felled by worse than bashing returns to breed form", default=False
    )


@frozen(kw_only=True, eq=False)
class Rest:
    waking: int = setting("The blood that a vampire spends on each waking", default=1)
    aggravated_blood: int = setting("The blood that heals an aggravated level", 1, default=5)
    werewolf_days: int = setting("Days in which a werewolf heals an aggravated level", 1, default=1)


@frozen(kw_only=True, eq=False)
class Movement:
    grid: Literal["unchecked", "hexes", "squares"] = setting(
        "Distances are unchecked, Dexterity + Move hexes, or a number of squares"
    )
    walk: int = setting("Squares walked in a turn")
    run: int = setting("Squares run in a turn")
    fast_dexterity: int = setting("The Dexterity that runs one square more")
    dear_diagonals: bool = setting("Every second diagonal step costs two squares")
    extra_runs: bool = setting("Each extra action can be a whole further run", default=False)


@frozen(kw_only=True, eq=False)
class Grenades:
    window: int = setting("The difficulty of throwing through a window", 2)
    feet_per_dot: int = setting("A throw's reach for each dot of Strength and Potence")
    scatter: int = setting("Yards from its target that a grenade lands, less one a success")
    levels: int = setting("The levels that a grenade does, less one a yard")
    own_dodge: bool = setting("Where one dodge is free, a blast allows another", default=False)


@frozen(kw_only=True, eq=False)
class Fire:
    dragon_courage: int = setting("The Courage roll on seeing dragon fire", 2)
    incendiary_courage: int = setting("The Courage roll on seeing incendiary rounds", 2)
    phosphorus_courage: int = setting("The Courage roll on seeing white phosphorus", 2)
    dig_difficulty: int = setting("The roll to dig out a burning round unharmed", 2)


@frozen(kw_only=True, eq=False)
class Rules:
    dice: Dice
    initiative: Initiative
    actions: Actions
    attack: Attack
    melee: Melee
    ranged: Ranged
    autofire: Autofire
    gunplay: Gunplay
    locations: Locations
    defence: Defence
    damage: Damage
    soak: Soak
    protection: Protection
    wounds: Wounds
    blood: Blood
    powers: Powers
    beast: Beast = Factory(Beast)
    garou: Garou = Factory(Garou)
    rest: Rest = Factory(Rest)
    movement: Movement
    grenades: Grenades
    fire: Fire

    penalties: dict[str, int] = setting("The wound penalty at this health level")
    generations: dict[str, Generation] = setting("Blood held, and spent in a turn")
    forms: dict[str, dict[str, int]] = setting("The dots that a werewolf's form adds")
    footwork: dict[str, Footwork] = setting("Initiative and Move modifiers †")
    called_shots: dict[str, Place] = setting("Aiming at this place")
    hit_locations: dict[str, Place] = setting("Hitting this place, with locations.enabled")
    conditions: dict[str, Condition] = setting("What this condition does")
    weapons: dict[str, Weapon] = setting("A weapon or manoeuvre of the catalogue")
    armour: dict[str, Armour] = setting("Armour of the catalogue")
    convalescence: dict[str, int] = setting(
        "Days in which a mortal or a ghoul heals this level, unless it is bashing †",
        default=Factory(dict),
    )
    shapes: dict[str, Shape] = setting("What else a werewolf's form does", default=Factory(dict))
    provocations: dict[str, Provocation] = setting("What stirs the Beast", default=Factory(dict))
    power: dict[str, Power] = setting("A Discipline's power, or a Gift", default=Factory(dict))
    disciplines: dict[str, Power] = setting(
        "What all its powers share, unless one has its own", default=Factory(dict)
    )
    creatures: dict[str, Creature] = setting("What a power can summon", default=Factory(dict))
    rule: dict[str, HouseRule] = setting("A house rule", default=Factory(dict))
