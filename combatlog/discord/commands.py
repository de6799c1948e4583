"""The slash commands. Each only says what work its options ask for."""

from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

import discord
from discord.app_commands import Choice, Command, Range, autocomplete, command, describe

from combatlog import limits
from combatlog.chronicle.editing.disputes import Ruling
from combatlog.discord import arguing, arranging, completing, playing, reports, sending, sheets
from combatlog.discord.completing import Offers
from combatlog.discord.front_desk import Work
from combatlog.discord.mirror import FAILURES
from combatlog.discord.permissions import require_leave_to_post
from combatlog.discord.replies import Reply
from combatlog.discord.visit import THE_STORYTELLERS, Visit
from combatlog.files import decode
from combatlog.live.session.refusals import NotYours, Refused
from combatlog.live.shared import THE_STORYTELLER
from combatlog.readings.wanted import FILE, Asked

if TYPE_CHECKING:
    from combatlog.discord.bot import Bot

Call: TypeAlias = discord.Interaction["Bot"]
Name: TypeAlias = Range[str, 1, 100]
Text: TypeAlias = Range[str, 1, limits.PLAYERS_TEXT]
Choices = list[Choice[str]]

_ANOTHER = "Another fight than this channel's"
_A_ROLL = "Pick it from the list"


def _among(
    offers: Callable[[Visit], Offers],
) -> Callable[[Call, str], Coroutine[Any, Any, Choices]]:
    async def complete(call: Call, typed: str) -> Choices:
        return await call.client.desk.complete(call, typed, offers)

    return complete


async def _lines(call: Call, typed: str) -> Choices:
    return await call.client.desk.complete(call, "", partial(completing.line, typed))


async def _rolls(call: Call, typed: str) -> Choices:
    offers = partial(arguing.rolls_to_pick, call.namespace.fight)
    return await call.client.desk.complete(call, typed, offers)


_fights, _players, _rules = map(_among, (completing.fight, completing.player, completing.rules))


@command()
@describe(
    title="A new title, which everybody will see; or a stored fight",
    rules="The rules of a new fight",
    file="Or a .toml file of your own rules",
    continues="An earlier fight, whose coterie and rules come from it",
    night="The game night that it belongs to",
)
@autocomplete(title=_fights, rules=_rules, continues=_fights)
async def fight(
    call: Call,
    title: Name,
    rules: Name | None = None,
    file: discord.Attachment | None = None,
    continues: Name | None = None,
    night: Name | None = None,
) -> None:
    """Storyteller: start or resume a fight in this channel"""

    async def work() -> Work:
        if call.client.desk.tells(call):
            require_leave_to_post(call)
        header = arranging.Header(rules, await _rules_in(file, rules, call), continues, night)
        return partial(arranging.fight, title, header)

    await call.client.desk.serve(call, work())


@command()
@describe(member="Who", player="The player's name on their sheet. Leave it out to unseat them")
@autocomplete(player=_players)
async def seat(call: Call, member: discord.User, player: Name | None = None) -> None:
    """Storyteller: give a member a player's seat"""
    await call.client.desk.serve(
        call, partial(arranging.seat, member.id, member.display_name, player)
    )


@command()
@describe(line="Such as: Rook attacks Thug 1 with knife")
@autocomplete(line=_lines)
async def do(call: Call, line: Text) -> None:
    """Enter a line"""
    await call.client.desk.serve(call, partial(playing.do, line))


@command()
@describe(dice="Your real dice, as 9 7 7 1 or 2 successes. Leave it out, and the bot rolls")
async def roll(call: Call, dice: Text | None = None) -> None:
    """Make the next roll that you owe"""
    await call.client.desk.serve(call, partial(playing.roll, dice))


@command()
@describe(
    file="A text file of stat blocks. Leave it out, to paste them",
    side="Whose side they are on",
    player="Who plays them, unless they are yours",
    hidden="In ambush: the players do not see them",
)
@autocomplete(player=_players)
async def characters(
    call: Call,
    file: discord.Attachment | None = None,
    side: Name | None = None,
    player: Name | None = None,
    hidden: bool = False,
) -> None:
    """Storyteller: add characters from their stat blocks"""
    if file is None and call.client.desk.tells(call):
        with suppress(*FAILURES):
            await call.response.send_modal(sending.paste_form(side, player, hidden=hidden))
        return

    async def work() -> Work:
        return partial(arranging.characters, await _text_of(file, call), side, player, hidden)

    await call.client.desk.serve(call, work())


@command()
@describe(character="Leave it out for your own, and how everybody stands")
@autocomplete(character=_among(completing.character))
async def sheet(call: Call, character: Text | None = None) -> None:
    """Look at a character's sheet"""
    await call.client.desk.serve(call, partial(sheets.sheet, character))


@command()
@describe(roll="One roll, term by term. Leave it out for the whole fight", fight=_ANOTHER)
@autocomplete(roll=_rolls, fight=_fights)
async def audit(call: Call, roll: Text | None = None, fight: Name | None = None) -> None:
    """See where the fight differs from the book"""
    await call.client.desk.serve(call, partial(arguing.audit, roll, fight))


@command()
@describe(roll=_A_ROLL, reason="What is wrong with it", fight=_ANOTHER)
@autocomplete(roll=_rolls, fight=_fights)
async def dispute(call: Call, roll: Text, reason: Text, fight: Name | None = None) -> None:
    """Put a dispute about a roll on record"""
    await call.client.desk.serve(call, partial(arguing.dispute, roll, reason, fight))


@command()
@describe(
    roll=_A_ROLL,
    ruling="It stands; its dice were other; it goes by the book; or you make up for it",
    reason="Why, for the record",
    dice="With the ruling dice: what they really were, as 9 7 7 2",
    adjust="With the ruling adjust: a line such as Rook recovers 1",
    may_roll="The bot may roll any dice that this calls for",
    preview="Only show what it would change",
    fight=_ANOTHER,
)
@autocomplete(roll=_rolls, fight=_fights)
async def settle(
    call: Call,
    roll: Text,
    ruling: Literal["stands", "dice", "by-the-book", "adjust"],
    reason: Text,
    dice: Text | None = None,
    adjust: Text | None = None,
    may_roll: bool = False,
    preview: bool = False,
    fight: Name | None = None,
) -> None:
    """Storyteller: rule on a roll"""

    def work(visit: Visit) -> Reply:
        visit.must_tell()
        if not {"dice": dice, "adjust": adjust}.get(ruling, True):
            raise Refused(f"that ruling needs its option {ruling} too")
        ruled = Ruling(
            by=THE_STORYTELLER,
            reason=reason,
            stands=ruling == "stands",
            dice=[each for each in (dice or "").split(";") if each.strip()],
            by_the_book=ruling == "by-the-book",
            adjust=adjust,
            may_roll=may_roll,
        )
        return arguing.settle(roll, ruled, fight, preview, visit)

    await call.client.desk.serve(call, work)


@command()
@describe(of="How much of it", fight=_ANOTHER, secrets="Storyteller: your own copy of one fight")
@autocomplete(fight=_fights)
async def recap(
    call: Call,
    of: Literal["fight", "night", "chronicle"] = "fight",
    fight: Name | None = None,
    secrets: bool = False,
) -> None:
    """The story, with its page attached"""
    await call.client.desk.serve(call, partial(reports.recap, fight, _asked(of=of), secrets))


@command()
@describe(
    rules="Another edition, or set of house rules",
    house="A house rule from the catalogue",
    setting="One setting changed, as KEY=VALUE",
    file="Storyteller: a .toml file of your own rules",
    night="All the fights of its game night",
    fight=_ANOTHER,
)
@autocomplete(
    rules=_among(completing.other_rules), house=_among(completing.house_rule), fight=_fights
)
async def whatif(
    call: Call,
    rules: Name | None = None,
    house: Name | None = None,
    setting: Text | None = None,
    file: discord.Attachment | None = None,
    night: bool = False,
    fight: Name | None = None,
) -> None:
    """How the fight would have gone under other rules"""

    async def work() -> Work:
        name, text = await _rules_in(file, rules, call) or (None, None)
        which = _asked(rules=FILE if name else rules, file=name, house=house, setting=setting)
        return partial(reports.what_if, fight, which + _asked(night=night or None), text)

    await call.client.desk.serve(call, work())


@command()
@describe(
    rules="Other rules than its own",
    turn="Play on from after this turn. 0 is the start",
    vary="One of your characters, to try from one to five of",
)
@autocomplete(rules=_rules)
async def forecast(
    call: Call,
    rules: Name | None = None,
    turn: Range[int, 0, limits.TURNS] | None = None,
    vary: Name | None = None,
) -> None:
    """Storyteller: the odds from here"""
    asked = _asked(rules=rules, turn=turn, vary=vary, most=5)
    await call.client.desk.serve(call, partial(reports.forecast, asked))


COMMANDS: list[Command[Any, ..., None]] = [
    *(fight, seat, do, roll, characters, sheet),
    *(audit, dispute, settle, recap, whatif, forecast),
]


def _asked(**fields: object) -> Asked:
    return tuple((name, str(value)) for name, value in fields.items() if value is not None)


async def _rules_in(
    file: discord.Attachment | None, named: str | None, call: Call
) -> tuple[str, str] | None:
    if file and named:
        raise Refused("give either rules or a file of them")
    return (file.filename, await _text_of(file, call)) if file else None


async def _text_of(file: discord.Attachment | None, call: Call) -> str:
    """Nothing is fetched for anybody but a Storyteller."""
    if file is None or not call.client.desk.tells(call):
        raise NotYours(THE_STORYTELLERS)
    if file.size > limits.REQUEST_BYTES:
        raise Refused(f"{file.filename}: a file can have at most {limits.REQUEST_BYTES:,} bytes")
    try:
        return decode(await file.read(), file.filename)
    except FAILURES:
        raise Refused(f"{file.filename} could not be fetched from Discord: try again") from None
