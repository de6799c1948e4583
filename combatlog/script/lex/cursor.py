"""Reading one line from left to right."""

import re
from collections.abc import Container, Iterable, Iterator
from copy import copy
from itertools import pairwise
from typing import NoReturn, Self

from combatlog import limits
from combatlog.script.lex.text import Misread, Token, hint, keys_of, straightened, tokens_of
from combatlog.words import listed

PUNCTUATION = frozenset({",", ";", ":", "+", "=", "[", "]", '"', "unclosed quotation mark", ""})
_STARTS_A_NUMBER = "-0123456789●•○⚫⬤"
_INTEGER = re.compile(r"-?\d+")


class Names:
    """Things that are called by one or more words."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._by_keys: dict[tuple[str, ...], str] = {}
        self._exact: dict[str, None] = {}
        self._claims: dict[tuple[str, ...], dict[str, None]] = {}
        self._longest = 0
        for name in names:
            self.add(name)

    def add(self, name: str, *, spelled: str | None = None, prevail: bool = False) -> None:
        keys = keys_of(spelled or name)
        self._exact[name] = None
        if prevail or keys not in self._by_keys:
            self._by_keys[keys] = name
        self._longest = max(self._longest, len(keys))

    def shorten(self, name: str, short: str) -> None:
        """`short` stands for `name`, so long as nobody else could be meant by it."""
        keys = keys_of(short)
        if keys_of(self._by_keys.get(keys, "")) == keys:
            return
        self._claims.setdefault(keys, {})[name] = None
        self.add(name, spelled=short)
        if len(self._claims[keys]) > 1:
            del self._by_keys[keys]

    def lack(self, kind: str, written: str) -> str:
        """Why `written` is none of these."""
        return self.doubt(written) or f"no {kind} {written!r}{hint(written, self.spellings)}"

    def doubt(self, written: str) -> str | None:
        """If it starts with what is short for several."""
        keys = keys_of(written)
        for short, names in self._claims.items():
            if keys[: len(short)] == short:
                return f"say which: {listed(list(names), 'or')}"
        return None

    @property
    def spellings(self) -> list[str]:
        return [*map(" ".join, self._by_keys), *self]

    def forget_longer(self, name: str) -> None:
        """Drop the other spellings that start with `name`, so that they cannot hide it."""
        keys = keys_of(name)
        for longer in [x for x in self._by_keys if x[: len(keys)] == keys != x]:
            if keys_of(self._by_keys[longer]) != longer:
                del self._by_keys[longer]

    def find(self, text: str) -> str | None:
        return text if text in self._exact else self._by_keys.get(keys_of(text))

    def leading(self, keys: list[str], at: int) -> tuple[str, int] | None:
        """The longest name that starts at `at`, and its length."""
        for length in range(min(self._longest, len(keys) - at), 0, -1):
            if name := self._by_keys.get(tuple(keys[at : at + length])):
                return name, length
        return None

    def __iter__(self) -> Iterator[str]:
        return iter(self._exact)

    def __contains__(self, name: str) -> bool:
        return name in self._exact

    def __len__(self) -> int:
        return len(self._exact)


class Cursor:
    def __init__(self, line: str) -> None:
        self.line = straightened(line)
        self.tokens: list[Token] = tokens_of(self.line)
        self.keys = [token.key for token in self.tokens]
        self.at = 0
        self.subject: str | None = None  # whose line it is, once that has been read

    def between(self, start: int, end: int) -> Self:
        """A cursor at `start`, for which the line stops at `end`."""
        part = copy(self)
        part.at, part.tokens, part.keys = start, self.tokens[:end], self.keys[:end]
        return part

    def text(self, start: int, end: int) -> str:
        """As it was written."""
        return " ".join(self.line[self.tokens[start].start : self.tokens[end - 1].end].split())

    def peek(self, ahead: int = 0) -> str:
        """The next token's key; empty at the end of the line."""
        return self.keys[self.at + ahead] if self.at + ahead < len(self.keys) else ""

    @property
    def offset(self) -> int:
        """Where in the line the next token starts."""
        return self.tokens[self.at].start if self.peek() else len(self.line)

    def skip_to(self, offset: int) -> None:
        """Go on from a place in the line, which may be in the middle of a word."""
        while self.peek() and self.tokens[self.at].end <= offset:
            self.at += 1
        if self.offset < offset and self.peek():
            self.tokens[self.at :] = tokens_of(self.line, offset)
            self.keys = [token.key for token in self.tokens]

    def match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.line, self.offset):
            self.skip_to(found.end())
        return found

    def take(self, phrase: str) -> bool:
        keys = keys_of(phrase)
        if tuple(self.keys[self.at : self.at + len(keys)]) != keys:
            return False
        self.at += len(keys)
        return True

    def one_of(self, phrases: Iterable[str]) -> str | None:
        word = self.peek()
        for phrase in phrases:
            if word in keys_of(phrase) and self.take(phrase):
                return phrase
        return None

    def expect(self, *phrases: str) -> str:
        return self.one_of(phrases) or self.fail(" or ".join(f"`{p}`" for p in phrases), phrases)

    def quotation(self) -> str | None:
        if self.peek() != '"':
            return None
        self.at += 1
        return self.tokens[self.at - 1].text

    def at_number(self) -> bool:
        return bool(_INTEGER.fullmatch(self.peek(self.peek() in ("+", "-"))))

    def at_sign(self) -> bool:
        return self.peek().startswith(("+", "-")) and self.at_number()

    def number(self, least: int = 0, most: int = limits.NUMBER) -> int:
        self.take(":")
        if not self.at_number():
            self.fail("a number")
        sign = -1 if self.one_of("+-") == "-" else 1
        digits, self.at = self.peek(), self.at + 1
        return self.within(sign * int(digits[:12]), least, most)

    def within(self, number: int, least: int, most: int) -> int:
        if not least <= number <= most:
            raise Misread(f"{number} is out of range: it must be from {least} to {most}", self.at)
        return number

    def fraction(self) -> tuple[int, int] | None:
        """`4/6`, however it is spaced."""
        self.take(":")
        for length in (3, 2, 1):
            written = "".join(self.keys[self.at : self.at + length])
            if found := re.fullmatch(r"(\d{1,4})/(\d{1,4})", written):
                spaced = self.keys[self.at : self.at + length]
                if all("/" in a or "/" in b for a, b in pairwise(spaced)):
                    self.at += len(spaced)
                    return int(found[1]), int(found[2])
        return None

    def name(self, names: Names) -> str | None:
        if self.peek() == '"':
            name, length = names.find(self.tokens[self.at].text), 1
        else:
            name, length = names.leading(self.keys, self.at) or (None, 0)
        self.at += length if name else 0
        return name

    def named(self, names: Names, kind: str, stop: Container[str] = ()) -> str:
        if name := self.name(names):
            return name
        start = self.at
        written = self.phrase(stop)
        if not written:
            self.fail(f"a {kind}")
        error = UnknownName(names.lack(kind, written), start + 1)
        raise error.wanting(start, names)

    def phrase(self, stop: Container[str] = (), *, before_number: bool = False) -> str:
        """A quotation, or else the words up to a punctuation mark or one of `stop`."""
        text = self.quotation()
        if text is None:
            start = self.at
            while self.peek() not in PUNCTUATION and self.peek() not in stop:
                if before_number and self.peek()[0] in _STARTS_A_NUMBER:
                    break
                self.at += 1
            if self.at == start:
                return ""
            text = self.text(start, self.at)
            text = text if self.peek() else text.rstrip(".")
        return text

    def new_name(self, stop: Container[str] = ()) -> str:
        name = self.phrase(stop)
        if not name.strip():
            self.fail("a name")
        if len(name) > limits.NAME_LENGTH:
            raise Misread(f"a name can have at most {limits.NAME_LENGTH} characters", self.at)
        return name

    def new_names(self) -> tuple[str, ...]:
        """`A and B`, as written: what they name may be defined further down."""
        names = [self.new_name(("and",))]
        while self.take("and"):
            names.append(self.new_name(("and",)))
        return tuple(names)

    def end(self) -> None:
        while self.one_of(",;"):
            pass
        if self.peek():
            self.fail("the end of the line")

    def fail(self, wanted: str, known: Iterable[str] = ()) -> NoReturn:
        raise self.missing(wanted, known)

    def missing(self, wanted: str, known: Iterable[str] = ()) -> Misread:
        if not self.peek():
            return Misread(f"expected {wanted}, but the line ends", self.at)
        if self.peek() == "unclosed quotation mark":
            return Misread("a quotation mark is never closed", self.at)
        found, known = self.tokens[self.at].text, list(known)
        error = Misread(f"expected {wanted}, found {found!r}{hint(found, known)}", self.at)
        return error.wanting(self.at, known)


class UnknownName(Misread):
    """This may only be the echo of an earlier mistake, such as a file that could not be read."""
