"""JSON from other programs, in which any key may be missing and numbers may be strings."""

import json
import re
from collections.abc import Iterator

from attrs import define

from combatlog import limits
from combatlog.importers.record import Unreadable

_DECODER = json.JSONDecoder(strict=False)
_SPACE = re.compile(r"\s*")
_WHOLE_NUMBER = re.compile(r"\s*([+-]?\d{1,15})(?:\.\d*)?\s*")
_FENCE = re.compile(r"\A\s*(```|~~~)[^\S\n]*\w*")
_STRAY_COMMA = "its JSON has a stray comma: take it out"
_TOO_DEEP = f"its JSON is nested more than {limits.JSON_DEPTH} deep"


@define  # a frozen class takes twice as long to make, and a long log needs millions
class Json:
    """A value. Asking it for what it does not hold gives an empty one."""

    value: object = None

    def __getitem__(self, key: str) -> "Json":
        return Json(self.value.get(key) if isinstance(self.value, dict) else None)

    def __contains__(self, key: str) -> bool:
        return isinstance(self.value, dict) and key in self.value

    def __iter__(self) -> Iterator["Json"]:
        return map(Json, self.value if isinstance(self.value, list) else ())

    def __bool__(self) -> bool:
        return bool(self.value)

    @property
    def is_list(self) -> bool:
        return isinstance(self.value, list)

    @property
    def members(self) -> dict[str, "Json"]:
        pairs = self.value.items() if isinstance(self.value, dict) else ()
        return {key: Json(value) for key, value in pairs}

    @property
    def text(self) -> str:
        return str(self.value) if type(self.value) in (str, int, float) else ""

    @property
    def number(self) -> int | None:
        if type(self.value) is int and abs(self.value) < 10**15:
            return self.value
        found = _WHOLE_NUMBER.fullmatch(self.text)
        return int(found[1]) if found else None

    def within(self, least: int, most: int) -> int:
        return min(max(self.number or 0, least), most)

    def unpacked(self) -> "Json":
        """Foundry and Roll20 both keep a roll as JSON within a string."""
        if not isinstance(self.value, str):
            return self
        try:
            return next(documents(self.value), Json())
        except Unreadable:
            return Json()


def unfenced(text: str) -> str:
    """Without the code fence that chat or an editor put round it. Lines keep their numbers."""
    fence = _FENCE.match(text)
    if fence is None:
        return text
    return "\n" * fence[0].count("\n") + text[fence.end() :].rstrip().removesuffix(fence[1])


def documents(text: str) -> Iterator[Json]:
    """The values that follow one another in `text`: one in most files, one a line in others."""
    at = _past_space(text, 0)
    while at < len(text):
        try:
            value, at = _DECODER.raw_decode(text, at)
        except json.JSONDecodeError as error:
            raise _fault(error) from None
        except RecursionError:
            raise Unreadable(_TOO_DEEP) from None
        except ValueError:
            raise Unreadable("its JSON holds a number with thousands of digits") from None
        _mind_the_depth(value)
        yield Json(value)
        at = _past_space(text, at)


def _past_space(text: str, at: int) -> int:
    found = _SPACE.match(text, at)
    return found.end() if found else at


def _fault(error: json.JSONDecodeError) -> Unreadable:
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if rest.startswith(","):
        return Unreadable(_STRAY_COMMA, error.lineno)
    if before.endswith(",") and rest.startswith(("]", "}")):
        return Unreadable(_STRAY_COMMA, before.count("\n") + 1)
    if re.fullmatch(r"[\w.\\-]*\s*", rest) or error.msg.startswith("Unterminated"):
        return Unreadable("the file is cut off: its JSON stops in the middle", error.lineno)
    cause = f"its JSON is damaged at column {error.colno} ({error.msg.lower()})"
    return Unreadable(cause, error.lineno)


def _mind_the_depth(value: object) -> None:
    level = [value] if isinstance(value, dict | list) else []
    for _ in range(limits.JSON_DEPTH):
        level = [
            inner
            for outer in level
            for inner in (outer.values() if isinstance(outer, dict) else outer)
            if isinstance(inner, (dict, list))
        ]
        if not level:
            return
    raise Unreadable(_TOO_DEEP)
