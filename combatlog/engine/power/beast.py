"""Frenzy and Rötschreck: what is rolled against them, and what comes of it."""

from combatlog.dice.call import Call
from combatlog.dice.scoring import Result
from combatlog.dice.terms import Terms, term, total
from combatlog.engine.character.conditions import gain, hindered, lose
from combatlog.engine.character.effects import end
from combatlog.engine.character.pools import terms_for, usual_difficulty
from combatlog.engine.character.stance import stance_of
from combatlog.engine.core.fight import Fight
from combatlog.engine.core.referee import UNMADE
from combatlog.rules.traits import virtue_of
from combatlog_events.dice import Purpose, Term
from combatlog_events.effects import Trigger
from combatlog_events.outcomes import EffectBegan, Readied
from combatlog_projections.state import Combatant

THRALL = "in thrall"

_STRUGGLES = {"frenzy": "fighting frenzy", "rotschreck": "fighting Rötschreck"}


def rolls_rage(fight: Fight, who: Combatant, beast: str) -> bool:
    """A werewolf's frenzy comes of succeeding at Rage, and not of failing at a Virtue."""
    furious = who.sheet.kind == "werewolf" and who.dots("Rage") > 0
    return furious and beast == "frenzy" and fight.rules.garou.frenzy_successes > 0


def trait_against(fight: Fight, who: Combatant, beast: str) -> str:
    if rolls_rage(fight, who, beast):
        return "Willpower" if "frenzied" in who.conditions else "Rage"
    return "Courage" if beast == "rotschreck" else virtue_of(who.traits, "Self-Control")


def temper(fight: Fight, who: Combatant, beast: str, terms: Terms) -> None:
    """What rank and hunger do to the roll."""
    if trait_against(fight, who, beast) == "Rage":
        rank = min(max(who.dots("Rank") - 2, 0), 2)
        terms.add_difficulty("rank", rank, "garou.frenzy_successes")
    elif who.sheet.kind == "vampire" and fight.rules.beast.hunger_caps_virtues:
        over = max(total(terms.pool) - (who.left("blood") or 0), 0)
        terms.add_dice("hunger", -over, "beast.hunger_caps_virtues")


def provoke(fight: Fight, who: Combatant, beast: str, base: Term) -> None:
    """A roll that is nobody's declaration."""
    if not who.standing or "frenzied" in who.conditions:
        return
    if beast == "rotschreck" and hindered(fight.rules, who, "fearless"):
        return
    result = _roll_against(fight, who, beast, "resist", base)
    if result is not UNMADE:
        struggle(fight, who, beast, result, base.value)


def face_the_fire(fight: Fight, who: Combatant, base: Term) -> int:
    """Gives the successes. One is enough for the moment."""
    is_afraid = who.sheet.kind == "vampire" and not hindered(fight.rules, who, "fearless")
    if not (who.standing and is_afraid) or "terrified" in who.conditions:
        return 0
    result = _roll_against(fight, who, "rotschreck", "courage", base)
    fight.doings(who).courage = result.successes
    if not result.successes:
        _give_in(fight, who, "rotschreck", result)
    return result.successes


def brave(fight: Fight, who: Combatant, what: str, since: int, base: Term, had: int = 0) -> None:
    """Each success buys a turn in a flame, until there are enough. She may have `had` some."""
    key = f"braving {what}"
    so_far = who.readiness.progress.get(key, 0)
    if so_far >= fight.rules.beast.successes or so_far > fight.turn.number - since:
        return
    if successes := had or face_the_fire(fight, who, base):
        fight.emit(Readied(fight.cause, who.name, "progress", so_far + successes, key))


def provoked(fight: Fight, name: str) -> Term:
    row = fight.rules.provocations.get(name)
    return (
        term(name, row.difficulty, f"provocations.{name}") if row else usual_difficulty(fight.rules)
    )


def is_holding_out(who: Combatant, beast: str) -> bool:
    return any(each.source == _STRUGGLES[beast] for each in who.effects)


def struggle(fight: Fight, who: Combatant, beast: str, result: Result, difficulty: int) -> None:
    """Each success buys a turn, after which the roll comes again, until there are enough."""
    successes = result.successes
    if rolls_rage(fight, who, beast):
        _rage(fight, who, successes)
        return
    source, so_far = _STRUGGLES[beast], successes
    for earlier in (each for each in who.effects if each.source == source):
        so_far += earlier.successes
        end(fight, who, earlier, replaced=True)
    if not successes:
        _give_in(fight, who, beast, result)
    elif so_far < fight.rules.beast.successes and not fight.turn.downtime:
        again = Trigger("runs out", f"user resists {beast} at {max(difficulty, 0)}")
        until = fight.turn.number + successes
        fight.emit(
            EffectBegan(
                *(fight.cause, who.name, source),
                until=until,
                rule="beast.successes",
                triggers=(again,),
                successes=so_far,
            )
        )


def _roll_against(fight: Fight, who: Combatant, beast: str, name: Purpose, base: Term) -> Result:
    traits = (trait_against(fight, who, beast),)
    terms = terms_for(fight.book, stance_of(fight, who), name, traits, base, tags=[beast])
    temper(fight, who, beast, terms)
    return fight.roll(fight.unrolled(Call(fight.line, who.sheet, fight.price(terms))))


def _give_in(fight: Fight, who: Combatant, beast: str, result: Result) -> None:
    flees = beast == "rotschreck" and not (result.botch and fight.rules.beast.botch_frenzies)
    cannot_run = "held" in who.conditions and "terrified" in fight.rules.conditions
    gain(fight, who, "frenzied" if not flees else "terrified" if cannot_run else "fled")


def _rage(fight: Fight, who: Combatant, successes: int) -> None:
    rules = fight.rules.garou
    if "frenzied" in who.conditions:
        if successes and THRALL not in who.conditions:
            lose(fight, who, "frenzied")
    elif successes >= rules.frenzy_successes + (who.dots("Rank") >= 5):
        gain(fight, who, "frenzied")
        if successes >= rules.thrall_successes:
            gain(fight, who, THRALL)
