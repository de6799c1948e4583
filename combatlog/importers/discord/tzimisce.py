"""The Tzimisce bot's `/mm` and `/mw`, in full and compact, and its initiative."""

import re
from collections.abc import Iterator

from attrs import evolve

from combatlog.importers.discord.reply import Embed, MarkedDice, Reply, numbers_in
from combatlog.importers.record import (
    USUAL_DIFFICULTY,
    OtherRoll,
    Pool,
    Roll,
    initiative_of,
    labelled,
    unable_to_botch,
)

_AUTHOR = re.compile(r"(?:(.*): )?Pool (\d{1,4}), diff\. (\d{1,3})(.*)", re.DOTALL)
_RESULT = re.compile(r"(\d{1,4}) success(?:es)?|Failure|(Botch)(?:: -?\d+)?")
_COMPACT_DICE = re.compile(r"([~*]*\d(?:[\d\s,~*+-]|WP)*+)(?:\((.*)\))?")
_COMPACT_INITIATIVE = re.compile(r"\*\*(.+)'s Initiative\*\*\s+(.+)")
_IN_THE_TABLE = re.compile(r"^\*\*(\d{1,3}):\*\* `(.+?)`", re.MULTILINE)
_META_MACRO = re.compile(r"Rolling `(.+)` \.\.\.")
_NO_BOTCH_COMMAND = re.compile(r"c?zc?m[mw]")


def rolls(reply: Reply) -> Iterator[Roll]:
    embed = reply.embed
    if embed.title.endswith("'s Initiative") and embed.description:
        yield _initiative(embed.title.removesuffix("'s Initiative"), embed.description)
    elif compact := _COMPACT_INITIATIVE.match(reply.content):
        yield _initiative(compact[1], compact[2])
    elif reply.command == "init reroll" or reply.content.startswith("Rerolling initiative"):
        for total, name in _IN_THE_TABLE.findall(f"{reply.content}\n{embed.description}"):
            yield OtherRoll(f"initiative: {total}", name, initiative_of(total))
    elif pool := _in_full(embed) or _compact(reply):
        macro = _META_MACRO.match(reply.content)
        yield evolve(pool, label=labelled(macro[1], pool.label)) if macro else pool


def _initiative(name: str, written: str) -> OtherRoll:
    words = written.replace("*", "").replace(":", " =")
    figures = re.match(r"(\d+) [+-] -?\d+ = (\d+)", words)
    return OtherRoll(
        f"initiative: {words}", name, figures and initiative_of(figures[2], figures[1])
    )


def _in_full(embed: Embed) -> Pool | None:
    author, result = _AUTHOR.fullmatch(embed.author), _RESULT.fullmatch(embed.title)
    if not (author and result):
        return None
    pool = _pool(embed["Dice"], result, int(author[3]), embed.footer, embed["Specialty"])
    stated = re.search(r"([+-]\d{1,3}) success", author[4])
    return evolve(
        pool,
        roller=author[1] or "",
        size=int(author[2]),
        automatic=int(stated[1]) if stated else pool.automatic,
        scored_as=unable_to_botch(embed.footer) if "no botch" in author[4] else None,
    )


def _compact(reply: Reply) -> Pool | None:
    lines = [line.strip() for line in reply.content.splitlines() if line.strip()]
    if len(lines) < 2 or not lines[-1].startswith("**"):
        return None
    dice, result = _COMPACT_DICE.fullmatch(lines[-2]), _RESULT.fullmatch(lines[-1].strip("*"))
    if not (dice and result):
        return None
    comment = " ".join(
        line.removeprefix("> ") for line in lines[:-2] if not _META_MACRO.match(line)
    )
    pool = _pool(dice[1], result, _likeliest_difficulty(dice[1]), comment, dice[2] or "")
    no_botch = _NO_BOTCH_COMMAND.fullmatch(reply.command)
    return evolve(pool, assumed=True, scored_as=unable_to_botch(comment) if no_botch else None)


def _pool(dice: str, result: re.Match[str], difficulty: int, comment: str, specialty: str) -> Pool:
    marked = MarkedDice.of(dice)
    return Pool(
        faces=marked.faces,
        difficulty=difficulty,
        reported=int(result[1] or 0),
        botch=bool(result[2]),
        specialty=bool(specialty),  # a doubled ten alone may be the server's house rule
        willpower=marked.willpower,
        automatic=marked.automatic,
        label=labelled(comment, specialty),
        note=comment,
    )


def _likeliest_difficulty(dice: str) -> int:
    """The usual one, or the nearest to it that strikes out the same dice."""
    misses = numbers_in(" ".join(re.findall(r"~~[*\d]+~~", dice)))
    hits = [face for face in MarkedDice.of(dice).faces if face not in misses]
    return min([max(USUAL_DIFFICULTY, max(misses, default=0) + 1), *hits])
