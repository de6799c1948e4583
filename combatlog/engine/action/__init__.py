"""What all actions share: the turn's plan, the price, and the Storyteller's word."""
