"""The vocabulary of a fight, and its keeping. Private to combatlog: see docs/api.md."""
