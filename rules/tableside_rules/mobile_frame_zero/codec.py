"""A state as JSON: the form in saves, and the `state` that other programs read."""

from tableside_rules.agenda import pending
from tableside_rules.codec import listed, one_of, position_of, tupled
from tableside_rules.game import Json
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
        "companies": {key: listed(company._asdict()) for key, company in state.companies.items()},
        "frames": {key: listed(frame._asdict()) for key, frame in state.frames.items()},
        "turns": {key: listed(turn._asdict()) for key, turn in state.turns.items()},
        "memory": {
            "content": state.content,
            "d8": state.d8,
            **({"scores_only": True} if state.scores_only else {}),
            "agenda": [step.to_json() for step in state.agenda],
        },
    }


def from_json(data: Json) -> State:
    with position_of("Mobile Frame Zero"):
        state = State(
            data["memory"]["content"],
            data["memory"]["d8"],
            {key: Company(**tupled(company)) for key, company in data["companies"].items()},
            {key: Frame(**tupled(frame)) for key, frame in data["frames"].items()},
            {key: Turn(**tupled(turn)) for key, turn in data["turns"].items()},
            int(data["round"]),
            one_of(data["clock"], range(CLOCK + 1)),
            [Step.from_json(step) for step in data["memory"]["agenda"]],
            scores_only=bool(data["memory"].get("scores_only")),
        )
        _check(state)
    return state


def _check(state: State) -> None:
    tables(state.content)
    one_of(len(state.companies), SIZES)
    for key, frame in state.frames.items():
        one_of(key, [frame.key])
        one_of(frame.company, state.companies)
        one_of(frame.whites, range(WHITES + 1))
        for system in frame.systems:
            one_of(system, SYSTEMS)
    pending(state)
