"""A whole turn, from its declarations to its end."""
