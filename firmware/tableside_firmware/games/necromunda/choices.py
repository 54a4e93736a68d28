"""The options at each choice, the likeliest first. Naming a fighter and throwing for him are one step."""

from dataclasses import replace

from tableside_firmware.game import Option, Prompt, Text
from tableside_firmware.games.necromunda import aiming
from tableside_firmware.games.necromunda.names import fighter_name, gang_name, versus
from tableside_firmware.games.necromunda.rolls import roll_option, scores
from tableside_rules.game import Choice
from tableside_rules.necromunda.blasts import Blast
from tableside_rules.necromunda.combat import Clash, Ground, Parry, Reroll
from tableside_rules.necromunda.nerve import Bottle, BottleTest, WhoIsHidden, WhoIsNear
from tableside_rules.necromunda.polls import NOBODY, Poll
from tableside_rules.necromunda.scenario import other
from tableside_rules.necromunda.shooting import DONE, Aim, Shooting, lines_of_fire
from tableside_rules.necromunda.state import State
from tableside_rules.necromunda.turn import Movement, Run


def choice_prompt(state: State, choice: Choice) -> Prompt:
    match step := state.agenda[0]:
        case Movement():
            return _movement(state, choice)
        case Run():
            return Prompt([[_runner(state, fighter) for fighter in choice.options]])
        case Shooting():
            return aiming.shooter_prompt(state, step, choice)
        case Aim():
            return aiming.shot_prompt(state, step)
        case Poll():
            named = (
                replace(roll_option(state, step.step_for(state, it), it), spot=it)
                for it in choice.options[1:]
            )
            return Prompt([[_nobody(state, step), *named]], down="who")
        case Ground():
            grounds = dict.fromkeys((step.likeliest(state), *choice.options))
            return Prompt(
                [[roll_option(state, step.then(Clash, ground=it), it) for it in grounds]], down="ground"
            )
        case Parry():
            return _parry(state, step)
        case Bottle():
            gang = gang_name(state, state.side)
            leave = Option(
                "bottling out", f"{gang} gives up", "Bottle out", "This loses the game", answers=("quit",)
            )
            return Prompt([[roll_option(state, BottleTest(), "test"), leave]], down="give up")
    rows = aiming.pair_rows(state, choice.options, "charges" if choice.about == "charge" else "aims")
    return Prompt(list(rows.values()), subjects="Who?")


def _movement(state: State, choice: Choice) -> Prompt:
    gang, waiting = gang_name(state, state.side), gang_name(state, other(state.side))

    def option(name: str, main: str, note: Text, *answers: str) -> Option:
        return Option(name, f"{gang} moves", main, note, f"round {state.round}", answers=answers)

    every = [
        option("moves done", "Moves done", "Charges, flights, the rest", DONE),
        option("no shots", "No shots", "Moves done, nobody shoots", DONE, DONE),
        option("overwatch", "Overwatch", f"{waiting} fires first", "overwatch"),
        option("run", "Run", "Or a charge that fell short", "run"),
        option("charge", "Charge", "One that reaches its target", "charge"),
    ]
    shooting = bool(lines_of_fire(state, state.side))
    row = [it for it in every if it.answers[0] in choice.options and (shooting or len(it.answers) == 1)]
    return Prompt([row], up="charge" if "charge" in choice.options else "", down="more")


def _runner(state: State, fighter: str) -> Option:
    name, inches = fighter_name(state, fighter), 2 * state[fighter].profile.m
    return Option(
        f"{name} runs", "Who runs?", name, f'Up to {inches}", and no shot', answers=(fighter,), spot=fighter
    )


def _nobody(state: State, poll: Poll) -> Option:
    caption: Text
    match poll:
        case WhoIsNear():
            name = fighter_name(state, poll.fallen)
            caption, note = (
                (f'Who is within 2" of {name}?', f'Within 2" of {name}?'),
                "Those friends test nerve",
            )
        case Blast():
            caption, note = "Who is under the blast?", "Friend or foe"
        case WhoIsHidden():
            caption, note = "Broken: who is hidden?", "Unseen in cover may rally"
        case _:
            caption, note = "Pinned: who has help?", 'A friend standing within 2"'
    return Option(
        f"{poll.about}: nobody", caption, "Nobody else" if poll.named else "Nobody", note, answers=(NOBODY,)
    )


def _parry(state: State, step: Parry) -> Prompt:
    parry = roll_option(state, step.then(Reroll), "parry")
    caption = versus(state, step.fighters[0], " v ", step.fighters[1])
    accept = Option("no parry", caption, "No parry", preview=(scores(state, step),), answers=("accept",))
    return (
        Prompt([[parry, accept]], down="don't")
        if step.pays(state)
        else Prompt([[accept, parry]], down="parry")
    )
