"""What befell one character in one action, as the difference that it made to them."""

from typing import Literal

from attrs import Factory, define

from combatlog_events import outcomes as out
from combatlog_events.base import Change
from combatlog_projections.health import DOWN
from combatlog_projections.state import Combatant

Shape = Literal["unhurt", "scratched", "hurt", "battered", "crippled"]

GRAVE = 4  # levels, in one blow

_SHAPES: dict[str, Shape] = {
    "unhurt": "unhurt",
    "bruised": "scratched",
    "hurt": "hurt",
    "injured": "hurt",
    "wounded": "battered",
    "mauled": "battered",
}


def shape_of(who: Combatant) -> Shape:
    return _SHAPES.get(who.health.level, "crippled")


def is_badly_hurt(who: Combatant) -> bool:
    return shape_of(who) in ("battered", "crippled")


@define
class Fortune:
    """It goes one way: somebody who is struck down and then heals has two."""

    before: Combatant
    after: Combatant
    events: list[Change] = Factory(list)
    burns: str | None = None  # "fire" or "sun"
    lingering: str | None = None  # a power that is still at work on them
    courage: bool | None = None  # whether they mastered Rötschreck, if they had to
    rages: bool = False  # it ends on their Rage roll to stay alive
    label: str | None = None  # of the ruling that did it

    @property
    def who(self) -> str:
        return self.before.name

    @property
    def wounds(self) -> list[out.Wounded]:
        return [each for each in self.events if isinstance(each, out.Wounded)]

    @property
    def levels(self) -> int:
        return sum(each.levels for each in self.wounds)

    @property
    def healed(self) -> int:
        return sum(each.levels for each in self.events if isinstance(each, out.Healed))

    @property
    def fall(self) -> str | None:
        """The worst way in which they are newly out of the fight."""
        new = [each for each in _downs(self.after) if each not in _downs(self.before)]
        worst = next(iter(new), None)
        # A stake matters even to somebody in torpor, who is told as that and not as merely down.
        return "staked" if "staked" in new and worst != "dead" else self._unless_outdone(worst)

    @property
    def rise(self) -> str | None:
        """The worst of what kept them out of the fight and no longer does."""
        over = [each for each in _downs(self.before) if each not in _downs(self.after)]
        lifted = over if self.after.standing else [x for x in over if x == "staked"]
        return next(iter(lifted), None) if not self.fall else None

    @property
    def gained(self) -> list[str]:
        return [each for each in self.after.afflictions if each not in self.before.conditions]

    @property
    def lost(self) -> list[str]:
        return [each for each in self.before.afflictions if each not in self.after.conditions]

    @property
    def runs_dry(self) -> bool:
        has_lost_it = self.before.left("blood") and self.after.left("blood") == 0
        return bool(has_lost_it) and self.after.sheet.kind == "vampire" and self.fall != "dead"

    @property
    def regained(self) -> set[str]:
        points = (each for each in self.events if isinstance(each, out.PointsChanged))
        return {each.resource for each in points if each.change > 0}

    @property
    def degenerates(self) -> bool:
        return self.after.ratings.get("Humanity", 0) < self.before.ratings.get("Humanity", 0)

    @property
    def changes_side(self) -> bool:
        return self.before.side != self.after.side

    @property
    def is_news(self) -> bool:
        """Whether it is more than points and rounds spent."""
        marked = self.wounds or self.healed or self.fall or self.rise or self.gained or self.lost
        is_plain = self.before.form == self.after.form and not self.changes_side
        return bool(marked or self.runs_dry or self.degenerates or not is_plain)

    def is_reversed_by(self, event: Change) -> bool:
        mends = isinstance(event, out.Healed) or (
            isinstance(event, out.ConditionEnded) and event.condition in DOWN
        )
        return bool(self.wounds if mends else isinstance(event, out.Wounded) and self.healed)

    def _unless_outdone(self, fall: str | None) -> str | None:
        return fall if fall == self.after.status else None


def _downs(who: Combatant) -> list[str]:
    return [each for each in DOWN if each in who.conditions or each == who.health.level]
