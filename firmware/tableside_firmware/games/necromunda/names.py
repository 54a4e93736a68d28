"""What fighters, gangs and shots are called on the screen."""

from tableside_rules.necromunda.scenario import other
from tableside_rules.necromunda.state import State

CLIPPED_NAME, LONGEST = 6, 12


def fighter_name(state: State, fighter: str) -> str:
    """After his gang's name if the other has a namesake, or after its letter if the two are too long."""
    name = state[fighter].profile.name
    if not any(it.name == name for it in state.scenario.gangs[other(fighter[0])].fighters):
        return name
    return (
        full
        if len(full := f"{gang_name(state, fighter[0])} {name}") <= LONGEST
        else f"{fighter[0].upper()}.{name}"
    )


def origin_name(state: State, origin: str) -> str:
    """Where a stray shot is measured from."""
    return fighter_name(state, origin) if origin else "its full range"


def gang_name(state: State, side: str) -> str:
    name = state.scenario.gangs[side].name
    return f"{side.upper()}.{name}" if name == state.scenario.gangs[other(side)].name else name


def versus(state: State, one: str, sign: str, two: str) -> tuple[str, ...]:
    names, bare = (
        [fighter_name(state, it) for it in (one, two)],
        [state[it].profile.name for it in (one, two)],
    )
    return tuple(map(sign.join, (names, (names[0], bare[1]), bare, [name[:CLIPPED_NAME] for name in bare])))


def at_least(needs: int) -> str:
    return "6" if needs == 6 else f"{needs}+"
