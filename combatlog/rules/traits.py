"""The traits that the games have, and what a sheet holds when it does not say."""

PHYSICAL = ("Strength", "Dexterity", "Stamina")
ATTRIBUTES = (
    *PHYSICAL,
    *("Charisma", "Manipulation", "Appearance", "Perception", "Intelligence", "Wits"),
)
VIRTUES = ("Conscience", "Conviction", "Self-Control", "Instinct", "Courage")
TALENTS = (
    *("Acting", "Alertness", "Athletics", "Awareness", "Brawl", "Dodge", "Empathy"),
    *("Expression", "Intimidation", "Leadership", "Primal-Urge", "Streetwise", "Subterfuge"),
)
SKILLS = (
    *("Animal Ken", "Archery", "Crafts", "Demolitions", "Drive", "Etiquette", "Firearms"),
    *("Heavy Weapons", "Larceny", "Melee", "Music", "Performance", "Repair", "Ride"),
    *("Security", "Stealth", "Survival", "Thrown Weapons"),
)
KNOWLEDGES = (
    *("Academics", "Bureaucracy", "Computer", "Enigmas", "Finance", "Investigation", "Law"),
    *("Linguistics", "Lore", "Medicine", "Occult", "Politics", "Rituals", "Science"),
    "Technology",
)
DISCIPLINES = (
    *("Animalism", "Auspex", "Celerity", "Chimerstry", "Dementation", "Dominate", "Fortitude"),
    *("Necromancy", "Obfuscate", "Obtenebration", "Potence", "Presence", "Protean", "Quietus"),
    *("Serpentis", "Thaumaturgy", "Vicissitude"),
)
PATHS = ("Path of Blood", "Lure of Flames", "Movement of the Mind", "Bone Path")
# A word one slip from one of these is taken for a mistake, and not for a new trait.
COMMON = (
    *ATTRIBUTES,
    *VIRTUES,
    *TALENTS,
    *SKILLS,
    *KNOWLEDGES,
    *DISCIPLINES,
    *("Willpower", "Rage", "Gnosis", "Humanity"),
)
KNOWN = (*COMMON, *PATHS, "Rank")

# Rolled alone, these are not the body's work, and wounds do not hinder them.
REFLEXES = ("Stamina", "Willpower", "Rage", *VIRTUES)

DEFAULT_DOTS = dict.fromkeys(ATTRIBUTES, 2) | dict.fromkeys(VIRTUES, 3) | {"Willpower": 5}

_BY_FOLDED_NAME = {name.casefold(): name for name in KNOWN}


def canonical(trait: str) -> str:
    """Today's spelling: a fight stored before a trait was known has it as `Path Of Blood`."""
    return _BY_FOLDED_NAME.get(trait.casefold(), trait)
