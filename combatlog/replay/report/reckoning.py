"""A fight's odds under other rules, in the same words by itself and in a night."""

from collections.abc import Iterator

from combatlog.replay.answers.reckoning import Reckoning
from combatlog.replay.report.figures import rough, rough_range
from combatlog.replay.report.headline import TELLING_LEVELS
from combatlog.replay.sampling.odds import Odds
from combatlog.words import counted, side_wins

RULE = (
    "A fight that was fought out counts as it would have ended, with turns invented if the record "
    "runs out first. One that was broken off counts as it would have stood."
)
_MOST_TOLD = 4
_WORTH_TELLING = 0.05


def lines_of(fight: Reckoning) -> Iterator[tuple[str, str]]:
    """What the record supports, and then what is invented."""
    if fight.has_a_record:
        yield "Where the record ends", "; ".join(_on_record(fight))
    if fight.goes_on:
        odds, onward = fight.played_on, "Had it gone on" if fight.is_broken_off else "Played on"
        parts = [*_wins(fight, odds), *_fallen(fight, odds, "goes down", "dies")]
        yield onward if fight.has_a_record else "Played out", "; ".join(parts)


def _on_record(fight: Reckoning) -> Iterator[str]:
    odds = fight.record_ends
    if odds.undecided.value == 1:
        yield "it is undecided"
    elif fight.played.has_two_sides:
        yield from _wins(fight, odds)
    told = list(_fallen(fight, odds, "is down", "dead"))
    for who in fight.leads:
        fate, then = odds.characters[who.name], who.health.damage
        if who.status != "fled" and (fled := fate.chance_of("fled")) >= _WORTH_TELLING:
            told.append(f"{who.name} has fled {rough(fled)}")
        elif fate.falls.value < 0.5 and abs(fate.mean_damage - then) >= TELLING_LEVELS:
            now = round(fate.mean_damage)
            wounds = f"about {counted(now, 'level')} of damage" if now else "hardly any damage"
            told.append(f"{who.name} has {wounds}, against {then} as played")
    whoever = "no player's character" if any(x.sheet.player for x in fight.leads) else "nobody"
    yield from told[:_MOST_TOLD] or [f"{whoever} is likely to be down"]


def _wins(fight: Reckoning, odds: Odds) -> Iterator[str]:
    yield f"{side_wins(fight.side)} {rough_range(odds.wins(fight.side))}"
    if odds.undecided.value >= _WORTH_TELLING:
        if (loses := 1 - odds.wins(fight.side).value - odds.undecided.value) >= _WORTH_TELLING:
            yield f"lost {rough(loses)}"
        yield f"undecided {rough(odds.undecided.value)}"


def _fallen(fight: Reckoning, odds: Odds, falls: str, dies: str) -> Iterator[str]:
    fates = [(who.name, odds.characters[who.name]) for who in fight.leads]
    for name, fate in sorted(fates, key=lambda each: -each[1].falls.value)[:_MOST_TOLD]:
        if fate.falls.value >= _WORTH_TELLING:
            dead = f", and {dies} {rough(fate.dies)}" if fate.dies else ""
            yield f"{name} {falls} {rough(fate.falls.value)}{dead}"
