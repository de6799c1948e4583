"""The commands. Each parses, calls and prints."""
