"""Choosing everybody's styles by playing the fight out: successive halving, on paired seeds.

Each open part of a style is a question. Every run tries an answer to all the questions at once,
and its result counts for each answer that was tried, so a larger cast needs no more runs. After
each round the worse answers are dropped. Both sides improve together, so neither is fitted to one
particular enemy, and best answers cannot chase each other round in circles.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import count
from statistics import fmean
from typing import Any

from attrs import evolve

from combatlog.dice.replayed import ReplayedDice
from combatlog.engine.core.fight import Fight
from combatlog.tactics.as_recorded import repertoire_on_record, style_on_record
from combatlog.tactics.habits import Habits
from combatlog.tactics.playing import play_on
from combatlog.tactics.question import ROUNDS, Group, Question, Race
from combatlog.tactics.repertoire import usual_style
from combatlog.tactics.style import Style, Styles
from combatlog_projections.state import Combatant, State

_TURNS = 6  # of a trial; by then it is plain who has the better of it
_MOST_PREY = 5  # of the ablest enemies
_LEAST_ROLLS_EACH = 200  # fewer would tell nothing, and everybody fights in the usual way
_A_WIN, _A_POINT = 0.5, 0.01  # beside a whole side's health
_PARTICULARS: dict[str, Any] = dict.fromkeys(
    ("name", "slug", "position", "wounds", "points", "ammo", "conditions", "warnings")
)


class Search:
    def __init__(self, start: Fight, after: int, habits: Mapping[str, Habits]) -> None:
        """For the turns `after` this one, from the `start`."""
        self._start, self._after = start, after
        self._usual: dict[Group, Style] = {}
        self._questions: list[Question] = []
        groups = _groups([x for x in start.state.characters.values() if x.sheet.kind != "creature"])
        sides = Counter(start.who(group[0]).side for group in groups)
        for group in groups:
            self._consider(group, habits, sides[start.who(group[0]).side])
        for side in dict.fromkeys(each.side for each in self._questions):
            self._ask_for_prey(side, groups)

    @property
    def groups(self) -> int:
        """How many there are to choose for."""
        return len({group for question in self._questions for group in question.groups})

    def __call__(self, seed: str, rolls: int) -> Styles:
        """The styles that come out best in so many rolls."""
        standing = sum(who.standing for who in self._start.state.characters.values())
        if not self._questions or rolls < standing * _LEAST_ROLLS_EACH:
            return self._styles([0] * len(self._questions))
        races, spent = list(map(Race, self._questions)), 0
        for stage in range(1, ROUNDS + 1):
            for nth in count():
                if spent >= rolls * stage / ROUNDS:
                    break
                spent += self._try_out(races, f"{seed} {stage} {nth}")
            for race in races:
                race.halve(ROUNDS - stage)
        return self._styles([race.leader for race in races])

    def _consider(self, group: Group, habits: Mapping[str, Habits], among: int) -> None:
        """Those whom the record does not show fight like the first of their group that it does."""
        fight, who = self._start, self._start.who(group[0])
        shown = {x: style_on_record(fight, fight.who(x), habits.get(x, Habits())) for x in group}
        if model := next(filter(None, shown.values()), None):
            self._usual |= {(name,): style or model for name, style in shown.items()}
            return
        parts = repertoire_on_record(fight, who, habits.get(who.name, Habits()))
        self._usual[group] = usual_style(parts)
        if _stands(fight, group):
            open_parts = (each for each in parts.items() if len(each[1]) > 1)
            self._questions += [Question(who.side, [group], *each, among) for each in open_parts]

    def _ask_for_prey(self, side: str, groups: Sequence[Group]) -> None:
        """It is one question for the side, since ganging up is what pays."""
        ours = dict.fromkeys(each.groups[0] for each in self._questions if each.side == side)
        fight = self._start
        theirs = [x for x in groups if fight.who(x[0]).side != side and _stands(fight, x)]
        theirs.sort(key=lambda group: -sum(fight.who(group[0]).ratings.values()))
        if len(theirs) > 1:
            self._questions.append(Question(side, [*ours], "prey", theirs[:_MOST_PREY]))

    def _try_out(self, races: Sequence[Race], seed: str) -> int:
        """Play some runs on one seed, and give the rolls that they took."""
        hands, scores, rolls = [race.deal(seed) for race in races], [], 0
        for places in zip(*hands, strict=True):
            fight = self._start.fork(dice := ReplayedDice({}, seed))
            play_on(fight, self._styles(places), self._after, seed, _TURNS)
            scores.append(_scores(fight.state))
            rolls += max(dice.rolls, len(fight.state.characters))
        for race, hand in zip(races, hands, strict=True):
            race.note(hand, [score[race.question.side] for score in scores])
        return rolls

    def _styles(self, places: Sequence[int]) -> Styles:
        """With the answer at each of these places, question by question."""
        parts: dict[Group, dict[str, Any]] = {group: {} for group in self._usual}
        for question, place in zip(self._questions, places, strict=True):
            for group in question.groups:
                parts[group][question.part] = question.answers[place]
        styles = {group: evolve(style, **parts[group]) for group, style in self._usual.items()}
        return {name: style for group, style in styles.items() for name in group}


def _groups(everyone: Sequence[Combatant]) -> list[Group]:
    """Those of one side and one sheet, in an order that does not depend on the roster's."""
    groups: dict[Hashable, list[str]] = {}
    for who in sorted(everyone, key=lambda each: each.sheet.slug):
        sheet = evolve(who.sheet, **_PARTICULARS)
        groups.setdefault((who.side, repr(sheet)), []).append(who.name)
    return [tuple(names) for names in groups.values()]


def _stands(fight: Fight, group: Group) -> bool:
    return any(fight.who(name).standing for name in group)


def _scores(state: State) -> dict[str, float]:
    """How well each side came out of it. A win or a loss alone would take far more runs."""
    members: dict[str, list[Combatant]] = {}
    for who in state.characters.values():
        if who.sheet.kind != "creature":
            members.setdefault(who.side, []).append(who)
    standing = state.sides_fighting()
    left = {
        side: fmean(map(_vigour, own)) + _A_WIN * (standing == [side])
        for side, own in members.items()
    }
    return {
        side: 2 * left[side] - sum(left.values()) - _A_POINT * fmean(_points_spent(own))
        for side, own in members.items()
    }


def _vigour(who: Combatant) -> float:
    return 1 - who.health.damage / len(who.boxes) / 2 if who.standing else 0


def _points_spent(people: Sequence[Combatant]) -> Iterator[int]:
    return (sum(each.spent for each in who.points.values()) for who in people)
