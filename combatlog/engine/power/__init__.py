"""What the phrases of powers, forms and Storytellers do. No power is named here."""
