"""Playing turns that nobody played, as a sensible player would."""
