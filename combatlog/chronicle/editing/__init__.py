"""Changing the chronicle: recording, revising, settling and carrying forward."""
