"""While time passes. The box looks ahead to the next throw, and only Up offers haste or a change.

No `wait` is answered until that throw is made, so each earlier unit of time is still open.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from tableside_firmware.game import Line, Option, Prompt
from tableside_firmware.games.paper_mech.names import enemy_name
from tableside_firmware.games.paper_mech.odds import escape_words
from tableside_firmware.games.paper_mech.rolls import roll_option
from tableside_rules.agenda import pending
from tableside_rules.game import Choice, Event, Request, Roll
from tableside_rules.paper_mech import PaperMech, foresight, pilot
from tableside_rules.paper_mech.enemy_turn import EnemyAttacks, EnemyMoves
from tableside_rules.paper_mech.mech import row_of
from tableside_rules.paper_mech.state import State


@dataclass(frozen=True)
class Lookahead:
    """Answers not yet given, and where they lead."""

    state: State
    answers: tuple[str, ...] = ()
    events: tuple[Event, ...] = ()

    def then(self, answer: str) -> "Lookahead":
        state, events = PaperMech().answer(self.state, answer)
        return Lookahead(state, (*self.answers, answer), self.events + tuple(events))

    @property
    def request(self) -> Request:
        return pending(self.state)

    def choice(self, *abouts: str) -> Choice | None:
        request = self.request
        return request if isinstance(request, Choice) and request.about in abouts else None

    def first(self, event: str) -> Event | None:
        return next((each for each in self.events if each["event"] == event), None)


def waiting_prompt(state: State, first_release: bool) -> Prompt:
    path, waits = Lookahead(state), []
    while path.choice("wait") and not (path.first("enemy-turn") or path.first("resolve")):
        waits.append(path)
        path = path.then("continue")
    earliest = waits[0] if waits else None
    waits.sort(key=lambda wait: (wait.state.time == 0, wait.state.time))
    default = list(_options(path))
    if not any(
        map(path.first, ("enemy-move", "move", "wasted"))
    ):  # what is still to happen must not show yet
        default = [replace(option, ahead=path.state) for option in default]
    rows = [default, *(list(_instead(wait, wait is earliest)) for wait in waits)]
    hastes = any("haste" in option.answers for row in rows for option in row)
    if hastes and not first_release and (warning := _missing_the_chance(state)):
        rows[0] = [replace(option, decision=True, preview=warning) for option in default]
    return Prompt(
        rows, up="haste" if hastes else "change", down="target" if path.choice("target") else "order"
    )


def _missing_the_chance(state: State) -> tuple[Line, ...]:
    """So that a box which rolls for the enemy stops while the shot can still be hasted."""
    if not state.action or foresight.will_land(state, state.action, state.time):
        return ()
    words = escape_words(state, state.action, state.time)
    return (
        (Line(words[0], words[-1], short=words[-1]), Line("▲ hastes your shot", "▲ haste")) if words else ()
    )


def _options(path: Lookahead) -> Iterator[Option]:
    """One for each target or order of enemies, the likeliest first."""
    if choice := path.choice("target", "order"):
        likeliest = pilot.choose(path.state, choice)
        for answer in sorted(choice.options, key=lambda answer: answer != likeliest):
            yield _option(path.then(answer))
    else:
        yield _option(path)


def _option(path: Lookahead) -> Option:
    state, request, turn = path.state, path.request, path.first("enemy-turn")
    option = Option("waiting", "Time passes", "OK: go on", decision=False)
    if isinstance(request, Roll):
        option = roll_option(state, request, {})
    if turn and not isinstance(state.agenda[0], EnemyAttacks):
        name = enemy_name(state, turn["enemy"])
        flight = "returns" if state.agenda[0] == EnemyMoves(turn["enemy"]) else "flies on"
        doing = flight if turn.get("outbound") else "is out of range"
        caption = (f"{name} {doing}", f"{name}'s turn")
        option = replace(option, name=f"{name} moves", caption=caption, main="OK: go on", enemy_turn=True)
    elif wasted := path.first("wasted"):
        option = Option("wasted shot", wasted["name"], "No target!", "OK: waste the shot")
    elif (resolved := path.first("resolve")) and not option.decision:
        option = Option(resolved["name"], resolved["name"], "OK: go on", decision=False)
    return replace(option, answers=path.answers)


def _instead(wait: Lookahead, earliest: bool) -> Iterator[Option]:
    """Haste or change at that unit of time. Moving the action cube changes as early as can be."""
    state, choice = wait.state, wait.choice("wait")
    assert choice
    assert state.action
    if "haste" in choice.options and not (hasted := wait.then("haste")).first("wasted"):
        yield from (replace(option, ahead=state) for option in _options(hasted))
    yield Option(
        "change of action",
        f"With {state.time} still to wait" if state.time else "Just before it is due",
        "Change action",
        f"OK: drop {row_of(state, state.action).name}",
        answers=(*wait.answers, "change"),
        ahead=state,
        ways=({},) if earliest else (),
    )
