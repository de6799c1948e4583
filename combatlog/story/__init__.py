"""Telling a fight: the players' view of it, its narration, and its report as data."""
