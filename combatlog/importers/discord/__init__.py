"""DiscordChatExporter's JSON, and the dice bots whose replies are in it."""
