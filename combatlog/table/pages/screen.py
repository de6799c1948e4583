"""What a seat's screen shows, as parts that can be sent one at a time."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from attrs import field, frozen

from combatlog.chronicle.editing.disputes import open_disputes
from combatlog.live.session import mending
from combatlog.live.session.choices import Chooser
from combatlog.live.session.seated_fight import SeatedFight
from combatlog.live.session.seats import Seat
from combatlog.live.session.sight import Sight
from combatlog.live.session.wording import Scribe, so_far
from combatlog.recap.contents.timeline import Step
from combatlog.recap.contents.tokens import tokens
from combatlog.recap.html.anchors import Anchors
from combatlog.recap.html.battle_map import BattleMap, Footprint
from combatlog.story.rolls import roll_words
from combatlog.table.pages.templating import render
from combatlog_events.inputs import Declared
from combatlog_projections.physique import Physique
from combatlog_projections.record import Record

_REMEMBERED = 32


@frozen
class _Itself:
    """A record is known by its identity, as comparing the whole of it would be slow."""

    record: Record = field(eq=id)


def screen(seated: SeatedFight, seat: Seat) -> dict[str, str]:
    """By the id of the element that each part fills."""
    sight = seated.sights.of(seat)
    own = [who for who in sight.everyone.values() if seat.plays(who.sheet)]
    values = _values(sight) | {"seat": seat, "own": own, "receipt": seated.receipt}
    chooser = _chooser(seated, sight)
    answering = sight.awaited if seat.tells else [who.name for who in own]
    values["offers"] = {
        name: chooser.defences(name, sight.threats[name])
        for name in answering
        if name in sight.threats
    }
    values["removable"] = mending.removable(seated, seat) if seat.role != "screen" else []
    values["astray"] = list(mending.astray(seated, seat))
    values["last_tap"] = mending.last_tap(seated) if seat.tells else None
    values["unasked"] = seated.sights.unasked if seat.tells else set()
    values["news"] = seated.news_for(seat)
    values["unfinished"] = seated.unfinished if seat.tells else []
    disputes = open_disputes(sight.now) if seat.tells else []
    record = seated.game.record.plus(seated.sights.unclosed.outcomes) if disputes else None
    values["disputes"] = [(each, roll_words(each.roll, record)) for each in disputes if record]
    values["author"] = seated.signatures.author
    parts = {
        "own": render("own.html", **values) if own else "",
        "sheet": "".join(_sheet(who.physique, who.sheet.clan, who.sheet.as_called) for who in own),
    }
    parts["desk"] = render(f"desk/{seat.role}.html", **values)
    grid = seated.game.reader.glossary.rules.movement.grid
    return parts | _common(sight, grid)


def story(record: Record, section: str, under_way: Sequence[Declared] = ()) -> dict[int, str]:
    """Each turn that has anything to tell."""
    turns = {}
    for chapter in so_far(record, under_way):
        told = enumerate(chapter.told)
        if steps := [Step(number, chapter, x, x.outcomes, [], []) for number, x in told]:
            anchors = Anchors.of(record, steps, f"{section}-{chapter.turn}")
            turns[chapter.turn] = render("turn.html", steps=steps, anchors=anchors)
    return turns


@lru_cache(maxsize=_REMEMBERED)
def _common(sight: Sight, grid: str) -> dict[str, str]:
    """The same for all who see the same."""
    values = _values(sight) | {"map": _map(sight, hexes=grid == "hexes")}
    parts = {
        x: render(f"{x}.html", **values) for x in ("head", "order", "cast", "ground", "coming")
    }
    turns = _closed_story(_Itself(sight.last)) if sight.last else {}
    turns = turns | story(sight.now, "step", sight.under_way)
    return parts | {f"turn-{turn}": html for turn, html in turns.items()}


@lru_cache(maxsize=_REMEMBERED)
def _closed_story(turn: _Itself) -> dict[int, str]:
    return story(turn.record, "step")


@lru_cache(maxsize=_REMEMBERED)
def _sheet(who: Physique, clan: str | None, carries: tuple[str, ...]) -> str:
    return render("sheet.html", who=who, clan=clan, carries=carries)


_chooser = lru_cache(maxsize=2)(Chooser)


@lru_cache(maxsize=_REMEMBERED)
def _values(sight: Sight) -> dict[str, Any]:
    return {
        "sight": sight,
        "opening": sight.now.opening,
        "turn": sight.turn,
        "is_open": sight.is_open,
        "everyone": sight.everyone,
        "tokens": tokens([sight.now.state])[0],
        "scribe": Scribe(sight.everyone.values()),
        "order": sight.line_up,
        "done": sight.done,
        "up": sight.up,
        "is_decided": sight.is_decided,
        "cause": {roll.id: sight.cause_of(roll) for roll in sight.owed},
    }


def _map(sight: Sight, *, hexes: bool) -> BattleMap | None:
    ground, before = BattleMap(hexes, {}), sight.now.start.characters
    for name, who in sight.everyone.items():
        if who.position:
            places = dict.fromkeys([before.get(name, who).position or who.position, who.position])
            ground.trails[name] = [Footprint(0, ground.point(each)) for each in places]
    return ground if ground.trails else None
