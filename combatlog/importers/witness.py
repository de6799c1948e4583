"""What no log shows, and only somebody who was there can say."""

from collections.abc import Sequence

from combatlog.importers.fights.exchanges import Bout, Exchange
from combatlog_projections.state import Combatant


class Witness:
    """This one was not there, so the script says only what the log does."""

    def target(self, attack: Exchange, suspects: Sequence[str]) -> str | None:
        """The likeliest comes first."""
        return None

    def rolled_unseen(self, rollers: Sequence[str]) -> Sequence[str] | None:
        """Those of them who made a roll that the players did not all see, if that is known."""
        return None

    def still_hurt(self, hurt: Sequence[Combatant], bout: Bout, number: int) -> Sequence[str]:
        """Those of them who bring their wounds to this fight."""
        return ()


NOBODY_PRESENT = Witness()
