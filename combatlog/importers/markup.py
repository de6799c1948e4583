"""The words and classes of chat's HTML."""

import re
from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from attrs import frozen
from lxml import etree

from combatlog.importers.record import Unreadable

_UNSEEN = frozenset({"script", "style", "template"})
_BLOCKS = frozenset({"br", "caption", "div", "h1", "h2", "h3", "h4", "hr", "li", "p", "tr"})
_CELLS = frozenset({"td", "th"})
_END_OF_PAGE = re.compile(r"</html\s*>", re.IGNORECASE)
_CHUNK = 2**16
_OPTIONS: Any = {
    "encoding": "utf-8",
    "remove_comments": True,
    "remove_pis": True,
    "huge_tree": True,
}
_PARSER = etree.HTMLParser(**_OPTIONS)


@frozen
class Element:
    _node: etree._Element

    @property
    def classes(self) -> frozenset[str]:
        return _classes(self._node)

    def attribute(self, name: str) -> str:
        return self._node.get(name, "")

    def every(self, *classes: str) -> list["Element"]:
        """What has any of these classes, in the order of the page."""
        within = self._node.iterdescendants()
        return [Element(node) for node in within if not _classes(node).isdisjoint(classes)]

    def text_of(self, name: str) -> str:
        return next((element.text() for element in self.every(name)), "")

    def text(self, *without: str) -> str:
        return " ".join(self.lines(*without))

    def lines(self, *without: str) -> list[str]:
        """A line for each block that has words in it, passing over the classes `without`."""
        pieces, walk = list[str](), etree.iterwalk(self._node, events=("start", "end"))
        for event, node in walk:
            if node.tag in _UNSEEN or not _classes(node).isdisjoint(without):
                walk.skip_subtree()
                gap, words = "", node.tail if event == "end" else ""
            else:
                gap = "\n" if node.tag in _BLOCKS else " " if node.tag in _CELLS else ""
                words = node.text if event == "start" else node.tail
            if event == "start" or node is not self._node:
                pieces += (gap, (words or "").replace("\n", " "))
        return [" ".join(words) for x in "".join(pieces).split("\n") if (words := x.split())]


def fragment(html: str) -> Element:
    whole = "<body>" + _END_OF_PAGE.sub("", html)
    root = etree.fromstring(_utf8(whole), _PARSER)
    _refuse_if_abandoned(_PARSER.error_log)
    return Element(root)


def divs_of_class(page: str, name: str) -> Iterator[Element]:
    """Each is good until the next is taken, so that the page's whole tree is never held."""
    in_hand: etree._Element | None = None
    for event, node in _divs(page):
        if node is in_hand:
            yield Element(node)
            node.clear()
            in_hand = None
        elif event == "start" and name in _classes(node):
            if in_hand is not None:  # one that was left open ends where the next begins
                yield Element(_without(in_hand, name))
            in_hand = node


def _divs(page: str) -> Iterator[tuple[str, etree._Element]]:
    """The start and the end of each."""
    parser: Any = etree.HTMLPullParser(("start", "end"), tag="div", **_OPTIONS)
    left_open = 0
    for start in range(0, len(page), _CHUNK):
        parser.feed(_utf8(page[start : start + _CHUNK]))
        _refuse_if_abandoned(parser.feed_error_log)
        for event, node in parser.read_events():
            left_open += 1 if event == "start" else -1
            yield event, node
    if not _END_OF_PAGE.search(page) and (left_open or re.search("(?i)<html", page)):
        raise Unreadable("the file is cut off: the page stops in the middle", page.count("\n") + 1)
    parser.close()
    yield from parser.read_events()


def _refuse_if_abandoned(errors: Any) -> None:
    """The parser gives up without a word where thousands of elements are left open."""
    for error in errors.filter_from_fatals():
        raise Unreadable("its HTML is damaged: too much in it is left open", error.line)


def _utf8(text: str) -> bytes:
    return text.encode(errors="replace")  # JSON can spell half a character


def _without(node: etree._Element, name: str) -> etree._Element:
    node = deepcopy(node)
    for inner in list(node.iterdescendants("div")):
        if name in _classes(inner):
            inner.clear()
    return node


def _classes(node: etree._Element) -> frozenset[str]:
    return frozenset(node.get("class", "").split())
