"""Rolls from character sheets, which fill in a template's fields.

The V20 sheet has `roll_name`, with `attr=Dexterity` and `attr_num=3+0`. The W20 sheet has
`attack`, `damage` or `pool`, with `attr=Dexterity 3`.
"""

import re
from collections.abc import Iterator, Mapping, Sequence

from attrs import evolve

from combatlog.importers.record import (
    INITIATIVE,
    Card,
    OtherRoll,
    Pool,
    Roll,
    harm_named,
    initiative_of,
    labelled,
    stage_named,
)

Fields = Mapping[str, str]

_CHARACTER_FIELDS = ("character_name", "charname", "char_name", "character")
_TITLE_FIELDS = ("roll_name", "rollname", "title", "name", "pool")
_RATED = re.compile(r"([^\W\d]\D*?) (\d{1,2})(?:\+(\d{1,2}))?")
_ONE_D10 = re.compile(r"(?<!\d)1?d10\b.*\((\d\d?)\) = (\S+)$")


def read(
    template: str, fields: Fields, headings: Mapping[int, str], rolls: Sequence[Roll]
) -> tuple[Roll, ...]:
    """`headings` has the field that each of `rolls` is shown in."""
    # In most templates `name` is a heading. In the World of Darkness sheets' it is the character.
    ours = template.startswith("wod")
    naming = (*_CHARACTER_FIELDS, "name") if ours else _CHARACTER_FIELDS
    character = next((fields[key] for key in naming if fields.get(key)), "")
    title = labelled(*(fields.get(key, "") for key in _TITLE_FIELDS if key not in naming))
    if ours and INITIATIVE.search(f"{template} {title}") and (rolled := _initiative(fields, rolls)):
        return (evolve(rolled, roller=character),)

    kept: list[Roll] = []
    for place, roll in enumerate(rolls):
        if isinstance(roll, Pool):
            heading = headings.get(place, "")
            roll = _labelled(roll, fields, title, "" if heading == "result" else heading)
        if isinstance(roll, Pool) or roll.words or not ours:  # the sheets do their sums as rolls
            kept.append(evolve(roll, roller=character))
    return tuple(kept)


def _initiative(fields: Fields, rolls: Sequence[Roll]) -> OtherRoll | None:
    dice = (_ONE_D10.search(roll.words) for roll in rolls if isinstance(roll, OtherRoll))
    die = next(filter(None, dice), None)
    rolled = initiative_of(fields.get("result", die[2]), die[1]) if die else None
    if rolled is None or rolled.die is None:
        return None
    words = f"initiative: {rolled.die} + {rolled.total - rolled.die} = {rolled.total}"
    return OtherRoll(words, initiative=rolled)


def _labelled(pool: Pool, fields: Fields, title: str, heading: str) -> Pool:
    card = Card(traits=tuple(_traits(fields)), harm=harm_named(fields.get("type", title)))
    if wound := re.fullmatch(r"\D*(\d)", fields.get("wound", "")):
        card = evolve(card, penalty=int(wound[1]))
    if weapon := fields.get("attack"):
        title, card = f"{weapon} (Attack)", evolve(card, stage="hit", weapon=weapon)
    elif weapon := fields.get("damage"):
        title = labelled(f"{weapon} (Damage)", fields.get("type", ""))
        card = evolve(card, stage="damage", weapon=weapon)
    else:
        card = evolve(card, stage=stage_named(title), garou="pool" in fields)
    if {"attack", "damage", "pool"}.isdisjoint(fields):
        label = labelled(title, fields.get("attr", ""), heading, pool.label)
    else:
        traits = " + ".join(f"{name} {dots}" for name, dots in card.traits)
        label = labelled(title, traits, heading, pool.label)
    stage = None if card.stage == "hit" else card.stage or pool.scored_as
    return evolve(pool, label=label, scored_as=stage, card=card)


def _traits(fields: Fields) -> Iterator[tuple[str, int]]:
    for key in ("attr", "skill"):
        written = f"{fields.get(key, '')} {fields.get(f'{key}_num', '')}"
        if found := _RATED.fullmatch(written.strip()):
            yield found[1], int(found[2]) + int(found[3] or 0)
