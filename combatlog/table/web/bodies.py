"""What a request may send."""

import json
import re
from collections.abc import Callable
from functools import cache
from typing import NewType

from attrs import Factory, frozen
from cattrs import ClassValidationError, Converter
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request

from combatlog import limits
from combatlog.live.session.refusals import Refused
from combatlog.live.session.seats import Seat
from combatlog.live.session.sheet_form import SheetForm

Text = NewType("Text", str)
Lines = NewType("Lines", str)
Name = NewType("Name", str)  # on one line, with its spaces tidied
Key = NewType("Key", str)
Whole = NewType("Whole", int)


@frozen(kw_only=True)
class Body:
    """Each route reads the fields that it has a use for."""

    key: Key | None = None  # a request that is sent again with the same one counts once
    line: Lines | None = None
    read_back: bool = False
    dice: Text | None = None
    counted: Text | None = None
    everyones: bool = False
    turn: Whole | None = None  # that it was meant for
    seen: Text | None = None  # the last receipt that its sender had

    # A line to mend, by its id and the words that it was shown in.
    id: Text | None = None
    instead_of: Text | None = None
    words: Lines | None = None
    target: Text | None = None

    # A dispute, and its settlement.
    roll: Text | None = None
    reason: Text | None = None
    ruling: Text | None = None
    adjust: Text | None = None
    rolls: dict[Text, Text] = Factory(dict)  # the dice of any that it calls for, by id
    may_roll: bool = False
    no_cascade: bool = False
    dry_run: bool = False

    # Characters and seats.
    text: Lines | None = None
    character: Text | None = None
    side: Name | None = None
    player: Name | None = None
    hidden: bool = False
    revoke: Text | None = None

    # A character's sheet, as its form has it.
    dots: dict[Name, Text] = Factory(dict)
    generation: Text | None = None
    pronoun: Text | None = None
    carries: Text | None = None
    wears: Text | None = None
    rested: bool = False
    many: Whole | None = None
    from_now: bool = False
    remove: bool = False

    # A stored `fight`; or a new one, by its `title`.
    fight: Name | None = None
    title: Name | None = None
    rules: Name | None = None
    session: Name | None = None
    continues: Name | None = None
    coterie_only: bool = False
    more: Text | None = None

    @property
    def sheet(self) -> SheetForm:
        return SheetForm(
            dots={str(trait): dots for trait, dots in self.dots.items() if trait},
            generation=self.generation,
            carries=self.carries,
            wears=self.wears,
            side=self.side,
            hidden=self.hidden,
            rested=self.rested,
        )

    @property
    def dice_by_roll(self) -> list[str]:
        return [f"{id}={dice}" for id, dice in self.rolls.items() if dice.strip()]

    def needed(self, name: str) -> str:
        text: str | None = getattr(self, name)
        if text is None or not text.strip():
            raise Refused(f"`{name}` needs some text")
        return text


async def body_of(request: Request, seat: Seat) -> Body:
    # Reading a line can take the square of its length, and the whole table waits meanwhile.
    converter = _converter(limits.REQUEST_BYTES if seat.tells else limits.PLAYERS_TEXT)
    try:
        return converter.structure(await _json_object(request), Body)
    except ClassValidationError as errors:
        faults, _ = errors.group_exceptions()
        raise Refused(*(f"`{note.name}` {error}" for error, note in faults)) from None


async def _json_object(request: Request) -> object:
    data = bytearray()
    try:
        async for chunk in request.stream():
            data += chunk
            if len(data) > limits.REQUEST_BYTES:
                raise HTTPException(
                    413, f"a request can have at most {limits.REQUEST_BYTES:,} bytes"
                )
        fields = json.loads(data)
    except (ValueError, RecursionError, ClientDisconnect):
        fields = None
    if not isinstance(fields, dict):
        raise Refused("send a JSON object")
    return fields


@cache
def _converter(longest: int) -> Converter:
    def text(value: object, most: int) -> str:
        most = min(most, longest)
        if not isinstance(value, str) or len(value) > most:
            raise ValueError(f"must be text, of at most {most:,} characters")
        return value.encode(errors="replace").decode()  # JSON can spell half a character

    def whole(value: object) -> int:
        if not re.fullmatch("[0-9]{1,9}", str(value)):
            raise ValueError("must be a whole number")
        return int(str(value))

    readers: dict[object, Callable[[object, object], object]] = {
        Text: lambda x, _: text(x, limits.LINE_LENGTH),
        Lines: lambda x, _: text(x, limits.REQUEST_BYTES),
        Name: lambda x, _: " ".join(text(x, limits.NAME_LENGTH).split()) or None,
        Whole: lambda x, _: whole(x),
        Key: lambda x, _: str(x) if type(x) is int else text(x, limits.KEY_LENGTH) or None,
    }
    converter = Converter()
    for kind, read in readers.items():
        converter.register_structure_hook(kind, read)
    return converter
