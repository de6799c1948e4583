"""The recap, a what-if and a forecast, laid out as messages."""

from collections.abc import Iterator

from attrs import evolve

from combatlog.discord.presses import Share
from combatlog.discord.replies import Button, Later, Reply
from combatlog.discord.visit import Visit
from combatlog.live.session.refusals import Refused
from combatlog.readings.reading import Reading
from combatlog.readings.wanted import Asked, Wanted, of_a_fight
from combatlog.recap.contents.recap import Recap
from combatlog.recap.formats.discord import DISCORD, posts
from combatlog.recap.formats.outline import (
    Aside,
    Block,
    Heading,
    Item,
    Note,
    Paragraph,
    verdict_told,
    what_if_told,
)
from combatlog.recap.html.page import page
from combatlog.replay.report.forecast import ForecastTold
from combatlog.words import side_wins
from combatlog_events.ids import slug

MOST_MESSAGES = 3


def recap(fight: str | None, asked: Asked, secrets: bool, visit: Visit) -> Later:
    if secrets:
        visit.must_tell()
    name = visit.name_of(fight)
    wanted = _wanted("share", name, asked, visit)
    if secrets:
        return Later(wanted, lambda reading: _recap(reading.recap()))
    rows = [[Button("Post it in the channel", Share(name, asked), "primary")]] * visit.seat.tells
    return Later(wanted, lambda reading: evolve(_recap(reading.for_the_players()), rows=rows))


def shared_recap(press: Share, visit: Visit) -> Later:
    visit.must_tell()
    wanted = of_a_fight(visit.host, visit.seat, "share", press.fight, press.asked)
    return Later(wanted, lambda reading: evolve(_recap(reading.for_the_players()), is_public=True))


def what_if(fight: str | None, asked: Asked, own_rules: str | None, visit: Visit) -> Later:
    if own_rules is not None:
        visit.must_tell()
    name = visit.name_of(fight)
    if not any(value for field, value in asked if field != "night"):
        raise Refused("say under which rules: give `rules`, `house` or `setting`")
    return Later(_wanted("what-if", name, asked, visit, own_rules), _what_if)


def forecast(asked: Asked, visit: Visit) -> Later:
    return Later(
        of_a_fight(visit.host, visit.seat, "forecast", visit.name_of(None), asked), _forecast
    )


def _wanted(
    kind: str, name: str, asked: Asked, visit: Visit, own_rules: str | None = None
) -> Wanted:
    is_of_a_night = ("of", "night") in asked or "night" in dict(asked)
    if is_of_a_night and not visit.host.night_of(name, visit.seat):
        raise Refused('that fight has no game night: the Storyteller can /do session "Night 3"')
    return of_a_fight(visit.host, visit.seat, kind, name, asked, own_rules)


def _recap(told: Recap) -> Reply:
    """A long one is told in brief, as its page has it all."""
    is_long = len(list(posts(told))) > MOST_MESSAGES
    blocks = DISCORD.blocks(evolve(told, brief=is_long))
    name = (slug(told.title) or "recap") + "-with-secrets" * told.storyteller
    return Reply(blocks, files={f"{name}.html": page(told)})


def _what_if(reading: Reading) -> Reply:
    told, lesson = reading.what_if(jobs=1)
    blocks: list[Block] = [Item(rule.about, "Learnt") for rule in (lesson.rules if lesson else ())]
    for verdict in told.all_the_way_through:
        blocks += [Heading(f"All the way through: {verdict.title}", 3), *verdict_told(verdict)]
    for tale in told.tales:
        for other in tale.comparison.what_ifs:
            blocks.append(Heading(f"{tale.title}, under {other.title}", 3))
            blocks += what_if_told(tale.comparison, other)
    return Reply(blocks)


def _forecast(reading: Reading) -> Reply:
    told, record = ForecastTold.of(reading.forecast()), reading.record
    blocks: list[Block] = [Heading(f"{record.opening.title}: the odds", 3), *_odds(told)]
    if record.last_turn > record.closed and record.last_turn and not reading.wanted.one("turn"):
        blocks.append(Note(f"Turn {record.last_turn} is still open, and is not counted."))
    about = Aside(f"Under {told.about}. {told.blind_spots.replace('`', '')}")
    return Reply([*blocks, *map(Note, told.warnings), about])


def _odds(told: ForecastTold) -> Iterator[Block]:
    if told.over:
        yield Paragraph(f"{told.over} Give `turn` to play on from an earlier one.")
        return
    if told.by_number:
        yield from (told.by_number, Aside(told.whose))
    else:
        yield Paragraph(told.headline[1], told.headline[0])
        for side in told.sides:
            yield Paragraph(side.wins, side_wins(side.name) if side.members else side.name)
            for name, *cells in side.members:
                figures = (f"{x} {y}" for x, y in zip(told.headings, cells, strict=False) if str(y))
                yield Item(" · ".join(figures) if len(cells) > 1 else str(cells[0]), str(name))
    yield Paragraph("", "How each is played")
    yield from (Item(style, names) for names, style in told.styles)
