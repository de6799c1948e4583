"""A WoD20 actor's generation, clan or tribe, breed and Rank."""

from attrs import evolve

from combatlog import limits
from combatlog.importers.foundry.traits import last_part, squashed
from combatlog.importers.loose_json import Json
from combatlog.rules.lineage import CLANS, TRIBES
from combatlog.script.sheets.lineage import BREEDS
from combatlog_events.sheet import Sheet

_HIGHEST_GENERATION = 20
_ODD_KEYS = {"set": "Followers of Set"}


def with_lineage(sheet: Sheet, system: Json) -> Sheet:
    if sheet.kind == "vampire":
        generation = _generation(system) or sheet.generation
        return evolve(sheet, generation=generation, clan=_one_of(CLANS, _word(system, "clan")))
    if sheet.kind != "werewolf":
        return sheet
    rank = system["renown"]["rank"].within(0, limits.DOTS)
    return evolve(
        sheet,
        clan=_one_of(TRIBES, _word(system, "tribe")),
        breed=next((breed for breed in BREEDS if breed == _word(system, "breed")), None),
        traits=sheet.traits | ({"Rank": rank} if rank else {}),
    )


def _generation(system: Json) -> int | None:
    field = system["bio"]["splatfields"]["generation"]
    born = system["generation"].number or field["value"].number
    lowered = system["generationmod"].number or field["mod"].number or 0
    return min(max(born - lowered, 1), _HIGHEST_GENERATION) if born else None


def _word(system: Json, key: str) -> str:
    return squashed(last_part((system[key] or system["bio"]["splatfields"][key]["value"]).text))


def _one_of(table: dict[str, tuple[str, ...]], word: str) -> str | None:
    """The rules have nothing to say of any other."""
    word = squashed(_ODD_KEYS.get(word, word))
    return next((x for x, others in table.items() if word in map(squashed, (x, *others))), None)
