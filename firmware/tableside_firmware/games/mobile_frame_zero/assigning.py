"""Placing the whites and naming the cover, all of which throwing the damage dice accepts."""

from collections.abc import Iterator
from dataclasses import replace

from tableside_firmware.game import Line, Option, Prompt, Text
from tableside_firmware.games.mobile_frame_zero.names import about, aiming, reckoning, short
from tableside_firmware.games.mobile_frame_zero.rolls import damage_caption
from tableside_firmware.games.mobile_frame_zero.routes import Route, here
from tableside_firmware.screens.words import line
from tableside_rules.game import Roll
from tableside_rules.mobile_frame_zero.attack import BEHIND_FRAME, BEHIND_TERRAIN, OPEN, RollDamage, UseSpot
from tableside_rules.mobile_frame_zero.pilot import open_plans
from tableside_rules.mobile_frame_zero.pool import Plan
from tableside_rules.mobile_frame_zero.state import NONE, FrameStep, State
from tableside_rules.mobile_frame_zero.turn import LATER, Attack, Defend, Move, placing

WantedAnswers = list[tuple[str, str]]

_ATTACKS = [
    [("use-spot", use), ("cover", cover)]
    for use in ("yes", "no")
    for cover in (OPEN, BEHIND_TERRAIN, BEHIND_FRAME)
]
_SITUATIONS: list[WantedAnswers | None] = [*_ATTACKS[:2], None, *_ATTACKS[2:]]
"""The likeliest first. None is no attack."""


def assigning_prompt(state: State, step: FrameStep) -> Prompt:
    """A row for each situation, and along it each good way to place the whites."""
    start, seen, rows = here(state), set(), []
    ways = {attacking: list(_ways(state, step, attacking)) for attacking in (True, False)}
    for situation in _SITUATIONS:
        row = []
        for wanted_answers, note in ways[situation is not None]:
            route = start.then([*wanted_answers, *(situation or ())])
            if route.answers not in seen:
                seen.add(route.answers)
                row.append(_option(state, step, route, note))
        rows += [row] * bool(row)
    if len(seen) == 1:
        rows = [[replace(rows[0][0], decision=False)]]
    if len(rows) == 1:
        return Prompt(rows, down="whites")
    second = rows[1][0].answers
    up = "cover" if BEHIND_TERRAIN in second else "no attack" if NONE in second else "keep spot"
    return Prompt(rows, up=up, down="whites")


def _ways(state: State, step: FrameStep, attacking: bool) -> Iterator[tuple[WantedAnswers, Text]]:
    """The answers that place the dice, each with its words."""
    key = step.frame
    if not isinstance(step, Defend | Move | Attack):
        if attacking:
            yield [], ""
    elif isinstance(state.agenda[1], UseSpot):  # it is under attack, and places only its defence for now
        for plan in [*open_plans(state, key, True), *open_plans(state, key, False)] * attacking:
            defence = f"{short(state, key)} def {plan.defence}"
            words = f"{defence}, keeps mv {plan.move}" + f" atk {plan.attack}" * bool(plan.attack)
            yield [("defence", placing(state, key, "defence", plan.defence))], (words, defence)
    else:
        plans = open_plans(state, key, attacking)
        for plan in plans:
            yield _placed(state, key, plan), _words(plan, str(plan.move), str(plan.spot))
        for plan in plans * attacking:
            alike = [it for it in plans if (it.defence, it.attack) == (plan.defence, plan.attack)]
            if len(alike) > 1:
                wanted_answers = [
                    (action, LATER if action == "move" else die) for action, die in _placed(state, key, plan)
                ]
                yield wanted_answers, _words(plan, "after", "")


def _placed(state: State, key: str, plan: Plan) -> WantedAnswers:
    wanted_answers = [
        (action, placing(state, key, action, getattr(plan, action))) for action in ("defence", "move")
    ]
    return [*wanted_answers, ("attack", placing(state, key, "attack", plan.attack) if plan.attack else NONE)]


def _words(plan: Plan, move: str, spot: str) -> Text:
    dice = {"Def": str(plan.defence), "Move": move, "Atk": str(plan.attack), "Spot": spot}
    shown = [
        f"{action} {value}"
        for action, value in dice.items()
        if value not in ("", "0") or action in ("Def", "Move")
    ]
    return "  ".join(shown), " ".join(shown), " ".join(shown).replace("Move", "Mv")


def _option(state: State, step: FrameStep, route: Route, note: Text) -> Option:
    key, ahead = step.frame, route.state.agenda[0]
    attacks = [event for event in route.state.events if event["event"] == "attack"]
    preview = [reckoning(state, it) for it in attacks]
    if "no" in route.answers:
        preview.append(line("The spot is kept"))
    if isinstance(step, Defend | Move) and not isinstance(state.agenda[1], UseSpot):
        preview += [Line("May move through cover", "")] * state.turns[key].through_cover
    if isinstance(ahead, RollDamage) and isinstance(route.request, Roll):
        caption, name = damage_caption(route.state, ahead), f"{short(state, ahead.frame)} attacks"
        return Option(
            name, caption, note=note, preview=tuple(preview), answers=route.answers, dice=route.request.dice
        )
    caption, main = about(state, key, "{}"), "No attack"
    if attacks:
        caption, main = aiming(state, attacks[0]["frame"], attacks[0]["target"]), "No damage"
    elif placed := [it["value"] for it in route.state.events if it.get("action") == "attack"]:
        caption, main = aiming(state, key, state.frames[key].target), f"Attack {placed[0]}"
        preview.insert(0, Line("If it is in range", ""))
    elif step == Move(key, after_attack=True):
        main = f"Move {route.state.events[0]['value']}"
    return Option(
        f"{short(state, key)} dice", caption, main, note, preview=tuple(preview), answers=route.answers
    )
