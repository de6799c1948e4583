"""As much of an HTML tree as chat needs."""

from collections import Counter
from collections.abc import Callable, Iterator
from html.parser import HTMLParser

from attrs import Factory, define

from combatlog.importers.record import Unreadable

_EMPTY = frozenset({"area", "base", "br", "col", "hr", "img", "input", "link", "meta", "wbr"})
_UNSEEN = frozenset({"script", "style", "template"})
_BLOCKS = frozenset({"br", "caption", "div", "h1", "h2", "h3", "h4", "hr", "li", "p", "tr"})
_CELLS = frozenset({"td", "th"})
_CHUNK = 2**18


@define(eq=False)
class Element:
    tag: str = ""
    attributes: dict[str, str] = Factory(dict)
    classes: frozenset[str] = frozenset()
    children: list["Element | str"] = Factory(list)

    def every(self, *classes: str) -> list["Element"]:
        """What has any of these classes, in the order of the page."""
        found, ahead = [], self.children[::-1]
        while ahead:
            if isinstance(node := ahead.pop(), Element):
                ahead += reversed(node.children)
                if not node.classes.isdisjoint(classes):
                    found.append(node)
        return found

    def text_of(self, name: str) -> str:
        return next((element.text() for element in self.every(name)), "")

    def text(self, *without: str) -> str:
        return " ".join(self.lines(*without))

    def lines(self, *without: str) -> list[str]:
        """A line for each block that has words in it, passing over the classes `without`."""
        pieces, ahead = [], self.children[::-1]
        while ahead:
            node = ahead.pop()
            if isinstance(node, str):
                pieces.append(node)
            elif node.classes.isdisjoint(without):
                gap = "\n" if node.tag in _BLOCKS else " " if node.tag in _CELLS else ""
                ahead += (gap, *reversed(node.children), gap)
        return [" ".join(words) for x in "".join(pieces).split("\n") if (words := x.split())]


def fragment(html: str) -> Element:
    if "<" not in html and "&" not in html:
        return Element(children=[html.replace("\n", " ")])
    root = Element()
    _Builder(lambda element: False, root).take(html, last=True)
    return root


def elements(page: str, wanted: Callable[[Element], bool]) -> Iterator[Element]:
    """Each wanted element as it is completed, so that the page's whole tree is never held."""
    builder = _Builder(wanted, None)
    for start in range(0, len(page), _CHUNK):
        builder.take(page[start : start + _CHUNK], last=start + _CHUNK >= len(page))
        yield from builder.completed
        builder.completed.clear()
    if builder.is_unfinished:
        raise Unreadable("the file is cut off: the page stops in the middle", builder.getpos()[0])


class _Builder(HTMLParser):
    def __init__(self, wanted: Callable[[Element], bool], root: Element | None) -> None:
        """With no `root`, only what is `wanted` is kept."""
        super().__init__()
        self.completed: list[Element] = []
        self._wanted = wanted
        self._open: list[Element] = []
        self._open_tags: Counter[str] = Counter()
        self._keeping = root

    @property
    def is_unfinished(self) -> bool:
        return bool(self._open_tags["div"] or self._open_tags["html"])

    def take(self, html: str, *, last: bool) -> None:
        try:
            # The parser takes `<![` for SGML, and fails an assertion if it is not.
            self.feed(html.replace("<![", "&lt;!["))
            if last:
                self.close()
        except (AssertionError, ValueError):
            raise Unreadable("its HTML is damaged") from None

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {name: value or "" for name, value in attrs}
        element = Element(tag, attributes, frozenset(attributes.get("class", "").split()))
        if not self._is_hidden and tag not in _EMPTY and self._wanted(element):
            self._complete()  # a message that was left open ends where the next begins
            self._keeping = element
        else:
            self._add(element)
        if tag not in _EMPTY:
            self._open.append(element)
            self._open_tags[tag] += 1

    def handle_endtag(self, tag: str) -> None:
        closed = None
        while self._open_tags[tag] and closed != tag:
            element = self._open.pop()
            closed = element.tag
            self._open_tags[closed] -= 1
            if element is self._keeping:
                self._complete()

    def handle_data(self, data: str) -> None:
        self._add(data.replace("\n", " "))

    @property
    def _is_hidden(self) -> bool:
        return any(map(self._open_tags.get, _UNSEEN))

    def _add(self, node: Element | str) -> None:
        if self._keeping and not self._is_hidden:
            (self._open[-1] if self._open else self._keeping).children.append(node)

    def _complete(self) -> None:
        if self._keeping:
            self.completed.append(self._keeping)
        self._keeping = None
