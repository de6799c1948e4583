"""The rules at work. `turns.play_turn` is the way in, and each stage of a blow has a file."""

# Raise this whenever a fix changes the outcome of a fight that is already recorded.
VERSION = 1
