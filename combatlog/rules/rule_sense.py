"""Standing rules that can be read, and yet could never do anything. See `sense.py`."""

from combatlog import limits
from combatlog.rules.amounts import BadPhrase, Is, Pool, Rolls
from combatlog.rules.deeds import FORBIDDEN
from combatlog.rules.figures import USUAL, is_personal
from combatlog.rules.lineage import KIND_WORDS
from combatlog.rules.names import BREEDS, Names, hint
from combatlog.rules.phrases import Effect
from combatlog.rules.sense import check_among, check_deed, check_sums, check_trait
from combatlog.rules.standing import LASTING, OF_A_WOUND, ON_A_ROLL, StandingRule
from combatlog.rules.tags import ANY, KINDS, TAGS
from combatlog_events.effects import When, names_in

_ONLY_A_POWERS = ("trait", "weapon", "ward", "sees", "generations", "potent", "in-darkness")
_OTHER_WORDS = {
    **{word: kind for kind, words in KIND_WORDS.items() for word in words},
    **dict.fromkeys(("wounded", "hurt", "injured"), "wounds > 0"),
}
_COUNTED_IN = {
    "healing price": ("levels", USUAL),
    **dict.fromkeys(("celerity price", "rage price"), ("number", USUAL)),
}


def check_rule(rule: StandingRule, names: Names) -> None:
    effect = rule.effect
    for each in (effect, effect.in_the_end):
        if (each.after, each.least, each.most) != ("success", 1, limits.NUMBER):
            raise BadPhrase("a standing rule has no roll of its own: use `if`, or `on a botch:`")
        _check_states(each, names)
    if effect.lasts:
        raise BadPhrase("a standing rule always holds, so it cannot say how long it lasts")
    if effect.trigger:
        _check_after_a_trigger(rule, effect.trigger.when)
        check_deed(effect, names, ())
        return
    if effect.once or any(isinstance(each, Rolls) for each in effect.asked):
        raise BadPhrase("`once` and a roll can come only after a trigger, such as `on a hit:`")
    if effect.who == "target" or effect.against:
        raise BadPhrase(
            "a standing rule befalls `user`, whoever rolls: use `if target is …: user …`"
        )
    if effect.does in (*ON_A_ROLL, *OF_A_WOUND, "rolls"):
        _check_on_rolls(rule, names)
    else:
        _check_apart_from_rolls(rule, names)


def _check_after_a_trigger(rule: StandingRule, when: When) -> None:
    then = rule.effect.in_the_end
    if when == "ends" or then.does in ("suffers", "ends"):
        raise BadPhrase("only a power can end, or be suffered")
    if when in ("each turn", "shifts") and (then.concerns_target or rule.needs_target):
        raise BadPhrase("that happens with no target: write `user`")
    rolls = {names_in(on)[0].casefold() for on in then.on}
    if when in ("hits", "is hit") and rolls & {"damage", "soak"} and not then.lasts:
        raise BadPhrase("that comes after the wound: for this blow, leave out the trigger")


def _check_pool(pool: Pool) -> None:
    for name in (name for each in pool for name in each):
        try:
            check_trait(name)
        except BadPhrase:
            raise BadPhrase(f"{name!r} is no trait: for a sum, write `rolls (SUM) dice`") from None


def _check_on_rolls(rule: StandingRule, names: Names) -> None:
    effect, rolls = rule.effect, list(rule.effect.on)
    if "soak" in rule.figures:
        raise BadPhrase("`soak` is the target's: write `target soak`, on damage")
    if strange := sorted(x for x in rule.their_figures if not is_personal(x) and x != "soak"):
        raise BadPhrase(f"`{strange[0]}` is no figure of the target's")
    _check_pool(effect.pool)
    if effect.does in OF_A_WOUND:
        rolls = [f"soak with {on}" for on in rolls] or ["soak"]
    if _has_no_roll(rolls[0]):
        _check_on_a_deed(rule, names)
        return
    for on in rolls:
        kinds = names.kinds_of(on)
        if on.casefold() in (*names.of_attacks, *KINDS["soak"].tags) and on != "power":
            # `on sword` would be the victim's soak as much as the swordsman's roll.
            raise BadPhrase(
                f"say which roll: `hit with {on}`, `damage with {on}` or `soak with {on}`"
            )
        if on.casefold() in ("celerity", "potence"):
            raise BadPhrase(f"{on} is not rolled: say `on Celerity action`, or `on damage`")
        if rule.needs_target and not any(kind.of_an_attack for kind in kinds):
            raise BadPhrase(f"{on} has no target")
        check_sums(effect.asked, [x for kind in kinds for x in kind.figures], _where(on))
    possible = [kind for on in rolls for kind in names.kinds_of(on)]
    for what in effect.what_it_is:
        if not any(kind in possible for kind in names.kinds_of(what)):
            raise BadPhrase(f"no such roll is ever {what!r}")


def _where(on: str) -> str:
    return f"on {'any roll' if on == ANY else on}, before its dice are thrown"


def _has_no_roll(on: str) -> bool:
    deed = names_in(on)[0]
    return deed in FORBIDDEN.values() and deed not in TAGS


def _check_on_a_deed(rule: StandingRule, names: Names) -> None:
    if rule.needs_target or rule.effect.what_it_is:
        raise BadPhrase("that has no target, and no roll to ask about")
    for deed, *rest in map(names_in, rule.effect.on):
        for name in rest:
            check_among(name.partition(" ")[2], names.forms if deed == "shifts" else ())
    check_sums(rule.effect.asked, ("number",))


def _check_apart_from_rolls(rule: StandingRule, names: Names) -> None:
    effect = rule.effect
    if effect.does in _ONLY_A_POWERS or (effect.does == "flag" and effect.what in _ONLY_A_POWERS):
        raise BadPhrase("only a power can give that: write it after `passive:`, in a `[power]`")
    if effect.does not in (*LASTING, "sets", "tie"):
        raise BadPhrase("say when that happens, with a trigger such as `each turn:` or `on a hit:`")
    if rule.needs_target or effect.what_it_is:
        raise BadPhrase("that is settled with no target and no roll in mind: speak only of `user`")
    if effect.does in LASTING and (figures := sorted(rule.figures - {"generation"})):
        raise BadPhrase(f"that can depend on traits and conditions, but not on `{figures[0]}`")
    states = (x for each in effect.asked if isinstance(each, Is) for x in each.what)
    if effect.does == "boxes" and any(x in names.conditions or x.endswith(" form") for x in states):
        raise BadPhrase("boxes are counted as a character enters: lend them after a trigger")
    usual = (USUAL,) if effect.does == "sets" else ()
    check_sums(effect.asked, _COUNTED_IN.get(effect.what, usual))
    for on in effect.on:
        names.kinds_of(on)


def _check_states(effect: Effect, names: Names) -> None:
    clauses = (each for each in effect.asked if isinstance(each, Is) and each.who != "it")
    for what in (what for clause in clauses for what in clause.what):
        if what in names.forms and what in BREEDS:
            raise BadPhrase(
                f"{what} is a form and a breed: write `in {what} form` or `born {what}`"
            )
        if meant := _OTHER_WORDS.get(what) if what not in names.states else None:
            raise BadPhrase(f"nobody can be {what!r}: write `{meant}`")
        if what not in names.states:
            how = f': for a condition of your own, add `conditions."{what}" = {{}}`'
            raise BadPhrase(f"nobody can be {what!r}{hint(what, names.states.values()) or how}")
