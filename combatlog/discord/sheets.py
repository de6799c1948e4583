"""A character's sheet, so far as the seat may see it."""

from collections.abc import Iterable, Iterator

from combatlog.discord.replies import Reply
from combatlog.discord.visit import Visit
from combatlog.discord.words import state_words, track
from combatlog.errors import did_you_mean
from combatlog.live.session.refusals import NotFound
from combatlog.recap.formats.outline import Aside, Block, Heading, Item, Paragraph
from combatlog.rules import traits
from combatlog.story.effects import effects_words
from combatlog.story.summary import points_words
from combatlog_projections.state import Combatant


def sheet(name: str | None, visit: Visit) -> Reply:
    """With no name: the seat's own characters, and how everybody else stands."""
    everyone = visit.sight.everyone
    if name is None:
        own = [who for who in everyone.values() if visit.seat.plays(who.sheet)]
        others = [Item(_state(who), who.name) for who in everyone.values() if who not in own]
        blocks = [*(block for who in own for block in _sheet(who)), *others]
        return Reply(blocks or [Aside("Nobody is here yet.")])
    for who in everyone.values():
        if who.name.casefold() == name.strip().casefold():
            return Reply(list(_sheet(who)))
    raise NotFound(f"nobody called {name} is in this fight{did_you_mean(name, everyone)}")


def _state(who: Combatant) -> str:
    return " · ".join([f"{track(who)} {state_words(who)}", *points_words(who)])


def _sheet(who: Combatant) -> Iterator[Block]:
    yield Heading(who.name, 3)
    if who.veiled:
        yield from (Paragraph(_state(who)), Aside("Their sheet is the Storyteller's."))
        return
    sheet, rated = who.sheet, who.build.traits
    generation = f"generation {sheet.generation}" if sheet.kind == "vampire" else None
    yield Aside(", ".join(filter(None, (sheet.kind, sheet.clan, sheet.breed, generation))))
    yield Paragraph(_state(who))

    def dots(names: Iterable[str]) -> list[str]:
        return [f"{name} {who.physique.dots(name)}" for name in names]

    usual = {*traits.ATTRIBUTES, *traits.ABILITIES, *traits.VIRTUES}
    virtues = [traits.virtue_of(rated, x) for x in ("Conscience", "Self-Control", "Courage")]
    sections = {
        "Attributes": dots(traits.ATTRIBUTES),
        "Abilities": dots(sorted(name for name in rated if name in traits.ABILITIES)),
        "Advantages": dots(name for name in rated if name not in usual),
        "Virtues": dots(virtues) if sheet.kind != "werewolf" else [],
        "Knows": sheet.knows,
        "Carries": sheet.as_called,
        "Wears": sheet.wears,
        "Rounds": [f"{gun} {left}" for gun, left in who.ammo.items()],
    }
    yield from (Item(", ".join(facts), label) for label, facts in sections.items() if facts)
    yield from (Item(effect, "Under") for effect in effects_words(who, standing=False))
