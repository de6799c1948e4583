"""Scoring dice, their exact odds, and where their faces come from."""
