"""The rules that a what-if's form asks for, and what that form can offer."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from attrs import evolve

from combatlog.audit.learning.lesson import Lesson, learn
from combatlog.chronicle.store import storage
from combatlog.errors import CombatlogError
from combatlog.live.session.table_rules import sent_as_a_file
from combatlog.progress_bar import Progress
from combatlog.readings.wanted import FILE, LEARNT, OWN, Wanted
from combatlog.resolver import NoFiles
from combatlog.rules.keys import about, choices, declared, parse_value, spelled
from combatlog.rules.ruleset import CALLED, Ruleset, house_rules, load
from combatlog.rules.setting_words import phrase
from combatlog_events.inputs import FightOpened
from combatlog_events.store import Store


class OtherRules(NamedTuple):
    ruleset: Ruleset
    lesson: Lesson | None  # if they were learnt from the log


def rules_asked_for(
    store: Store, opening: FightOpened, wanted: Wanted, progress: Progress
) -> OtherRules:
    name, lesson = wanted.one("rules") or OWN, None
    if name == OWN:
        ruleset = Ruleset.of(opening)
    elif name == LEARNT:
        lesson = _lesson(store, wanted, progress)
        ruleset = sent_as_a_file("your table's rules.toml", lesson.as_toml())
    elif name == FILE:
        if wanted.text is None:
            raise CombatlogError("choose your file of rules")
        ruleset = sent_as_a_file(wanted.one("file") or "your file.toml", wanted.text)
    else:
        ruleset = load(name, NoFiles())
    ruleset = ruleset.with_house(house_rules(wanted.all("house"), NoFiles()))
    ruleset = ruleset.changed(dict(_setting(wanted)))
    return OtherRules(evolve(ruleset, name=CALLED.get(ruleset.name, ruleset.name)), lesson)


@cache
def settings_on_offer() -> dict[str, dict[str, str]]:
    """By section, words for each: `KEY=VALUE` of a choice, or `KEY` of a number."""
    sections: dict[str, dict[str, str]] = {}
    for key, field in declared().items():
        section, _, name = key.partition(".")
        if name and choices(key):
            offers = {f"{key}={spelled(x)}": phrase(key, (x, x)) for x in choices(key)}
        else:
            offers = {key: about(key).rstrip(" †") + "…"} if name and field.type is int else {}
        sections.setdefault(section, {}).update(offers)
    return {section: offers for section, offers in sections.items() if offers}


def _setting(wanted: Wanted) -> Iterator[tuple[str, object]]:
    key, _, value = wanted.one("setting").partition("=")
    if key and not (value := value or wanted.one("number")):
        raise CombatlogError("that setting needs a number")
    if key:
        yield key, parse_value(key, value)


def _lesson(store: Store, wanted: Wanted, progress: Progress) -> Lesson:
    if not wanted.seat.tells:
        raise CombatlogError("only the Storyteller can learn rules from the log")
    records = (storage.fetch(store, name).record for name in sorted(wanted.others))
    played = [record for record in records if record.turns]
    if not played:
        raise CombatlogError("there is no fight to learn from yet")
    return learn(played, progress)
