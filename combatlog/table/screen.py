"""What a seat's screen shows, as parts that can be sent one at a time."""

from functools import lru_cache
from typing import Any

from attrs import frozen

from combatlog.chronicle.disputes import open_disputes
from combatlog.recap.anchors import Anchors
from combatlog.recap.battle_map import BattleMap, Footprint
from combatlog.recap.timeline import Step
from combatlog.recap.tokens import Tokens, tokens
from combatlog.story.narrator import narrate
from combatlog.table.choices import Chooser
from combatlog.table.entering import own_undo
from combatlog.table.seats import Seat
from combatlog.table.sight import Sight
from combatlog.table.sitting import Sitting
from combatlog.table.templating import render
from combatlog.table.wording import Scribe
from combatlog_events.ids import declaration_of
from combatlog_events.outcomes import ActionSkipped, ActionTaken
from combatlog_projections.record import Record

_REMEMBERED = 32


@frozen(eq=False)
class _Same:
    """A record, as a key that is quick to compare."""

    record: Record

    def __hash__(self) -> int:
        return id(self.record)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.record is self.record


def screen(sitting: Sitting, seat: Seat) -> dict[str, str]:
    """By the id of the element that each part fills."""
    sight = sitting.sights.of(seat)
    own = [who for who in sight.everyone.values() if seat.plays(who.sheet)]
    values = _values(sight) | {"seat": seat, "own": own, "receipt": sitting.receipt}
    chooser = Chooser(sitting, seat)
    values["offers"] = {
        who.name: chooser.defences(who.name, sight.threats[who.name])
        for who in own
        if who.name in sight.threats
    }
    values["undo"] = own_undo(sitting, seat) if seat.player else None
    values["author"] = sitting.signatures.author
    parts = {name: render(f"{name}.html", **values) for name in ("own", "sheet")} if own else {}
    parts["desk"] = render(f"desk/{seat.role}.html", **values)
    grid = sitting.game.reader.glossary.rules.movement.grid
    return {"own": "", "sheet": ""} | parts | _common(sight, grid)


def story(record: Record, section: str) -> dict[int, str]:
    """Each turn that has anything to tell."""
    turns = {}
    for chapter in narrate(record):
        told = enumerate(chapter.told)
        if steps := [Step(number, chapter, x, x.outcomes, [], []) for number, x in told]:
            anchors = Anchors.of(record, steps, f"{section}-{chapter.turn}")
            turns[chapter.turn] = render("turn.html", steps=steps, anchors=anchors)
    return turns


@lru_cache(maxsize=_REMEMBERED)
def _common(sight: Sight, grid: str) -> dict[str, str]:
    """The same for all who see the same."""
    values = _values(sight) | {"map": _map(sight, hexes=grid == "hexes")}
    parts = {x: render(f"{x}.html", **values) for x in ("head", "order", "cast", "ground")}
    turns = (_closed_story(_Same(sight.last)) if sight.last else {}) | story(sight.now, "step")
    return parts | {f"turn-{turn}": html for turn, html in turns.items()}


@lru_cache(maxsize=_REMEMBERED)
def _closed_story(turn: _Same) -> dict[int, str]:
    return story(turn.record, "step")


@lru_cache(maxsize=_REMEMBERED)
def _values(sight: Sight) -> dict[str, Any]:
    now, everyone = sight.now, sight.everyone
    this_turn = [each for each in now.outcomes if each.turn == now.last_turn]
    done = {x.actor for x in this_turn if isinstance(x, ActionTaken | ActionSkipped)}
    order = [name for name in sight.order if name in everyone and everyone[name].standing]
    return {
        "sight": sight,
        "opening": now.opening,
        "turn": now.last_turn or (sight.last.last_turn if sight.last else 0),
        "is_open": now.is_open and (now.last_turn > 0 or sight.last is None),
        "everyone": everyone,
        "tokens": _tokens(sight),
        "scribe": Scribe(everyone.values()),
        "order": order,
        "done": done - {each.actor for each in sight.under_way},
        "up": next((x.actor for x in sight.under_way), None)
        or next((name for name in order if name not in done), None),
        "is_decided": len(now.state.sides_standing())
        < 2
        <= len({x.side for x in everyone.values()}),
        "cause": {roll.id: now.lines.get(declaration_of(roll.id)) for roll in sight.owed},
        "disputes": open_disputes(now),
    }


def _tokens(sight: Sight) -> Tokens:
    return tokens([sight.now.state])[0]


def _map(sight: Sight, *, hexes: bool) -> BattleMap | None:
    ground, before = BattleMap(hexes, {}), sight.now.start.characters
    for name, who in sight.everyone.items():
        if who.position:
            places = dict.fromkeys([before.get(name, who).position or who.position, who.position])
            ground.trails[name] = [Footprint(0, ground.point(each)) for each in places]
    return ground if ground.trails else None
