"""Wording what an action did to people."""

from collections.abc import Collection, Iterator

from attrs import evolve

from combatlog.story.narrator.armoury import spoken
from combatlog.story.narrator.cast import Cast, is_summoned
from combatlog.story.narrator.fortunes import Fortune, is_badly_hurt, shape_of
from combatlog.story.narrator.phrasebook import story_words
from combatlog.story.narrator.voice import Voice
from combatlog.story.narrator.writing import Clause, Link
from combatlog.words import state_words

# What a deed's own words may have told, besides conditions.
WOUND, SHAPE, FALL, FORM = "the wound", "what it did", "the fall", "the form"


def consequences(
    fortunes: list[Fortune], voice: Voice, told: Collection[tuple[str, str]] = ()
) -> Iterator[Clause]:
    """People to whom the same things happen are one subject. `told` is who, and what of them."""
    alike: dict[tuple[object, ...], list[Fortune]] = {}
    seen = set[str]()
    for place, fortune in enumerate(fortunes):
        if _mends_in_vain(fortune, has_just_fallen=fortune.who in seen):
            continue
        said = {what for who, what in told if who == fortune.who}
        keys = tuple(_keys(fortune, voice, said if fortune.who not in seen else set()))
        if keys or fortune.label:
            # Whatever befalls somebody twice is told in its own place.
            apart = place if fortune.who in seen else fortune.label
            alike.setdefault((apart, *keys), []).append(fortune)
            seen.add(fortune.who)
    for (_, *phrases), group in alike.items():
        yield from _clauses(group, list(map(str, phrases)), voice)


def _mends_in_vain(fortune: Fortune, *, has_just_fallen: bool) -> bool:
    is_more = fortune.wounds or fortune.fall or fortune.rise or fortune.label or fortune.rages
    is_too_late = has_just_fallen or fortune.after.status == "dead"
    return bool(fortune.healed) and not is_more and not fortune.after.standing and is_too_late


def fall_key(fortune: Fortune, cast: Cast) -> str:
    if fortune.fall == "dead" and fortune.after.sheet.kind == "vampire":
        return "final-death"
    if fortune.fall == "fled" and fortune.courage is False:
        return "panics"
    if fortune.fall == "fled" and cast.is_an_ally(fortune.who):  # often what the fight was for
        return "gets-away"
    return fortune.fall or ""


def rage_key(fortune: Fortune) -> str:
    if fortune.after.status == "dead":
        return "rages.dies"
    return "rages.rises" if fortune.after.standing else "rages.lives"


def _clauses(group: list[Fortune], keys: list[str], voice: Voice) -> list[Clause]:
    party, label = tuple(each.who for each in group), group[0].label
    clauses = [_clause(key, party, voice) for key in keys]
    if label and clauses:
        clauses[-1] = evolve(clauses[-1], reason=label)
    elif label:
        regained = set.intersection(*(each.regained for each in group))
        key = "gains-blood" if "blood" in regained else "gains" if regained else "ruled"
        clauses = [Clause(party, voice.words(f"turns.{key}", party), Link.APART, reason=label)]
    return clauses


def _clause(key: str, party: tuple[str, ...], voice: Voice) -> Clause:
    table, _, name = key.partition(".")
    if table == "forms":
        phrases = voice.armoury.form(name) or "deeds.shifts"
        return voice.clause(phrases, party, slots={"form": name.title()})
    if table == "lingering":
        return voice.clause("wounds.lingering", party, slots={"power": spoken(name)})
    if table == "conditions" and name not in story_words()[table]:
        verb, _, state = state_words(name).partition(" ")
        return voice.clause([f"{verb} {{state}}"], party, slots={"state": state})
    return voice.clause(key, party)


def _keys(fortune: Fortune, voice: Voice, told: set[str]) -> Iterator[str]:
    """Of the phrases in story.toml."""
    words, after = story_words(), fortune.after
    if after.form != fortune.before.form and FORM not in told and after.standing:
        yield f"forms.{after.form}"
    yield from _of_the_body(fortune, told, voice.cast)
    if fortune.runs_dry:
        yield "turns.last-blood"
    if after.standing:
        untold = {*told, *words["words"]["untold"]}
        untold |= {"dazed"} if fortune.wounds and is_badly_hurt(after) else set()
        gained = [each for each in fortune.gained if each not in untold]
        yield from (f"conditions.{each}" for each in gained)
        ended = (x for x in fortune.lost if x in words["recoveries"] and x not in told)
        yield from (f"recoveries.{each}" for each in ended)
        if fortune.courage and voice.is_first("courage", fortune.who):
            yield "turns.stands-firm"
    elif after.status != "dead":
        yield from (f"conditions.{x}" for x in fortune.gained if _outlasts_a_fall(x))
    if fortune.degenerates and "Humanity" not in told:
        yield "turns.humanity"
    if fortune.changes_side:
        yield "turns.changes-side"


def _outlasts_a_fall(condition: str) -> bool:
    return condition == "on fire" or condition.endswith(" severed")


def _of_the_body(fortune: Fortune, told: set[str], cast: Cast) -> Iterator[str]:
    before, after, fall = fortune.before, fortune.after, fall_key(fortune, cast)
    if fortune.wounds and fortune.burns:
        yield f"wounds.{fortune.burns}"
    elif fortune.lingering:
        yield f"lingering.{fortune.lingering}"
    # A fall says more than any wound, unless it is only a flight.
    if fortune.wounds and fortune.fall in (None, "fled", "dismissed") and SHAPE not in told:
        is_told = WOUND in told or bool(fortune.burns or fortune.lingering)
        if wound := _wound(fortune, is_told=is_told, is_somebody=not cast.mob_of(fortune.who)):
            yield f"wounds.{wound}"
    if fall == "dismissed" and is_summoned(fortune.who):
        yield "falls.unsummoned"
    elif fall and FALL not in told:
        yield f"falls.{'dead-already-down' if fall == 'dead' and not before.standing else fall}"
    if fortune.rages:
        yield rage_key(fortune)
        return
    if fortune.healed and WOUND not in told and not (fortune.rise or fall):
        how_far = "mends-much" if fortune.healed > 2 else "mends"
        yield f"wounds.{how_far if after.health.damage else 'mended'}"
    if fortune.rise and fortune.rise not in told:
        yield f"rises.{fortune.rise}"


def _wound(fortune: Fortune, *, is_told: bool, is_somebody: bool) -> str | None:
    """How it leaves them. If the blow `is_told` already, only a marked change is added."""
    after, shape = fortune.after, shape_of(fortune.after)
    if shape == shape_of(fortune.before) or not fortune.before.standing:
        return None if is_told else "again"
    if not is_told or is_badly_hurt(after):
        return shape
    is_felt = shape == "hurt" and fortune.levels > 1 and after.standing and not fortune.gained
    return "bears-it" if is_felt and is_somebody else None
