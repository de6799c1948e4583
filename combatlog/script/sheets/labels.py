"""The labels and headings of a stat block, by what follows each."""

import re
from typing import Literal

Topic = Literal[
    "name", "kind", "clan", "tribe", "breed", "auspice", "master", "player", "side", "concept",
    "traits", "backgrounds", "gifts", "gear", "armour", "pools", "conditions", "story", "pronouns",
]  # fmt: skip

CARRIES = ("carries", "carrying", "wields", "wielding", "armed with", "fights with")
WEARS = ("wears", "wearing")

_LABELS: dict[Topic, str] = {
    "name": "name, character, character name, full name, npc, npc name",
    "kind": "kind, type, race, species, splat, creature, template",
    "clan": "clan, bloodline, clan/bloodline",
    "tribe": "tribe",
    "breed": "breed",
    "auspice": "auspice",
    "master": "domitor, regnant",
    "player": "player, player name, played by",
    "side": "side",
    "pronouns": "pronouns, pronoun",
    "concept": "concept, desc, role, occupation",
    "traits": "attributes, physical, social, mental, abilities, talents, skills, knowledges, "
    "knowledge, disciplines, discipline, virtues, morality, path, paths, road, advantages, stats, "
    "traits, thaumaturgical paths, thaumaturgy paths, necromantic paths, necromancy paths, "
    "physical attributes, social attributes, mental attributes, other traits, other stats, "
    "secondary abilities, primary, secondary, tertiary, renown, powers, homid, statistics",
    "backgrounds": "backgrounds",
    "gifts": "gifts, gift, knows",
    "gear": "weapons, weapon, equipment, gear, possessions, inventory, items, fetishes, "
    + ", ".join(CARRIES),
    "armour": "armour, armor, " + ", ".join(WEARS),
    "pools": "attack, attacks, dice pools, dice pool, pools, combat pools, attack pools, "
    "damage, soak, initiative, maneuvers, manoeuvres, glabro, crinos, hispo, lupus",
    "conditions": "condition, conditions",
    "story": "background, history, image, description, notes, note, roleplaying hints, quote, "
    "nature, demeanor, demeanour, nature/demeanor, sire, childer, haven, chronicle, embrace, "
    "embraced, age, apparent age, sect, pack, sept, camp, coterie, weakness, merits, flaws, merit, "
    "flaw, merits/flaws, merits and flaws, merits & flaws, derangements, derangement, languages, "
    "health, health levels, experience, personality, secrets, goals, bio, biography, alias, "
    "aliases, deed name, title, tags, layout",
}
TOPICS: dict[str, Topic] = {
    label: topic for topic, labels in _LABELS.items() for label in labels.split(", ")
}
_LABEL = re.compile(r"([^\W\d][\w/& ]{0,24}?) *(?:\([^()\n]{0,30}\) *)?[:=] *")
_DEFINITION = re.compile(
    r"(?:character|weapon|man(?:o?euv(?:re|er))|armou?r|power)\b.*(?::|\sfrom\s)|include\b",
    re.IGNORECASE,
)
_KIND = re.compile(r"\b(?:mortal|ghoul|vampire|werewolf)\b", re.IGNORECASE)


def label_at(text: str, start: int) -> tuple[Topic, int] | None:
    """What a known `Label:` is about, and where it ends."""
    found = _LABEL.match(text, start)
    topic = TOPICS.get(found[1].casefold().replace("_", " ")) if found else None
    return (topic, found.end()) if found and topic else None


def is_script(text: str) -> bool:
    """Whether it is in a script's own words. A stat block may start `Character: Ana` too."""
    lines = [re.sub(r"^[\W\d]*", "", x) for x in text.splitlines() if x.strip()[:1] not in "#"]
    if lines and re.fullmatch(r"rules:? \S+\s*(?:#.*)?", lines[0]):
        del lines[0]
    for number, line in enumerate(lines):
        labelled = label_at(line, 0) is not None and line.count(":") == 1
        if _DEFINITION.match(line) and (not labelled or line.startswith("character ")):
            if number == 0 or (line.lower().startswith("character") and _KIND.search(line)):
                return True
    return False
