"""Roll20's chat archive."""
