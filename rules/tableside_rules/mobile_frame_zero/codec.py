"""A state as JSON: the form in saves, and the `state` that other programs read."""

from collections.abc import Mapping
from typing import Any

from tableside_rules.game import Json, RulesError
from tableside_rules.mobile_frame_zero.own_content import tables
from tableside_rules.mobile_frame_zero.state import Company, Frame, FrameStep, State, Step, Turn
from tableside_rules.mobile_frame_zero.tables import CLOCK, SIZES, SYSTEMS, WHITES


def to_json(state: State) -> Json:
    step = state.agenda[0]
    return {
        "round": state.round,
        "clock": state.clock,
        "order": state.tactical_order(),
        "scores": {company: state.score(company) for company in state.companies},
        "winners": [] if state.clock else state.leaders(),
        "acting": step.frame if isinstance(step, FrameStep) else None,
        "companies": {key: _listed(company._asdict()) for key, company in state.companies.items()},
        "frames": {key: _listed(frame._asdict()) for key, frame in state.frames.items()},
        "turns": {key: _listed(turn._asdict()) for key, turn in state.turns.items()},
        "memory": {
            "content": state.content,
            "d8": state.d8,
            "agenda": [{"step": type(step).__name__, **_listed(vars(step))} for step in state.agenda],
        },
    }


def from_json(data: Json) -> State:
    try:
        state = State(
            data["memory"]["content"],
            data["memory"]["d8"],
            {key: Company(**_tupled(company)) for key, company in data["companies"].items()},
            {key: Frame(**_tupled(frame)) for key, frame in data["frames"].items()},
            {key: Turn(**_tupled(turn)) for key, turn in data["turns"].items()},
            int(data["round"]),
            data["clock"],
            [_step(**_tupled(step)) for step in data["memory"]["agenda"]],
        )
        _check(state)
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise RulesError(f"not a position of Mobile Frame Zero ({type(error).__name__}: {error})") from error
    return state


def _check(state: State) -> None:
    tables(state.content)
    if len(state.companies) not in SIZES or state.clock not in range(CLOCK + 1):
        raise ValueError("its companies or its clock are out of range")
    for key, frame in state.frames.items():
        known = frame.key == key and frame.company in state.companies and {*frame.systems} <= {*SYSTEMS}
        if not known or frame.whites not in range(WHITES + 1):
            raise ValueError(f"{key!r:.40} is no frame")
    if state.agenda[0].ask(state) is None:
        raise ValueError("it asks nothing")


def _listed(fields: Mapping[str, Any]) -> Json:
    return {name: list(value) if isinstance(value, tuple) else value for name, value in fields.items()}


def _tupled(fields: Json) -> Json:
    return {name: tuple(value) if isinstance(value, list) else value for name, value in fields.items()}


def _step(step: str, **fields: Any) -> Step:
    return Step.kinds[step](**fields)
