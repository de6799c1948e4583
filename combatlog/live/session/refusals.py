"""The ways in which a request is turned down, with the status that each is answered by."""

from combatlog.errors import CombatlogError


class Refused(CombatlogError):
    """Its message is fit for whoever asked."""

    status = 422


class Malformed(Refused):
    status = 400


class NoSeat(Refused):
    status = 401


class NotYours(Refused):
    status = 403


class NotFound(Refused):
    status = 404


class TooLarge(Refused):
    status = 413


class TooMany(Refused):
    status = 429
