"""Two rulesets compared on one fight's choices, with every die rolled again; and the causes."""

from collections import Counter
from collections.abc import Sequence
from typing import Self

from attrs import frozen

from combatlog.replay.answers.causes import Cause, Walked, causes_of
from combatlog.replay.sampling.ends import End, counted_side_by_side
from combatlog.replay.sampling.odds import Estimate, Odds
from combatlog.replay.sampling.shifts import Measure, averaged, beyond_noise, shift
from combatlog.story.players.traces import UNSEEN
from combatlog_projections.state import State


@frozen
class Contest:
    fight: str
    side: str  # from whose point of view it is told
    any_dice: Odds
    original_any_dice: Odds
    differences: dict[Measure, Estimate]  # those beyond noise, with any dice
    causes: list[Cause]
    is_partial: bool = False  # some of the rules that differ may not be named to the reader

    @classmethod
    def of(
        cls,
        fight: str,
        side: str,
        seen: State,
        pairs: Sequence[tuple[End, End]],
        walked: Walked,
    ) -> Self:
        """`pairs` are on any dice: under the fight's own rules, and under the others."""
        counts, shifts = counted_side_by_side(pairs), [shift(*pair) for pair in pairs]
        sides = {who.side for who in seen.everyone.values()}
        difference = {measure: by.value for measure, by in averaged(shifts).items()}
        return cls(
            fight,
            side,
            Odds.of(counts, 1, len(pairs), seen),
            Odds.of(counts, 0, len(pairs), seen),
            {
                x: by
                for x, by in beyond_noise(shifts).items()
                if x.name in (sides if x.what == "wins" else seen.characters)
            },
            causes_of(walked, list(seen.characters), difference),
        )

    @property
    def named_causes(self) -> list[Cause]:
        if not self.differences:
            return []
        return [x for x in self.causes if x.clear and x.is_large]

    @property
    def lacks_a_cause(self) -> bool:
        return bool(self.differences) and all(x.share.value < 0 for x in self.named_causes)


def point_of_view(state: State, enemy: str | None = None, seen: State | None = None) -> str:
    """The players' side; or else the winner's; or else the first that is not the `enemy`."""
    everyone, standing = state.characters.values(), state.sides_fighting()
    played = Counter(who.side for who in everyone if who.sheet.player)
    if played:
        return played.most_common(1)[0][0]
    sides = [*standing * (len(standing) == 1), *(who.side for who in everyone)]
    known = {who.side for who in (seen or state).everyone.values()}
    return next((side for side in sides if side != enemy and side in known), UNSEEN)
