"""One run of a fight's choices, or a chain's, under other rules."""
