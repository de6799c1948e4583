"""Fights as they are stored: finding, verifying and exporting them."""
