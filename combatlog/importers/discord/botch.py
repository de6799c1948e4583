"""The Botch bot's `/roll`."""

import re
from collections.abc import Iterator

from combatlog.importers.discord.reply import MarkedDice, Reply, numbers_in
from combatlog.importers.record import Pool, Roll, labelled

_TITLE = re.compile(r"\W*(?:Failure|(Botch)!?(?: \(-?\d+\))?|[A-Z]\w+!? \((\d{1,4})\))")


def rolls(reply: Reply) -> Iterator[Roll]:
    embed = reply.embed
    title = _TITLE.fullmatch(embed.title)
    size, difficulty = numbers_in(embed["Dice"]), numbers_in(embed["Difficulty"])
    if not (title and size and difficulty):
        return
    dice = MarkedDice.of(embed.description)
    specialty = embed["Bonus spec"] or embed["Bonus specs"]
    yield Pool(
        roller=embed.author,
        faces=dice.faces if len(dice.faces) >= size[0] else (),  # it prints none for a huge pool
        size=size[0],
        difficulty=difficulty[0],
        reported=int(title[2] or 0),
        botch=bool(title[1]),
        specialty=bool(specialty),
        willpower=dice.willpower or "WP" in embed["Pool"].split(),
        automatic=dice.automatic,
        label=labelled(embed.footer, embed["Pool"], specialty),
        note=embed.footer,
    )
