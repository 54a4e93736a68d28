"""The likely answer to each choice. It has no table, so every target is in range and no station is taken."""

from collections.abc import Sequence

from tableside_rules.game import Choice
from tableside_rules.mobile_frame_zero.pool import ACTIONS, Plan, plans
from tableside_rules.mobile_frame_zero.rounds import COUNT_DOWN, HOLD, Vote
from tableside_rules.mobile_frame_zero.state import NONE, Frame, FrameStep, State
from tableside_rules.mobile_frame_zero.tables import DIRECT, RANGES
from tableside_rules.mobile_frame_zero.turn import Attack, Defend, Move, placing, to_beat

_WORTH = {"comms": 2, "movement": 3, "defence": 5}


def choose(state: State, choice: Choice) -> str:
    step, options = state.agenda[0], choice.options
    if isinstance(step, Vote):
        return COUNT_DOWN if step.company in state.leaders() else HOLD
    if not isinstance(step, FrameStep):
        return options[0]
    frame = state.frames[step.frame]
    match choice.about:
        case "target":
            return likely_targets(state, step.frame, options)[0] if armed(frame) else NONE
        case "spot":
            return likely_targets(state, step.frame, options)[0]
        case "rockets":
            spotted = frame.target in state.frames and state.frames[frame.target].spot
            return "1" if spotted or DIRECT not in frame.systems else "0"
        case "defence" | "move" | "attack" as action:
            best = (open_plans(state, step.frame, attacking=True) or open_plans(state, step.frame, False))[0]
            value = getattr(best, action)
            return NONE if action == "attack" and not value else placing(state, step.frame, action, value)
        case "lose":
            return least_missed(frame.systems)[0]
    return options[0]


def armed(frame: Frame) -> bool:
    return any(system in RANGES for system in frame.systems)


def likely_targets(state: State, key: str, options: Sequence[str]) -> list[str]:
    """Frames move little between turns: its last target leads, and then one that has aimed at it."""

    def unlikeliness(other: str) -> tuple[bool, ...]:
        if other not in state.frames:
            return (True,) * 3 + (other != NONE,)
        return (
            other != state.frames[key].target,
            state.frames[other].target != key,
            not state.frames[other].spot,
        )

    return sorted(options, key=unlikeliness)


def open_plans(state: State, key: str, attacking: bool) -> list[Plan]:
    """For the dice that a frame has yet to place, the best first."""
    steps = Defend(key), Move(key), Attack(key)
    open_to = [action for action, step in zip(ACTIONS, steps, strict=True) if step in state.agenda]
    open_to += ["move"] * (Move(key, after_attack=True) in state.agenda)
    least = to_beat(state, key) if attacking and "attack" in open_to else None
    return [] if attacking and least is None else plans(state.turns[key], open_to, least)


def least_missed(systems: Sequence[str]) -> list[str]:
    """In the order to lose them. A second of a kind is worth less than the first, and a weapon the most."""
    worths = [(_WORTH.get(it, 6) - 2 * (it in systems[:place]), it) for place, it in enumerate(systems)]
    return [system for _, system in sorted(worths)]
