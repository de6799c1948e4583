"""A wound is told in many steps: `4 damage, soaks 2, takes 2`. They come to one wound."""

from attrs import evolve

from combatlog.engine.core.declarations import ATTACKS, shots_of
from combatlog.script.grammar.arms import is_worse
from combatlog.script.grammar.glossary import Glossary
from combatlog.script.grammar.pen import Pen
from combatlog.script.lex.text import Misread
from combatlog.script.turn.belonging import own_attack_behind
from combatlog.script.turn.page import Page
from combatlog_events.dice import DEFENCES, Reading
from combatlog_events.inputs import NO_OPTIONS, Declared, DiceGiven, Line, Ruled


def as_the_attacks(
    wound: Ruled, attack: Declared, page: Page, glossary: Glossary
) -> DiceGiven | None:
    """`takes 2 lethal`, under an attack, as that attack's `took`. Nothing, if it cannot be."""
    damage, missed = page.dice(attack, "damage"), page.is_a_miss(attack)
    is_another_kind = (
        damage and wound.harm == "aggravated" and is_worse(wound.harm, attack, glossary)
    )
    if missed or is_another_kind or evolve(wound.options, label=None) != NO_OPTIONS:
        return None
    roller = wound.actor if len(attack.targets) > 1 or attack.verb == "throws" else None
    reading = Reading(result=wound.amount)
    took = DiceGiven(
        id="", action="", purpose="took", roller=roller, reading=reading, harm=wound.harm
    )
    is_given = any(x.roller in (None, roller) for x in page.dice(attack, "took"))
    is_rolled = any(x.reading.dice for x in damage)
    if is_given or is_rolled or shots_of(attack) > len(attack.targets):
        pen = Pen(glossary.sheets.values())
        offers = [*[pen.dice(took)] * (not is_given), pen.declaration(wound, separately=True)]
        cause = f"is this the wound from {attack.actor}'s attack, or another?"
        raise Misread(cause + " That one is given already." * is_given, 0, offers)
    return took


def refuse_telling_twice(wound: Ruled, attack: Declared, page: Page, glossary: Glossary) -> None:
    """Further down, a wound is in doubt if the attack's results leave it out, or come to it."""
    hit, damage, soak = (
        [each.reading.result for each in page.dice(attack, purpose)]
        for purpose in ("hit", "damage", "soak")
    )
    is_left_out = any(hit) and not damage and not page.dice(attack, "took", *DEFENCES)
    through = sum(filter(None, damage)) - sum(filter(None, soak))
    if is_left_out or (any(damage) and through == wound.amount):
        apart = Pen(glossary.sheets.values()).declaration(wound, separately=True)
        cure = "put it straight under that" if attack in page.unresolved else "leave it out"
        cause = f"is this the wound from {attack.actor}'s attack? If so, {cure}"
        raise Misread(f"{cause}. If not", 0, [apart])


def unsoaked(soak: DiceGiven, page: Page) -> Ruled | None:
    """The Storyteller's wound just above, which a soak can only be meant for."""
    last = page.unresolved[-1] if page.unresolved else None
    if isinstance(last, Ruled) and last.verb == "takes" and not last.then:
        if soak.purpose in ("soak", "took") and soak.roller in (None, last.actor):
            return last
    return None


def all_soaked(said: DiceGiven, owner: Line, page: Page) -> list[DiceGiven]:
    """`soaks it all` takes its number from the wound above; `soaks all 3` can give it one."""
    if isinstance(owner, Declared) and (
        len(owner.targets) > 1 or shots_of(owner) > 1 or owner.verb == "throws"
    ):
        raise Misread("there is more than one wound here: say how much was soaked, as in `soaks 2`")
    levels = owner.amount if isinstance(owner, Ruled) else None
    for damage in page.dice(owner, "damage", "took")[-1:]:
        levels = damage.reading.result
        if levels is None and said.purpose == "soak":  # the damage is in faces
            return [said]
    if said.purpose == "took":
        return [evolve(said, purpose="soak", reading=Reading(result=levels)) if levels else said]
    if levels not in (None, said.reading.result):
        raise Misread(f"there are {levels} levels to soak, and not {said.reading.result}")
    return [said] if levels else [evolve(said, purpose="damage", roller=None), said]


def is_not_soaked(soak: DiceGiven, wound: Line) -> bool:
    """`takes 2 lethal, no soak` is the wound as it stands."""
    is_final = isinstance(wound, Ruled) and wound.verb == "takes" and not wound.options.soakable
    return is_final and soak.purpose == "soak" and soak.reading == Reading(result=0)


def given_as_final(soak: DiceGiven, owner: Line, page: Page) -> DiceGiven | Ruled | None:
    if isinstance(owner, Ruled):
        return None if owner.options.soakable else owner
    if page.dice(owner, "damage"):
        return None
    theirs = (
        x
        for x in page.dice(owner, "took")
        if None in (x.roller, soak.roller) or x.roller == soak.roller
    )
    return next(theirs, None)


def before_soak(wound: DiceGiven | Ruled, owner: Line, glossary: Glossary) -> DiceGiven | Ruled:
    if isinstance(wound, Ruled):
        return evolve(wound, options=evolve(wound.options, soakable=True))
    if isinstance(owner, Declared) and wound.harm and is_worse(wound.harm, owner, glossary):
        raise Misread(f"that attack does no {wound.harm} damage: give the wound after soak alone")
    return evolve(wound, purpose="damage", harm=None, roller=None)


def too_late_to_soak(mended: DiceGiven | Ruled, glossary: Glossary) -> Misread:
    pen = Pen(glossary.sheets.values())
    better = pen.dice(mended) if isinstance(mended, DiceGiven) else pen.declaration(mended)
    cause = "the wound above is given as it was after soak"
    return Misread(f"{cause}: leave this line out, or change that one to `{better}`")


def after_soak(given: DiceGiven, owner: Line, page: Page) -> DiceGiven:
    """Damage that is given again, once it has been soaked, is what got through."""
    is_one_blow = isinstance(owner, Declared) and owner.verb in ATTACKS and shots_of(owner) == 1
    if given.purpose == "damage" and given.reading.dice is None and is_one_blow:
        if page.dice(owner, "damage") and page.dice(owner, "soak"):
            return evolve(given, purpose="took")
    return given


def only_sums_up(given: DiceGiven, owner: Line, page: Page) -> bool:
    """`takes 3 lethal, soaks 1, so 2 go through`; or `dodges with 3, so it misses`."""
    if given.purpose == "hit":
        return _is_what_is_left(given.reading, owner, page)
    if given.purpose == "took" and page.was_fended_off(owner):
        if not given.reading.result:
            return True
        raise Misread(
            "that attack was stopped. For a parry's own blow, write `damage:` and its dice"
        )
    if given.purpose != "took" or not isinstance(owner, Ruled):
        return False
    soaked = sum(each.reading.result or 0 for each in page.dice(owner, "soak"))
    if given.reading.result != max((owner.amount or 0) - soaked, 0):
        raise Misread(f"{owner.amount} less {soaked} soaked is not {given.reading.result}")
    return True


def refuse_wounding_twice(wound: Ruled, page: Page, glossary: Glossary) -> None:
    attack, defence = own_attack_behind(wound, page.lines), glossary.rules.defence
    if attack and (defence.parry_wounds or defence.riposte) and _may_be_parried(attack, page):
        apart = Pen(glossary.sheets.values()).declaration(wound, separately=True)
        cause = "a parry that wins may wound by itself, with `damage:` and its dice under it. "
        raise Misread(f"{cause}If this is more besides", 0, [apart])


def _may_be_parried(attack: Line, page: Page) -> bool:
    """Faces are not counted here, so they leave it open."""
    hit = next((each.reading.result for each in page.dice(attack, "hit")), None)
    parries = (each.reading.result for each in page.defences(attack, "parry"))
    return hit != 0 and any(parry is None or parry > (hit or 1) for parry in parries)


def _is_what_is_left(said: Reading, attack: Line, page: Page) -> bool:
    """A miss that is told after the defence, or for a second time."""
    if said != Reading(result=0) or not isinstance(attack, Declared) or shots_of(attack) > 1:
        return False
    if isinstance(page.last, DiceGiven) and page.last.purpose in DEFENCES:
        check_what_is_left(said, attack, page)
        return True
    return page.is_a_miss(attack)


def check_what_is_left(said: Reading, attack: Line, page: Page) -> None:
    """Of the successes to hit, once the defence just above has had its share."""
    hits, last = [each.reading.result for each in page.dice(attack, "hit")], page.last
    is_defended = last in page.defences(attack, *DEFENCES)
    defence = last.reading.result if isinstance(last, DiceGiven) and is_defended else None
    if len(hits) != 1 or hits[0] is None or defence is None:
        raise Misread("give the successes of the last attack, and of the defence against it")
    if attack not in page.unresolved:
        raise Misread("that attack was resolved at the `go`, before this defence")
    if said.result != (left := max(hits[0] - defence, 0)):
        raise Misread(f"{hits[0]} less a defence of {defence} leaves {left}")
