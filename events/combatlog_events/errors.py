"""The errors that a user can do something about."""


class CombatlogError(Exception):
    """Bad input or an unusable file. The message is written for the user."""


class UnreadableEvent(CombatlogError):
    """A stored or exported event does not decode."""


class StoreError(CombatlogError):
    """The chronicle could not be read or written, whatever it was asked to hold."""
