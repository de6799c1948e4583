"""Foundry VTT, and its system for the 20th Anniversary games."""
