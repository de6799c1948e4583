"""The HTML that a seat is shown."""
