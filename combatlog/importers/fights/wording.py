"""What players write beside a roll, and what it says that the roll is."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

from attrs import frozen

from combatlog.importers.fights.exchanges import Defence, Role
from combatlog.importers.record import harm_named, stage_named
from combatlog.rules.gear import by_every_name
from combatlog.rules.gear_names import WEAPON_NAMES
from combatlog.rules.ruleset import DEFAULT, load
from combatlog.rules.traits import COMMON
from combatlog.script.lex.inflections import in_every_tense
from combatlog.script.phrases.attack_words import ATTACKING, IN_CHAT, USUALLY_HARMLESS


def _any(phrases: Iterable[str]) -> re.Pattern[str]:
    """Any of them, in any tense."""
    tenses = {tense for phrase in phrases for tense in in_every_tense(phrase)} - USUALLY_HARMLESS
    return re.compile(rf"\b(?:{'|'.join(sorted(tenses))})\b", re.IGNORECASE)


def _alone(*verbs: str) -> re.Pattern[str]:
    """`swings at` will do without its `at`."""
    rows = [table[verb] for table in (ATTACKING, IN_CHAT) for verb in verbs if verb in table]
    phrases = [phrase for row in rows for phrase in row.alone]
    return _any([*phrases, *(re.sub(r" (?:at|for|down)$", "", each) for each in phrases)])


SHOOTING = _alone("shoots")
_CUTTING = _any(["stabs", *ATTACKING["slashes"].alone, "slashes"])
STRIKING = _alone(*(verb for verb in ATTACKING if verb != "shoots"))
# These say whom somebody means to attack, but would not label a roll.
_MENACING = _any(x for row in (*ATTACKING.values(), *IN_CHAT.values()) for x in row.in_a_sentence)
_DEFENCES: dict[Defence, re.Pattern[str]] = {
    "dodge": _any(
        ("dodges", "ducks", "evades", "sidesteps", "dives", "defends", "defences", "defenses")
    ),
    "parry": _any(("parries", "deflects")),
    "block": _any(["blocks"]),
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
_OTHER_SPELLINGS = {"pipe": "club", "sabre": "saber", "biting": "bite", "talons": "claws"}
# More often ordinary words, or a specialty, than what somebody attacks with.
_NO_WEAPONS = ("hold", "kiss", "foil", "sweep", "knives", "blackjack", "stiletto")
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


def without_blows(text: str) -> str:
    """Less its weapons, and its plain words for attacking and defending."""
    for words in (_weapons()[0], *(each for _, each in _CUES)):
        text = words.sub(" ", text)
    return text


def cuts(text: str) -> bool:
    return bool(_CUTTING.search(text)) or "blade" in text.casefold()


def words_of(text: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(text.casefold()))


@cache
def _weapons() -> tuple[re.Pattern[str], dict[str, str]]:
    # Makes and models are left out, as Thompson and Walther are people too.
    others = {
        x: row for row, each in WEAPON_NAMES.items() for x in each if re.fullmatch("[a-z -]+", x)
    }
    names = others | _OTHER_SPELLINGS | by_every_name(load(DEFAULT).rules.weapons)
    rows = {name.lower(): row for name, row in names.items() if name not in _NO_WEAPONS}
    longest_first = "|".join(map(re.escape, sorted(rows, key=len, reverse=True)))
    named = rf"\b({longest_first})(?:e?s|e?d|ing)?\b(?![- ]whip)"  # nobody fires in pistol-whipping
    return re.compile(named, re.IGNORECASE), rows
