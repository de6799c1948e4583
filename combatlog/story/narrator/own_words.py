"""Whether words of the table's own can stand as a clause."""

import re

from combatlog.story.narrator.phrasebook import story_words


def follows_a_name(words: str) -> bool:
    """`bars the door`."""
    verb = words.partition(" ")[0].rstrip(",:")
    is_a_verb = verb.isalpha() and verb.islower() and re.search(r"[^su]s$", verb)
    return bool(is_a_verb) and verb not in story_words()["words"]["not-verbs"]


def follows_tries_to(words: str) -> bool:
    """`bar the door`."""
    return words.partition(" ")[0] in story_words()["words"]["verbs"] and not re.search(
        "[,!?]", words
    )


def needs_its_setting(words: str, own: str | None) -> bool:
    """`takes the axe off him`, from somebody whose `own` pronoun that is not."""
    pronouns = {"him", "her", "them"} - {own}
    return words.islower() and not pronouns.isdisjoint(re.findall(r"\w+", words))


def is_idle(words: str) -> bool:
    return words.casefold() in story_words()["words"]["idle"]
