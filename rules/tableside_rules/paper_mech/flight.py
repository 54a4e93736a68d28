"""An enemy that flies past, as the Jet does: in, across, out, and round again."""

from tableside_rules.paper_mech.radar import CLOSE, FRONT, LONG, Space

TIME_AWAY = 3


class _Away(Space):
    """Beyond Long, so that nothing reaches it. No move of the mech's shifts it."""

    def __str__(self) -> str:
        return "away"

    @property
    def name(self) -> str:
        return "away"

    def after(self, move: str) -> Space:
        return self


AWAY: Space = _Away(FRONT[0], LONG + 1)


def flown(space: Space, outbound: bool) -> tuple[Space, bool]:
    """Where one activation takes it from that space of the radar, and whether it is outbound then."""
    if outbound:
        return AWAY if space.band == LONG else space.outwards(), True
    return (space.turned(4), True) if space.band == CLOSE else (space.inwards(), False)
