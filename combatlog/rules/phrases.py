"""An effect, as powers and Storytellers put it: `3+ successes: target is prone`."""

import re
from functools import lru_cache
from typing import Any, Literal, NamedTuple, get_args

from attrs import evolve, frozen

from combatlog import limits
from combatlog.errors import did_you_mean
from combatlog.rules import amounts
from combatlog.rules.amounts import RESOURCE, Amount, BadPhrase, Test, matched
from combatlog.rules.tables import Flag
from combatlog_events.effects import Does, Span, Trigger, When
from combatlog_events.gear import Quality
from combatlog_events.sheet import HARMS

Instant = Literal[
    "harm", "heal", "gains", "loses", "gives", "lift", "beast", "summon", "suffers", "ends", "balks"
]

FLAGS: dict[str, Flag] = {
    "cannot act": "no-actions",
    "cannot attack": "no-attacks",
    "cannot defend": "no-defence",
    "cannot run": "no-running",
    "cannot spend Willpower": "no-willpower",
    "cannot regenerate": "no-regeneration",
    "cannot be staked": "no-stake",
    "ignores wounds": "painless",
    "ignores Rötschreck": "fearless",
    "aborts freely": "free-abort",
    "bites without a hold": "free-bite",
    "moves twice as far": "swift",
    "turns Potence into successes": "potent",
    "gropes in darkness": "in-darkness",
    "half sees in darkness": "keen",
    "sees in darkness": "night-eyes",
}
SPANS: dict[str, Span] = {
    "the scene": "scene",
    "the night": "night",
    "days": "days",
    "good": "always",
}
# What a roll or a blow can be called, besides by its traits, its weapon or its power.
TAGS = (
    *("action", "defence", "hit", "dodge", "parry", "block", "damage", "soak", "initiative"),
    *("roll", "resist", "heal", "power", "frenzy", "rotschreck", "fire", "sun", "silver"),
    *("unarmed", "weapon", "hand-to-hand", "ranged", *HARMS),
)


class Lasts(NamedTuple):
    kind: Span | Literal["this turn", "next turn", "turns", "hits"]
    how_many: Amount | None = None


@frozen(kw_only=True)
class Effect:
    does: Does | Instant | Literal["condition", "trigger"]
    who: str = "user"
    what: str = ""
    amount: Amount | None = None
    how: Literal["add", "times", "half", "set"] = "add"
    on: tuple[str, ...] = ()
    against: bool = False
    lasts: tuple[Lasts, ...] = ()  # by successes, if there are several
    trigger: Trigger | None = None

    # Of harm.
    rolled: bool = False
    illusory: bool = False
    soakable: bool = False
    soak_at: Amount | None = None
    armoured: bool = True

    # When it applies.
    after: Literal["success", "failure", "botch", "always", "passive"] = "success"
    least: int = 1
    most: int = limits.NUMBER
    gates: tuple[tuple[Test, bool], ...] = ()  # each test, and how it must come out
    concerns_target: bool = False


_AMOUNT = r"(?P<amount>[+-]?(?:\([^()]*\)|[\w/-]+))"
_SIGNED = r"(?P<amount>[+-](?:\([^()]*\)|[\w/-]+))"
_ROLLS = r"(?: (?:on|to) (?P<on>.+?))?(?P<against> against them)?"
_HARM = "|".join(HARMS)
_EDGE = "|".join((*HARMS, *get_args(Quality)))

# Each deed's pattern, and the fields that its words decide. The first that fits is taken.
_DEEDS: list[tuple[str, dict[str, Any]]] = [
    (rf"gets {_SIGNED} di(?:c?e){_ROLLS}", {"does": "dice"}),
    (rf"gets {_SIGNED} success(?:es)?{_ROLLS}", {"does": "successes"}),
    (rf"gets {_SIGNED} difficulty{_ROLLS}", {"does": "difficulty"}),
    (rf"gets difficulty {_SIGNED}{_ROLLS}", {"does": "difficulty"}),
    (rf"gets difficulty {_AMOUNT}{_ROLLS}", {"does": "difficulty", "how": "set"}),
    (rf"gets (?P<on>[\w ]+) difficulty {_SIGNED}", {"does": "difficulty"}),
    (rf"gets (?P<on>[\w ]+) difficulty {_AMOUNT}", {"does": "difficulty", "how": "set"}),
    (rf"gets {_SIGNED} (?P<on>[\w ]+) di(?:c?e)", {"does": "dice"}),
    (rf"gets {_SIGNED} (?P<on>[\w ]+) difficulty", {"does": "difficulty"}),
    (rf"gets {_SIGNED} generations?", {"does": "generations"}),
    (rf"gets {_AMOUNT} extra actions?", {"does": "actions"}),
    (rf"gets (?P<what>{_EDGE}) on (?P<on>.+)", {"does": "edge"}),
    (r"gets double (?P<trait>.+)", {"does": "trait", "how": "times", "amount": "2"}),
    (r"gets half (?P<trait>.+)", {"does": "trait", "how": "half"}),
    (rf"gets (?P<trait>.+) at {_AMOUNT}", {"does": "trait", "how": "set"}),
    (rf"gets {_SIGNED} (?P<trait>.+)", {"does": "trait"}),
    (rf"gets (?P<trait>.+) {_SIGNED}", {"does": "trait"}),
    (r"can attack with (?P<what>.+)", {"does": "weapon"}),
    (r"is harmed only by (?P<on>.+)", {"does": "ward"}),
    (r"soaks (?P<on>.+) with Stamina", {"does": "soaks"}),
    (r"sees target", {"does": "sees"}),
    (
        rf"takes {_AMOUNT} (?P<rolled>dice of )?(?P<illusory>illusory )?(?P<what>{_HARM})"
        r"(?: by (?P<on>fire|sun))?(?P<soakable> soakable(?: at (?P<soak_at>.+?))?)?"
        r"(?P<bare> past armour)?",
        {"does": "harm"},
    ),
    (rf"recovers {_AMOUNT}(?: (?P<what>{_HARM}))?", {"does": "heal"}),
    (rf"(?P<does>gains|loses|gives) {_AMOUNT} (?P<what>{RESOURCE})", {}),
    (rf"resists (?P<what>frenzy|rotschreck) at {_AMOUNT}", {"does": "beast"}),
    (rf"summons {_AMOUNT} (?P<what>.+)", {"does": "summon"}),
    (r"suffers it", {"does": "suffers"}),
    (r"ends it", {"does": "ends"}),
    (r"loses the action", {"does": "balks"}),
    (r"is not (?P<what>.+)", {"does": "lift"}),
    (r"is (?P<what>.+)", {"does": "condition"}),
]
TRIGGERS: dict[str, When] = {
    "each turn": "each turn",
    "when it ends": "ends",
    "on a hit": "hits",
    "when hit": "is hit",
    "when attacked": "attacked",
}
_NEEDS_TRIGGER = {
    "suffers": ("hits", "is hit", "attacked", "each turn"),
    "ends": ("hits", "is hit", "attacked", "each turn"),
    "balks": ("attacked",),
}


def effect(text: str) -> Effect:
    """A whole phrase of a power's."""
    found = triggered(text)
    if found.does in _NEEDS_TRIGGER:
        raise BadPhrase(f"{text!r} needs a trigger before it, such as `when attacked:`")
    return found


@lru_cache(maxsize=2048)
def triggered(text: str) -> Effect:
    """A phrase, or what is left of one after its trigger."""
    text = " ".join(text.split())
    head, colon, rest = (part.strip() for part in text.partition(":"))
    if not colon:
        return _deed(text)
    if found := matched(rf"({'|'.join(TRIGGERS)})(?: with (.+?))?(?: (for .+))?", head):
        return _trigger(TRIGGERS[found[1].lower()], _tags(found[2]), found[3], rest)
    inner = triggered(rest)
    if found := matched(r"(if|unless) (.+)", head):
        gate = amounts.test(found[2]), found[1].lower() == "if"
        theirs = inner.concerns_target or "target" in head.lower()
        return evolve(inner, gates=(gate, *inner.gates), concerns_target=theirs)
    if found := matched(r"(\d{1,3})(\+|-\d{1,3})? success(?:es)?", head):
        most = inner.most if found[2] == "+" else abs(int(found[2] or found[1]))
        return evolve(inner, least=int(found[1]), most=most)
    for after in ("failure", "botch", "always", "passive"):
        if head.lower() == after:
            return evolve(inner, after=after)
    known = (*TRIGGERS, "failure", "botch", "always", "passive", "3+ successes", "if", "unless")
    raise BadPhrase(f"no effect starts with {head!r}{did_you_mean(head, known)}")


def names_in(phrase: Effect) -> list[str]:
    """What its `on` speaks of, which may be a table's own weapons and traits."""
    names = [name for each in phrase.on for name in each.split(" with ")]
    if phrase.trigger:
        names += [*phrase.trigger.on, *names_in(triggered(phrase.trigger.then))]
    return [*names, phrase.what] if phrase.does == "weapon" else names


def _trigger(when: When, on: tuple[str, ...], lasts: str | None, rest: str) -> Effect:
    then = triggered(rest)
    if then.trigger or when not in _NEEDS_TRIGGER.get(then.does, (when,)):
        raise BadPhrase(f"{rest!r} cannot follow that trigger")
    # In an attack, the target is the other party. Otherwise it waits on whomever it befalls.
    who = then.who if when in ("each turn", "ends") else "user"
    return Effect(
        does="trigger",
        who=who,
        trigger=Trigger(when, rest, on),
        lasts=_lasts(lasts),
        concerns_target=who == "target",
    )


def _deed(text: str) -> Effect:
    found = matched(r"(user|target) (.+?)(?: (this turn|next turn|for .+))?", text)
    if not found:
        raise BadPhrase(f"{text!r} must say whom it befalls: begin it with `user` or `target`")
    who, deed = found[1].lower(), _as_written_in_full(found[2])
    about: dict[str, Any] = {
        "who": who,
        "lasts": _lasts(found[3]),
        "concerns_target": "target" in text.lower(),
    }
    for words, flag in FLAGS.items():
        if deed.casefold() == words.casefold():
            return Effect(does="flag", what=flag, **about)
    for pattern, sets in _DEEDS:
        if parts := matched(pattern, deed):
            groups = {key: value for key, value in parts.groupdict().items() if value}
            return Effect(**_fields(sets | groups), **about)
    example = did_you_mean(deed, FLAGS) or ": write it as `gets -1 dice on soak for 3 turns`"
    raise BadPhrase(f"no effect {deed!r}{example}")


def _as_written_in_full(deed: str) -> str:
    """`a die less` is `-1 dice`."""
    found = matched(
        r"gets (a|one|\w+) (?:di(?:c?e) (less|fewer|more)|(less|fewer|more) dice)(.*)", deed
    )
    if not found:
        return deed
    sign = "+" if (found[2] or found[3]).lower() == "more" else "-"
    return f"gets {sign}{1 if found[1].lower() in ('a', 'one') else found[1]} dice{found[4]}"


def _fields(words: dict[str, Any]) -> dict[str, Any]:
    fields: dict[str, Any] = {
        key: words[key].lower() for key in ("does", "how", "what") if key in words
    }
    fields |= {key: amounts.amount(words[key]) for key in ("amount", "soak_at") if key in words}
    fields |= {key: key in words for key in ("against", "rolled", "illusory", "soakable")}
    fields |= {"on": _tags(words.get("on")), "armoured": "bare" not in words}
    if "trait" in words:
        fields["what"] = amounts.trait(words["trait"])
    if fields["does"] in ("dice", "difficulty", "successes") and not fields["on"]:
        fields["on"] = ("hit",) if fields["against"] else ("action",)
    return fields


def _tags(text: str | None) -> tuple[str, ...]:
    return tuple(re.sub(r" rolls?$", "", x) for x in re.split(" or | and ", text)) if text else ()


def _lasts(text: str | None) -> tuple[Lasts, ...]:
    if not text:
        return ()
    if not text.lower().startswith("for "):
        return (Lasts("this turn" if text.lower() == "this turn" else "next turn"),)
    return tuple(map(_stretch, re.split(r"(?<!\d)/", text[4:])))


def _stretch(text: str) -> Lasts:
    if text.lower() in SPANS:
        return Lasts(SPANS[text.lower()])
    if found := matched(r"(.+) (turn|hit)s?", text):
        count = amounts.amount(_SMALL_NUMBERS.get(found[1].lower(), found[1]))
        return Lasts("turns" if found[2].lower() == "turn" else "hits", count)
    raise BadPhrase(f"nothing lasts for {text!r}: say `3 turns`, or one of {', '.join(SPANS)}")


_SMALL_NUMBERS = {"a": "1", "one": "1", "two": "2", "three": "3", "four": "4", "five": "5"}
