"""Which prompt each request has."""

from dataclasses import replace

from tableside_firmware.game import Option, Prompt
from tableside_firmware.games.mobile_frame_zero import aftermath, declaring, interlude
from tableside_firmware.games.mobile_frame_zero.assigning import assigning_prompt
from tableside_firmware.games.mobile_frame_zero.names import about
from tableside_firmware.games.mobile_frame_zero.rolls import roll_option
from tableside_firmware.games.mobile_frame_zero.routes import Route, here
from tableside_rules.game import Choice, Dice, Roll
from tableside_rules.mobile_frame_zero.attack import Resolve
from tableside_rules.mobile_frame_zero.bidding import Refit
from tableside_rules.mobile_frame_zero.harm import Dodge, Lose
from tableside_rules.mobile_frame_zero.rounds import SAME, Activate, HandOver, KeepScore, Stations, Vote
from tableside_rules.mobile_frame_zero.state import FrameStep, State
from tableside_rules.mobile_frame_zero.turn import FireRockets, NameRange, NameTarget, Spot


def prompt(state: State, held: Dice, first_release: bool = False) -> Prompt:
    route = here(state)
    if isinstance(route.request, Roll):
        return Prompt([[replace(roll_option(state, route.request, held), seat=_whose(state))]])
    if isinstance(state.agenda[0], Stations):  # doing the next thing says that none changed hands
        ahead = _seated(route.then([("stations", SAME)]))
        if first_release:
            return replace(
                ahead, rows=[*ahead.rows, *interlude.station_rows(state)], up=ahead.up or "station"
            )
        first, *others = ahead.rows
        stations = interlude.station_row(state)
        return replace(ahead, rows=[first, *stations, *others], up="station" if stations else ahead.up)
    return _seated(route)


def _seated(route: Route) -> Prompt:
    prompt, seat = _choosing(route), _whose(route.state)
    return replace(prompt, rows=[[replace(option, seat=seat) for option in row] for row in prompt.rows])


def _whose(state: State) -> str:
    match step := state.agenda[0]:
        case Activate():
            return step.waiting(state)[0]
        case FrameStep():
            return state.frames[step.frame].company
        case Vote() | Refit():
            return step.company
    return ""


def _choosing(route: Route) -> Prompt:
    state, choice = route.state, route.request
    if not isinstance(choice, Choice):
        return interlude.doomsday_prompt(route)
    match step := state.agenda[0]:
        case KeepScore():
            return interlude.score_prompt(state)
        case HandOver():
            return Prompt(interlude.station_rows(state))
        case Activate():
            return declaring.frame_prompt(route, choice, step)
        case NameTarget(frame):
            return declaring.weapon_prompt(route, choice, frame)
        case NameRange(frame) | FireRockets(frame):  # only in a game that a program saved
            caption = about(state, frame, f"{{}}: {choice.about}")
            return Prompt([[Option(choice.about, caption, it, answers=(it,)) for it in choice.options]])
        case Resolve():
            return aftermath.cover_prompt(state, choice, step)
        case Dodge() | Lose():
            return aftermath.loss_prompt(state, step)
        case Spot():
            return aftermath.spot_prompt(state, choice, step)
        case FrameStep():
            return assigning_prompt(state, step)
        case Vote():
            return interlude.vote_prompt(route, choice, step)
        case Refit():
            return interlude.refit_prompt(state, choice, step)
    return interlude.tie_prompt(state, choice)
