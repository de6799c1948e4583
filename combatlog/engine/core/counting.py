"""How the rules score each kind of roll."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from combatlog.dice.scoring import Result, scorer, wants_reroll
from combatlog.dice.terms import Price, Terms, total
from combatlog.rules.settings import Dice, Rules
from combatlog_events.dice import Asked, Purpose, Scoring
from combatlog_events.inputs import Options


def settled(rules: Rules, terms: Terms) -> Price:
    """The price of a roll whose terms are all in."""
    difficulty = _within_bounds(rules, terms)
    automatic = penalty = 0
    for bonus in terms.bonus:
        automatic += max(bonus.value, 0)
        penalty += max(-bonus.value, 0)
    if difficulty is None:
        scoring = _face_plus(automatic, penalty)
    else:
        scoring = scoring_for(rules, terms.purpose, terms.options, automatic, penalty)
    return Price(
        terms.purpose,
        tuple(terms.pool),
        tuple(terms.difficulty),
        tuple(terms.bonus),
        terms.options,
        *_asked(total(terms.pool), difficulty, scoring),
    )


def scoring_for(
    rules: Rules, purpose: Purpose, options: Options, automatic: int, penalty: int
) -> Scoring:
    purpose = options.scored_as or purpose
    stage = rules.damage if purpose == "damage" else rules.soak if purpose == "soak" else None
    ones_cancel = stage is None or stage.ones_cancel
    return _scoring(rules.dice, options.specialty, stage is None, ones_cancel, automatic, penalty)


@lru_cache(maxsize=1024)
def _scoring(
    dice: Dice,
    specialty: bool,
    can_botch: bool,
    ones_cancel: bool,
    automatic: int,
    penalty: int,
) -> Scoring:
    can_botch = can_botch and not (specialty and dice.specialty_prevents_botch)
    tens = dice.specialty_tens if specialty else dice.tens
    return Scoring(
        tens=tens,
        botch=dice.botch if can_botch else "never",
        ones_cancel=ones_cancel and dice.ones_cancel,
        rerolled_ones_cancel=tens == "reroll" and dice.rerolled_ones_cancel,
        tens_cancel_ones=dice.tens_cancel_ones,
        one_cancels_double=tens == "double" and dice.one_cancels_double,
        ones_cancel_automatic=automatic > 0 and dice.ones_cancel_automatic,
        automatic=automatic,
        penalty=penalty,
    )


@lru_cache(maxsize=256)
def _face_plus(automatic: int, penalty: int) -> Scoring:
    return Scoring(automatic=automatic, penalty=penalty)


@lru_cache(maxsize=4096)
def _asked(
    pool: int, difficulty: int | None, scoring: Scoring
) -> tuple[Asked, bool, Callable[[Sequence[int]], Result]]:
    asked = Asked(pool, difficulty, scoring)
    return asked, wants_reroll(10, difficulty, scoring), scorer(difficulty, scoring)


def _within_bounds(rules: Rules, terms: Terms) -> int | None:
    if not terms.difficulty:
        return None
    difficulty = total(terms.difficulty)
    if difficulty < 2:
        terms.add_difficulty("never under 2", 2 - difficulty, "dice.difficulty")
        return 2
    if difficulty > 10 and not rules.dice.open_ended:
        terms.add_difficulty("never over 10", 10 - difficulty, "dice.open_ended")
        return 10
    return difficulty
