"""How each report is laid out in a terminal."""
