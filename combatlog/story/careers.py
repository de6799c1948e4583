"""One character, fight by fight."""

from collections.abc import Iterable, Sequence
from typing import Any

from attrs import frozen

from combatlog.story.sentences import resource_words
from combatlog.story.summary import health_words
from combatlog_events.inputs import FightOpened
from combatlog_events.outcomes import Entered, Wounded
from combatlog_events.sheet import RESOURCES, Resource
from combatlog_projections.record import Record
from combatlog_projections.state import Combatant


@frozen
class Outing:
    fight: FightOpened
    came: Combatant
    left: Combatant
    taken: int  # levels, whatever was healed

    def follows(self, earlier: Sequence["Outing"]) -> "Outing | None":
        """The one that they were carried from; or else their player's last, if they outlived it."""
        origin, player = self.came.sheet.origin, self.came.sheet.player
        for each in earlier:
            if origin and each.fight.name == origin.fight:
                return each
        played = [each for each in earlier if player and each.left.sheet.player == player]
        return played[-1] if played and played[-1].left.status != "dead" else None

    def points_words(self, resource: Resource) -> str:
        return _from_to(self.came.left(resource), self.left.left(resource))

    @property
    def wounds_words(self) -> str:
        return _from_to(self.came.health.damage, self.left.health.damage)

    def report(self) -> dict[str, Any]:
        opening = self.fight
        return {
            "fight": opening.name,
            "session": opening.session,
            "date": opening.date,
            **state_report(self.left),
            "taken": self.taken,
            "entered": state_report(self.came),
        }


@frozen
class Career:
    outings: list[Outing]

    @property
    def now(self) -> Combatant:
        return self.outings[-1].left

    @property
    def is_played(self) -> bool:
        return any(each.left.sheet.player for each in self.outings)

    def among_namesakes(self) -> tuple["Career", list[Outing]]:
        """That of the last to bear the name; and the outings that nothing shows to be theirs."""
        first: dict[str, str] = {}  # by fight: where whoever fought in it first came in
        for place, outing in enumerate(self.outings):
            earlier = outing.follows(self.outings[:place])
            first[outing.fight.name] = first[earlier.fight.name] if earlier else outing.fight.name
        theirs = first[self.outings[-1].fight.name]
        own = [each for each in self.outings if first[each.fight.name] == theirs]
        return Career(own), [each for each in self.outings if first[each.fight.name] != theirs]

    @property
    def resources(self) -> list[Resource]:
        return [x for x in RESOURCES if any(x in each.left.points for each in self.outings)]

    @property
    def headings(self) -> tuple[str, ...]:
        points = (resource_words(each).capitalize() for each in self.resources)
        return "Fight", "Night", "Wounds", *points, "Ends"

    def row(self, outing: Outing) -> tuple[str, ...]:
        night = outing.fight.session or outing.fight.date or ""
        points = map(outing.points_words, self.resources)
        return outing.fight.title, night, outing.wounds_words, *points, health_words(outing.left)


def careers(records: Iterable[Record]) -> dict[str, Career]:
    """By name, from fights in the order of the story."""
    found: dict[str, Career] = {}
    for record in records:
        wounds, everyone = record.every(Wounded), record.state.everyone
        for entered in record.every(Entered):
            name = entered.sheet.name
            taken = sum(wound.levels for wound in wounds if wound.who == name)
            outing = Outing(record.opening, Combatant.entering(entered), everyone[name], taken)
            found.setdefault(name, Career([])).outings.append(outing)
    return found


def _from_to(before: int | None, after: int | None) -> str:
    if before is None or before == after:
        return "" if after is None else str(after)
    return f"{before} → {after}"


def state_report(who: Combatant) -> dict[str, Any]:
    points = ((resource, who.left(resource)) for resource in RESOURCES)
    wounds = ("damage", who.health.damage), *who.health.marks.items()
    return dict([("status", who.status), *wounds, *points])
