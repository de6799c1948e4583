"""Keeping fights: recording, revising, verifying and carrying them between chronicles."""
