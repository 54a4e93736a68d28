"""What fighters, gangs and shots are called on the screen."""

from tableside_rules.necromunda.scenario import other
from tableside_rules.necromunda.state import State

CLIPPED_NAME = 7


def fighter_name(state: State, fighter: str) -> str:
    """After his side's letter, if the other gang has a namesake."""
    name = state[fighter].profile.name
    shared = any(it.name == name for it in state.scenario.gangs[other(fighter[0])].fighters)
    return f"{fighter[0].upper()}.{name}" if shared else name


def origin_name(state: State, origin: str) -> str:
    """Where a stray shot is measured from."""
    return fighter_name(state, origin) if origin else "its full range"


def gang_name(state: State, side: str) -> str:
    name = state.scenario.gangs[side].name
    return f"{side.upper()}.{name}" if name == state.scenario.gangs[other(side)].name else name


def versus(state: State, one: str, sign: str, two: str) -> tuple[str, ...]:
    names = fighter_name(state, one), fighter_name(state, two)
    return sign.join(names), sign.join(name[:CLIPPED_NAME] for name in names)


def at_least(needs: int) -> str:
    return "6" if needs == 6 else f"{needs}+"
