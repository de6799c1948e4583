"""What a stat block's character is, from its labels, or else from its wording."""

import re
from collections.abc import Iterator
from typing import Any, cast

from attrs import evolve

from combatlog.rules.lineage import CLANS, KIND_WORDS, RANKS, TRIBES
from combatlog.script.blocks.scanning import is_an_elders
from combatlog.script.blocks.splitting import Part
from combatlog.script.lex.cursor import Names
from combatlog.script.lex.text import keys_of
from combatlog.script.sheets.lineage import (
    AUSPICE_NAMES,
    BREEDS,
    CLAN_NAMES,
    KIND_NAMES,
    RANK_NAMES,
    kind_by_lineage,
    kind_by_traits,
)
from combatlog.script.sheets.pronouns import EVERY_FORM, PAIRED, pronoun_in
from combatlog_events.sheet import Breed, Kind, Sheet

# Past one of these, a description has moved on to somebody else: `a ghoul of the Ventrue prince`.
_MOVES_ON = re.compile(
    r"\b(?:of|who|whose|that|which|to|for|by|with|from|in|at|against|than|was|[Oo]nce|[Ff]ormer|[Ee]x|not"
    r"|no|her|his|their|(?!this\b|is\b|glass\b|lupus\b|metis\b|vampires|ghouls|werewolves)"
    r"[a-z]+[^s\W]s|[a-z]+(?<!ag)ing)\b"
    r"|\b[a-z]+(?<!is)(?<!now) (?:an?|the)\b"
)
_ENEMY = re.compile(
    r"[\w']+[ -](?:hunter|slayer|killer|lore)s?\b|\w+'s\b|\bthe (?:kindred|garou)\b", re.I
)
_BARE_GENERATION = re.compile(r"\b([4-9]|1[0-5])th *(?:[|,;)]|$)")  # as in `Ana, Brujah, 9th`
_PLURALS = {f"{x}s": x for x in ("vampire", "ghoul", "mortal", "human")} | {
    "werewolves": "werewolf"
}
_NO_CLAN = ("none", "n/a", "unknown", "-", "")


def identified(sheet: Sheet, part: Part, text: str) -> Sheet:
    said = {each.topic: each.value.strip(" ,;.") for each in reversed(part.fields)}
    title = [part.title.rest] if part.title else []
    labels = [said[x] for x in ("kind", "clan", "tribe", "breed", "auspice") if x in said]
    stated = [*(_words(x) for x in labels), *_descriptions(title)]
    name = part.title.name if part.title else ""
    told = list(_descriptions([said.get("concept", ""), *_prose(part, text), name]))
    own_clan = re.split(r"[,;(]| \w+:", said.get("clan") or said.get("tribe") or "")[0].strip()
    if own_clan.casefold() in _NO_CLAN or not own_clan.replace(" ", "").isalpha():
        own_clan = ""
    if _first(KIND_NAMES, [_words(own_clan)]):
        own_clan = ""
    sheet = evolve(
        sheet,
        clan=_first(CLAN_NAMES, stated) or own_clan[:80] or None,
        breed=_breed(stated),
        side=_short(said.get("side", "")),
        player=_short(said.get("player", "")),
        pronoun=pronoun_in(said.get("pronouns") or _paired(part, text)),
    )
    nth = _BARE_GENERATION.search("".join([*title, said.get("clan", "")]))
    if sheet.clan and nth and not is_an_elders(nth.string[: nth.start()]):
        sheet = evolve(sheet, generation=int(nth[1]))
    if said.get("kind", "").casefold() in ("creature", "animal", "beast"):
        return evolve(sheet, kind="creature")
    kind = _kind(stated) or ("ghoul" if said.get("master") else None)
    if ("tribe" in said and own_clan) or _first(AUSPICE_NAMES, stated):
        kind = kind or "werewolf"
    worded = _kind(told)
    if worded == "ghoul" and sheet.generation == 13:  # a ghoul's clan is that of the domitor
        kind = kind or worded
    kind = kind or kind_by_lineage(sheet)
    clan = sheet.clan or _first(CLAN_NAMES, told)
    kind = kind or worded or kind_by_lineage(evolve(sheet, clan=clan))
    if not kind and (_first(AUSPICE_NAMES, told) or sheet.knows):
        kind = "werewolf"
    if not kind and any(each.label.casefold() in ("sire", "embrace") for each in part.fields):
        kind = "vampire"
    kind = kind or kind_by_traits(sheet)
    if not sheet.clan and kind != "mortal" and (clan in TRIBES) == (kind == "werewolf"):
        sheet = evolve(sheet, clan=clan)
    if kind == "werewolf":
        sheet = evolve(sheet, breed=sheet.breed or _breed(told))
    return evolve(sheet, kind=kind, **_rank(sheet, text[part.start : part.end], kind))


def _paired(part: Part, text: str) -> str:
    """`she/her`, beside the name or under it. Further down it may be somebody else's."""
    found = PAIRED.search("\n".join(text[part.start : part.end].strip().splitlines()[:2]))
    return found[0] if found else ""


def auspice_in(text: str) -> str | None:
    return _first(AUSPICE_NAMES, [_words(line) for line in text.splitlines()])


def names_for(sheet: Sheet) -> list[str]:
    """The ways to say what the sheet says of who they are."""
    clans = (CLANS | TRIBES).get(sheet.clan or "", ())
    kinds = [sheet.kind, *(x for x, kind in _PLURALS.items() if kind == sheet.kind)]
    rank = RANKS[sheet.traits["Rank"] :][:1] if "Rank" in sheet.traits else ()
    pronouns = EVERY_FORM if sheet.pronoun else ()
    generation = f"{sheet.generation}th" if sheet.generation != 13 else None
    said = (sheet.name, sheet.clan, sheet.breed, sheet.player, sheet.side, generation)
    return [
        *filter(None, said),
        *clans,
        *kinds,
        *KIND_WORDS[sheet.kind],
        *rank,
        *pronouns,
        *sheet.conditions,
    ]


def _rank(sheet: Sheet, text: str, kind: str) -> dict[str, Any]:
    found = re.search(r"\brank[ :|]+([a-z]+)", text, re.IGNORECASE)
    rank = RANK_NAMES.find(found[1]) if found and kind == "werewolf" else None
    return {"traits": {"Rank": RANKS.index(rank)} | sheet.traits} if rank else {}


def _short(value: str) -> str | None:
    name = re.split(r"[,;(]| \w+:", value)[0].strip()[:80]
    return None if name.casefold() in (*_NO_CLAN, "npc", "st", "storyteller", "gm") else name


def _prose(part: Part, text: str) -> Iterator[str]:
    """The first lines that have no label, and what is labelled as a description."""
    start = part.title.start if part.title else part.start
    lines = [line for line in text[start : part.end].split("\n") if line.strip()]
    unlabelled = (line for line in lines[:6] if not re.match(r"[^.,]{0,30}:", line))
    yield from unlabelled
    yield from (x.value for x in part.fields if x.label.casefold() in ("description", "title"))


def _descriptions(texts: list[str]) -> Iterator[list[str]]:
    """The opening words of each text's first clauses, as far as they are about the character."""
    for text in texts:
        sentence = re.split(r"(?<=[a-z]{3})\. ", text[:300])[0]
        for clause in re.split(r"[,;:()\[\]|]| - ", _ENEMY.sub("", sentence)):
            whole = _words(clause)
            moves_on = _MOVES_ON.search(clause)
            words = _words(clause[: moves_on.start()]) if moves_on else whole
            # A clan's own name may hold an `of`.
            clans = (CLAN_NAMES.leading(whole, at) for at in range(len(words)))
            longest = max((at + x[1] for at, x in enumerate(clans) if x), default=0)
            yield whole[: max(len(words), longest)]
            if moves_on and longest <= len(words):
                break


def _words(text: str) -> list[str]:
    return list(keys_of(re.sub(r"[()/*#]", " ", text[:300])))


def _kind(descriptions: list[list[str]]) -> Kind | None:
    descriptions = [[_PLURALS.get(x, x) for x in words] for words in descriptions]
    kinds = [x for words in descriptions for x in _all(KIND_NAMES, words) if x != "creature"]
    return "ghoul" if "ghoul" in kinds else cast(Kind | None, next(iter(kinds), None))


def _breed(descriptions: list[list[str]]) -> Breed | None:
    return next((each for words in descriptions for each in BREEDS if each in words), None)


def _first(names: Names, descriptions: list[list[str]]) -> str | None:
    return next((name for words in descriptions for name in _all(names, words)), None)


def _all(names: Names, words: list[str]) -> Iterator[str]:
    return (found[0] for at in range(len(words)) if (found := names.leading(words, at)))
