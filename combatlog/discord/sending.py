"""A reply as Discord takes it: messages, attachments and components."""

from collections.abc import Iterable, Iterator, Sequence
from io import BytesIO

import discord
from discord import ui

from combatlog.discord import tracker
from combatlog.discord.memory import Post
from combatlog.discord.presses import Press
from combatlog.discord.replies import Button, Picker, Reply, clipped
from combatlog.discord.reports import MOST_MESSAGES
from combatlog.recap.formats.discord import DISCORD, messages
from combatlog.recap.formats.markdown import MARKDOWN
from combatlog.words import visible

# What a component's or a form's id begins with. Any other is the id of a press that is kept.
TRACKER, ASKS_FOR_DICE, PASTE = "tracker", "dice", "paste"

_LABEL, _OPTION = 80, 100
_POSTED = "It is being posted in the channel."
_THE_REST = "-# It is long, so the whole of it is attached."
_TOO_LARGE = "-# Its page is larger than Discord takes: `combatlog recap` writes it."


def presses_in(reply: Reply) -> list[Press]:
    """In the order that `send` wants their ids."""
    rows = (row.options if isinstance(row, Picker) else row for row in reply.rows)
    return [button.press for row in rows for button in row]


async def send(interaction: discord.Interaction, reply: Reply, ids: Sequence[str] = ()) -> None:
    """In place of whatever the interaction was answered with so far. The buttons come last."""
    texts, files = list(messages(DISCORD.joined(reply.blocks))), dict(reply.files)
    if len(texts) > MOST_MESSAGES:
        texts, files["whole.md"] = [texts[0], _THE_REST], MARKDOWN.joined(reply.blocks)
    data = {name: text.encode(errors="replace") for name, text in files.items()}
    if sum(map(len, data.values())) > interaction.filesize_limit:
        texts, data = [*texts, _TOO_LARGE], {}
    if reply.is_public and interaction.response.is_done():
        await interaction.edit_original_response(content=_POSTED, view=None, attachments=[])
    for place, text in enumerate(texts, 1):
        is_last = place == len(texts)
        view = _view(_components(reply, iter(ids)) if is_last and ids else ())
        attached = [discord.File(BytesIO(y), x) for x, y in data.items() if is_last]
        is_private = not reply.is_public
        if not interaction.response.is_done():
            await interaction.response.send_message(
                text, view=view, files=attached, ephemeral=is_private
            )
        elif place == 1 and is_private:
            await interaction.edit_original_response(content=text, view=view, attachments=attached)
        else:
            await interaction.followup.send(text, view=view, files=attached, ephemeral=is_private)


def view_of(post: Post) -> ui.View:
    rows = enumerate([tracker.ANYBODYS, tracker.STORYTELLERS] if post.kind == "tracker" else [])
    return _view(
        _button(button, f"{TRACKER}:{name}:{post.turn}", row)
        for row, buttons in rows
        for name, button in buttons.items()
    )


def dice_form(id: str) -> ui.Modal:
    return _form(
        "Your dice",
        id,
        ui.TextInput(
            label="Each die's face, or the result",
            custom_id="dice",
            placeholder="9 7 7 1, or 2 successes",
            max_length=500,
        ),
    )


def paste_form(side: str | None, player: str | None, *, hidden: bool) -> ui.Modal:
    return _form(
        "Add characters",
        f"{PASTE}:{'hidden' * hidden}",
        ui.TextInput(
            label="Stat blocks, as you have them", custom_id="text", style=discord.TextStyle.long
        ),
        ui.TextInput(
            label="Their side", custom_id="side", default=side, required=False, max_length=_OPTION
        ),
        ui.TextInput(
            label="Their player, unless they are yours",
            custom_id="player",
            default=player,
            required=False,
            max_length=_OPTION,
        ),
    )


def _components(reply: Reply, ids: Iterator[str]) -> Iterator[ui.Item[ui.View]]:
    for place, row in enumerate(reply.rows):
        if isinstance(row, Picker):
            options = [
                discord.SelectOption(label=_plain(each.label, _OPTION), value=next(ids))
                for each in row.options
            ]
            yield ui.Select(
                custom_id=f"list:{place}",
                placeholder=_plain(row.prompt, _OPTION),
                options=options,
                max_values=len(options) if row.takes_several else 1,
                row=place,
            )
        else:
            for each in row:
                yield _button(each, f"{ASKS_FOR_DICE}:" * each.asks_for_dice + next(ids), place)


def _button(button: Button, id: str, row: int) -> ui.Button[ui.View]:
    style = discord.ButtonStyle[button.style]
    return ui.Button(label=_plain(button.label, _LABEL), custom_id=id, style=style, row=row)


def _plain(text: str, most: int) -> str:
    return clipped(visible(text), most)


def _view(items: Iterable[ui.Item[ui.View]]) -> ui.View:
    view = ui.View(timeout=None)
    for item in items:
        view.add_item(item)
    view.stop()  # so that discord.py keeps nothing: the bot goes by ids, which outlive it
    return view


def _form(title: str, id: str, *fields: ui.TextInput[ui.Modal]) -> ui.Modal:
    form = ui.Modal(title=title, custom_id=id, timeout=None)
    for field in fields:
        form.add_item(field)
    form.stop()
    return form
