"""Rules whose state keeps an agenda of small steps, so that it can be copied or saved at any question."""

from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar

from tableside_rules.codec import listed, tupled
from tableside_rules.game import Answer, Choice, Event, Json, Request


class Planned(Protocol):
    agenda: list[Any]
    events: list[Event]

    def copy(self) -> Self:
        """With no events."""


S = TypeVar("S", bound=Planned)


class AgendaStep(Generic[S]):
    """One entry on the agenda: it may ask something, and then it happens.

    A game derives one class from this, and its steps from that. They are frozen dataclasses of plain values,
    whose class and field names are part of the save format.
    """

    kinds: ClassVar[dict[str, type[Any]]]

    def __init_subclass__(cls) -> None:
        if AgendaStep in cls.__bases__:
            cls.kinds = {}
        else:
            cls.kinds[cls.__name__] = cls

    def ask(self, state: S) -> Request | None:
        return None

    def run(self, state: S, answer: Any) -> None:
        """Change the state, given a checked answer to what was asked (None if nothing was)."""
        raise NotImplementedError

    def to_json(self) -> Json:
        return {"step": type(self).__name__, **listed(vars(self))}

    @classmethod
    def from_json(cls, data: Json) -> Self:
        fields = tupled(data)
        step: Self = cls.kinds[fields.pop("step")](**fields)
        return step


def pending(state: Planned) -> Request:
    """Raises ValueError for a state that is not at a question, as one from a damaged save may be."""
    request: Request | None = state.agenda[0].ask(state)
    if request is None:
        raise ValueError("it asks nothing")
    return request


def settle(state: Planned) -> Request:
    """Run, in place, every step that asks nothing or has only one option."""
    while True:
        request: Request | None = state.agenda[0].ask(state)
        if request is None:
            state.agenda.pop(0).run(state, None)
        elif isinstance(request, Choice) and len(request.options) == 1:
            state.agenda.pop(0).run(state, request.options[0])
        else:
            return request


class AgendaRules(Generic[S]):
    """The part of `Rules` that all such games share. One with interruptions has its own `settle`."""

    def settle(self, state: S) -> Request:
        return settle(state)

    def request(self, state: S) -> Request:
        return pending(state)

    def answer(self, state: S, answer: Answer) -> tuple[S, list[Event]]:
        self.request(state).check(answer)
        self.advance(after := state.copy(), answer)
        return after, after.events

    def advance(self, state: S, answer: Answer) -> Request:
        """Give an answer that is known to be legal, in place."""
        state.agenda.pop(0).run(state, answer)
        return self.settle(state)
