"""The verdict on a night, in a Storyteller's words."""

from collections.abc import Sequence

from combatlog.replay.answers.lives import Life, Lives
from combatlog.replay.answers.verdict import Verdict
from combatlog.replay.report.figures import probably, rough
from combatlog.replay.report.verdict import Said
from combatlog.words import counted, listed

_WORTH_TELLING = 0.25
_MOST_TOLD = 12
_BARELY = {"torpor": "in torpor", "incapacitated": "left incapacitated"}


def said_of_a_night(title: str, verdict: Verdict) -> Said:
    lives = verdict.finding
    assert isinstance(lives, Lives)
    told = [x for x in lives.people if x.is_lead or x.changes >= _WORTH_TELLING]
    if len(told) > _MOST_TOLD:
        told = sorted(told, key=lambda life: (not life.is_lead, -life.changes))[:_MOST_TOLD]
    runs = f"{counted(verdict.runs, 'run')}, which keep the dice that fell"
    lines = (*((life.name, _life(life)) for life in told), _turning(lives), ("From", runs))
    return Said(title, _who_lives([x for x in lives.people if x.is_lead]), lines, joint=", ")


def _who_lives(leads: Sequence[Life]) -> str:
    if len(leads) > _MOST_TOLD:
        alive = round(sum(life.alive.value for life in leads))
        return f"about {alive} of {len(leads)} would be alive at the end"
    groups: dict[str, list[str]] = {}
    for life in sorted(leads, key=lambda life: -life.alive.value):
        groups.setdefault(_outlook(life.alive.value), []).append(life.name)
    told = "; ".join(f"{listed(names)} {outlook}" for outlook, names in groups.items())
    return told or "there is nobody to tell of"


def _outlook(alive: float) -> str:
    for chance, end in ((alive, "alive at the end"), (1 - alive, "dead")):
        if how_surely := probably(chance):
            return f"would {how_surely} be {end}"
    return "could live or die"


def _life(life: Life) -> str:
    now = f"alive {rough(life.alive.value)}"
    if parts := [f"{_BARELY[x]} {rough(life.status[x])}" for x in _BARELY if life.status.get(x)]:
        now += f" ({', '.join(parts)})"
    if deaths := [f"{fight} {rough(x)}" for fight, x in life.dies_in.items()][:3]:
        now += f", dies in {listed(deaths)}"
    lived = "ended in torpor" if life.played == "torpor" else "lived"
    return f"{now}; as played, {f'died in {life.died_in}' if life.died_in else lived}"


def _turning(lives: Lives) -> tuple[str, str]:
    fights = [f"{fight} ({rough(chance)})" for fight, chance in lives.turns.items()][:3]
    if not fights:
        return "It never turns", "every run has the same winners, and the same of them live"
    where = f"in {listed(fights, 'or')}"
    if (chance := sum(lives.turns.values())) < 0.5:
        return "It may turn", f"another winner or death in {rough(chance)} of runs, {where}"
    return "It turns", where
