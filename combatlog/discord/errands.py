"""What has to be sent, changed and deleted for a channel to show its fight as it stands.

It is worked out afresh from what is known to have been posted, so whatever fails is done later.
"""

from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from combatlog.discord.memory import Memory, Post, Showing
from combatlog.discord.story import remarks, story
from combatlog.discord.tracker import tracker
from combatlog.live.session.seated_fight import SeatedFight
from combatlog.live.session.seats import SCREEN


class Errand(NamedTuple):
    message: int | None  # None to send a new one
    post: Post | None  # None to delete it


class Mark(NamedTuple):
    """How far a channel was right. The turns before this one stay so, until there is a remark."""

    fight: str
    turn: int
    remarks: int

    @classmethod
    def of(cls, seated: SeatedFight) -> "Mark":
        sight = seated.sights.of(SCREEN)
        return cls(seated.name, sight.last.last_turn if sight.last else 0, len(sight.now.history))


def errands(
    seated: SeatedFight, memory: Memory, showing: Showing, right_until: Mark | None
) -> list[Errand]:
    now, posts = Mark.of(seated), memory.posts(showing)
    first, said = showing.turn, sum(post.kind == "remark" for post in posts.values())
    if right_until and right_until == now._replace(turn=right_until.turn):
        first = max(first, min(right_until.turn, now.turn))
    told = {x: post for x, post in posts.items() if post.kind == "story" and post.turn >= first}
    found = [
        Errand(message, post)
        for message, post in zip_longest(told, story(seated, first))
        if told.get(message) != post
    ]
    found += [Errand(None, post) for post in remarks(seated, showing.remarks + said)]
    wanted = Post("tracker", seated.game.reader.turn.number, tracker(seated.sights.of(SCREEN)))
    return [*found, *_tracking(wanted, posts, is_pushed_up=any(x.message is None for x in found))]


def _tracking(wanted: Post, posts: dict[int, Post], *, is_pushed_up: bool) -> Iterator[Errand]:
    """The tracker follows the story down the channel, or its buttons would scroll out of reach."""
    old = [message for message, post in posts.items() if post.kind == "tracker"]
    if old and old[-1] == max(posts) and posts[old[-1]].text and not is_pushed_up:
        if posts[kept := old.pop()] != wanted:
            yield Errand(kept, wanted)
    else:
        yield Errand(None, wanted)
    yield from (Errand(message, None) for message in old)
