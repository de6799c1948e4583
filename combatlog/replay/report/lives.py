"""The verdict on a night, in a Storyteller's words."""

from collections.abc import Iterator, Sequence

from combatlog.replay.answers.lives import Life, Lives
from combatlog.replay.answers.reckoning import Reckoning
from combatlog.replay.answers.verdict import Verdict
from combatlog.replay.report import headline, reckoning
from combatlog.replay.report.figures import rough
from combatlog.replay.report.verdict import Said, compared, dropped, runs_words
from combatlog.words import listed

_WORTH_TELLING = 0.25
_MOST_TOLD = 12
_BARELY = {"torpor": "in torpor", "incapacitated": "left incapacitated"}


def said_of_a_night(title: str, verdict: Verdict) -> Said:
    lives, contest = verdict.lives, verdict.contest
    assert lives
    told = [x for x in lives.people if x.is_lead or x.changes >= _WORTH_TELLING]
    if len(told) > _MOST_TOLD:
        told = sorted(told, key=lambda life: (not life.is_lead, -life.changes))[:_MOST_TOLD]
    lines = [*_fights(verdict.fights), *((x.name, _life(x)) for x in told), _turning(lives)]
    if contest:
        (label, words), *causes = compared(contest, "its own rules")
        lines += [(label, f"in {contest.fight}, {words}"), *causes]
    basis = "they keep any dice on record, and each fight begins as the last would have left it"
    lines.append(("From", f"{runs_words(verdict.runs)}; {basis}{dropped(verdict.fights)}"))
    return Said(title, headline.of_a_night(verdict.fights), tuple(lines), rule=reckoning.RULE)


def _fights(fights: Sequence[Reckoning]) -> Iterator[tuple[str, str]]:
    """Of very many, those that differ most from what happened."""
    most_upset = sorted(fights, key=lambda fight: -fight.upset)[:_MOST_TOLD]
    for fight in (each for each in fights if each in most_upset):
        for label, words in reckoning.lines_of(fight):
            yield f"{fight.fight}, {label.lower()}", words


def _life(life: Life) -> str:
    now = f"alive {rough(life.alive.value)}"
    if parts := [f"{_BARELY[x]} {rough(life.status[x])}" for x in _BARELY if life.status.get(x)]:
        now += f" ({', '.join(parts)})"
    if deaths := [f"{fight} {rough(x)}" for fight, x in life.dies_in.items()][:3]:
        now += f", dies in {listed(deaths)}"
    for fight, chance in list(life.spared_in.items())[:2]:
        now += f"; had {fight} gone on, dies there {rough(chance)}"
    lived = "ended in torpor" if life.played == "torpor" else "lived"
    return f"{now}; as played, {f'died in {life.died_in}' if life.died_in else lived}"


def _turning(lives: Lives) -> tuple[str, str]:
    fights = [f"{fight} ({rough(chance)})" for fight, chance in lives.turns.items()][:3]
    if not fights:
        return (
            "It never turns",
            "no run has another winner, or life or death for a player's character",
        )
    where = f"in {listed(fights, 'or')}"
    if (chance := sum(lives.turns.values())) < 0.5:
        return "It may turn", f"another winner or death in {rough(chance)} of runs, {where}"
    return "It turns", where
