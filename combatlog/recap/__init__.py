"""Recaps: the story of a fight or a game night, and the formats that it is told in."""
