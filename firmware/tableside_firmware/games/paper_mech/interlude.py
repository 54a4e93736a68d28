"""The player's decisions between waves: repairs, stance, and which tokens came out of the bag."""

from collections.abc import Iterator

from tableside_firmware.game import Line, Option, Prompt
from tableside_firmware.games.paper_mech import cubes
from tableside_firmware.games.paper_mech.names import LOCATIONS, as_question, enemy_name
from tableside_firmware.games.paper_mech.rolls import roll_option
from tableside_firmware.games.paper_mech.summary import mech_circles
from tableside_firmware.games.paper_mech.waiting import Lookahead
from tableside_firmware.screens.words import counted
from tableside_rules.game import Choice, Roll
from tableside_rules.paper_mech.player_turn import NONE
from tableside_rules.paper_mech.state import State
from tableside_rules.paper_mech.waves import Repair, StartWave, TimedRepair, circle_at
from tableside_rules.simulation import Pilot

ERASE_ENEMIES = Line("Erase enemy circles", "Erase enemy circles")


def repair_prompt(state: State, choice: Choice, pilot: Pilot[State]) -> Prompt:
    """All the repairs at once, or one circle at a time."""
    path, step = Lookahead(state), state.agenda[0]
    while next_choice := path.choice("repair"):
        path = path.then(pilot(path.state, next_choice))
    if isinstance(step, TimedRepair):
        caption = f"Repairs: time {step.cost(state)} so far" if step.done else "Repairs cost time"
        all_note, one_note = (
            f"Time {path.state.time}; ▼ choose your own",
            f"OK: repair; time {step.cost(state, 1)}",
        )
    else:
        assert isinstance(step, Repair)
        caption = f"{counted(step.points, 'repair')} left"
        all_note, one_note = "▼ choose your own", "OK: repair this circle"
    done = isinstance(step, TimedRepair) and step.done
    plan = tuple(map(as_question, mech_circles(state, path.state)))
    whole = Option("repairs", caption, "Repair these", all_note, preview=plan, answers=path.answers)
    stop = [
        Option(
            "end of repairs",
            caption,
            "Repair no more" if done else "No repairs",
            "▼ choose a circle",
            answers=(NONE,),
        )
    ]
    singles = list(_single_repairs(choice, caption, one_note))
    return Prompt([[whole, *singles, *stop * (NONE in choice.options)] if plan else [*stop, *singles]])


def _single_repairs(choice: Choice, caption: str, note: str) -> Iterator[Option]:
    for circle in choice.options:
        if circle != NONE:
            location, number = circle_at(circle)
            name = f"{LOCATIONS[location]} {number}"
            yield Option(f"repair {name.lower()}", caption, name, note, answers=(circle,), spot=circle)


def stance_prompt(state: State, choice: Choice) -> Prompt:
    """The next wave's first die confirms the stance, whoever rolls it."""
    wave, options = state.wave + 1, []
    for stance in sorted(choice.options, key=lambda stance: stance != state.stance):
        path = Lookahead(state).then(stance)
        roll = roll_option(path.state, path.request, {}) if isinstance(path.request, Roll) else None
        options.append(
            Option(
                f"wave {wave}",
                f"Wave {wave}: you {stance}",
                f"Start wave {wave}",
                "Wave die" if roll and "wave" in roll.dice else "",
                preview=(ERASE_ENEMIES,),
                answers=(stance,),
                dice=roll.dice if roll else {},
                whose=roll.whose if roll else "player",
                ways=({cubes.STANCE: f"stance.{stance}"},),
            )
        )
    return Prompt([options], down="stance")


def token_prompt(state: State, choice: Choice) -> Prompt:
    step, bag = state.agenda[0], " ".join(choice.options)
    assert isinstance(step, StartWave)
    caption = f"Wave {state.wave}: draw {'another' if step.drawn else 'a token'}"
    options = [
        Option(f"token {code}", caption, enemy_name(state, code), f"Which of {bag}?", answers=(code,))
        for code in choice.options
    ]
    return Prompt([options])
