"""The little that the bot needs of a server."""

import discord

from combatlog.live.session.refusals import Refused
from combatlog.words import listed

_NEEDED = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "attach_files": "Attach Files",
}
_CURE = "under Edit Channel and Permissions, allow that for the bot's role"

NO_LEAVE = f"the bot may not see or send messages in this channel: {_CURE}"


def invitation(application: int) -> str:
    needed = discord.Permissions(**dict.fromkeys(_NEEDED, True))
    return discord.utils.oauth_url(application, permissions=needed)


def require_leave_to_post(interaction: discord.Interaction) -> None:
    is_a_thread = isinstance(interaction.channel, discord.Thread)
    needed = ("view_channel", "send_messages_in_threads" if is_a_thread else "send_messages")
    lacking = [_NEEDED[x] for x in needed if not getattr(interaction.app_permissions, x)]
    if lacking and interaction.guild_id:
        raise Refused(f"the bot lacks the permission {listed(lacking)} in this channel: {_CURE}")
