"""The story as the channel gets it: a message for each passage, from the shared screen's sight."""

from collections.abc import Iterator

from combatlog.discord.memory import Post
from combatlog.discord.words import as_a_sentence, roll_line
from combatlog.live.session.seated_fight import SeatedFight
from combatlog.live.session.seats import SCREEN
from combatlog.live.session.wording import so_far
from combatlog.recap.formats.discord import escape, messages
from combatlog.story.blow_by_blow import Passage
from combatlog.story.rolls import roll_words
from combatlog.story.sentences import history_words


def story(seated: SeatedFight, first: int) -> Iterator[Post]:
    """From that turn on."""
    sight = seated.sights.of(SCREEN)
    for record in seated.sights.turns(SCREEN, first):
        for chapter in so_far(record, sight.under_way if record is sight.now else ()):
            heading = f"### {chapter.heading}\n" if chapter.turn else ""
            told = map(_told, chapter.told if chapter.turn >= first else ())
            for text in filter(None, told):
                yield from (
                    Post(seated.name, "story", chapter.turn, x) for x in messages(heading + text)
                )
                heading = ""


def remarks(seated: SeatedFight, after: int, *, is_earlier: bool) -> Iterator[Post]:
    """Disputes, settlements and revisions, but for the first so many."""
    if len(seated.sights.of(SCREEN).now.history) <= after:
        return
    whole = seated.sights.whole(SCREEN)
    title = f"**{escape(whole.opening.title)}:** " * is_earlier
    for each in whole.history[after:]:
        words = as_a_sentence(history_words(each, each.roll and roll_words(each.roll, whole)))
        yield Post(seated.name, "remark", 0, next(messages(f"⚖ {title}{escape(words)}")))


def _told(passage: Passage) -> str:
    text = f"{'> ' * passage.is_note}{escape(passage.text)}" * bool(passage.text)
    dice = [
        roll_line(roll, part.line)
        for part in passage.parts
        for roll in part.rolls
        if roll.successes is not None
    ]
    return "\n".join(filter(None, [text, *(f"-# {escape(line)}" for line in dice)]))
