"""The errors that a user can do something about."""

from typing import Self


class CombatlogError(Exception):
    """Bad input or an unusable file. The message is written for the user."""

    plain: str | None = None  # the same, for somebody who has no terminal

    def plainly(self, words: str) -> Self:
        self.plain = words
        return self


class UnreadableEvent(CombatlogError):
    """A stored or exported event does not decode."""


class StoreError(CombatlogError):
    """The chronicle could not be read or written, whatever it was asked to hold."""
