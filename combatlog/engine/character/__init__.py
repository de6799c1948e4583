"""One character: traits, conditions, points and health."""
