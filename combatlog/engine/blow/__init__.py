"""One blow, from the to-hit roll to what it leaves behind."""
