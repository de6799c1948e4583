"""The shared table: a session of `live/` on every phone. Only `combatlog serve` imports it."""
