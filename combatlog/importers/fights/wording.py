"""What players write beside a roll, and what it says that the roll is."""

import re
from functools import cache, lru_cache

from attrs import frozen

from combatlog.importers.fights.exchanges import Defence, Role
from combatlog.importers.record import harm_named, stage_named
from combatlog.rules.gear import by_every_name
from combatlog.rules.ruleset import DEFAULT, load
from combatlog.rules.traits import COMMON


def _any(stems: str) -> re.Pattern[str]:
    """Each stem in any tense. `_` stands for a space."""
    choices = "|".join(stems.split()).replace("_", " ")
    return re.compile(rf"\b(?:{choices})(?:e|e?s|\w?ed|\w?ing)?\b", re.IGNORECASE)


SHOOTING = _any("shoot shot fir(?=es|ed|ing|e_at|e_on) blast snip gun draws?_a_bead bullet")
STRIKING = _any(
    "attack atk att hit strik struck swing swung stab slash slic cut hack chop thrust lung "
    "bash(?!ing) smash whack jab swip maul(?!ed) rak gut(?=s) pistol-whip headbutt elbow"
)
# These say whom somebody means to attack, but would not label a roll.
_MENACING = _any(
    "aim charg rush pounc target level unload empti(?=es) lash(?:es)?_out squeezes?_off "
    "go(?:es|ing)?_(?:for|after|at) (?:turn|round|close|open|jump)s?_(?:up_|in_)?on "
    "(?:leap|spring|come|fl(?:y|ie)|snap)s?_(?:at|on) (?:tear|rip|lay|wade)s?_into"
)
_DEFENCES: dict[Defence, re.Pattern[str]] = {
    "dodge": _any("dodg duck evad sidestep div(?=e|ing) defen[cs] defend"),
    "parry": _any("parr(?:y|i) deflect"),
    "block": _any("block"),
}
_CUES: list[tuple[Role, re.Pattern[str]]] = [
    *_DEFENCES.items(),
    ("hit", SHOOTING),
    ("hit", STRIKING),
]
# A soak of one of these answers no attack.
_HAZARDS = re.compile(r"(?i)\b(?:fire|flames?|fall(?:ing)?|sun(?:light)?|crash|explosion|poison)\b")
_ABILITIES: dict[str, Role] = {
    "firearms": "hit",
    "archery": "hit",
    "melee": "parry",
    "brawl": "block",
    "athletics": "dodge",
}
_ALONE: dict[str, Role] = {"stamina": "soak", "sta": "soak", "strength": "damage", "str": "damage"}
_OTHER_TRAITS = {name.casefold() for name in COMMON} - {
    *("strength", "dexterity", "stamina", "celerity", "potence", "fortitude", "willpower"),
    *("dodge", "rage", *_ABILITIES),
}
_EVERYDAY_WEAPONS = {
    "pipe": "club",
    "crowbar": "club",
    "baton": "club",
    "machete": "sword",
    "katana": "sword",
    "sabre": "saber",
    "hatchet": "axe",
    "handgun": "light pistol",
    "biting": "bite",
    "talons": "claws",
}
# More often ordinary words than manoeuvres.
_NO_WEAPONS = ("hold", "kiss", "foil", "sweep")
_WORD = re.compile(r"[^\W_]+")


@frozen
class Gist:
    role: Role | None = None
    firm: bool = False  # it says so, and does not only look like it
    ability: str = ""
    unrelated: bool = False  # it is about something other than an exchange of blows


@lru_cache(maxsize=4096)
def gist_of(label: str) -> Gist:
    words = words_of(label)
    ability = next((word for word in words if word in _ABILITIES), "")
    if stage := stage_named(label):
        hazard = stage == "soak" and _HAZARDS.search(label)
        return Gist(unrelated=True) if hazard else Gist(stage, firm=True)
    spotted = [(found.start(), role) for role, each in _CUES if (found := each.search(label))]
    if spotted:
        return Gist(min(spotted)[1], firm=True, ability=ability)
    if not _OTHER_TRAITS.isdisjoint(words):
        return Gist(unrelated=True)
    if weapon_in(label):
        return Gist("hit", firm=not harm_named(label), ability=ability)
    if harm_named(label):
        return Gist("damage")
    alone = next((_ALONE[word] for word in words if word in _ALONE), None)
    return Gist(_ABILITIES.get(ability, alone), ability=ability)


def defence_in(text: str) -> Defence | None:
    return next((kind for kind, words in _DEFENCES.items() if words.search(text)), None)


def threat_in(text: str) -> int | None:
    """Where a sentence first speaks of an attack."""
    found = (each.search(text) for each in (SHOOTING, STRIKING, _MENACING, _weapons()[0]))
    return min((each.start() for each in found if each), default=None)


@lru_cache(maxsize=4096)
def weapon_in(text: str) -> str | None:
    """The catalogue's name for the first weapon or manoeuvre that is mentioned."""
    pattern, rows = _weapons()
    found = pattern.search(text)
    return rows.get(found[1].lower()) if found else None


def is_ranged(text: str) -> bool:
    if row := weapon_in(text):
        return not load(DEFAULT).rules.weapons[row].hand_to_hand
    return gist_of(text).ability in ("firearms", "archery") or bool(SHOOTING.search(text))


def words_of(text: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(text.casefold()))


@cache
def _weapons() -> tuple[re.Pattern[str], dict[str, str]]:
    names = by_every_name(load(DEFAULT).rules.weapons)
    rows = _EVERYDAY_WEAPONS | {x.lower(): row for x, row in names.items() if x not in _NO_WEAPONS}
    longest_first = "|".join(map(re.escape, sorted(rows, key=len, reverse=True)))
    return re.compile(rf"\b({longest_first})(?:e?s|e?d|ing)?\b", re.IGNORECASE), rows
