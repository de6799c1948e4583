"""The dialogs, which are fetched as they are opened."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import segno
from markupsafe import Markup
from starlette.datastructures import QueryParams

from combatlog.chronicle.continuity.continuity import Continuity
from combatlog.chronicle.store import storage
from combatlog.live.session import carrying, casting
from combatlog.live.session.aftermath import unfinished
from combatlog.live.session.choices import Chooser
from combatlog.live.session.host import Host
from combatlog.live.session.plans import Plan, Planning
from combatlog.live.session.refusals import NotFound, NotYours
from combatlog.live.session.seated_fight import SeatedFight
from combatlog.live.session.seats import Seat
from combatlog.live.session.sight import Sight
from combatlog.rules.ruleset import DEFAULT, Ruleset
from combatlog.story.rolls import find_roll, roll_words
from combatlog.table.address import Address
from combatlog.table.pages.screen import story
from combatlog.table.pages.templating import render

Values = dict[str, Any]


class Panels:
    """Each gives the values for the template of its name."""

    def __init__(self, host: Host, address: Address, seat: Seat, asked: QueryParams) -> None:
        self._host, self._address, self._seat, self._asked = host, address, seat, asked

    def html(self, name: str) -> str:
        shared = (self.chronicle, self.notices, self.story, self.choose, self.weapons)
        anybodys = {x.__name__: x for x in shared}
        own = (self.new, self.characters, self.seats, self.group, self.tactician, self.ruling)
        more = (self.days, self.settle, self.carry, self.sheet, self.plan, self.plans)
        panels: dict[str, Callable[[], Values]] = {x.__name__: x for x in (*own, *more)}
        if name in panels and not self._seat.tells:
            raise NotYours("that is the Storyteller's")
        if (panel := (panels | anybodys).get(name)) is None:
            raise NotFound(f"no panel {name!r}")
        return render(f"panels/{name}.html", seat=self._seat, **panel())

    def chronicle(self) -> Values:
        store = self._host.store
        fights, nights = self._host.readable(self._seat)[::-1], dict[str, list[Values]]()
        for each in fights:
            nights.setdefault(each["session"] or each["date"] or "", []).append(each)
        return {
            "fights": fights,
            "nights": nights,
            "openings": {x["fight"]: storage.opening_of(store, x["fight"]) for x in fights},
            "plans": list(map(Plan.loads, self._host.seats.plans().values())) * self._seat.tells,
            "current": self._host.seats.current,
            "unfinished": unfinished(
                Continuity(store), (x["fight"] for x in fights if self._seat.tells)
            ),
        }

    def notices(self) -> Values:
        continuity = Continuity(self._host.store)
        fight = storage.stored_name(self._host.store, self._asked.get("fight", ""))
        if fight not in (each["fight"] for each in self._host.readable(self._seat)):
            return {"fight": fight, "unfinished": {}}
        return {"fight": fight, "unfinished": unfinished(continuity, continuity.onward(fight))}

    def carry(self) -> Values:
        return {"fight": self._seated.name, "carried": carrying.preview(self._seated)}

    def new(self) -> Values:
        return self.chronicle() | {"usual": DEFAULT}

    def plans(self) -> Values:
        return self.new()

    def plan(self) -> Values:
        planning = self._planning
        fights = self._host.readable(self._seat)
        return {"plan": planning.plan, "parties": planning.parties, "fights": fights[::-1]}

    def sheet(self) -> Values:
        name = self._asked.get("who", "")
        party = self._planning.party(name) if "plan" in self._asked else None
        who = party.members[0] if party else casting.called(name, self._seated, self._seat)
        has_begun = not party and self._seated.game.reader.turn.number > 0
        return self.characters() | {
            "name": name,
            "who": who,
            "party": party,
            "has_begun": has_begun,
        }

    def story(self) -> Values:
        sights = self._seated.sights
        turns = story(sights.whole(self._seat), "told", sights.of(self._seat).under_way)
        return {"turns": [Markup(html) for html in turns.values()]}

    def choose(self) -> Values:
        names, path = self._names(), tuple(self._asked.getlist("path"))
        weapon = self._asked.get("weapon")
        chooser = Chooser(self._seated, self._sight, self._asked.get("instead_of"))
        path, choices = chooser.menu(names, path, weapon)
        everyone = self._sight.everyone
        return {
            "who": names,
            "path": path,
            "weapon": weapon,
            "mended": self._mended,
            "extras": chooser.extra_actions(names) if path[:1] == ("Attack",) else {},
            "choices": choices,
            "everyone": everyone,
            "has_willpower": all(everyone[name].left("willpower") for name in names),
        }

    def weapons(self) -> Values:
        names = self._names()
        weapons = Chooser(self._seated, self._sight).weapons(names)
        return {"who": names, "weapons": weapons, "mended": self._mended}

    def group(self) -> Values:
        sight = self._sight
        return {"sight": sight, "standing": sight.standing}

    def tactician(self) -> Values:
        return {"lines": Chooser(self._seated, self._sight).suggested()}

    def ruling(self) -> Values:
        return {
            "everyone": self._sight.everyone,
            "conditions": sorted(self._seated.game.reader.glossary.conditions),
            "chosen": self._asked.getlist("who"),
        }

    def days(self) -> Values:
        return {}

    def characters(self) -> Values:
        record = self._planning.record if "plan" in self._asked else self._sight.now
        state, rules = record.state, Ruleset.of(record.opening).rules
        return {
            "sides": sorted({x.side for x in state.characters.values() if x.sheet.side}),
            "players": [seat.player for seat in self._host.seats.tokens if seat.player],
            "weapons": sorted(rules.weapons, key=str.casefold),
            "armour": sorted(rules.armour),
        }

    def seats(self) -> Values:
        tokens = {x: y for x, y in self._host.seats.tokens.items() if not x.tells}
        address = self._address.at(self._asked.get("at"))
        links = {seat: address.link(token) for seat, token in tokens.items()}
        has_fight = "fight" in self._asked
        return {
            "links": links,
            "codes": {seat: _qr_code(link) for seat, link in links.items()},
            "everyone": self._sight.everyone if has_fight else {},
            "address": address,
        }

    def settle(self) -> Values:
        record, id = self._seated.sights.whole(self._seat), self._asked.get("roll", "")
        if not id.partition(".")[0].isdecimal():
            raise NotFound(f"no roll {id!r}")
        is_made = any(roll.id == id for roll in record.rolls)
        return {
            "fight": self._seated.name,
            "id": id,
            "words": roll_words(id, record),
            "has_sequels": len(Continuity(self._host.store).onward(self._seated.name)) > 1,
            "is_open": any(roll.id == id for roll in self._seated.sights.unclosed.rolls),
            "roll": find_roll(record, id) if is_made else None,
            "said": [each for each in record.history if each.roll == id],
        }

    @property
    def _sight(self) -> Sight:
        return self._seated.sights.of(self._seat)

    @cached_property
    def _seated(self) -> SeatedFight:
        return self._host.fight(self._asked.get("fight", ""), self._seat)

    @cached_property
    def _planning(self) -> Planning:
        return self._host.planning(self._asked.get("plan", ""))

    @property
    def _mended(self) -> dict[str, str]:
        """The waiting line that a choice is to replace, if it is."""
        return {x: self._asked[x] for x in ("instead_of", "words") if x in self._asked}

    def _names(self) -> list[str]:
        return self._sight.acted_for(self._asked.getlist("who"), self._seat)


def _qr_code(link: str) -> Markup:
    return Markup(segno.make(link).svg_inline(omitsize=True, light="#fff", border=3))
