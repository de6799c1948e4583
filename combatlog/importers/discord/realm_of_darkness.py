"""The Realm of Darkness bot's `/dice roll`, `/dice initiative` and `/init`."""

import re
from collections.abc import Iterator

from combatlog.importers.discord.reply import Embed, Reply, numbers_in
from combatlog.importers.record import (
    Faces,
    OtherRoll,
    Pool,
    Roll,
    initiative_of,
    labelled,
    unable_to_botch,
)

_TITLE = re.compile(r"Pool (\d{1,4}) \| Diff (\d{1,3})((?: \| .*)?)")
_RESULT = re.compile(r"Rolled: (-?\d{1,4}) Sux")
_TRACKER = re.compile(r"(?:Turn|Round):? (\d{1,4}) \| ")
_EMOJI = re.compile(r":(?:(?:green|red)(\d\d?)|(botch)|black_crit|nightmare):")


def rolls(reply: Reply) -> Iterator[Roll]:
    embed = reply.embed
    roller = embed["Character"] or reply.asker or embed.author
    if embed.title == "Initiative" and embed["Initiative of"]:
        die, rating, total = (
            embed[x].strip("`\n ") for x in ("1d10", "Dex + Wits", "Initiative of")
        )
        yield OtherRoll(
            f"initiative: {die} + {rating} = {total}", roller, initiative_of(total, die)
        )
    title, result = _TITLE.fullmatch(embed.title), _RESULT.search(embed["Result"])
    if not (title and result):
        return
    switches = title[3].split(" | ")
    modifier = re.search(r"Mod ([+-]?\d{1,3})", title[3])
    yield Pool(
        roller=roller,
        faces=_faces(reply),
        size=int(title[1]),
        difficulty=int(title[2]),
        reported=int(result[1]),
        botch="Botched" in embed["Result"],
        specialty="Spec" in switches,
        willpower="WP" in switches,
        automatic=int(modifier[1]) if modifier else 0,
        scored_as=unable_to_botch(embed["Notes"]) if "No Botch" in switches else None,
        label=labelled(embed["Notes"], embed["Specialty"], embed["Dice penalty"]),
        note=embed["Notes"],
    )


def tracked_turn(embed: Embed) -> int | None:
    """The turn that a post of the `/init` tracker is for."""
    found = _TRACKER.match(embed.title)
    return int(found[1]) if found else None


def _faces(reply: Reply) -> Faces:
    """The emoji are in the order rolled. The fields are sorted, but are there without them."""
    pictured = [int(face or (1 if botch else 10)) for face, botch in _EMOJI.findall(reply.content)]
    written = numbers_in(f"{reply.embed['Dice']} {reply.embed['Nightmare']}")
    return tuple(pictured) if len(pictured) >= len(written) else written
