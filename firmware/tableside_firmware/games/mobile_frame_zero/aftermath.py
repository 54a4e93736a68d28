"""After the damage dice: what the cover takes, what is lost, and the spot that ends a turn."""

from collections import Counter
from itertools import combinations

from tableside_firmware.game import Line, Option, Prompt, Text
from tableside_firmware.games.mobile_frame_zero.names import about, parts, short, signed
from tableside_firmware.games.mobile_frame_zero.routes import here
from tableside_firmware.screens.canvas import fit
from tableside_firmware.screens.font import MEDIUM
from tableside_firmware.screens.words import counted, line
from tableside_hardware.display import WIDTH
from tableside_rules.game import Choice
from tableside_rules.mobile_frame_zero.attack import HOLDS, Resolve, hits
from tableside_rules.mobile_frame_zero.harm import Dodge, Lose
from tableside_rules.mobile_frame_zero.pilot import least_missed, likely_targets
from tableside_rules.mobile_frame_zero.state import NONE, Frame, State
from tableside_rules.mobile_frame_zero.tables import BRICKS_PER_HIT
from tableside_rules.mobile_frame_zero.turn import Spot

_REACH = ("Direct range, not in cover", "Direct range, any cover", "Any frame on the table")
"""Of a spot, by the number of comms."""


def cover_prompt(state: State, choice: Choice, step: Resolve) -> Prompt:
    options, on_cover = [], counted(hits(step.dice, step.situation)[1], "hit")
    for answer in choice.options:
        if answer in state.frames:
            caption, main, note = (
                "Which frame is in the way?",
                about(state, answer, "{}"),
                f"It stands to take {on_cover}",
            )
        elif answer == HOLDS:
            caption, main, note = f"{on_cover} on the cover", ("It holds",), "Or falls only to the last hit"
        else:
            caption, main = f"{on_cover} on the cover", (f"Gone after {answer}",)
            note = f"No cover once {int(answer) * BRICKS_PER_HIT} bricks go"
        options.append(Option("Cover", caption, main, note, answers=(answer,), spot=answer))
    if HOLDS not in choice.options:  # a frame most often shelters behind one of its own side
        company = state.frames[step.target].company
        options.sort(key=lambda option: state.frames[option.answers[0]].company != company)
    return Prompt([options])


def loss_prompt(state: State, step: Dodge | Lose) -> Prompt:
    """Along a row, each set of systems that could go. The second row gives ground at a station."""
    key, start, rows = step.frame, here(state), []
    for dodge in ("no", "yes") if isinstance(step, Dodge) else ("no",):
        row, taken = [], step.hits - (dodge == "yes")
        for lost in _losses(state.frames[key], taken):
            route = start.then([("dodge", dodge), *(("lose", system) for system in lost)])
            note = "Step 1 from the station" if dodge == "yes" else "At a station? ▲ dodges 1 hit"
            row.append(
                Option(
                    f"{short(state, key)} is hit",
                    about(state, key, "{}: " + counted(taken, "hit")),
                    _loss(state.frames[key], route.state.frames[key]),
                    note if isinstance(step, Dodge) else "",
                    answers=route.answers,
                )
            )
        rows.append(row)
    return Prompt(rows, down="other")


def _loss(was: Frame, now: Frame) -> Text:
    if not now.whites:
        return "Destroyed"
    if now.whites < was.whites:
        return "Lose all but 1 white" if was.systems else "Lose a white"
    if not (gone := list((Counter(was.systems) - Counter(now.systems)).elements())):
        return "Lose nothing"
    if len(gone) > 1 and not now.systems:
        return "Lose all systems"
    wordings = (*(f"Lose {words}" for words in parts(gone)), signed("-", gone))
    return fit(wordings, MEDIUM, WIDTH) or wordings


def _losses(frame: Frame, count: int) -> list[tuple[str, ...]]:
    by_worth = least_missed(frame.systems)
    found: dict[tuple[str, ...], tuple[str, ...]] = {}
    for lost in combinations(by_worth, min(count, len(by_worth))):
        found.setdefault(tuple(sorted(lost)), lost)
    return list(found.values())


def spot_prompt(state: State, choice: Choice, step: Spot) -> Prompt:
    key, value = step.frame, step.value(state)
    frame, options = state.frames[key], []
    for target in likely_targets(state, key, choice.options):
        options.append(
            Option(
                f"{short(state, key)} spots",
                about(state, key, f"{{}} spots with {value}"),
                "No spot" if target == NONE else about(state, target, "{}"),
                _REACH[frame.systems.count("comms")],
                preview=(moved(state, key, frame.defence or 0, state.turns[key].move),),
                answers=(target,),
                spot=target,
            )
        )
    return Prompt([options], down="target")


def moved(state: State, key: str, defence: int, move: int) -> Line:
    return line(f"{short(state, key)}: def {defence}, move {move}", f"{short(state, key)} move {move}")
