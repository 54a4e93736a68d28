"""What a game adds if it has odds or an adviser. A game with neither inherits these as they are."""

from typing import Protocol, TypeVar

from tableside_rules.game import Choice, RulesError

S_contra = TypeVar("S_contra", contravariant=True)


class Counsel(Protocol[S_contra]):
    has_adviser: bool = False

    def adviser(self, state: S_contra, choice: Choice) -> str:
        """A better answer than the pilot's, and a slower one."""
        raise RulesError("this game has no adviser")

    def lost_in(self, state: S_contra) -> str:
        """Where a lost game ended, such as "Wave 3". A simulation counts its losses by this."""
        return ""
