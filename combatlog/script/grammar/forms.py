"""The grammar of a turn's lines, as data. The reader, the writer and `help` all work from it.

Each template is a pattern, whose slots are in slots.py.
"""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import Any, get_args

from attrs import Factory, frozen

from combatlog.script.lex.patterns import Pattern, first_words, pattern_of
from combatlog_events.inputs import Place, Verb

STRIKES: tuple[Verb, ...] = ("attacks", "shoots", "sprays")
GUNS: tuple[Verb, ...] = ("shoots", "sprays")


@frozen(slots=False, eq=False)
class Form:
    template: str
    sets: dict[str, Any] = Factory(dict)  # the fields that the words alone decide
    verbs: tuple[str, ...] = ()  # for an option: the only verbs that take it

    @cached_property
    def pattern(self) -> Pattern:
        return pattern_of(self.template)

    @cached_property
    def opening(self) -> str:
        """The words before the first slot."""
        return re.split(r" ?[\[{|]", self.template)[0]

    @cached_property
    def fields(self) -> frozenset[str]:
        """Those that an option can set."""
        return frozenset([*self.sets, *re.findall(r":(\w+)}", self.template)])

    @property
    def synopsis(self) -> str:
        return re.sub(r"{(\w+)[^}]*}", lambda slot: slot[1].upper(), self.template)


def _verb(template: str, verb: str = "", **sets: Any) -> Form:
    return Form(template, {"verb": verb or re.split("[ |]", template)[0], **sets})


def _option(template: str, verbs: tuple[str, ...] = (), **sets: Any) -> Form:
    return Form(template, sets, verbs)


DECLARATIONS = [
    _verb("attacks {who} [with {weapon}]"),
    _verb("shoots [at] {whom} with {gun}"),
    _verb("sprays {whom} with {gun}"),
    _verb("throws {grenade} at {who}"),
    _verb("dodges everything", everything=True),
    _verb("dodges [{who}]"),
    _verb("parries everything [with {weapon}]", everything=True),
    _verb("parries [{who}] [with {weapon}]"),
    _verb("blocks everything [with {weapon}]", everything=True),
    _verb("blocks [{who}] [with {weapon}]"),
    _verb("does not dodge", "declines"),
    _verb("doesn't dodge", "declines"),
    _verb("aborts to {defence} [{who}] [with {weapon}]"),
    _verb("moves to {place}"),
    _verb("moves {n} [hexes|squares]"),
    _verb("runs to {place}"),
    _verb("runs {n} [hexes|squares]"),
    _verb("reloads {guns}"),
    _verb("aims [at {who}]"),
    _verb("draws {weapon}"),
    _verb("digs out"),
    _verb("douses [{who}]"),
    _verb("stands [up]"),
    _verb("picks up {weapon}"),
    _verb("cancels"),
    _verb("acts [{text:word}]"),
    _verb("rolls {count} dice"),
    _verb("rolls {traits} [on {who}]"),
    _verb("uses|casts|activates {power} [on {whom}] [: {traits}] [against {against}]"),
    _verb("ends {power} [on {whom}]"),
    _verb("heals {n} [levels] [of] [{harm}] [damage]"),
    _verb("spends {n} {resource} [points] [on {trait}]"),
    _verb("ignores stun", word="stun"),
    _verb("ignores wounds"),
    _verb("squeezes {who}"),
    _verb("escapes the hold [of {who}]"),
    _verb("escapes", if_held=True),
    _verb("releases {who}"),
    _verb("drinks {n} [blood] from {who}"),
    _verb("gives {who} {n} blood [points]"),
    _verb("unstakes {who}"),
    _verb("ambushes {whom}"),
    _verb("resists degeneration", word="degeneration"),
    _verb("resists {beast} [{provocation}]"),
    _verb("shifts to {form}"),
    _verb("regenerates"),
]

RULINGS = [
    _verb("takes successes [levels] [of] {harm} [damage]", per_success=True),
    _verb("recovers successes [{harm}]", per_success=True),
    _verb("gains successes {resource} [points]", per_success=True),
    _verb("loses successes {resource} [points]", per_success=True),
    _verb("takes {n} [levels] [of] {harm} [damage]"),
    _verb("recovers {n} [{harm}]"),
    _verb("gains {n} {resource} [points]"),
    _verb("loses {n} {resource} [points]"),
    _verb("loses {n} dots|dot of {trait}"),
    _verb("has {n} {resource} left"),
    _verb("has generation {generation}", "has generation"),
    _verb("has side {side}", "has side"),
    _verb("has {trait} {dots}"),
    _verb("carries {guns}"),
    _verb("is no longer carrying {guns}", "is without"),
    _verb("wears {armour}"),
    _verb("wears nothing"),
    _verb("gets {effect}"),
    _verb("cannot {hindrance}"),
    _verb("is not {condition}", "is not"),
    _verb("is no longer {condition}", "is not"),
    _verb("is {condition} [{lasts}]"),
]

# No declaration: the dice that an effect asks of its bearer as the turn ends stand under it.
ENDURES = _verb("endures")

OPTIONS = [
    *(_option(f"at [the] {place}", STRIKES, place=place) for place in get_args(Place)),
    _option("for damage", STRIKES, place="vitals"),
    _option("to disable", STRIKES, place="arm"),
    _option("two-handed", STRIKES, two_handed=True),
    _option("off-hand", (*STRIKES, "throws"), off_hand=True),
    _option("from behind", (*STRIKES, "throws"), angle="behind"),
    _option("from [the] flank", STRIKES, angle="flank"),
    _option("shots {n:shots}", ("shoots",)),
    _option("burst", ("shoots",), fire="burst"),
    _option("auto [{n:bullets}]", ("shoots",), fire="auto"),
    _option("full auto [{n:bullets}]", ("shoots",), fire="auto"),
    _option("bullets {n:bullets}", ("sprays",)),
    _option("loaded with {load:load}", (*GUNS, "reloads")),
    _option("hexes {n:hexes}", GUNS),
    _option("point blank", (*GUNS, "throws"), range="point blank"),
    _option("long range", GUNS, range="long range"),
    _option("blind", (*STRIKES, "throws"), blind=True),
    _option("feet {n:feet}", ("throws",)),
    _option("window", ("throws",), window=True),
    _option("room {n:room}", ("throws",)),
    _option("pin in", ("throws",), pin_in=True),
    _option("soakable", ("takes",), soakable=True),
    _option("no armour", ("takes",), no_armour=True),
    _option("size {n:size}", ("is",)),
    _option("blood {n:blood}", ("uses",)),
    _option("spending {n:spending} [blood]", ("uses",)),
    _option("by the book", ("uses",), by_the_book=True),
    _option("by right", ("ends",), by_right=True),
    _option("by roll", ("shifts",), by_roll=True),
    _option("free", free=True),
    _option("as damage", ("rolls",), scored_as="damage"),
    _option("as soak", ("rolls",), scored_as="soak"),
    _option("difficulty {change:harder}"),
    _option("assumed difficulty {n:difficulty}", assumed=True),
    _option("difficulty {n:difficulty}"),
    _option("dice {change:dice}"),
    _option("successes {change:successes}"),
    _option("damage {change:damage}"),
    _option("share {n:share}"),
    _option("after {character:after}"),
    _option("willpower", willpower=True),
    _option("specialty", specialty=True),
    _option("celerity", extra="celerity"),
    _option("rage", extra="rage"),
    _option("extra", extra="granted"),
    _option("secret", secret=True),
    _option("separately", separately=True),  # it has nothing to do with the line above
    _option("time {text:time}"),
    _option("labelled {text:label}", ("resists",)),  # which is never taken for a provocation
    _option("{text:label}"),
]

# What a Storyteller's line may have besides the options that name its verb.
RULING_OPTIONS = frozenset(
    {"secret", "label", "time", "difficulty", "harder", "specialty", "separately"}
)
OF_A_SHEET = frozenset({"carries", "is without", "wears", "has generation", "has side"})
RULING_VERBS = frozenset(form.sets["verb"] for form in RULINGS)


def _by_first_word(forms: Iterable[Form]) -> dict[str, list[Form]]:
    """Only a label starts with no word."""
    index: dict[str, list[Form]] = {}
    for form in forms:
        for word in first_words(form.pattern):
            index.setdefault(word or '"', []).append(form)
    return index


VERBS = _by_first_word([*DECLARATIONS, *RULINGS, ENDURES])
DEEDS = VERBS.keys() - {"carries", "wears"}  # which are as likely to be part of a sheet
OPTION_WORDS = _by_first_word(OPTIONS)
