"""Playing at the table: a fight entered a line at a time."""
