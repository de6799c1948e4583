"""What an effect can do, as it is worded: each pattern, and the fields that its words decide."""

from typing import Any, Literal, get_args

from combatlog.rules.amounts import RESOURCE
from combatlog.rules.figures import BLOOD_ON, FIGURES, LEFT
from combatlog.rules.tables import Flag
from combatlog.rules.traits import KNOWN
from combatlog_events.gear import Quality
from combatlog_events.sheet import HARMS, LEVELS

Deeds = list[tuple[str, dict[str, Any]]]

Instant = Literal[
    "harm",
    "heal",
    "gains",
    "loses",
    "gives",
    "dots",
    "lift",
    "beast",
    "summon",
    "suffers",
    "ends",
    "balks",
]
# What only a standing rule can do.
Ruling = Literal[
    "rolls", "tens", "ones", "botch", "scores", "forbids", "levels", "turns", "sets", "tie", "costs"
]
# The figures that the engine asks the standing rules for.
Quantity = Literal[
    "celerity actions",
    "celerity price",
    "rage actions",
    "rage price",
    "healing price",
    "abort price",
    "free defences",
    "walk",
    "run",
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
    "regenerates in breed form": "hardy",
    "gropes in darkness": "in-darkness",
    "half sees in darkness": "keen",
    "sees in darkness": "night-eyes",
}
# What can follow `cannot` in a standing rule, and the rolls or deeds that it means.
FORBIDDEN = {
    **{"act": "action", "attack": "hit", "shoot": "hit with ranged", "defend": "defence"},
    **{verb: verb for verb in ("dodge", "parry", "block", "soak")},
    **{x: f"{x}s" for x in ("abort", "aim", "drink", "move", "regenerate", "run", "shift")},
    "ignore wounds": "ignores",
}

_LONG_FIGURES = "|".join(
    [*(x for x in (*FIGURES, *KNOWN, "Primal Urge") if " " in x), rf"(?:{LEFT}|{BLOOD_ON})\w+"]
)
_SUM = rf"(?:\(.*\)|(?:half )?(?:target(?:'s)? )?(?:{_LONG_FIGURES}|[\w/-]+))"
_AMOUNT, _SIGNED = rf"(?P<amount>[+-]?{_SUM})", rf"(?P<amount>[+-]{_SUM})"
_ON = r"(?: (?:on|to) (?P<on>.+?))?"
_ROLLS = rf"{_ON}(?P<against> against them)?"
_FROM = r"(?: from (?P<on>.+))?"
_DICE, _SUCCESSES, _BOUND = r"di(?:c?e)", "success(?:es)?", r"at (?P<how>most|least)"
_HARM, _LEVEL = "|".join(HARMS), "|".join(LEVELS[:-1])
_EDGE = "|".join((*HARMS, *get_args(Quality)))

# The first that fits is taken.
DEEDS: Deeds = [
    (rf"gets {_SIGNED} {_DICE}{_ROLLS}", {"does": "dice"}),
    (rf"gets {_SIGNED} {_SUCCESSES}{_ROLLS}", {"does": "successes"}),
    (rf"gets {_SIGNED} difficulty{_ROLLS}", {"does": "difficulty"}),
    (rf"gets difficulty {_SIGNED}{_ROLLS}", {"does": "difficulty"}),
    (rf"gets difficulty {_AMOUNT}{_ROLLS}", {"does": "difficulty", "how": "set"}),
    (rf"gets (?P<on>[\w ]+) difficulty {_SIGNED}", {"does": "difficulty"}),
    (rf"gets (?P<on>[\w ]+) difficulty {_AMOUNT}", {"does": "difficulty", "how": "set"}),
    (rf"gets {_SIGNED} (?P<on>[\w ]+) {_DICE}", {"does": "dice"}),
    (rf"gets {_SIGNED} (?P<on>[\w ]+) difficulty", {"does": "difficulty"}),
    (rf"gets {_SIGNED} generations?", {"does": "generations"}),
    (rf"gets {_AMOUNT} extra actions?", {"does": "actions"}),
    (
        rf"gets {_SIGNED} (?P<what>{_LEVEL})(?: (?:health )?(?:levels?|box(?:es)?))?",
        {"does": "boxes"},
    ),
    (rf"gets (?P<what>{_EDGE}) on (?P<on>.+)", {"does": "edge"}),
    (r"gets double (?P<trait>.+)", {"does": "trait", "how": "times", "amount": "2"}),
    (r"gets half (?P<trait>.+)", {"does": "trait", "how": "half"}),
    (rf"gets (?P<trait>[^()]+) at {_AMOUNT}", {"does": "trait", "how": "set"}),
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
    (rf"loses {_AMOUNT} dots? of (?P<trait>.+)", {"does": "dots"}),
    (rf"(?P<does>gains|loses|gives) {_AMOUNT} (?P<what>{RESOURCE})", {}),
    (rf"resists (?P<what>frenzy|rotschreck) at {_AMOUNT}", {"does": "beast"}),
    (rf"summons {_AMOUNT} (?P<what>.+)", {"does": "summon"}),
    (r"suffers it", {"does": "suffers"}),
    (r"ends it", {"does": "ends"}),
    (r"loses the action", {"does": "balks"}),
    (r"is not (?P<what>.+)", {"does": "lift"}),
    (r"is (?P<what>.+)", {"does": "condition"}),
]


def _sets(what: Quantity) -> dict[str, Any]:
    return {"does": "sets", "what": what}


# These last as long as their rule does, and so never say for how long.
RULINGS: Deeds = [
    (rf"gets {_BOUND} {_AMOUNT} {_DICE}{_ON}", {"does": "dice"}),
    (rf"gets {_BOUND} {_AMOUNT} (?P<does>difficulty){_ON}", {}),
    (rf"gets (?P<does>difficulty) {_BOUND} {_AMOUNT}{_ON}", {}),
    (rf"gets {_BOUND} {_AMOUNT} {_SUCCESSES}{_ON}", {"does": "successes"}),
    (rf"rolls (?P<amount>{_SUM}) {_DICE}{_ON}", {"does": "dice", "how": "set"}),
    (rf"rolls (?P<pool>.+?)(?: in place of (?P<trait>.+?))?{_ON}", {"does": "rolls"}),
    (rf"re-?rolls tens{_ON}", {"does": "tens", "what": "reroll"}),
    (rf"doubles tens{_ON}", {"does": "tens", "what": "double"}),
    (rf"counts tens once{_ON}", {"does": "tens", "what": "plain"}),
    (rf"(?P<what>ignores|subtracts) ones{_ON}", {"does": "ones"}),
    (rf"never botches{_ON}", {"does": "botch"}),
    (rf"scores {_AMOUNT}(?: {_SUCCESSES})?{_ON}", {"does": "scores"}),
    (r"breaks ties by (?P<amount>.+)", {"does": "tie"}),
    (rf"takes {_AMOUNT} levels?{_FROM}", {"does": "levels"}),
    (rf"takes (?:{_AMOUNT} )?(?P<was>{_HARM}) as (?P<what>{_HARM}){_FROM}", {"does": "turns"}),
    (rf"buys {_AMOUNT} actions? with Celerity", _sets("celerity actions")),
    (rf"buys {_AMOUNT} actions? with Rage", _sets("rage actions")),
    (rf"pays {_AMOUNT} blood for Celerity(?P<unlimited> past the limit)?", _sets("celerity price")),
    (rf"pays {_AMOUNT} Rage for actions", _sets("rage price")),
    (rf"pays {_AMOUNT} blood for healing(?: (?P<on>.+))?", _sets("healing price")),
    (rf"pays {_AMOUNT} Willpower for aborting", _sets("abort price")),
    (rf"gets {_AMOUNT} free (?P<on>dodge|parry|block|defence)s?", _sets("free defences")),
    (r"walks (?P<amount>.+)", _sets("walk")),
    (r"runs (?P<amount>.+)", _sets("run")),
]
# What to show of them, to somebody whose phrase is none.
EXAMPLES = (
    *("gets -1 dice on soak", "gets +(Wits + 1) dice on hit", "gets +1 successes on damage"),
    *("gets +1 difficulty on dodge", "gets difficulty 5 on hit", "gets at most 9 difficulty"),
    *("gets +1 Strength", "gets +1 Bruised", "gets 1 extra action", "gets 1 free dodge"),
    *("rolls Wits + Melee on parry", "rolls (Stamina + 1) dice on soak", "scores 2 on soak"),
    *("rerolls tens on damage", "doubles tens", "ignores ones on soak", "never botches"),
    *("takes 2 lethal", "takes (levels - 1) levels", "takes lethal as bashing", "recovers 1"),
    *("gains 1 rage", "loses 1 blood", "is prone", "cannot dodge against gun", "walks 5"),
    *("pays 1 Rage for shifting", "pays 2 blood for healing lethal", "breaks ties by Wits"),
    *("buys 2 actions with Celerity", "pays 1 blood for Celerity"),
)
