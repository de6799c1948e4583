"""What an attack can be expected to do."""

from functools import lru_cache
from typing import NamedTuple

from attrs import evolve, frozen

from combatlog.dice.odds import spread
from combatlog.engine.blow.aftermath import stake
from combatlog.engine.blow.autofire import loaded
from combatlog.engine.blow.blows import Shot
from combatlog.engine.blow.damage import MODELS
from combatlog.engine.blow.soak import soak
from combatlog.engine.core.declarations import Action
from combatlog.engine.core.fight import Fight
from combatlog.engine.turn.questions import ask, supposing
from combatlog.tactics.supposed import SupposedDice
from combatlog_events.dice import Asked
from combatlog_events.sheet import LEVELS

TRACK = len(LEVELS)

_TRIAL_LEVELS = 12  # a blow that is put to the engine, to see what share of it is felt
_TRIAL_SUCCESSES = 4


class Wounding(NamedTuple):
    """How successes that get past a defence become levels."""

    size: int  # of the damage pool, or the blow itself if none is rolled, after one success
    growth: float  # with each further one
    damage: Asked | None
    soak: Asked | None
    felt: float  # the share of what is not soaked
    grazes: bool  # a defence that matches the hit only lessens the blow
    fells: int  # so many levels end the fight at once


@frozen(eq=False)
class Strike:
    action: Action
    hit: Asked
    wounding: Wounding
    rolls: int  # to hit, for each pull of the trigger
    rounds: int
    levels: float  # expected, at its full pool and undefended

    def levels_with(self, hit: Asked) -> float:
        return self.rolls * _expected(hit, None, self.wounding)


@lru_cache(maxsize=16_384)
def surer(strike: Strike) -> float:
    """What a point of Willpower adds, taken as one more success."""
    scoring = evolve(strike.hit.scoring, automatic=strike.hit.scoring.automatic + 1)
    return strike.levels_with(evolve(strike.hit, scoring=scoring)) - strike.levels


@lru_cache(maxsize=16_384)
def foiled(strike: Strike, defence: Asked | None) -> float:
    """The share of its levels that a defence takes away."""
    return 1 - strike.rolls * _expected(strike.hit, defence, strike.wounding) / strike.levels


def strike_of(fight: Fight, action: Action) -> Strike | None:
    """None if it is not lawful, or could do no harm."""
    fight = supposing(fight, [action]).resolving(action)
    attempt, shot = ask(fight, action), loaded(fight, action)
    if attempt.refusal or not attempt.call or "harmless" in shot.weapon.qualities:
        return None
    if "disarms" in shot.weapon.qualities or action.verb == "throws":
        return None  # who else a blast would catch, only the Storyteller knows
    hit, wounding = attempt.call.price.asked, _wounding(fight, shot)
    each_round = shot.mode == "burst" and fight.rules.autofire.burst == "each-round"
    rolls = shot.rounds if each_round else 1
    return Strike(action, hit, wounding, rolls, shot.rounds, rolls * _expected(hit, None, wounding))


def _wounding(fight: Fight, shot: Shot) -> Wounding:
    dice = SupposedDice(lambda call: 0)
    fight, model, sizes = (
        fight.refereed_by(fight.referee.with_dice(dice)),
        MODELS[fight.rules.damage.model],
        [],
    )
    for successes in (1, _TRIAL_SUCCESSES):
        blow = model.blow(fight, shot, successes, 0)
        sizes.append(dice.asked["damage"].pool if "damage" in dice.asked else blow.levels)
    felt = soak(fight, evolve(blow, levels=_TRIAL_LEVELS)) / _TRIAL_LEVELS
    damage = dice.asked.get("damage")
    return Wounding(
        sizes[0],
        (sizes[1] - sizes[0]) / (_TRIAL_SUCCESSES - 1),
        damage and evolve(damage, pool=0),
        dice.asked.get("soak"),
        felt,
        not model.avoided(fight, shot, 1, 1),
        _felling_levels(fight, shot) if shot.place else TRACK,
    )


def _felling_levels(fight: Fight, shot: Shot) -> int:
    fight = fight.fork(fight.referee.dice)
    shot = evolve(shot, target=fight.who(shot.target.name))
    for levels in range(1, TRACK):
        stake(fight, shot, levels)
        if not shot.target.standing:
            return levels
    return TRACK


@lru_cache(maxsize=32_768)
def _expected(hit: Asked, defence: Asked | None, wounding: Wounding) -> float:
    parried = spread(defence) if defence else (1.0,)
    nets: dict[int, float] = {}
    for successes, chance in enumerate(spread(hit)[1:], start=1):
        for cancelled, other_chance in enumerate(parried):
            net = successes - cancelled
            nets[net] = nets.get(net, 0) + chance * other_chance
    size, growth, damage, soaking, felt, grazes, fells = wounding
    return sum(
        chance * _through(round(size + growth * (net - 1)), damage, soaking, felt, fells)
        for net, chance in nets.items()
        if chance > 0.001 and (net > 0 or grazes)
    )


@lru_cache(maxsize=16_384)
def _through(
    size: int, damage: Asked | None, soaking: Asked | None, felt: float, fells: int
) -> float:
    """The levels expected of a damage pool, or of a blow that is not rolled."""
    if damage:
        rolled = enumerate(spread(evolve(damage, pool=size)))
        return sum(
            chance * _through(levels, None, soaking, felt, fells) for levels, chance in rolled
        )
    expected = 0.0
    for soaked, chance in enumerate(spread(soaking) if soaking else (1.0,)):
        levels = int(max(size - soaked, 0) * felt)
        expected += chance * (TRACK if levels >= fells else levels)
    return expected
