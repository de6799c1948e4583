"""How the rules score each kind of roll."""

from functools import lru_cache

from combatlog.rules.settings import Dice, Rules
from combatlog_events.dice import Purpose, Scoring
from combatlog_events.inputs import Options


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
def face_plus(automatic: int, penalty: int) -> Scoring:
    return Scoring(automatic=automatic, penalty=penalty)
