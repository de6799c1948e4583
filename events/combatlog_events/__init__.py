"""The vocabulary of a fight, and its keeping. Private to combatlog: see docs/reference/api.md."""
