"""What has to be sent, changed and deleted for a channel to show its fight as it stands.

It is worked out afresh from what is known to have been posted, so whatever fails is done later.
"""

from collections.abc import Iterator
from itertools import compress, zip_longest
from typing import NamedTuple

from combatlog.discord.memory import Post, Showing
from combatlog.discord.story import remarks, story
from combatlog.discord.tracker import tracker
from combatlog.live.session.host import Host
from combatlog.live.session.seated_fight import SeatedFight
from combatlog.live.session.seats import SCREEN, STORYTELLER
from combatlog_events.chain import Row


class Errand(NamedTuple):
    message: int | None  # None to send a new one
    post: Post | None  # None to delete it


class Stamp(NamedTuple):
    """It changes whenever a channel may have to."""

    last: Row | None  # of its fight
    remarks: tuple[int, ...]  # how many there are on each fight that it has shown

    @classmethod
    def of(cls, host: Host, shown: list[Showing]) -> "Stamp":
        remarks = tuple(len(host.store.remarks(each.fight)) for each in shown)
        return cls(host.store.last(shown[-1].fight), remarks)


class Mark(NamedTuple):
    """How far a channel was right. The turns before this one stay so, until there is a remark."""

    fight: str
    turn: int
    stamp: Stamp


def errands(
    host: Host, shown: list[Showing], posts: dict[int, Post], was: Mark | None
) -> tuple[list[Errand], Mark]:
    """With the mark that the channel will be at, once they are done."""
    stamp, showing = Stamp.of(host, shown), shown[-1]
    seated = host.fight(showing.fight, STORYTELLER)
    sight = seated.sights.of(SCREEN)
    now = Mark(seated.name, sight.last.last_turn if sight.last else 0, stamp)
    if was and (was.fight, was.stamp.remarks) == (now.fight, stamp.remarks):
        found = _retelling(seated, posts, max(showing.turn, min(was.turn, now.turn)))
    else:
        remarked_on = compress(shown, stamp.remarks)
        found = _retelling(seated, posts, showing.turn)
        found += (x for each in remarked_on for x in _remarking(host, each, posts, showing))
    wanted = Post(seated.name, "tracker", seated.game.reader.turn.number, tracker(sight))
    found += _tracking(wanted, posts, is_pushed_up=any(x.message is None for x in found))
    return found, now


def _retelling(seated: SeatedFight, posts: dict[int, Post], first: int) -> list[Errand]:
    told = {x: post for x, post in _of_a_kind(posts, seated.name, "story") if post.turn >= first}
    pairs = zip_longest(told, story(seated, first))
    return [Errand(message, post) for message, post in pairs if told.get(message) != post]


def _remarking(host: Host, of: Showing, posts: dict[int, Post], now: Showing) -> list[Errand]:
    said = of.remarks + len(_of_a_kind(posts, of.fight, "remark"))
    news = remarks(host.fight(of.fight, STORYTELLER), said, is_earlier=of != now)
    return [Errand(None, post) for post in news]


def _of_a_kind(posts: dict[int, Post], fight: str, kind: str) -> list[tuple[int, Post]]:
    return [(x, post) for x, post in posts.items() if (post.fight, post.kind) == (fight, kind)]


def _tracking(wanted: Post, posts: dict[int, Post], *, is_pushed_up: bool) -> Iterator[Errand]:
    """The tracker follows the story down the channel, or its buttons would scroll out of reach."""
    old = [message for message, post in posts.items() if post.kind == "tracker"]
    if old and old[-1] == max(posts) and posts[old[-1]].text and not is_pushed_up:
        if posts[kept := old.pop()] != wanted:
            yield Errand(kept, wanted)
    else:
        yield Errand(None, wanted)
    yield from (Errand(message, None) for message in old)
