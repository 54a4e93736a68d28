"""The folk game Pig, against the box."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from tableside_firmware.game import Game, Purpose, Text
from tableside_rules import Answer, Choice, End, Event, Roll, Rules

GOAL = 100
BOX_HOLDS_AT = 20


@dataclass(frozen=True)
class State:
    you: int = 0
    box: int = 0
    pot: int = 0
    """What this turn has made so far."""
    phase: str = "your-roll"


class PigRules(Rules[State]):
    def start(self, setup: Mapping[str, str]) -> State:
        return State()

    def request(self, state: State) -> Roll | Choice | End:
        if state.you >= GOAL:
            return End("won", state.you)
        if state.box >= GOAL:
            return End("lost", 0)
        if state.phase == "choose":
            return Choice("push on?", ("roll", "hold"))
        return Roll({state.phase: 1})

    def answer(self, state: State, answer: Answer) -> tuple[State, list[Event]]:
        self.request(state).check(answer)
        if answer == "roll":
            return replace(state, phase="your-roll"), []
        if isinstance(answer, str):
            return end_turn(state, state.pot)
        [die] = answer[state.phase]
        if die == 1:
            return end_turn(state, 0)
        state = replace(state, pot=state.pot + die)
        yours = state.phase == "your-roll"
        if (state.you if yours else state.box) + state.pot >= GOAL or (
            not yours and state.pot >= BOX_HOLDS_AT
        ):
            return end_turn(state, state.pot)
        text = f"{'You roll' if yours else 'Box rolls'} {die}: pot {state.pot}"
        return replace(state, phase="choose" if yours else "box-roll"), [{"event": "roll", "text": text}]


def end_turn(state: State, banked: int) -> tuple[State, list[Event]]:
    if state.phase == "box-roll":
        who, after = "Box", State(state.you, state.box + banked, phase="your-roll")
    else:
        who, after = "You", State(state.you + banked, state.box, phase="box-roll")
    return after, [{"event": "turn", "text": f"{who}: banked {banked}" if banked else f"{who}: 1, pot lost"}]


PURPOSES = {"your-roll": Purpose("your turn"), "box-roll": Purpose("box's turn", whose="dull")}


class Pig(Game[State]):
    """Roll to add to your pot, or hold to bank it. A 1 loses the pot. The first to 100 wins."""

    name = "pig"
    title = "Pig"
    rules = PigRules()
    purposes = PURPOSES

    def progress(self, state: State) -> str:
        return f"You {state.you}, box {state.box}"

    def asides(self, state: State) -> list[Text]:
        return [self.progress(state)]

    def pilot(self, state: State, choice: Choice) -> str:
        return "hold" if state.pot >= BOX_HOLDS_AT else "roll"
