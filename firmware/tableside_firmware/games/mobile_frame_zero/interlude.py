"""Between turns: stations, the doomsday clock, and a tie for who defends."""

from tableside_firmware.game import Option, Prompt
from tableside_firmware.games.mobile_frame_zero.names import about, parts, scores, short, winners
from tableside_firmware.games.mobile_frame_zero.routes import Route, here
from tableside_rules.game import Choice
from tableside_rules.mobile_frame_zero.bidding import Refit
from tableside_rules.mobile_frame_zero.own_content import NOBODY, tables
from tableside_rules.mobile_frame_zero.pilot import choose
from tableside_rules.mobile_frame_zero.rounds import CHANGED, COUNT_DOWN, END_ROUND, Vote, handovers
from tableside_rules.mobile_frame_zero.state import State


def station_rows(state: State) -> list[list[Option]]:
    """One for each taker, and along it each loser."""
    names = {key: company.name for key, company in state.companies.items()} | {NOBODY: "Nobody"}
    rows: dict[str, list[Option]] = {taker: [] for taker in (*state.tactical_order(), NOBODY)}
    changed = here(state).then([("stations", CHANGED)])
    for answer in handovers(state):
        (loser, taker), route = (
            answer.split(">"),
            changed.then([("score" if state.scores_only else "station", answer)]),
        )
        caption = "A station that nobody holds" if loser == NOBODY else f"A station of {names[loser]}'s"
        main = "Contested" if taker == NOBODY else (f"{names[taker]} takes it", f"To {names[taker]}")
        rows[taker].append(Option("Station", caption, main, scores(route.state), answers=route.answers))
    return [row for row in rows.values() if row]


def station_row(state: State) -> list[list[Option]]:
    """All in one, if there are any."""
    return [row] if (row := [option for each in station_rows(state) for option in each]) else []


def score_prompt(state: State) -> Prompt:
    order = ", ".join(state.companies[key].name for key in state.tactical_order())
    caption = f"Order: {order}", order, f"{order.split(',')[0]} goes first"
    ends = Option(
        "End of round", caption, f"End round {state.round}", "Once every frame has gone", answers=(END_ROUND,)
    )
    lost = [
        Option(f"{short(state, key)} lost", "Destroyed", about(state, key, "{}"), answers=(key,), spot=key)
        for key, frame in state.frames.items()
        if frame.whites
    ]
    return Prompt([[ends, *lost], *station_row(state)], up="station", down="lost")


def vote_prompt(route: Route, choice: Choice, step: Vote) -> Prompt:
    state, options = route.state, []
    name = state.companies[step.company].name
    for answer in sorted(choice.options, key=lambda it: it != choose(state, choice)):
        clock = state.clock - (answer == COUNT_DOWN)
        main = "Count down" if answer == COUNT_DOWN else "Hold"
        ends = (f"That ends it: {winners(state)} wins",) * (len(state.leaders()) == 1) + (
            "That ends the game",
        )
        note = ends if not clock else f"The clock {'goes to' if answer == COUNT_DOWN else 'stays at'} {clock}"
        options.append(
            Option(
                f"{name} {'counts' if answer == COUNT_DOWN else 'holds'}",
                (f"Round {state.round} ends: {name}", name),
                main,
                note,
                corner=f"clock {state.clock}",
                answers=(*route.answers, answer),
            )
        )
    return Prompt([options])


def doomsday_prompt(route: Route) -> Prompt:
    note = "▲ if a station was taken"
    return Prompt([[Option("Doomsday", "The clock runs out", "Doomsday", note, answers=route.answers)]])


def tie_prompt(state: State, choice: Choice) -> Prompt:
    names = [state.companies[key].name for key in choice.options]
    caption = f"Tie for the lead: {names[0]} picks", f"Tie: {names[0]} picks"
    note = "It adds or removes a frame"
    return Prompt(
        [
            [
                Option("Tie", caption, f"{name} refits", note, answers=(key,))
                for key, name in zip(choice.options, names, strict=True)
            ]
        ]
    )


def refit_prompt(state: State, choice: Choice, step: Refit) -> Prompt:
    rows: dict[str, list[Option]] = {}
    designs, company = tables(state.content).designs, state.companies[step.company].name
    for answer in choice.options:
        verb, key = answer.split()
        main: tuple[str, ...]
        if verb == "add":
            main, systems = (f"Add {designs[key].name}",), designs[key].systems
        else:
            main, systems = about(state, key, "Drop {}"), state.frames[key].systems
        option = Option("Refit", f"{company} refits", main, parts(systems), answers=(answer,))
        rows.setdefault(verb, []).append(option)
    return Prompt(list(rows.values()), up="add" * (len(rows) > 1))
