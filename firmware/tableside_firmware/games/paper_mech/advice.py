"""The adviser's answers as one suggestion: all that it would do before the next dice or the next move."""

from collections.abc import Sequence
from typing import NamedTuple

from tableside_firmware.game import Line, Option, Suggestion, Text
from tableside_firmware.games.paper_mech import reasons
from tableside_firmware.games.paper_mech.names import (
    as_question,
    box_name,
    move_name,
    space_words,
    target_name,
)
from tableside_firmware.games.paper_mech.summary import mech_circles
from tableside_firmware.games.paper_mech.waiting import Lookahead
from tableside_firmware.screens.canvas import wordings
from tableside_rules.paper_mech import adviser, stand_off
from tableside_rules.paper_mech.mech import row_of, time_for
from tableside_rules.paper_mech.player_turn import NONE, Fire, Move
from tableside_rules.paper_mech.state import State

_IN_BATTLE = ("pull", "move", "action", "wait", "order", "target")


class _Decision(NamedTuple):
    before: Lookahead
    about: str
    answer: str
    after: Lookahead


def suggestion(state: State, options: Sequence[Option]) -> Suggestion | None:
    start = Lookahead(state)
    if start.choice("repair"):
        return _repairs(start)
    if choice := start.choice("stance"):
        stance = adviser.choose(state, choice)
        option = next(option for option in options if option.answers == (stance,))
        return Suggestion(option, stance.capitalize(), reasons.for_stance(stance))
    return _in_battle(plan, options) if (plan := _plan(start)) else None


def _repairs(path: Lookahead) -> Suggestion:
    before = path.state
    while choice := path.choice("repair"):
        path = path.then(adviser.choose(path.state, choice))
    lines = tuple(map(as_question, mech_circles(before, path.state)))
    words = "Repair these" if lines else "Repair no more"
    option = Option("repairs", "", answers=path.answers)
    return Suggestion(option, words, reasons.for_repairs(before, path.state), lines)


def _plan(path: Lookahead) -> list[_Decision]:
    """It runs on from an action to its haste, since a box that rolls for the enemy would pass that by."""
    plan: list[_Decision] = []
    while choice := path.choice(*_IN_BATTLE):
        if path.first("resolve") and not (choice.about == "target" or isinstance(path.state.agenda[0], Move)):
            break
        answer = adviser.choose(path.state, choice)
        if answer == "change" and path.first("action"):
            break
        plan.append(_Decision(path, choice.about, answer, path := path.then(answer)))
        if choice.about in ("pull", "move") and answer != NONE:
            break
    return plan


def _in_battle(plan: list[_Decision], options: Sequence[Option]) -> Suggestion:
    last, end = plan[-1], plan[-1].after
    action = next((decision for decision in plan if decision.about == "action"), None)
    fire = step if isinstance(step := end.state.agenda[0], Fire) else None
    dropped = (decision.before.state.action for decision in plan if decision.answer == "change")
    details = [f"Drop {row_of(end.state, old).name}" for old in dropped if old]
    details += (
        [f"{box_name(action.answer)}, time {time_for(action.before.state, action.answer)}"] if action else []
    )
    details += ["To end the stand-off"] * (plan[0].before.state.idle > stand_off.PATIENCE)
    words: Text
    if last.about in ("pull", "move") and last.answer != NONE:
        state, answer = last.before.state, last.answer
        words = move_name(state, answer) if last.about == "move" else f"Pull to {space_words(answer)}"
        reason = reasons.for_move(state, answer)
    elif fire:
        verb = "Haste" if fire.haste else "Fire"
        aimed = (f"{verb} at {name}" for name in (target_name(end.state, fire.target), fire.target))
        words = row_of(end.state, fire.action).name if action else tuple(aimed)
        details += [f"Hasted by {fire.haste}"] * bool(fire.haste)
        reason = reasons.for_shot(end.state, fire)
    elif action:
        words = row_of(end.state, action.answer).name
        reason = reasons.for_action(action.before.state, action.answer)
    else:
        words, reason = "Carry on", reasons.for_waiting(last.before.state)
    option = _option(
        action.after if action and not end.first("resolve") else end, options, wordings(words)[-1]
    )
    return Suggestion(option, words, reason, [Line(each, each) for each in details])


def _option(path: Lookahead, options: Sequence[Option], name: str) -> Option:
    """The prompt's own, if it has one that gives just these answers."""
    alike = (option for option in options if option.answers == path.answers)
    return next(alike, Option(name, "", answers=path.answers))
