"""Evidence: a fight's findings, one roll term by term, and dice against chance."""
