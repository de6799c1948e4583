"""A bot's message, with what the readers of bots have in common."""

import re
from typing import Self

from attrs import frozen

from combatlog.importers.loose_json import Json
from combatlog.importers.record import Faces

_RAW_EMOJI = re.compile(r"<a?(:\w+:)\d+>")
_WILLPOWER = re.compile(r"\+ ?WP")
_AUTOMATIC = re.compile(r"\*([+-]) ?(\d{1,3})(?!\d)")
_NUMBER = re.compile(r"(?<!\d)\d{1,4}(?!\d)")


def as_shown(text: Json) -> str:
    """With markdown formatting off, the exporter leaves an emoji's id in it."""
    return _RAW_EMOJI.sub(r"\1", text.text).replace("\u200b", "").strip()


def numbers_in(text: str) -> Faces:
    return tuple(map(int, _NUMBER.findall(text)))


@frozen(kw_only=True)
class Embed:
    author: str
    title: str
    description: str
    fields: dict[str, str]
    footer: str

    @classmethod
    def of(cls, embed: Json) -> Self:
        return cls(
            author=embed["author"]["name"].text,
            title=as_shown(embed["title"]),
            description=as_shown(embed["description"]),
            fields={as_shown(x["name"]): as_shown(x["value"]) for x in embed["fields"]},
            footer=embed["footer"]["text"].text,
        )

    def __getitem__(self, field: str) -> str:
        return self.fields.get(field, "")

    @property
    def text(self) -> str:
        fields = (f"{name}: {value}" for name, value in self.fields.items())
        return " ".join((self.author, self.title, self.description, *fields, self.footer))


@frozen(kw_only=True)
class Reply:
    content: str
    embed: Embed  # an empty one, if the message has none
    command: str
    asker: str  # empty if the export does not say


@frozen(kw_only=True)
class MarkedDice:
    """Dice as Tzimisce and Botch print them: `:s8: :b1: *+WP*` or `8, ~~3~~ *+ 2 autos*`."""

    faces: Faces
    willpower: bool
    automatic: int

    @classmethod
    def of(cls, text: str) -> Self:
        return cls(
            faces=numbers_in(re.split(r"\*[+-]", text)[0]),
            willpower=bool(_WILLPOWER.search(text)),
            automatic=sum(int(sign + digits) for sign, digits in _AUTOMATIC.findall(text)),
        )
